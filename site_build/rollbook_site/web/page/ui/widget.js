import { preloadPython } from "../core/python.js";
import { card } from "./card.js";

const WIDGETS = "rb-roll, rb-draw, rb-table, rb-check";

/** What every element with a roll button does. */
export class Widget extends HTMLElement {
  connectedCallback() {
    this.addEventListener("click", this);
    this.addEventListener("contextmenu", this);
    preloadPython();
  }

  disconnectedCallback() {
    // A theme may move an element without taking it off the page.
    queueMicrotask(() => this.isConnected || card.close(this.#rollable));
  }

  /** @param {Event} event */
  handleEvent(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    // Widgets nest: a table's cells hold rolls.
    if (!button || button.closest(WIDGETS) !== this) return;
    const rolls = button.hasAttribute("data-roll");
    if (event.type === "click" ? button.hasAttribute("data-options") : rolls) {
      event.preventDefault();
      card.offerOptions(this.#rollable);
    } else if (rolls && this.fields.every((field) => field.reportValidity())) card.roll(this.#rollable);
  }

  get #rollable() {
    return /** @type {Rollable} */ (/** @type {unknown} */ (this));
  }

  get button() {
    return /** @type {HTMLButtonElement} */ (this.querySelector("[data-roll]"));
  }

  /** The fields printed beside the button. */
  get fields() {
    return /** @type {HTMLInputElement[]} */ ([...this.querySelectorAll(":scope > .rb-bar [name]")]);
  }

  /** @returns {Options} */
  pageOptions() {
    return Object.fromEntries(this.fields.map(({ name, value }) => [name, value]));
  }
}
