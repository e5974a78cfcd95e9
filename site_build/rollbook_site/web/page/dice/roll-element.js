import { earlyRoll } from "../core/before-python.js";
import { askPython } from "../core/python.js";
import { card } from "../ui/card.js";
import { translate } from "../ui/labels.js";
import { rollOptions } from "../ui/options.js";
import { Widget } from "../ui/widget.js";
import { drawRoll } from "./working.js";

/**
 * `<rb-roll data-dice="2d6">`: dice in a sentence.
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
    return this.dataset.heading ?? this.expression;
  }

  get variables() {
    return JSON.parse(this.dataset.variables ?? "{}");
  }

  optionFields() {
    return rollOptions({}, translate("each face, as in 3 5"));
  }

  /**
   * Rolls again if the roll was edited while Python was loading or busy.
   * @param {Options} options
   * @returns {ReturnType<Rollable["roll"]>}
   */
  async roll(options) {
    const early = earlyRoll(this.expression, options);
    if (early) return early;
    /** @returns {Promise<Ask<"roll">>} */
    const request = async () => {
      await this.settled();
      return { op: "roll", expression: this.expression, variables: this.variables, ...options };
    };
    const asked = await request();
    const roll = await askPython(asked);
    if (JSON.stringify(await request()) !== JSON.stringify(asked)) return this.roll(options);
    return { element: drawRoll(roll), text: roll.text, total: roll.total };
  }
}
