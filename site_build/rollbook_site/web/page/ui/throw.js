/** One throw of the dice. Python gives the same dice for the same seed, so they can be counted again another way. */
export class Throw {
  /** @type {string | undefined} Known once Python has answered. */
  seed;
  isShown = false;
  /** @type {Set<string>} The keys of the dice that the reader has turned from kept to dropped, or back. */
  turned = new Set();
  #rest;

  /**
   * @param {Options} options
   * @param {string} [rest] Whether chance takes over from the typed faces.
   */
  constructor(options, rest) {
    this.options = options;
    this.#rest = rest;
  }

  /** @param {string} key */
  turn(key) {
    if (!this.turned.delete(key)) this.turned.add(key);
  }

  /** @returns {Options} */
  get request() {
    return { ...this.options, seed: this.seed, rest: this.#rest, turned: [...this.turned].join(" ") };
  }
}
