// A generator's taps, taken one at a time, and the message that says how each is going.
import { drawWaiting, isPythonReady } from "../core/status.js";
import { drawError, make, makeNote } from "../ui/dom.js";
import { translate } from "../ui/labels.js";

export class GeneratorTurns {
  message = make("div", { class: "rb-generator-message", role: "status" });
  /** @type {Promise<unknown>} Each tap acts on what the one before it gave. */
  #turn = Promise.resolve();
  #panel;

  /** @param {HTMLElement} panel Where a message goes that has no button. */
  constructor(panel) {
    this.#panel = panel;
  }

  /**
   * @param {Element | null} button
   * @param {() => Promise<void>} work
   */
  take(button, work) {
    const isReady = isPythonReady();
    const note = isReady ? makeNote(translate("Rolling…")) : drawWaiting();
    const waiting = setTimeout(() => this.say(note, button), isReady ? 400 : 0);
    return this.takeQuietly(async () => {
      await work().catch((error) => this.say(drawError(error), button));
      clearTimeout(waiting);
      note.remove();
    });
  }

  /** @param {() => Promise<void>} work It must not fail. */
  takeQuietly(work) {
    this.#turn = this.#turn.then(work);
    return this.#turn;
  }

  /**
   * A message goes by the button that led to it, since a result can be many screens long.
   * @param {Node | string} content
   * @param {Element | null} [button]
   */
  say(content, button) {
    const beside = button?.isConnected && button.closest(".rb-part, .rb-parts > li > button, .rb-generator-footer");
    if (beside) beside.after(this.message);
    else this.#panel.prepend(this.message);
    this.message.replaceChildren(content);
  }
}
