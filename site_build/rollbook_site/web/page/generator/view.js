// The result on screen: which of its maps' cells are open, where the focus is, and what is highlighted.
import { make } from "../ui/dom.js";
import { drawGeneratedParts } from "./parts.js";
import { patchChildren } from "./patch.js";
import { TypedWords } from "./typed.js";
import { everyPart } from "./words.js";

export class GeneratedView {
  element = make("div");
  /** @type {Map<string, string>} */
  openCells = new Map();
  typed = new TypedWords();

  constructor() {
    this.element.addEventListener("animationend", () => this.#endHighlight());
  }

  /**
   * A control that has the focus passes it to the one that takes its place.
   * @param {GeneratedPart[]} parts
   * @param {OpenCells} open
   */
  draw(parts, open = this.openCells) {
    const focused = this.#find("[data-op]:focus");
    this.element.querySelector(".rb-generator-message")?.remove();
    this.#endHighlight();
    const fresh = make("div", {}, drawGeneratedParts(parts, open));
    this.typed.drawProblems(fresh);
    patchChildren(this.element, fresh);
    this.typed.fillFields(this.element);
    for (const select of this.element.querySelectorAll("select")) select.value = select.dataset.chosen ?? "";
    if (focused?.isConnected === false)
      this.control(focused.dataset.op, focused.dataset.path)?.focus({ preventScroll: true });
  }

  /**
   * @param {GeneratedPart[]} parts
   * @param {string} map
   * @param {string} cell
   * @param {boolean} isOpen
   */
  setCell(parts, map, cell, isOpen) {
    if (isOpen) this.openCells.set(map, cell);
    else this.openCells.delete(map);
    this.draw(parts);
    this.#find(`[data-cell="${cell}"]`)?.focus({ preventScroll: true });
    // What opens beneath a map at the foot of the screen would go unseen.
    this.#find(`[data-map="${map}"] ~ ul > li > .rb-part`)?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Opens the cells that a part is in.
   * @param {GeneratedPart[]} parts
   * @param {string} path
   */
  reveal(parts, path) {
    for (const part of everyPart(parts)) {
      const cell = part.map && part.parts?.find((item) => path.startsWith(`${item.path}.`));
      if (cell) this.openCells.set(part.path, cell.path);
    }
    this.draw(parts);
  }

  /**
   * The control for an operation on a part, or else the part's first.
   * @param {string} [op]
   * @param {string} [path]
   */
  control(op, path) {
    return this.#find(`[data-path="${path}"][data-op="${op}"]`) ?? this.#find(`[data-path="${path}"]`);
  }

  /**
   * @param {string} op
   * @param {string} path
   */
  highlight(op, path) {
    (this.control(op, path)?.closest("li") ?? this.element.firstElementChild)?.classList.add("rb-fresh");
  }

  #endHighlight() {
    this.#find(".rb-fresh")?.classList.remove("rb-fresh");
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement | null} */ (this.element.querySelector(selector));
  }
}
