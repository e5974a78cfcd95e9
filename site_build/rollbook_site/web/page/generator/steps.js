// The steps that led to a generator's result, and the buttons that go back and forth among them.
import { makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";

const MOST_UNDO_STEPS = 1000;
// The tab's memory is written at every tap, so it holds only as many steps as are quick to write.
const REMEMBERED_CHARACTERS = 50_000;

/**
 * The last of some steps that fit in the tab's memory, and always one.
 * @param {GeneratorStep[]} steps
 */
function stepsToRemember(steps) {
  let [count, size] = [0, 0];
  while (count < steps.length && size < REMEMBERED_CHARACTERS) size += JSON.stringify(steps.at(-++count)).length;
  return steps.slice(steps.length - count);
}

/**
 * Opening a map's cell or keeping a result is no step.
 * @param {GeneratorStep} one
 * @param {GeneratorStep} other
 */
function isSameStep(one, other) {
  return one.state === other.state && JSON.stringify(one.refused ?? []) === JSON.stringify(other.refused ?? []);
}

export class GeneratorSteps {
  /** @type {GeneratorStep | undefined} */
  current;
  /** @type {Record<StepDirection, GeneratorStep[]>} In each, the nearest is last. */
  #stacks = { undo: [], redo: [] };
  #buttons;
  #generator;

  /**
   * @param {HTMLElement} generator
   * @param {(direction: StepDirection) => void} travel
   */
  constructor(generator, travel) {
    const button = (/** @type {StepDirection} */ direction, /** @type {string} */ name) =>
      makeButton("", () => travel(direction), { "data-step": direction, "aria-label": name, title: name });
    this.#buttons = { undo: button("undo", translate("Undo")), redo: button("redo", translate("Redo")) };
    this.#generator = generator;
  }

  /** @param {GeneratorStep} step What is now on screen. */
  record(step) {
    if (this.current && !isSameStep(this.current, step)) {
      this.#stacks = { undo: [...this.#stacks.undo, this.current].slice(-MOST_UNDO_STEPS), redo: [] };
      this.#drawButtons();
    }
    this.current = step;
  }

  /** @param {StepDirection} direction */
  next(direction) {
    return this.#stacks[direction].at(-1);
  }

  /** @param {StepDirection} direction */
  move(direction) {
    if (this.current) this.#stacks[direction === "undo" ? "redo" : "undo"].push(this.current);
    this.current = this.#stacks[direction].pop();
    this.#drawButtons();
  }

  /** @param {StepDirection} direction */
  dropNext(direction) {
    this.#stacks[direction].pop();
    this.#drawButtons();
  }

  toRemember() {
    return { undo: stepsToRemember(this.#stacks.undo), redo: stepsToRemember(this.#stacks.redo) };
  }

  /** @param {ShownResult | undefined} shown Without one, it forgets all. */
  restore(shown) {
    const { state = "", cells = [], keptAs, refused, text, undo = [], redo = [] } = shown ?? {};
    this.current = shown && { state, cells, keptAs, refused, text };
    this.#stacks = { undo, redo };
    this.#drawButtons();
  }

  /** Both appear with the first step and then stay, so that neither moves from under a finger. */
  #drawButtons() {
    const { undo, redo } = this.#buttons;
    undo.setAttribute("aria-disabled", String(!this.next("undo")));
    redo.setAttribute("aria-disabled", String(!this.next("redo")));
    if (!undo.parentNode && (this.next("undo") || this.next("redo")))
      this.#generator.querySelector(".rb-bar > .rb-last")?.after(undo, redo);
  }
}
