// A rule's fields, and what playing it does. A rule on a page and an action on a sheet are both this.

import { Follower } from "../core/follower.js";
import { drawWaiting, isPythonReady } from "../core/status.js";
import { askWithTables } from "../core/table-data.js";
import { characterPrefix } from "../saves/addresses.js";
import { announceResult } from "../ui/announce.js";
import { drawError, make } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { FieldView, showFieldErrors } from "./fields.js";
import { recordStep } from "./history.js";
import { asList, asRecord } from "./inputs.js";
import { markCells } from "./marks.js";
import { addCharacter, keepCharacter } from "./new-character.js";
import { heldId, offerCharacters, savedCharacters, watchCharacters } from "./party.js";
import { keptFor } from "./remembered.js";
import { rosterByKey } from "./roster.js";
import { newSave } from "./saves.js";

/** @typedef {{faces?: string, draft?: Draft, offer?: import("./offers.js").CharacterOffer, player?: import("./roster.js").Roster}} PlayOptions */

// Each play starts from the sheets as the one before left them, however fast the taps come.
let lastPlay = Promise.resolve();

/**
 * What a field holds once its rule has been played.
 * @param {FieldJson} field
 * @param {Raw} value
 * @param {Raw} initial
 * @returns {Raw}
 */
function afterPlay(field, value, initial = field.default) {
  if (field.once) return initial;
  if (field.kind === "list") return asList(value).map((item) => afterPlay(field.fields[0], item));
  if (field.kind !== "record") return value;
  const parts = field.fields.filter(({ name }) => name in asRecord(value));
  const after = parts.map((part) => [part.name, afterPlay(part, value[part.name], initial?.[part.name])]);
  return { ...value, ...Object.fromEntries(after) };
}

/** Fires `change` when a field, or a sheet that the rule takes, may have changed. */
export class RuleForm extends EventTarget {
  /** @type {Values} A picker's value is the id of its character. */
  #values;
  /** @type {Set<string>} The fields that the reader has set or played with. Other choices follow their defaults. */
  #settled;
  /** @type {Map<string, FieldView>} */
  #views = new Map();
  /** @type {Follower<ChoicesJson> | undefined} */
  #choices;
  /** The inputs that the marked cells are for. */
  #markedFor = "";
  #widget;
  #rule;
  #source;
  #rosters;

