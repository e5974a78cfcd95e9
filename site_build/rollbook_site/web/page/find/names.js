// Says how well each of the book's names fits what was typed.

import { foldText, isWithinSlips, otherNumbers } from "./words.js";

/** The ways to fit, best first. The gaps leave room for an entry's own weight. */
export const FIT = {
  printed: 1100,
  same: 1000,
  plural: 800,
  start: 700,
  slip: 600,
  words: 500,
  inside: 400,
  slips: 300,
};
const SHORTEST_WITH_SLIP = 4;
const SHORTEST_WITH_TWO = 7;

/**
 * One bit for each letter, which rules out most names without reading them.
 * @param {string} text
 */
function letterBits(text) {
  let bits = 0;
  for (let at = 0; at < text.length; at++) bits |= 1 << (text.charCodeAt(at) % 31);
  return bits;
}

export class NameList {
  #printed;
  /** Each with a space before every word. */
  spaced;
  #tight;
  #letters;

  /** @param {string[]} names */
  constructor(names) {
    this.#printed = names;
    this.spaced = names.map((name) => ` ${foldText(name)}`);
    this.#tight = this.spaced.map((name) => name.replaceAll(" ", ""));
    this.#letters = new Int32Array(this.#tight.map(letterBits));
  }

  /**
   * A score for each name, or 0. Among those that fit in the same way, a shorter one is nearer to what was typed.
   * @param {SearchQuery} query
   */
  fits(query) {
    const fitOf = this.#judge(query);
    const wanted = letterBits(query.tight);
    const scores = new Float32Array(this.#tight.length);
    for (let name = 0; name < scores.length; name++) {
      const lacking = wanted & ~this.#letters[name];
      const beyondOne = lacking & (lacking - 1);
      const fit = beyondOne & (beyondOne - 1) ? 0 : fitOf(name, lacking ? 1 + Number(beyondOne !== 0) : 0);
      const over = Math.abs(this.#tight[name].length - query.tight.length);
      if (fit) scores[name] = fit + (over ? 8 / over : 4);
    }
    return scores;
  }

  /**
   * @param {SearchQuery} query
   * @returns {(name: number, lacking: number) => number} `lacking` counts the typed letters that the name has not.
   */
  #judge({ typed, tight, words }) {
    const lower = typed.toLowerCase();
    const plurals = new Set(otherNumbers(tight));
    const starts = words.map((word) => [word, ...otherNumbers(word).map((form) => `${form} `)].map((at) => ` ${at}`));
    const isWide = /[\u0e00-\uffff]/.test(tight);
    const maySlip = tight.length >= SHORTEST_WITH_SLIP;
    return (name, lacking) => {
      const letters = this.#tight[name];
      const over = Math.abs(letters.length - tight.length);
      if (letters === tight) {
        const printed = this.#printed[name];
        return printed.toLowerCase() === lower
          ? FIT.printed + 9 * Number(printed === typed && typed !== lower)
          : FIT.same;
      }
      if (!tight) return 0;
      if (over <= 2 && plurals.has(letters)) return FIT.plural;
      if (!lacking && letters.startsWith(tight)) return FIT.start;
      // A dropped letter is the likeliest slip, and leaves the least to go on.
      const isDropped = !lacking && letters.length > tight.length;
      if (over <= 1 && lacking <= 1 && (tight.length > 2 || isWide) && isWithinSlips(tight, letters, 1))
        return isDropped || (!lacking && !over) ? FIT.slip + 20 : FIT.slip;
      const spaced = `${this.spaced[name]} `;
      if (starts.every((forms) => forms.some((form) => spaced.includes(form)))) return FIT.words;
      if (!lacking && (maySlip || isWide) && letters.includes(tight)) return isWide ? FIT.words : FIT.inside;
      if (!maySlip) return 0;
      if (over <= 2 && tight.length >= SHORTEST_WITH_TWO && isWithinSlips(tight, letters, 2)) return FIT.slips + 20;
      return lacking <= 1 && tight.length > SHORTEST_WITH_SLIP && isWithinSlips(tight, letters, 1, true)
        ? FIT.slips
        : 0;
    };
  }
}
