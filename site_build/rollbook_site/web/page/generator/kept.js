// The results that a reader keeps: one record each, listed under their generator.
import { downloadJson, make, makeButton, makeCarefulButton } from "../dom.js";
import { readRecord, recordKeys, writeRecord } from "../storage.js";

const KEPT_VERSION = 1;

/** @param {string} generator */
export function keptPrefix(generator) {
  return `generated:${encodeURIComponent(generator)}:`;
}

/**
 * @param {string | null} text
 * @returns {KeptResult | string} Or why it cannot be used.
 */
function parseKept(text) {
  try {
    const record = JSON.parse(text ?? "");
    if (record.version > KEPT_VERSION) return "Kept by a newer version of this book";
    const isWhole = [record.state, record.summary, record.text].every((field) => typeof field === "string");
    if (record.version === KEPT_VERSION && isWhole) return record;
  } catch {}
  return "This one cannot be read";
}

/**
 * Throws an error for the reader if it cannot.
 * @param {string} generator
 * @param {Generated} result
 */
export function keepGenerated(generator, { state, summary, text }) {
  const prefix = keptPrefix(generator);
  const record = JSON.stringify({ version: KEPT_VERSION, state, summary, text });
  if (recordKeys(prefix).some((key) => readRecord(key) === record)) return;
  writeRecord(`${prefix}${Date.now()}-${Math.random().toString(36).slice(2)}`, record);
}

/**
 * A row for each kept result, newest first.
 * @param {string} generator
 * @param {(record: KeptResult) => void} reopen
 * @param {(key: string) => void} remove
 */
export function drawKeptRows(generator, reopen, remove) {
  const keys = recordKeys(keptPrefix(generator)).reverse();
  return keys.map((key) => {
    const text = readRecord(key);
    const record = parseKept(text);
    const [words, action] =
      typeof record === "string"
        ? [
            make("span", { class: "rb-error" }, record),
            makeButton("Download", () => downloadJson("kept-result", text ?? "")),
          ]
        : [make("span", {}, record.summary), makeButton("Open", () => reopen(record))];
    const removal = makeCarefulButton("Remove", () => remove(key));
    return make("li", {}, words, action, removal);
  });
}