  /**
   * @param {HTMLElement} widget
   * @param {RuleJson} rule
   * @param {FormSource} source
   * @param {Record<string, import("./roster.js").Roster>} rosters For each sheet that it takes.
   * @param {AbortSignal} signal
   */
  constructor(widget, rule, source, rosters, signal) {
    super();
    this.#widget = widget;
    this.#rule = rule;
    this.#source = source;
    this.#rosters = rosters;
    this.#values = keptFor(widget, `values of ${rule.name}`, () => ({}));
    this.#settled = keptFor(widget, `settled in ${rule.name}`, () => new Set());
    for (const field of [...rule.pickers, ...rule.fields]) {
      const view = new FieldView(field.choices ? { ...field, kind: "choice" } : field, (edit) => {
        this.#settled.add(field.name);
        this.fill({ [field.name]: edit(this.#values[field.name]) });
        if (Object.hasOwn(rosters, field.name)) this.#followSheets();
      });
      this.#views.set(field.name, view);
      const isKept = Object.hasOwn(this.#values, field.name);
      this.#set(field.name, isKept ? afterPlay(field, this.#values[field.name]) : field.default);
    }
    if (rule.fields.some(({ choices }) => choices)) this.#choices = new Follower(this.#choicesView(), signal);
    signal.addEventListener("abort", () => markCells(this, []));
    for (const roster of new Set(Object.values(rosters))) {
      roster.addEventListener("change", () => this.#followSheets(), { signal });
    }
    watchCharacters(rule.holds, () => this.#followSheets(), signal);
    this.#followSheets();
  }

  get fieldElements() {
    return [...this.#views.values()].map(({ element }) => element);
  }

  get isChanged() {
    const isDefault = (/** @type {FieldJson} */ field) =>
      field.choices || JSON.stringify(this.#values[field.name]) === JSON.stringify(field.default);
    return this.#settled.size > 0 || !this.#rule.fields.every(isDefault);
  }

  get values() {
    return this.#values;
  }

  /** @param {Values} values */
  fill(values) {
    const before = JSON.stringify(this.#values);
    for (const [name, value] of Object.entries(values)) this.#set(name, value);
    if (JSON.stringify(this.#values) !== before) this.#changed();
  }

  #changed() {
    if (this.#markedFor && this.#markedFor !== JSON.stringify(this.inputs())) markCells(this, []);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Mark[]} marks */
  #mark(marks) {
    this.#markedFor = marks.length ? JSON.stringify(this.inputs()) : "";
    markCells(this, marks);
  }

  /**
   * @param {string} name
   * @param {Raw} value
   */
  #set(name, value) {
    this.#values[name] = value;
    this.#views.get(name)?.show(value);
  }

  /**
   * Keeps what the reader chose if it is still on offer.
   * @param {FieldJson} field
   */
  #offer({ name, options, is_optional, default: initial }) {
    const keys = [...(is_optional ? [""] : []), ...options.map(([key]) => key)];
    const fallback = keys.includes(initial) ? initial : (keys[0] ?? "");
    this.#views.get(name)?.offer({ options, default: fallback });
    this.#set(name, this.#settled.has(name) && keys.includes(this.#values[name]) ? this.#values[name] : fallback);
  }

  #followSheets() {
    /** @type {string[]} Nobody can be two of a rule's characters. */
    const taken = [];
    for (const picker of this.#rule.pickers) {
      const roster = this.#rosters[picker.name];
      taken.push(roster.activeId);
      const options = roster.list().filter(([id]) => !taken.includes(id));
      this.#offer({ ...picker, options });
      this.#views.get(picker.name)?.element.toggleAttribute("hidden", picker.is_optional && !options.length);
      taken.push(this.#values[picker.name]);
    }
    for (const [name, view] of this.#views) if (offerCharacters(view.field)) this.#followParty(name, view);
    this.#choices?.follow();
    this.#changed();
  }

  /**
   * A party is every saved character but those whom the reader has unticked.
   * @param {string} name
   * @param {FieldView} view
   */
  #followParty(name, view) {
    const { kind, options } = view.field;
    const met = keptFor(this.#widget, `met in ${this.#rule.name}.${name}`, () => new Set());
    const newcomers = kind === "flags" ? options.map(([id]) => id).filter((id) => !met.has(id)) : [];
    for (const id of newcomers) met.add(id);
    view.offer({});
    this.#set(name, newcomers.length ? [...asList(this.#values[name]), ...newcomers] : this.#values[name]);
  }

  /** @returns {Following<{fields: FieldJson[]}>} */
  #choicesView() {
    const hold = (/** @type {boolean} */ isHeld) => {
      for (const { field, element } of this.#views.values()) {
        if (field.choices) element.querySelector("select")?.toggleAttribute("disabled", isHeld);
      }
    };
    return {
      element: make("div"),
      inputs: () => ({ ...this.inputs(), values: undefined }),
      ask: (work) => askWithTables(this.#widget, { op: "choices", ...this.#source, ...this.inputs() }, work),
      show: ({ fields }) => {
        hold(false);
        for (const field of fields) this.#offer(field);
        this.#changed();
      },
      wait: () => hold(true),
      // A sheet that cannot offer its choices says why when the rule is played.
      fail: () => hold(false),
    };
  }

  /**
   * The id of the character for each sheet that the rule takes.
   * @returns {Record<string, string>}
   */
  #cast() {
    const ids = Object.entries(this.#rosters).map(([name, { activeId }]) => [
      name,
      this.#views.has(name) ? this.#values[name] : activeId,
    ]);
    return Object.fromEntries(ids);
  }

  /** All that the rule's answers depend on. */
  inputs(cast = this.#cast()) {
    const sheets = Object.entries(this.#rosters).map(([name, roster]) => {
      const isUnpicked = this.#views.has(name) && !cast[name];
      return [name, isUnpicked ? null : roster.valuesOf(cast[name])];
    });
    const characters = savedCharacters(this.#rule.holds);
    const ids = characters && Object.fromEntries(Object.entries(cast).map(([name, id]) => [name, heldId(id)]));
    return { values: this.#values, sheets: Object.fromEntries(sheets), characters, ids };
  }

  /**
   * Undefined if a field is at fault, which is then marked. It asks again if the values change before the answer.
   * @template {"play" | "rule odds"} Op
   * @param {{op: Op, faces?: string} & Partial<Draft>} request
   * @param {AbortSignal} [signal]
   * @param {() => Record<string, string>} cast
   * @param {PlayOptions["offer"]} [offer]
   */
  async ask(request, signal, cast = () => this.#cast(), offer = undefined) {
    /** @type {Answer<"play" | "rule odds">} */
    let answer = { errors: {} };
    for (let askedFor = ""; ; ) {
      await offer?.settled();
      await this.#choices?.settled();
      const inputs = this.inputs(cast());
      if (JSON.stringify(inputs) === askedFor) break;
      askedFor = JSON.stringify(inputs);
      /** @type {Ask<"play" | "rule odds">} */
      const whole = { ...request, ...this.#source, ...structuredClone(inputs) };
      answer = await askWithTables(this.#widget, whole, signal);
    }
    showFieldErrors(this.fieldElements, "errors" in answer ? answer.errors : {});
    this.#mark("errors" in answer ? [] : answer.marks);
    return "errors" in answer ? undefined : /** @type {Exclude<Answer<Op>, FieldErrors>} */ (answer);
  }

  /**
   * Resolves to whether there was a result.
   * @param {import("./played.js").PlayedView} output
   * @param {PlayOptions} options
   */
  play(
    output,
    { faces = "", draft, offer, player = Object.values(this.#rosters).find(({ kind }) => !kind.shared) } = {},
  ) {
    if (!isPythonReady()) output.notify(drawWaiting());
    // A play is for the characters that it was tapped for, unless its fields follow whoever is active.
    const tapped = offer ? [] : Object.entries(this.#cast()).filter(([, id]) => id);
    const cast = () => ({ ...this.#cast(), ...Object.fromEntries(tapped) });
    const [playerId, signature] = [offer ? "" : player?.activeId, player?.signed("") ?? ""];
    const signed = (/** @type {string} */ text) =>
      playerId && playerId !== player?.activeId ? signature + text : (player?.signed(text) ?? text);
    const played = lastPlay.then(async () => {
      try {
        this.#finish(await this.ask({ op: "play", faces, ...draft }, undefined, cast, offer), cast(), signed, output);
        return true;
      } catch (error) {
        output.notify(drawError(error));
        return false;
      }
    });
    lastPlay = played.then(() => {});
    return played;
  }

  /**
   * @param {PlayedJson | undefined} played
   * @param {Record<string, string>} cast
   * @param {(text: string) => string} signed
   * @param {import("./played.js").PlayedView} output
   */
  #finish(played, cast, signed, output) {
    if (!played) throw new Error(translate("Correct the marked fields first."));
    const text = signed(played.text);
    for (const [name, { field }] of this.#views) if (this.#values[name] && !field.once) this.#settled.add(name);
    const step = this.#save(played, cast, signed(played.result));
    const after = [...this.#views].map(([name, { field }]) => [name, afterPlay(field, this.#values[name])]);
    this.fill(Object.fromEntries(after));
    // The cells that the result came from stay marked through the play's own changes.
    this.#mark(played.marks);
    output.show(played, step);
    announceResult(this.#widget, text);
  }

  /**
   * @param {PlayedJson} played
   * @param {Record<string, string>} ids The characters', by parameter.
   * @param {string} result
   */
  #save({ changes, held, characters: [first, ...others] }, ids, result) {
    // A shared sheet is part of the step if those whom it holds are, so that its own Undo takes the play back.
    const hasNews = (/** @type {Values} */ values) => Object.keys(values).length > 0;
    const isHolder = (/** @type {string} */ name) => this.#rosters[name].kind.shared && ids[name] && held.length > 0;
    const changed = Object.entries(changes).filter(([name, values]) => hasNews(values) || isHolder(name));
    const coming = [
      ...changed.map(([name, values]) => this.#rosters[name].aboutToChange(values, ids[name])),
      ...held.map(({ sheet, id, values }) => rosterByKey(sheet).aboutToChange(values, characterPrefix(sheet) + id)),
    ];
    if (!coming.length && !first) return undefined;
    const all = [...coming, ...others.map(({ sheet, values }) => addCharacter(newSave(sheet, values)))];
    const step = first ? keepCharacter(newSave(first.sheet, first.values), result, all) : recordStep(all, { result });
    for (const { roster, id, after = {} } of coming) roster.put(after, id);
    return step;
  }
}
