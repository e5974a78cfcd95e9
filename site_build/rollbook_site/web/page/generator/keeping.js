// Ties the result on screen to the kept copy that it grew from.
import { translate } from "../ui/labels.js";
import { choicesOf, keepGenerated, keptCopies, replaceKept } from "./kept.js";

export class KeptOrigin {
  /** @type {string | undefined} The state of that copy. */
  state;
  #generator;

  /** @param {HTMLElement} generator */
  constructor(generator) {
    this.#generator = generator;
  }

  get #id() {
    return this.#generator.dataset.id ?? "";
  }

  /** @param {GeneratedJson} result */
  keep(result) {
    keepGenerated(this.#id, result);
    this.state = result.state;
    return translate("Kept in this browser.");
  }

  /** @param {GeneratedJson} result */
  replace(result) {
    if (!this.state || this.state === result.state) return;
    replaceKept(this.#id, result, this.state);
    this.state = result.state;
  }

  /** @param {GeneratedJson | undefined} result */
  isOutgrownBy(result) {
    if (this.state === undefined || choicesOf(this.state) === choicesOf(result?.state ?? "")) return false;
    return keptCopies(this.#id, this.state).length > 0;
  }
}
