// A result in a few words: for a map's cell, a kept result's row, and the first line of an announcement.
const SUMMARY_VALUES = 4;
const LONGEST_SUMMARY = 80;

/** @param {GeneratedPart} part */
export function wordsOfPart({ spans = [] }) {
  return spans.map((span) => (typeof span === "string" ? span : span.text)).join("");
}

/**
 * In reading order.
 * @param {GeneratedPart[]} parts
 * @returns {Generator<GeneratedPart>}
 */
export function* everyPart(parts) {
  for (const part of parts) {
    yield part;
    yield* everyPart(part.parts ?? []);
  }
}

/**
 * @param {GeneratedPart[]} parts
 * @param {string} path
 */
export function partAt(parts, path) {
  for (const part of everyPart(parts)) if (part.path === path) return part;
}

/**
 * The first values, cut between words. A bare number says nothing, so it comes with its label.
 * @param {GeneratedPart[]} parts
 */
export function summaryOfParts(parts) {
  const values = [];
  for (const part of everyPart(parts)) {
    const words = wordsOfPart(part);
    if (words) values.push(/\p{L}/u.test(words) ? words : `${part.label ?? ""} ${words}`);
    if (values.length === SUMMARY_VALUES) break;
  }
  const whole = values.join(" · ").replace(/\s+/g, " ").trim();
  const start = [...whole.slice(0, 2 * LONGEST_SUMMARY)].slice(0, LONGEST_SUMMARY).join("");
  return start === whole ? whole : `${start.replace(/[\s·,;:.]* \S{0,20}$/, "")}…`;
}

/**
 * The whole result, beneath a line that says what is new: the part at `path`, or else the first values.
 * @param {GeneratedJson} result
 * @param {string} path
 */
export function announcementOf({ title, parts, text }, path) {
  const changed = path && partAt(parts, path);
  const line = (/** @type {(string | undefined)[]} */ ...halves) => halves.filter(Boolean).join(": ");
  if (changed) return `${line(changed.label, summaryOfParts([{ ...changed, label: "" }])) || title}\n${text}`;
  const rows = text.split("\n").slice(1);
  // A single sentence need not be said twice.
  if (rows.length === 1 && !parts.some((part) => part.label)) return line(title, rows[0]);
  return [line(title, summaryOfParts(parts)), ...rows].join("\n");
}
