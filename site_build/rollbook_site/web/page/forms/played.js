// What a rule gave, and the way to take it back.

import { drawWorking, headlineOf } from "../dice/working.js";
import { drawError, make, makeButton, makeNote } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { undoStep } from "./history.js";
import { keptFor } from "./remembered.js";

/** @typedef {{played?: PlayedJson, step?: import("./history.js").Step, action?: string}} LastPlay */

/** @param {[string, string]} detail */
export function drawDetail([label, value]) {
  return make("div", { class: "rb-cell" }, make("small", {}, label, " "), value);
}

/** @param {PlayedJson} played */
function drawPlayed({ result, details, rolls }) {
  return [
    make("strong", { class: "rb-total rb-outcome" }, result),
    ...details.map(drawDetail),
    ...rolls.map((roll) => {
      const working = drawWorking(roll);
      if (roll.total) working.append(make("span", {}, `${roll.verdict === null ? "=" : "→"} ${headlineOf(roll)}`));
      return working;
    }),
  ];
}

/**
 * A result below the fold would have the player tap again.
 * @param {HTMLElement} element
 */
function reveal(element) {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  element.scrollIntoView({ block: "nearest", behavior: isStill ? "instant" : "smooth" });
}

/** A widget's last result, which outlasts both a refusal and a visit to another page. */
export class PlayedView {
  element = make("div", { class: "rb-played", tabindex: "-1" });
  /** @type {HTMLElement | undefined} */
  #notice;
  /** @type {HTMLElement | undefined} */
  #undo;
  #widget;

  /**
   * @param {HTMLElement} widget
   * @param {AbortSignal} signal
   */
  constructor(widget, signal) {
    this.#widget = widget;
    this.last = keptFor(widget, "played", () => /** @type {LastPlay} */ ({}));
    // Any sheet's own Undo may take the play back.
    addEventListener("rollbook:result", () => this.#undo && this.last.step?.isUndone && this.#draw(), { signal });
    this.#draw();
  }

  /**
   * @param {PlayedJson} played
   * @param {import("./history.js").Step} [step]
   */
  show(played, step) {
    Object.assign(this.last, { played, step });
    this.#draw();
    const troubles = new Set(step?.changes.map(({ roster }) => roster.trouble).filter(Boolean));
    this.element.append(...[...troubles].map(drawError));
    reveal(this.element);
  }

  /** @param {HTMLElement} notice It stands above the last result, until the next. */
  notify(notice) {
    this.#notice?.remove();
    this.#notice = notice;
    this.element.prepend(notice);
    reveal(notice);
  }

  #draw() {
    const { played, step } = this.last;
    this.#undo = step && !step.isUndone ? makeButton(translate("Undo this"), () => this.#takeBack(step)) : undefined;
    if (step?.isUndone) this.element.replaceChildren(makeNote(translate("Undone: {result}", { result: step.result })));
    else this.element.replaceChildren(...(played ? drawPlayed(played) : []), ...(this.#undo ? [this.#undo] : []));
  }

  /** @param {import("./history.js").Step} step */
  #takeBack(step) {
    try {
      undoStep(step, this.#widget);
      this.element.focus({ preventScroll: true });
    } catch (error) {
      this.notify(drawError(error));
    }
  }
}
