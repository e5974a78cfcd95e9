// A generator's field for physical dice, which stays folded away until it is asked for.
import { make, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { drawFacesPrompt, makeFacesInput } from "../ui/own-dice.js";

export class OwnDice {
  #input = makeFacesInput();
  element = make("label", { class: "rb-option rb-own-dice", hidden: "" }, translate("Your own dice"), this.#input);
  toggle = makeButton("", () => this.#setShown(Boolean(this.element.hidden)), {
    "data-label": "⋯",
    "aria-label": translate("Your own dice"),
    "aria-expanded": "false",
  });
  /** @type {(rest?: string) => void} What Enter does: the roll that is waiting for more faces, or else the whole. */
  #goOn;
  #rollWhole;

  /** @param {() => void} rollWhole */
  constructor(rollWhole) {
    this.#goOn = this.#rollWhole = rollWhole;
    this.#input.addEventListener("keydown", ({ key, repeat }) => key === "Enter" && !repeat && this.#goOn());
  }

  /** @param {boolean} isShown */
  #setShown(isShown) {
    this.clear();
    this.element.hidden = !isShown;
    this.toggle.ariaExpanded = String(isShown);
    if (isShown) this.#input.focus();
  }

  get faces() {
    return this.#input.value.trim() || undefined;
  }

  /** Physical dice count once. */
  clear() {
    this.#input.value = "";
    this.#goOn = this.#rollWhole;
  }

  /**
   * @param {string} prompt
   * @param {(rest?: string) => void} rollAgain
   */
  askForMore(prompt, rollAgain) {
    this.#goOn = rollAgain;
    return drawFacesPrompt(prompt, this.#input, () => rollAgain("1"));
  }
}
