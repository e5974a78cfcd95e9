// Brings back a result that was made before: from a step, the tab's memory, a link or the kept list.
import { preloadPython } from "../core/python.js";
import { make, makeButton, makeNote } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { askGenerator } from "./ask.js";
import { firstToReopen, leaveSharedLink, readSharedLink } from "./links.js";

/** @type {WeakMap<Element, ResultReopener>} */
const reopeners = new WeakMap();

export class ResultReopener {
  #generator;
  #screen;
  #typing;

  /**
   * @param {HTMLElement} generator
   * @param {import("./screen.js").GeneratorScreen} screen
   * @param {import("./typing.js").GeneratorTyping} typing
   */
  constructor(generator, screen, typing) {
    this.#generator = generator;
    this.#screen = screen;
    this.#typing = typing;
    reopeners.set(generator, this);
  }

  /**
   * Nothing, if the tables no longer give it.
   * @param {{state: string, text?: string, name?: string}} saved
   * @returns {Promise<GeneratedJson | undefined>}
   */
  async #reopen({ state, text, name }) {
    const result = await askGenerator(this.#generator, { op: "generator_reopen", state, text, name });
    return "changed" in result ? undefined : result;
  }

  /** @param {StepDirection} direction */
  async travel(direction) {
    const step = this.#screen.steps.next(direction);
    if (!step) return;
    const result = await this.#reopen(step);
    if (!(result || step.text)) {
      this.#screen.steps.dropNext(direction);
      throw new Error(translate("The tables have changed since that step, so its result is gone."));
    }
    this.#screen.steps.move(direction);
    this.#screen.takeStep(step, result);
    this.#screen.remember();
    leaveSharedLink(this.#screen.link);
    this.#screen.announceWhole(step.text);
  }

  /** Quietly brings back what this tab last showed. Where that needs a download, or fails, it is left to a tap. */
  resume() {
    const [memory, shown] = [this.#screen.memory, this.#screen.memory?.read()];
    if (!memory || !shown) return;
    this.#screen.kept.setShown(shown.isListed);
    this.#screen.steps.restore(shown);
    const reopen = async () => {
      const result = await this.#reopen(shown);
      offer.remove();
      this.#screen.turns.message.replaceChildren();
      if (result || shown.text) this.#screen.takeStep(shown, result);
      else this.#screen.forget();
      for (const [path, words] of result ? (shown.typing ?? []) : []) await this.#typing.type(path, words);
    };
    const button = makeButton(translate("Show the last result"), () => this.#screen.turns.take(null, reopen));
    const offer = make("div", { class: "rb-generator-actions" }, button);
    if (!preloadPython()) return this.#screen.view.element.replaceChildren(offer);
    memory.reserve(shown);
    this.#screen.turns.takeQuietly(async () => {
      await reopen().catch(() => this.#screen.view.element.replaceChildren(offer));
      if (!this.#screen.result) memory.release();
    });
  }

  /** The first generator that a link could be for tries it on each of them. */
  openShared() {
    const [shared, fragment] = [readSharedLink(), location.hash];
    if (shared?.generators[0] !== this.#generator) return;
    this.#screen.turns.take(null, async () => {
      this.#generator.scrollIntoView();
      try {
        const generators = shared.generators.flatMap((element) => reopeners.get(element) ?? []);
        const [generator, result] = await firstToReopen(generators, shared.isNamed, (each) => each.#reopen(shared));
        generator.#showShared(result, fragment);
      } catch (error) {
        this.#screen.link = fragment;
        throw error;
      }
    });
  }

  /**
   * @param {GeneratedJson} result
   * @param {string} fragment
   */
  #showShared(result, fragment) {
    this.#typing.send();
    this.#screen.turns.take(null, async () => {
      this.#screen.link = fragment;
      this.#screen.memory?.release();
      this.#screen.showOpened(result);
      this.#generator.scrollIntoView();
    });
  }

  /**
   * Its text is shown whatever has become of the tables, or of Python.
   * @param {KeptResult} record
   */
  async openKept({ state, text }) {
    const result = await this.#reopen({ state, text }).catch(() => null);
    leaveSharedLink(this.#screen.link);
    if (result) return this.#screen.showOpened(result);
    const step = { state, text, cells: [] };
    this.#screen.takeStep(step, undefined);
    if (result === undefined)
      this.#screen.turns.say(
        makeNote(translate("The tables have changed since this was kept, so here is its text as it was.")),
      );
    this.#screen.steps.record(step);
    this.#screen.remember();
    this.#screen.announceWhole(text);
  }
}
