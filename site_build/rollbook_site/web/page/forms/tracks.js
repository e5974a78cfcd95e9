// What Python says of a track: its top, its pips, and its value if it has none of its own and so is full.
import { make, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";

const MOST_DOTS = 6;

/** @param {TrackJson} track */
export const drawDots = ({ pips }) => pips.map(([isFull]) => make("i", { "data-full": String(isFull) }));

export class TrackView {
  #shown = "";
  #isTyped = false;
  /** What Python put in the box, which had no value. */
  #filled = "";
  #element;
  #input;
  #placeholder;

  /** @param {HTMLElement} element The track's field. */
  constructor(element) {
    this.#element = element;
    this.#input = /** @type {HTMLInputElement} */ (element.querySelector("input"));
    this.#placeholder = this.#input.placeholder;
    this.#input.addEventListener("input", () => {
      this.#isTyped = true;
    });
  }

  wait() {
    this.#shown = "";
    this.#element.querySelector(".rb-pips")?.setAttribute("data-waiting", "");
    if (this.#input.value === this.#filled && !this.#isTyped) this.#input.value = "";
    this.#input.removeAttribute("max");
    this.#holdSteps(!this.#input.value);
  }

  /** @param {boolean} isHeld A step from a value that is not yet known would be a step from zero. */
  #holdSteps(isHeld) {
    this.#input.placeholder = isHeld ? "…" : this.#placeholder;
    for (const button of this.#input.parentElement?.querySelectorAll("button") ?? []) button.disabled = isHeld;
  }

  /** @param {number} value */
  #set(value) {
    this.#input.value = String(value);
    this.#input.dispatchEvent(new Event("input"));
  }

  /** @param {TrackJson | null} track */
  show(track) {
    this.#showValue(track?.value ?? null);
    if (JSON.stringify(track) === this.#shown) return;
    this.#shown = JSON.stringify(track);
    this.#holdSteps(false);
    const isInRow = Boolean(this.#element.closest(".rb-item"));
    const isDots = isInRow && track !== null && track.max <= MOST_DOTS;
    const old = this.#element.querySelector(".rb-pips");
    const hadFocus = old?.contains(document.activeElement);
    old?.remove();
    this.#element.hidden = isInRow && track?.max === 0;
    this.#element.dataset.dots = String(isDots);
    if (!track) return;
    this.#input.max = String(track.max);
    const most = make("span", {}, translate("of {most}", { most: track.max }));
    const parts = isDots ? [this.#drawTally(track)] : [most, ...(isInRow ? [] : this.#drawPips(track))];
    this.#input.parentElement?.after(make("div", { class: "rb-pips" }, ...parts));
    if (hadFocus) parts[0].focus({ preventScroll: true });
  }

  /** @param {number | null} value */
  #showValue(value) {
    const [input, wasTyped] = [this.#input, this.#isTyped];
    this.#isTyped = false;
    if (value === null || input.value === String(value)) return;
    this.#filled = input.value ? "" : String(value);
    // Python gives another number than the one typed only if that was above the top, which is then saved instead.
    if (wasTyped && input.value && Number(input.value) !== value) queueMicrotask(() => this.#set(value));
    else if (input !== document.activeElement || !wasTyped || !input.value) input.value = String(value);
  }

  /**
   * The number beside them does the same for a keyboard or a screen reader.
   * @param {TrackJson} track
   */
  #drawPips({ pips }) {
    const hidden = { tabindex: "-1", "aria-hidden": "true" };
    return pips.map(([isFull, sets]) => makeButton("", () => this.#set(sets), { ...hidden, "data-full": `${isFull}` }));
  }

  /**
   * In a row, all the dots are one button. It empties the last full one, or fills them all if there is none.
   * @param {TrackJson} track
   */
  #drawTally(track) {
    const [, sets = 0] = track.pips.findLast(([isFull]) => isFull) ?? track.pips.at(-1) ?? [];
    const count = translate("{number} of {most}", { number: track.value ?? 0, most: track.max });
    const button = makeButton("", () => this.#set(sets), { "aria-label": `${this.#input.ariaLabel}: ${count}` });
    button.append(...drawDots(track));
    return button;
  }
}
