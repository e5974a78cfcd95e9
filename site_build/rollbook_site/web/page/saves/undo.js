// Deletes or replaces records in a way that can be undone: from a notice at once, and from the tray for a month.

import { showNotice } from "../core/status.js";
import { drawError, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { LOG_KEY, mergeLogs } from "./log-record.js";
import {
  DELETED_KEYS,
  newRecordKey,
  readJsonRecord,
  readRecord,
  recordKeys,
  writeRecord,
  writeRecords,
} from "./storage.js";

const DELETED_FOR_MS = 30 * 24 * 60 * 60 * 1000;
const MOST_DELETIONS = 50;
const UNDO_SHOWN_MS = 20_000;

/** @typedef {[key: string, before: string, wasReplaced: boolean]} Displaced */
/** @typedef {{version: number, message: string, saved: number, records: Displaced[]}} Deletion */

let hideUndo = () => {};

/** What can still be undone, newest first. */
export function listDeletions() {
  /** @type {[key: string, deletion: Deletion][]} */
  const stored = recordKeys(DELETED_KEYS).map((key) => [key, readJsonRecord(key)]);
  return stored.filter(([, deletion]) => deletion?.version === 1 && Array.isArray(deletion.records)).reverse();
}

export function forgetOldDeletions() {
  listDeletions().forEach(([key, { saved }], place) => {
    if (place >= MOST_DELETIONS || Date.now() - saved > DELETED_FOR_MS) writeRecord(key, null);
  });
}

/**
 * Puts records back. One whose place has been used since comes back beside the newer one, so neither is lost.
 * @param {string} key
 * @param {Deletion} deletion
 */
export function undoDeletion(key, { saved, records }) {
  /** @type {Map<string, string | null>} */
  const changes = new Map();
  for (const [place, before, wasReplaced] of records) {
    const here = readRecord(place);
    const isUntouched = here === null || here === before || (wasReplaced && readJsonRecord(place)?.saved <= saved);
    const series = /^(.+:)\d+-\w+$/.exec(place)?.[1];
    if (isUntouched) changes.set(place, before);
    else if (place === LOG_KEY) changes.set(place, mergeLogs(here, before));
    else if (series) changes.set(newRecordKey(series), before);
  }
  hideUndo();
  writeRecords(changes.set(key, null));
}

/**
 * Throws an error for the reader if storage refuses.
 * @param {Map<string, string | null>} changes Null removes a record.
 * @param {string} message Says what was done.
 * @param {() => void} [onUndo] Puts back whatever was not in storage.
 */
export function replaceRecords(changes, message, onUndo) {
  const records = [...changes].flatMap(([key, text]) => {
    const before = readRecord(key);
    return before === null || before === text ? [] : [/** @type {Displaced} */ ([key, before, text !== null])];
  });
  writeRecords(changes);
  if (!records.length && !onUndo) return;
  const [key, deletion] = [newRecordKey(DELETED_KEYS), { version: 1, message, saved: Date.now(), records }];
  try {
    if (records.length) writeRecords(new Map([[key, JSON.stringify(deletion)]]));
    forgetOldDeletions();
  } catch {
    // With storage full, it can be undone from the notice alone.
  }
  offerUndo(message, () => {
    undoDeletion(key, deletion);
    onUndo?.();
  });
}

/**
 * @param {string[]} keys
 * @param {string} message
 * @param {() => void} [onUndo]
 */
export function removeRecords(keys, message, onUndo) {
  replaceRecords(new Map(keys.map((key) => [key, null])), message, onUndo);
}

/**
 * @param {string} message
 * @param {() => void} undo
 */
function offerUndo(message, undo) {
  const attempt = () => {
    try {
      undo();
    } catch (error) {
      setTimeout(showNotice(drawError(error)), UNDO_SHOWN_MS);
    }
  };
  hideUndo();
  const dismiss = makeButton("×", () => hideUndo(), { "aria-label": translate("Dismiss") });
  hideUndo = showNotice(message, makeButton(translate("Undo"), attempt), dismiss);
  setTimeout(hideUndo, UNDO_SHOWN_MS);
}
