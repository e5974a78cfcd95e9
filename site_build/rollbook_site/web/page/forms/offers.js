// Fills a rule's or calculator's fields from the active character's values of the same names.

import { Follower } from "../core/follower.js";
import { askWithTables } from "../core/table-data.js";
import { makeNote, messageOf } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { keptFor } from "./remembered.js";
import { rosterOf } from "./roster.js";

export class CharacterOffer {
  note = makeNote();
  /** @type {{id: string, values: Values} | undefined} The form as it was when this character's values fell due. */
  #due;
  #follower;
  #roster;
  #form;
  #last;

  /**
   * @param {HTMLElement} widget
   * @param {SheetKind} kind
   * @param {{source: FormSource, read: () => Values, fill: (values: Values) => void}} form `fill` gets only what has
   *   changed, so a reader's own entry stands till then.
   * @param {AbortSignal} signal
   */
  constructor(widget, kind, form, signal) {
    const roster = rosterOf(kind);
    this.#roster = roster;
    this.#form = form;
    this.#last = keptFor(widget, "offer", () => ({ id: "", values: /** @type {Values} */ ({}) }));
    const named = () => ({ name: roster.nameOf() });
    /** @type {Following<OfferJson | undefined>} */
    const view = {
      element: this.note,
      inputs: () => roster.activeId && [roster.activeId, roster.values, named()],
      ask: async (work) => {
        if (!roster.activeId) return undefined;
        this.#noteDue();
        return askWithTables(widget, { op: "offer", ...kind.source, values: roster.values, form: form.source }, work);
      },
      show: (answer) => {
        this.note.textContent = answer ? translate("Values from {name}", named()) : "";
        if (answer) this.#fill(answer.values);
      },
      wait: () => {
        this.#noteDue();
        this.note.textContent = roster.activeId && translate("Waiting for values from {name}…", named());
      },
      fail: (error, retry) => {
        this.note.replaceChildren(`${translate("No values from {name}.", named())} ${messageOf(error)} `, retry);
      },
    };
    this.#follower = new Follower(view, signal);
    roster.addEventListener("change", () => this.#follower.follow(), { signal });
    this.#follower.begin(widget);
  }

  /** Resolves once the form holds the character's latest values. */
  settled() {
    return this.#follower.settled();
  }

  #noteDue() {
    const id = this.#roster.activeId;
    if (this.#due?.id !== id) this.#due = { id, values: { ...this.#form.read() } };
  }

  /** @param {Values} values */
  #fill(values) {
    const [id, last, now, before] = [this.#roster.activeId, this.#last, this.#form.read(), this.#due?.values ?? {}];
    const differs = (/** @type {Raw} */ one, /** @type {Raw} */ other) => JSON.stringify(one) !== JSON.stringify(other);
    const changed = Object.entries(values)
      .filter(([name, value]) => id !== last.id || differs(value, last.values[name]))
      // What the reader typed during the wait came later than the character's value.
      .filter(([name]) => !differs(now[name], before[name]));
    Object.assign(last, { id, values });
    this.#due = undefined;
    if (changed.length) this.#form.fill(Object.fromEntries(changed));
  }
}
