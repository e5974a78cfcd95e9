// The list of a generator's kept results, and the button that shows it.

import { removeRecords } from "../saves/undo.js";
import { make, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { drawKeptRows } from "./kept.js";

export class KeptList {
  element = make("ul", { class: "rb-kept", "aria-label": translate("Kept results"), hidden: "" });
  #button = makeButton("", () => this.setShown(!this.isShown), { "aria-expanded": "false" });
  #generator;
  #listeners;

  /**
   * @param {HTMLElement} generator
   * @param {{open: (record: KeptResult) => void, toggle: () => void, fail: (error: unknown) => void}} listeners
   */
  constructor(generator, listeners) {
    this.#generator = generator;
    this.#listeners = listeners;
  }

  get isShown() {
    return !this.element.hidden;
  }

  /** @param {boolean} isShown */
  setShown(isShown) {
    this.element.hidden = !(isShown && this.element.hasChildNodes());
    this.#button.setAttribute("aria-expanded", String(this.isShown));
    this.#listeners.toggle();
  }

  refresh() {
    const rows = drawKeptRows(this.#generator.dataset.id ?? "", this.#listeners.open, (key, name) =>
      this.#forget(key, name),
    );
    this.element.replaceChildren(...rows);
    this.#button.textContent = translate("Kept ({count})", { count: rows.length });
    if (!rows.length) {
      this.#button.remove();
      this.setShown(false);
    } else if (!this.#button.parentNode) this.#generator.querySelector(".rb-bar")?.append(this.#button);
  }

  /**
   * @param {string} key
   * @param {string} name
   */
  #forget(key, name) {
    try {
      removeRecords([key], translate("Removed {name}.", { name }));
    } catch (error) {
      this.#listeners.fail(error);
    }
    const roll = /** @type {HTMLElement | null} */ (this.#generator.querySelector("[data-roll]"));
    (this.#button.isConnected ? this.#button : roll)?.focus({ preventScroll: true });
  }
}
