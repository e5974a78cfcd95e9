// How search compares words: without case or accents, singular or plural, and with a slip of the finger.

/** @type {Record<string, string>} Those that Unicode does not take apart. */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const UNSPACED_RUN = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff]+/gu;
const PLURAL_ENDINGS = "ies:y ves:f ves:fe men:man ces:z aux:al es: en: s: e: n: x:"
  .split(" ")
  .map((pair) => pair.split(":"));
const SHORTEST_SINGULAR = 3;

/**
 * Lower-case words with one space between. `publish/search/text.py` must agree.
 * @param {string} text
 */
export function foldText(text) {
  if (/^[a-z\d]+( [a-z\d]+)*$/i.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/**
 * In a script without spaces, each pair of characters counts as a word.
 * @param {string} text
 * @returns {SearchQuery}
 */
export function readQuery(text) {
  const folded = foldText(text);
  const pairs = (/** @type {string} */ run) => [...run.slice(1)].map((second, at) => run[at] + second).join(" ") || run;
  const words = folded.replace(UNSPACED_RUN, (run) => ` ${pairs(run)} `).split(" ");
  return { typed: text.trim(), tight: folded.replaceAll(" ", ""), words: [...new Set(words.filter(Boolean))] };
}

/**
 * What the word may be in the other number. Most are no words, and match nothing.
 * @param {string} word
 */
export function otherNumbers(word) {
  return PLURAL_ENDINGS.flatMap(([plural, singular]) => {
    if (word.endsWith(plural)) return word.slice(0, -plural.length) + singular;
    return singular && word.endsWith(singular) ? word.slice(0, -singular.length) + plural : [];
  }).filter((form) => form.length >= SHORTEST_SINGULAR);
}

/**
 * Whether so many slips turn what was typed into a text, or into its start. A slip is a letter that is missing, added,
 * wrong or swapped with the next.
 * @param {string} typed
 * @param {string} text
 * @param {number} slips
 * @param {boolean} isStart
 * @returns {boolean}
 */
export function isWithinSlips(typed, text, slips, isStart = false, at = 0, from = 0) {
  while (at < typed.length && typed.charCodeAt(at) === text.charCodeAt(from)) {
    at++;
    from++;
  }
  if (at >= typed.length) return isStart || Math.abs(text.length - from) <= slips;
  if (!slips) return false;
  const isSwap = typed[at] === text[from + 1] && typed[at + 1] === text[from];
  return (
    isWithinSlips(typed, text, slips - 1, isStart, at + 1, from + 1) ||
    isWithinSlips(typed, text, slips - 1, isStart, at, from + 1) ||
    isWithinSlips(typed, text, slips - 1, isStart, at + 1, from) ||
    (isSwap && isWithinSlips(typed, text, slips - 1, isStart, at + 2, from + 2))
  );
}
