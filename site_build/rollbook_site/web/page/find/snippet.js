// Quotes the part of an entry that has the words that were sought.

import { make } from "../ui/dom.js";
import { foldText } from "./words.js";

const SNIPPET_LENGTH = 200;
const SNIPPET_LEAD = 36;

/**
 * @param {string} text A passage to a line.
 * @param {string[]} spellings Folded, as the book has them.
 * @param {boolean} isFromStart
 */
export function drawSnippet(text, spellings, isFromStart) {
  const sought = new Set(spellings);
  const wide = spellings.filter((spelling) => /[\u0e00-\u10ff\u1780-\uffff]/.test(spelling));
  const isSought = (/** @type {string} */ word) => {
    const folded = foldText(word);
    return sought.has(folded) || (folded !== "" && wide.some((pair) => folded.includes(pair)));
  };
  const passages = text.split("\n");
  const whole = passages.slice(isFromStart ? 0 : bestPassage(passages, spellings)).join(" · ");
  const wordsOf = (/** @type {string} */ part) =>
    wide.length
      ? Array.from(new Intl.Segmenter([], { granularity: "word" }).segment(part), ({ segment }) => segment)
      : part.split(/([^\p{L}\p{N}\p{M}'’]+)/u);
  const words = wordsOf(isFromStart ? whole.slice(0, 2 * SNIPPET_LENGTH) : whole.slice(0, 40 * SNIPPET_LENGTH));
  let start = isFromStart ? 0 : Math.max(firstOfMost(words, isSought), 0);
  for (let lead = 0; start > 0 && lead < SNIPPET_LEAD; ) lead += words[--start].length;
  if (start && !foldText(words[start])) start++;
  /** @type {(Node | string)[]} */
  const shown = [start ? "… " : ""];
  let at = start;
  for (let length = 0; at < words.length && length < SNIPPET_LENGTH; length += words[at++].length) {
    if (!isFromStart && isSought(words[at])) shown.push(make("mark", {}, words[at]), "");
    else shown[shown.length - 1] += words[at];
  }
  return at < words.length ? [...shown, "…"] : shown;
}

/**
 * @param {string[]} passages
 * @param {string[]} spellings
 */
function bestPassage(passages, spellings) {
  const counts = passages.map(foldText).map((folded) => spellings.filter((each) => folded.includes(each)).length);
  return counts.indexOf(counts.reduce((most, count) => Math.max(most, count)));
}

/**
 * Where the sought words lie closest together, so that "the lich" is not quoted at its first "the".
 * @param {string[]} words
 * @param {(word: string) => boolean} isSought
 */
function firstOfMost(words, isSought) {
  const places = [...words.keys()].filter((at) => isSought(words[at]));
  const worth = (/** @type {number} */ first, /** @type {number} */ index) => {
    const near = places.slice(index, index + 8).filter((at) => at < first + 20);
    return [...new Set(near.map((at) => words[at].toLowerCase()))].join("").length;
  };
  const worths = places.map(worth);
  return places[worths.indexOf(Math.max(...worths))] ?? -1;
}
