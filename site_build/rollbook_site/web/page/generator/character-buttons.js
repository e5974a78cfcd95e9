// The buttons of a generator that fills a sheet. They save the result on screen, or with none, roll a character whole.
import { make, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";

export class CharacterButtons {
  /** A result can be screens long, so it has a button at its foot too. */
  footer = make("div", { class: "rb-generator-actions", hidden: "" });
  #top;
  #isMaking = false;
  #makeCharacter;

  /**
   * @param {HTMLElement} generator
   * @param {(button: Element) => Promise<unknown>} makeCharacter
   */
  constructor(generator, makeCharacter) {
    this.#makeCharacter = makeCharacter;
    this.#top = () => generator.querySelector("[data-new-character]");
    this.footer.append(makeButton(translate("Save this character"), () => {}, { "data-save-character": "" }));
  }

  /**
   * However long Python takes to load, taps meanwhile make one character.
   * @param {Element} button
   */
  async tap(button) {
    if (this.#isMaking) return;
    this.#isMaking = true;
    await this.#makeCharacter(button);
    this.#isMaking = false;
  }

  /** @param {boolean} hasResult */
  draw(hasResult) {
    const [top, label] = [this.#top(), hasResult ? translate("Save this character") : translate("New character")];
    this.footer.hidden = !top;
    for (const attribute of ["data-label", "aria-label"]) top?.setAttribute(attribute, label);
  }
}
