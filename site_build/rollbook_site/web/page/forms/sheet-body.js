import { Follower } from "../core/follower.js";
import { drawWaiting, isPythonReady } from "../core/status.js";
import { askWithTables } from "../core/table-data.js";
import { announceResult } from "../ui/announce.js";
import { drawError, make, makeButton, makeNote } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { FieldView, showFieldErrors } from "./fields.js";
import { ListFigures } from "./list-figures.js";
import { markCells } from "./marks.js";
import { offerCharacters, savedCharacters } from "./party.js";
import { PlayedView } from "./played.js";
import { rosterOf } from "./roster.js";
import { RuleForm } from "./rule-form.js";
import { SheetRoll } from "./sheet-roll.js";
import { TrackView } from "./tracks.js";

const LONG_VALUE = 24;
const START_LABEL = translate("Roll starting values");

/**
 * Setting the same text again would still make the browser lay it out.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent === text) return;
  if (text && element.firstChild) element.firstChild.nodeValue = text;
  else element.textContent = text;
}

/**
 * A long sheet folds down to what is in use.
 * @param {string} label
 * @param {HTMLElement} section
 */
function drawFoldingHeading(label, section) {
  const fold = () => heading.setAttribute("aria-expanded", String(!section.toggleAttribute("data-folded")));
  const heading = makeButton(label, fold, { class: "rb-subheading", "aria-expanded": "true" });
  return heading;
}

