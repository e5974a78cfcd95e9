// Sends to Python what the reader types or chooses in a result.
import { drawError, messageOf } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { askGenerator } from "./ask.js";
import { leaveSharedLink } from "./links.js";
import { wordsOfPart } from "./words.js";

export class GeneratorTyping {
  #generator;
  #screen;

  /**
   * @param {HTMLElement} generator
   * @param {import("./screen.js").GeneratorScreen} screen
   */
  constructor(generator, screen) {
    this.#generator = generator;
    this.#screen = screen;
  }

  /** @param {Event} event */
  edit(event) {
    const field = event.target;
    if (field instanceof HTMLSelectElement && event.type === "change") {
      const [path, words] = [field.dataset.path ?? "", field.value];
      return this.#screen.turns.take(field, () => this.#choose(path, words));
    }
    if (!(field instanceof HTMLTextAreaElement && field.dataset.path)) return;
    if (event instanceof KeyboardEvent) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
    }
    this.#screen.view.typed.note(field.dataset.path, field.value);
    if (event.type !== "input") return this.send();
    leaveSharedLink(this.#screen.link);
    this.#screen.remember();
  }

  send() {
    for (const [path, words] of this.#screen.view.typed.takeUnsent())
      this.#screen.turns.take(this.#screen.view.control("generator_edit", path), () => this.type(path, words));
  }

  /**
   * @param {string} path
   * @param {string} words
   */
  async type(path, words) {
    const op = "generator_edit";
    const part = this.#screen.part(path);
    let result, problem;
    try {
      if (!part || words !== wordsOfPart(part))
        result = await askGenerator(this.#generator, { op, path, words, state: this.#screen.result?.state ?? "" });
    } catch (error) {
      problem = messageOf(error);
    }
    this.#screen.view.typed.settle(path, words, problem);
    if (result) return this.#screen.show(result, op, path);
    if (!part) return this.#screen.turns.say(drawError(`${problem} ${words}`));
    if (this.#screen.result) this.#screen.take(this.#screen.result);
    this.#screen.record();
  }

  /**
   * A choice that is refused goes back to the row that the result has.
   * @param {string} path
   * @param {string} words
   */
  async #choose(path, words) {
    const op = "generator_edit";
    try {
      this.#screen.show(
        await askGenerator(this.#generator, { op, path, words, state: this.#screen.result?.state ?? "" }),
        op,
        path,
      );
    } catch (error) {
      this.#screen.draw();
      throw error;
    }
  }

  /**
   * Nothing leaves the generator without all that the reader has typed.
   * @param {Element} button
   * @param {() => Promise<void>} work
   */
  withAllTyped(button, work) {
    this.#screen.view.typed.retryRefused();
    this.send();
    return this.#screen.turns.take(button, async () => {
      for (const [path, { problem }] of this.#screen.result ? this.#screen.view.typed.refused : []) {
        this.#screen.view.reveal(this.#screen.result?.parts ?? [], path);
        const name = this.#screen.part(path)?.label ?? "";
        throw new Error(`${translate("First change or clear what you typed in {name}.", { name })} ${problem}`);
      }
      await work();
    });
  }
}
