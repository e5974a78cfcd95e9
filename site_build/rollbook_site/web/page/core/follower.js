// Keeps what Python worked out in step with the values that it is for.
import { makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { preloadPython, Refusal, whenPythonLoads } from "./python.js";
import { isPythonReady } from "./status.js";

// Most answers come within a frame. Taking the figures away for that long would make them flicker.
const FLICKER_MS = 100;

/**
 * Figures are either those of the present inputs, or taken off the screen until they are.
 * @template Figures
 */
export class Follower {
  /** @type {string | undefined} The inputs whose answer is on screen. */
  #shownFor;
  /** @type {string | undefined} The inputs whose answer has come or is coming. */
  #askedFor;
  /** @type {unknown} */
  #failure;
  #work = new AbortController();
  #done = Promise.resolve();
  #flicker = 0;
  #view;

  /**
   * @param {Following<Figures>} view
   * @param {AbortSignal} [life] Ends the work when the widget leaves the page.
   */
  constructor(view, life) {
    this.#view = view;
    life?.addEventListener("abort", () => this.stop());
  }

  get #inputs() {
    return JSON.stringify(this.#view.inputs());
  }

  /**
   * Starts, unless the reader is saving data or Python has failed. Then it starts when Python loads or at a touch.
   * @param {HTMLElement} widget
   * @param {Figures} [known] The build's answer, if that is for the present inputs.
   */
  begin(widget, known) {
    if (known) this.#show(known, this.#inputs);
    else this.#takeAway();
    if (preloadPython()) return this.follow();
    const { signal } = this.#work;
    whenPythonLoads(() => this.follow(), signal);
    if (!known) widget.addEventListener("pointerdown", () => this.follow(), { signal });
  }

  /** Call it whenever the inputs may have changed. */
  follow() {
    const inputs = this.#inputs;
    if (inputs === this.#askedFor) return;
    this.stop();
    this.#askedFor = inputs;
    this.#failure = undefined;
    this.#view.element.ariaBusy = "true";
    if (inputs !== this.#shownFor) {
      if (isPythonReady()) this.#flicker = window.setTimeout(() => this.#takeAway(), FLICKER_MS);
      else this.#takeAway();
    }
    this.#done = this.#ask(inputs, this.#work.signal);
  }

  /** Resolves once the present inputs have been answered, even by a refusal. Rejects if no answer could be had. */
  async settled() {
    this.follow();
    for (let done; done !== this.#done; this.follow()) {
      done = this.#done;
      await done;
      if (this.#failure) throw this.#failure;
    }
  }

  stop() {
    clearTimeout(this.#flicker);
    this.#work.abort();
    this.#work = new AbortController();
    this.#askedFor = undefined;
  }

  /**
   * @param {string} inputs
   * @param {AbortSignal} signal
   */
  async #ask(inputs, signal) {
    try {
      // One tap can make several changes, as when it starts a character. Only the last is worked out.
      await Promise.resolve();
      const answer = await this.#view.ask(signal);
      signal.throwIfAborted();
      this.#show(answer, inputs);
      if (this.#view.event) this.#view.element.dispatchEvent(new Event(this.#view.event, { bubbles: true }));
    } catch (error) {
      if (!signal.aborted) this.#fail(error, inputs, signal);
    }
  }

  /**
   * @param {Figures} answer
   * @param {string} inputs
   */
  #show(answer, inputs) {
    clearTimeout(this.#flicker);
    this.#shownFor = inputs;
    this.#view.element.ariaBusy = "false";
    this.#view.show(answer);
  }

  #takeAway() {
    clearTimeout(this.#flicker);
    this.#shownFor = undefined;
    this.#view.wait();
  }

  /**
   * A refusal would only be repeated. Anything else is worth another try.
   * @param {unknown} error
   * @param {string} inputs
   * @param {AbortSignal} signal
   */
  #fail(error, inputs, signal) {
    const isStillRight = inputs === this.#shownFor;
    if (!isStillRight) this.#takeAway();
    this.#view.element.ariaBusy = "false";
    if (error instanceof Refusal) return this.#view.fail(error, "");
    this.#failure = error;
    this.#askedFor = undefined;
    whenPythonLoads(() => this.follow(), signal);
    // If Python itself did not load, the page's own notice has the button.
    const hasNotice = document.documentElement.dataset.rollbook === "failed";
    if (!isStillRight) this.#view.fail(error, hasNotice ? "" : makeButton(translate("Try again"), () => this.follow()));
  }
}
