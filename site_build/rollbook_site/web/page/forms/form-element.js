import { preloadPython } from "../core/python.js";

/** An element that draws itself from `data-form`, and stops listening when it leaves the page. */
export class FormElement extends HTMLElement {
  /** @type {AbortController | undefined} */
  #life;

  connectedCallback() {
    preloadPython();
    if (this.#life) return;
    this.#life = new AbortController();
    this.draw(JSON.parse(this.dataset.form ?? ""), this.#life.signal);
  }

  disconnectedCallback() {
    // A theme may move an element without taking it off the page.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#life?.abort();
      this.#life = undefined;
    });
  }

  /**
   * @param {Raw} _form
   * @param {AbortSignal} _signal
   */
  draw(_form, _signal) {}
}
