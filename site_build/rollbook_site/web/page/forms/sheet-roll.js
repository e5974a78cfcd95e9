// A roll button on a sheet, which rolls only with the values that Python last worked out.
import { Refusal } from "../core/python.js";
import { card } from "../ui/card.js";
import { make } from "../ui/dom.js";

/** @typedef {{settled: () => Promise<string>, signed: (text: string) => string}} RollOwner `settled` gives any fault. */

export class SheetRoll {
  button = make("button", { type: "button", class: "rb-go", "data-roll": "" });
  element = /** @type {Rollable} */ (make(/** @type {"span"} */ ("rb-roll"), {}, this.button));
  #name = "";
  #error = "";
  #isKnown = false;
  #owner;

  /** @param {RollOwner} owner */
  constructor(owner) {
    this.#owner = owner;
    this.element.settled = async () => {
      const fault = await owner.settled();
      if (!this.#isKnown) throw new Refusal(this.#error || fault);
    };
  }

  /** @param {RowRollJson} roll */
  show({ label, name, expression, variables, error = "" }) {
    [this.#name, this.#error, this.#isKnown] = [name, error, Boolean(variables)];
    if (this.button.textContent !== label) this.button.textContent = label;
    this.button.disabled = Boolean(error);
    Object.assign(this.element.dataset, { dice: expression, variables: JSON.stringify(variables ?? {}) });
    this.sign();
  }

  /** Gives the log the character's name. */
  sign() {
    const name = this.#owner.signed(this.#name);
    if (this.element.dataset.name !== name) this.element.dataset.name = name;
  }

  /** A tap meanwhile waits for the values. */
  wait() {
    this.#isKnown = this.button.disabled = false;
    this.#error = "";
    card.awaitValues(this.element);
  }
}
