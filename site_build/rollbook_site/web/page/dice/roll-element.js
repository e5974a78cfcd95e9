import { earlyRoll } from "../core/before-python.js";
import { askPython } from "../core/python.js";
import { card } from "../ui/card.js";
import { translate } from "../ui/labels.js";
import { rollOptions } from "../ui/options.js";
import { asRequest } from "../ui/roll-form.js";
import { Widget } from "../ui/widget.js";
import { drawRoll } from "./working.js";

/**
 * `<rb-roll data-dice="2d6">`: dice in a sentence. It may have a `data-name`, `data-fields` for the reader to fill its
 * variables, printed words that it `data-omits`, and the end that the book calls `data-advantage`.
 * @implements {Rollable}
 */
export class RollElement extends Widget {
  static observedAttributes = ["data-dice", "data-variables"];
  /** A sheet replaces this on its own rolls, whose variables it works out. */
  settled = async () => {};

  /**
   * @param {string} _name
   * @param {string | null} before
   * @param {string | null} now
   */
  attributeChangedCallback(_name, before, now) {
    if (before !== null && before !== now) card.forgetResult(this);
  }

  get expression() {
    return this.dataset.dice ?? "";
  }

  get heading() {
    const labelled = (/** @type {string} */ variable) => this.namedFields[variable.slice(1)]?.label ?? variable;
    return this.dataset.name || this.expression.replace(/@[\p{L}\d_]+/gu, labelled);
  }

  /** @returns {NamedFields} */
  get namedFields() {
    return JSON.parse(this.dataset.fields ?? "{}");
  }

  get omitted() {
    return this.dataset.omits && translate("Not included: {words}", { words: this.dataset.omits });
  }

  get variables() {
    return JSON.parse(this.dataset.variables ?? "{}");
  }

  optionFields() {
    return rollOptions(this);
  }

  /** @param {Options} options */
  async roll(options) {
    const rolled = earlyRoll(this.expression, options) ?? (await this.#ask(options));
    const caption = [this.dataset.name, !options.dice && this.omitted && `(${this.omitted})`].filter(Boolean).join(" ");
    return { ...rolled, text: caption ? `${caption}: ${rolled.text}` : rolled.text };
  }

  /**
   * Rolls again if the roll was edited while Python was loading or busy.
   * @param {Options} options
   * @returns {ReturnType<Rollable["roll"]>}
   */
  async #ask(options) {
    /** @returns {Promise<Ask<"roll">>} */
    const request = async () => {
      await this.settled();
      return { op: "roll", expression: this.expression, variables: this.variables, ...asRequest(options) };
    };
    const asked = await request();
    const roll = await askPython(asked);
    if (JSON.stringify(await request()) !== JSON.stringify(asked)) return this.#ask(options);
    return { element: drawRoll(roll), text: roll.text, total: roll.total, replay: roll };
  }
}
