// Fills a rule's or calculator's fields from the active character's values of the same names.
import { make } from "../dom.js";
import { askWithTables } from "../table-data.js";
import { rosterOf } from "./roster.js";

export class CharacterOffer {
  note = make("div", { class: "rb-note" });
  /** Settles when the form holds the character's latest values. */
  settled = Promise.resolve();
  /** @type {Values} */
  #offered = {};

  /**
   * @param {HTMLElement} widget
   * @param {SheetKind} kind
   * @param {object} form
   * @param {(values: Values) => void} fill Gets only what has changed, so a reader's own entry stands till then.
   * @param {AbortSignal} signal
   */
  constructor(widget, kind, form, fill, signal) {
    const roster = rosterOf(kind);
    let lastId = "";
    const offer = async () => {
      const id = roster.activeId;
      this.note.textContent = id && `Values from ${roster.nameOf()}`;
      if (!id) return;
      try {
        const { values } = await askWithTables(widget, { op: "offer", ...kind.source, values: roster.values, form });
        const isNew = (/** @type {[string, Raw]} */ [name, value]) =>
          id !== lastId || JSON.stringify(value) !== JSON.stringify(this.#offered[name]);
        const changed = Object.entries(values).filter(isNew);
        [lastId, this.#offered] = [id, values];
        if (changed.length) fill(Object.fromEntries(changed));
      } catch (error) {
        this.note.textContent = `No values from ${roster.nameOf()}. ${/** @type {Error} */ (error).message}`;
      }
    };
    const refresh = () => {
      this.settled = offer();
    };
    roster.addEventListener("change", refresh, { signal });
    refresh();
  }
}