/** The items of a sheet, and how each follows the character. */
export class SheetBody {
  /** @type {import("./offers.js").CharacterOffer | undefined} What fills a calculator, and so comes before its rolls. */
  offer;
  /** @type {Map<string, FieldView>} */
  #fields = new Map();
  /** @type {{show: (view: SheetView) => void, wait: () => void}[]} All that shows a part of Python's view. */
  #figures = [];
  /** @type {{sign: () => void}[]} All that rolls in the character's name. */
  #signers = [];
  #signature = "";
  /** @type {import("./sheet-roll.js").RollOwner} */
  #rollOwner = {
    signed: (text) => this.#signature + text,
    settled: async () => {
      await this.offer?.settled();
      await this.#follower.settled();
      return this.#problems.textContent;
    },
  };
  #problems = make("div", { role: "status" });
  #started = make("div", { class: "rb-played" });
  #output;
  #follower;
  #signal;
  #widget;
  #sheet;
  #roster;

  /**
   * @param {HTMLElement} widget
   * @param {SheetJson} sheet
   * @param {import("./roster.js").Roster} roster
   * @param {AbortSignal} signal
   */
  constructor(widget, sheet, roster, signal) {
    this.#signal = signal;
    this.#widget = widget;
    this.#sheet = sheet;
    this.#roster = roster;
    this.#output = new PlayedView(widget, signal);
    /** @type {Following<SheetView>} */
    const view = {
      element: widget,
      event: "rollbook:sheet",
      inputs: () => [roster.activeId, roster.values, savedCharacters(sheet.holds)],
      ask: (work) => {
        const characters = savedCharacters(sheet.holds);
        return askWithTables(widget, { op: "sheet", ...sheet.source, values: roster.values, characters }, work);
      },
      show: (answer) => this.#showView(answer),
      wait: () => this.#wait(),
      fail: (error, retry) => this.#problems.replaceChildren(drawError(error), retry),
    };
    this.#follower = new Follower(view, signal);
    signal.addEventListener("abort", () => markCells(this, []));
    const sections = [make("div", { class: "rb-fields" })];
    const items = make("div", { class: "rb-sections" }, sections[0]);
    for (const item of sheet.items) {
      if (item.role !== "heading") sections[0].append(this.#draw(item));
      else {
        sections.unshift(make("div", { class: "rb-fields" }));
        items.append(drawFoldingHeading(item.label, sections[0]), sections[0]);
      }
    }
    this.#placeOutput(items.querySelector(`[data-action="${CSS.escape(this.#output.last.action ?? "")}"]`));
    const rolled = sheet.items.flatMap((item) => (item.role === "field" && item.rolled ? [item.name] : []));
    const start = makeButton(START_LABEL, () => this.#rollStart(rolled, start), { "data-roll": "" });
    start.addEventListener("blur", () => start.replaceChildren(START_LABEL));
    this.elements = [rolled.length > 0 && make("div", { class: "rb-start" }, start), items, this.#problems];
  }

  /** @param {Exclude<SheetItem, {role: "heading"}>} item */
  #draw(item) {
    if (item.role === "action") return this.#drawAction(item);
    if (item.role === "roll") return this.#drawRoll(item);
    if (item.role === "derived") return this.#drawDerived(item);
    const field = new FieldView(item, (edit) => this.#roster.edit(item.name, edit));
    this.#fields.set(item.name, field);
    if (item.kind === "track") {
      const track = new TrackView(field.element);
      const wait = () => {
        field.restore();
        track.wait();
      };
      this.#figures.push({ show: ({ tracks }) => track.show(tracks[item.name]), wait });
    } else if (item.kind === "list") {
      const list = new ListFigures(field.element, this.#rollOwner);
      this.#signers.push(list);
      this.#figures.push({ show: ({ lists }) => list.show(lists[item.name]), wait: () => list.wait() });
    }
    return field.element;
  }

  /** @param {Extract<SheetItem, {role: "roll"}>} item */
  #drawRoll({ name, label, expression }) {
    const [roll, reason] = [new SheetRoll(this.#rollOwner), make("small")];
    const show = (/** @type {SheetRollJson} */ values) => {
      roll.show({ label, name: label, expression, ...values });
      setText(reason, values.error ?? "");
    };
    show({});
    this.#signers.push(roll);
    this.#figures.push({
      show: ({ rolls }) => show(rolls[name]),
      wait: () => {
        roll.wait();
        setText(reason, "");
      },
    });
    return make("div", { class: "rb-action" }, roll.element, reason);
  }

  /** @param {Extract<SheetItem, {role: "derived"}>} item */
  #drawDerived({ name, label }) {
    const [value, working] = [make("b"), make("small")];
    const caption = make("span", { class: "rb-label" }, label);
    const element = make("div", { class: "rb-derived", "data-name": name }, caption, value, working);
    this.#figures.push({
      show: ({ derived }) => {
        for (const part of [value, working]) part.removeAttribute("data-waiting");
        setText(value, derived[name][0]);
        element.toggleAttribute("data-long", derived[name][0].length > LONG_VALUE);
        setText(working, derived[name][1]);
      },
      wait: () => {
        working.setAttribute("data-waiting", "");
        if (element.hasAttribute("data-long")) value.setAttribute("data-waiting", "");
        else setText(value, "…");
      },
    });
    return element;
  }

  /** @param {RuleJson} action */
  #drawAction(action) {
    const [own = "sheet", ...others] = Object.keys(action.sheets);
    const rosters = Object.fromEntries(others.map((name) => [name, rosterOf(action.sheets[name])]));
    const source = { ...this.#sheet.source, action: action.name };
    const form = new RuleForm(this.#widget, action, source, { [own]: this.#roster, ...rosters }, this.#signal);
    const play = () => {
      this.#output.last.action = action.name;
      this.#placeOutput(element);
      form.play(this.#output, { offer: this.offer });
    };
    const button = makeButton(action.title, play, { title: action.help, "data-roll": "" });
    const element = make("div", { class: "rb-action", "data-action": action.name }, ...form.fieldElements, button);
    return element;
  }

  /**
   * After the whole run of buttons, so that none moves from under the thumb.
   * @param {Element | null} action
   */
  #placeOutput(action) {
    if (action?.nextElementSibling?.matches(".rb-action")) this.#placeOutput(action.nextElementSibling);
    else action?.after(this.#output.element);
  }

  /**
   * @param {string[]} rolled
   * @param {HTMLElement} button
   */
  async #rollStart(rolled, button) {
    const { activeId: id, values, kind } = this.#roster;
    const unsetIn = (/** @type {Values} */ now) =>
      rolled.filter((name) => [kind.defaults[name], ""].includes(now[name]));
    const unset = unsetIn(values);
    // Rolling over values that a player already has takes a second tap.
    const isSure = unset.length > 0 || button.textContent !== START_LABEL;
    button.textContent = isSure ? START_LABEL : translate("Replace them all?");
    if (!isSure) return;
    button.after(this.#started);
    if (!isPythonReady()) this.#started.replaceChildren(drawWaiting());
    const latest = () => this.#roster.valuesOf(id || this.#roster.activeId);
    /** @returns {Promise<StartJson>} Never over a value that was typed during the wait. */
    const roll = async () => {
      const now = latest();
      const answer = await askWithTables(this.#widget, {
        op: "starting rolls",
        ...this.#sheet.source,
        names: unset.length ? unsetIn(now) : rolled,
        values: now,
      });
      return JSON.stringify(now) === JSON.stringify(latest()) ? answer : roll();
    };
    try {
      const { changes, text } = await roll();
      if (!text) return this.#started.replaceChildren();
      const result = this.#roster.signed(text);
      this.#roster.change(changes, id, { result });
      this.#started.replaceChildren(makeNote(text));
      announceResult(this.#widget, result);
    } catch (error) {
      this.#started.replaceChildren(drawError(error));
    }
  }

  /**
   * @param {SheetView | undefined} first The build's, for a new character. It takes about the room of any other's.
   * @param {boolean} isNew Whether the sheet has a new character's values.
   */
  begin(first, isNew) {
    this.#showValues();
    if (first && !isNew) this.#showView(first);
    this.#follower.begin(this.#widget, isNew ? first : undefined);
  }

  follow() {
    this.#showValues();
    this.#follower.follow();
  }

  #showValues() {
    const values = this.#roster.values;
    for (const [name, field] of this.#fields) {
      if (offerCharacters(field.field)) field.offer({});
      field.show(values[name]);
    }
    if (this.#signature === this.#roster.signed("")) return;
    this.#signature = this.#roster.signed("");
    for (const signer of this.#signers) signer.sign();
  }

  #wait() {
    for (const figure of this.#figures) figure.wait();
    this.#showRemarks({ errors: {}, marks: [], problems: [] });
  }

  /** @param {SheetView} view */
  #showView(view) {
    for (const figure of this.#figures) figure.show(view);
    this.#showRemarks(view);
  }

  /** @param {Pick<SheetView, "errors" | "marks" | "problems">} view */
  #showRemarks({ errors, marks, problems }) {
    showFieldErrors(
      [...this.#fields.values()].map(({ element }) => element),
      errors,
    );
    markCells(this, marks);
    if (this.#problems.textContent !== problems.join("")) {
      this.#problems.replaceChildren(...problems.map((text) => make("div", { class: "rb-error" }, text)));
    }
  }
}
