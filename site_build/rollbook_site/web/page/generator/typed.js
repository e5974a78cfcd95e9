// Words in a result's fields that the result does not hold: those on their way to Python, and those that it refused.
import { drawError } from "../ui/dom.js";

/** @param {ParentNode} result */
function typedFields(result) {
  return /** @type {NodeListOf<HTMLTextAreaElement>} */ (result.querySelectorAll("textarea[data-path]"));
}

export class TypedWords {
  /** @type {Map<string, Refusal>} By path. */
  refused = new Map();
  /** @type {Map<string, {words: string, isSent: boolean}>} */
  #waiting = new Map();

  /** @returns {[path: string, words: string][]} */
  get waiting() {
    return [...this.#waiting].map(([path, { words }]) => [path, words]);
  }

  /**
   * @param {string} path
   * @param {string} words
   */
  note(path, words) {
    if (this.#waiting.get(path)?.words !== words) this.#waiting.set(path, { words, isSent: false });
  }

  /** What stood in their way may have gone since. */
  retryRefused() {
    for (const [path, { words }] of this.refused) if (!this.#waiting.has(path)) this.note(path, words);
  }

  /** Gives each entry only once. */
  takeUnsent() {
    const unsent = this.waiting.filter(([path]) => !this.#waiting.get(path)?.isSent);
    for (const entry of this.#waiting.values()) entry.isSent = true;
    return unsent;
  }

  /**
   * @param {string} path
   * @param {string} words
   * @param {string} [problem] Why they were refused, if they were.
   */
  settle(path, words, problem) {
    if (this.#waiting.get(path)?.words === words) this.#waiting.delete(path);
    if (problem) this.refused.set(path, { words, problem });
    else this.refused.delete(path);
  }

  /** @param {ParentNode} result Newly drawn. */
  drawProblems(result) {
    for (const field of this.refused.size ? typedFields(result) : []) {
      const refusal = this.refused.get(field.dataset.path ?? "");
      if (!refusal) continue;
      field.setAttribute("aria-invalid", "true");
      field.parentElement?.after(drawError(refusal.problem));
    }
  }

  /** @param {ParentNode} result On screen. */
  fillFields(result) {
    for (const field of typedFields(result)) {
      const path = field.dataset.path ?? "";
      const words = (this.#waiting.get(path) ?? this.refused.get(path))?.words ?? field.defaultValue;
      if (field.value !== words) field.value = words;
    }
  }
}
