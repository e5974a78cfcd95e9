// The results that a reader keeps: one record each, listed under their generator.

import { newRecordKey, readRecord, recordKeys, writeRecord } from "../saves/storage.js";
import { replaceRecords } from "../saves/undo.js";
import { make, makeButton } from "../ui/dom.js";
import { shortTime, translate } from "../ui/labels.js";
import { downloadJson } from "../ui/transfer.js";
import { summaryOfParts } from "./words.js";

export const KEPT_KEYS = "generated:";
const KEPT_VERSION = 1;

/** @param {string} generator */
export function keptPrefix(generator) {
  return `${KEPT_KEYS}${encodeURIComponent(generator)}:`;
}

/**
 * @param {string | null} text
 * @returns {KeptResult | string} Or why it cannot be used.
 */
function parseKept(text) {
  try {
    const record = JSON.parse(text ?? "");
    if (record.version > KEPT_VERSION) return translate("Kept by a newer version of this book");
    const isWhole = [record.state, record.summary, record.text].every((field) => typeof field === "string");
    if (record.version === KEPT_VERSION && isWhole) return record;
  } catch {}
  return translate("This one cannot be read");
}

/**
 * Newest first. A record that does not say when it was saved goes by the time in its key.
 * @param {string} generator
 */
function keptRecords(generator) {
  const prefix = keptPrefix(generator);
  const found = recordKeys(prefix).map((key) => {
    const text = readRecord(key);
    const record = parseKept(text);
    const saved = typeof record !== "string" && record.saved;
    const time = new Date(saved || Number.parseInt(key.slice(prefix.length), 10)).valueOf() || 0;
    return { key, text, record, time };
  });
  return found.sort((one, other) => other.time - one.time);
}

/**
 * What the reader chose, without the checksums that end a state. Those differ between versions of a book.
 * @param {string} state
 */
export function choicesOf(state) {
  return state.split("~", 4).join("~");
}

/** @param {GeneratedJson} result */
function keptText({ state, parts, text }) {
  return JSON.stringify({ version: KEPT_VERSION, state, summary: summaryOfParts(parts), text, saved: Date.now() });
}

/**
 * The readable records of the result that has this state. One that another tab has replaced is no longer among them.
 * @param {string} generator
 * @param {string} state
 */
export function keptCopies(generator, state) {
  return keptRecords(generator).flatMap(({ key, record }) =>
    typeof record !== "string" && choicesOf(record.state) === choicesOf(state) ? [{ key, ...record }] : [],
  );
}

/**
 * Adds a record, unless this very result has one. Throws an error for the reader if it cannot.
 * @param {string} generator
 * @param {GeneratedJson} result
 */
export function keepGenerated(generator, result) {
  if (keptCopies(generator, result.state).some(({ text }) => text === result.text)) return;
  writeRecord(newRecordKey(keptPrefix(generator)), keptText(result));
}

/**
 * Throws an error for the reader if it cannot.
 * @param {string} generator
 * @param {GeneratedJson} result
 * @param {string} keptAs The state of the kept result that is to go.
 */
export function replaceKept(generator, result, keptAs) {
  const [old] = keptCopies(generator, keptAs);
  if (!old) throw new Error(translate("That copy has been changed or removed. Keep this as a new one."));
  replaceRecords(new Map([[old.key, keptText(result)]]), translate("Replaced {name}.", { name: old.summary }));
}

/**
 * @param {string} generator
 * @param {(record: KeptResult) => void} reopen
 * @param {(key: string, name: string) => void} remove
 */
export function drawKeptRows(generator, reopen, remove) {
  return keptRecords(generator).map(({ key, text, record, time }) => {
    const [words, action] =
      typeof record === "string"
        ? [
            make("span", { class: "rb-error" }, record),
            makeButton(translate("Download"), () => downloadJson("kept-result", text ?? "")),
          ]
        : [record.summary, makeButton(translate("Open"), () => reopen(record))];
    const when = time > 0 && shortTime(time);
    const name = typeof record === "string" ? translate("a kept result") : record.summary;
    const removal = makeButton(translate("Remove"), () => remove(key, name));
    return make("li", { class: "rb-part" }, make("div", {}, when && make("small", {}, when), words), action, removal);
  });
}
