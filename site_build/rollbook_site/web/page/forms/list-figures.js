// What Python says of a sheet's list: the slots in use, and each row's tracks and rolls.
import { make } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { SheetRoll } from "./sheet-roll.js";
import { drawDots, TrackView } from "./tracks.js";

/** @typedef {import("./sheet-roll.js").RollOwner} RollOwner */

class RowFigures {
  /** @type {SheetRoll[]} */
  rolls = [];
  #extras = make("div", { class: "rb-extras" });
  #size = make("small");
  #shown = "";
  #tracks;
  #owner;

  /**
   * @param {Element} row
   * @param {RollOwner} owner
   */
  constructor(row, owner) {
    this.#owner = owner;
    const tracks = /** @type {HTMLElement[]} */ ([...row.querySelectorAll(':scope > * > [data-kind="track"]')]);
    this.#tracks = new Map(tracks.map((track) => [track.dataset.path?.split(".").at(-1) ?? "", new TrackView(track)]));
    this.#extras.append(this.#size);
    const item = /** @type {HTMLElement} */ (row.firstElementChild);
    (item.dataset.kind === "record" ? (item.querySelector(".rb-field") ?? item) : item).after(this.#extras);
  }

  /** @param {SheetRowJson | null} row */
  show(row) {
    for (const [name, track] of this.#tracks) track.show(row?.tracks[name] ?? null);
    const { rolls = [], slots = null } = row ?? {};
    if (JSON.stringify([rolls, slots]) === this.#shown) return;
    this.#shown = JSON.stringify([rolls, slots]);
    this.#extras.removeAttribute("data-waiting");
    this.#size.textContent = slots === null || slots === 1 ? "" : translate("{number} slots", { number: slots });
    for (const gone of this.rolls.splice(rolls.length)) {
      gone.wait();
      gone.element.remove();
    }
    rolls.forEach((roll, index) => {
      this.rolls[index] ??= new SheetRoll(this.#owner);
      const { element, button } = this.rolls[index];
      this.rolls[index].show(roll);
      button.ariaLabel = roll.name.includes(roll.label) ? roll.name : `${roll.name}, ${roll.label}`;
      if (!element.parentNode) this.#extras.append(element);
    });
  }

  wait() {
    this.#shown = "";
    this.#extras.setAttribute("data-waiting", "");
    for (const figure of [...this.#tracks.values(), ...this.rolls]) figure.wait();
  }
}

export class ListFigures {
  /** @type {WeakMap<Element, RowFigures>} */
  #figures = new WeakMap();
  #slots = make("span", { class: "rb-slots" });
  #element;
  #owner;

  /**
   * @param {HTMLElement} element The list's field.
   * @param {RollOwner} owner
   */
  constructor(element, owner) {
    this.#element = element;
    this.#owner = owner;
    element.firstElementChild?.append(this.#slots);
  }

  get #rows() {
    return [...this.#element.querySelectorAll(":scope > .rb-item")].map((row) => {
      const figures = this.#figures.get(row) ?? new RowFigures(row, this.#owner);
      this.#figures.set(row, figures);
      return figures;
    });
  }

  /** @param {ListJson} list */
  show({ rows, slots, note }) {
    for (const [index, row] of this.#rows.entries()) row.show(rows[index] ?? null);
    this.#slots.removeAttribute("data-waiting");
    if (this.#slots.textContent !== note) this.#slots.replaceChildren(...(slots ? drawDots(slots) : []), note);
  }

  sign() {
    for (const roll of this.#rows.flatMap(({ rolls }) => rolls)) roll.sign();
  }

  wait() {
    this.#slots.setAttribute("data-waiting", "");
    for (const row of this.#rows) row.wait();
  }
}
