// The reader's records. Each has a key of its own, so that two tabs never overwrite each other's.

import { assetUrl } from "../core/site.js";
import { make } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { allStorageKeys, claimStorage, findPrefix } from "./home.js";

export const STORAGE_PREFIX = findPrefix();
export const DELETED_KEYS = "deleted:";
/** Fires `write` for each record that this page stores, with its key as the `detail`. */
export const storageWrites = new EventTarget();
let askedToPersist = false;
// A book that has stored nothing leaves no card.
let isClaimed = recordKeys("").length > 0;
if (isClaimed) claimStorage(STORAGE_PREFIX);
const shareRecord = IS_PORTABLE && location.protocol === "file:" ? shareBetweenFiles() : undefined;

/**
 * Firefox gives each file on disk its own storage, so every page mirrors that of one file which they all embed.
 * @returns {(key: string, text: string | null) => void}
 */
function shareBetweenFiles() {
  try {
    // If the frame can read this, storage is shared already, and a late echo could only undo a newer edit.
    localStorage.setItem("rollbook:seen from a page", "");
  } catch {
    // Saving says so when it is tried.
  }
  let isNeeded = true;
  const frame = document.body.appendChild(make("iframe", { src: assetUrl("storage.html"), hidden: "" }));
  /** @type {Map<string, string | null> | undefined} Written before the frame was ready. */
  let waiting = new Map();
  const send = (/** @type {string} */ key, /** @type {string | null} */ text) =>
    waiting ? waiting.set(key, text) : isNeeded && frame.contentWindow?.postMessage({ key, text }, "*");
  addEventListener("message", ({ source, data: { records, isWhole, isShared } }) => {
    if (source !== frame.contentWindow) return;
    if (isShared) [isNeeded, waiting] = [false, undefined];
    if (!isNeeded) return;
    const gone = isWhole ? recordKeys("").map((key) => [STORAGE_PREFIX + key, null]) : [];
    const written = waiting ?? [];
    waiting = undefined;
    for (const [key, text] of new Map([...gone, ...records, ...written])) {
      if (localStorage.getItem(key) === text) continue;
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
      announceRecord(key.slice(STORAGE_PREFIX.length));
    }
    for (const [key, text] of written) send(key, text);
  });
  return send;
}

/**
 * Tells this page's own watchers of a change, as the browser tells other tabs.
 * @param {string} key
 */
export function announceRecord(key) {
  dispatchEvent(new StorageEvent("storage", { key: STORAGE_PREFIX + key }));
}

/**
 * Null if there is none, or storage is blocked.
 * @param {string} key
 */
export function readRecord(key) {
  try {
    return localStorage.getItem(STORAGE_PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * Reads a record's JSON. Undefined if there is none, or it is damaged.
 * @param {string | null | undefined} text
 * @returns {Raw}
 */
export function parseRecord(text) {
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export function readJsonRecord(key) {
  return parseRecord(readRecord(key));
}

/**
 * The keys that start with a prefix.
 * @param {string} prefix
 */
export function recordKeys(prefix) {
  const keys = allStorageKeys().filter((key) => key.startsWith(STORAGE_PREFIX + prefix));
  return keys.map((key) => key.slice(STORAGE_PREFIX.length)).sort();
}

/**
 * All the records of a book, which need not be this one.
 * @param {string} prefix
 * @returns {[key: string, text: string][]}
 */
export function storedUnder(prefix) {
  const keys = allStorageKeys().filter((key) => key.startsWith(prefix));
  return keys.sort().map((key) => [key.slice(prefix.length), localStorage[key]]);
}

/**
 * A key that sorts by age, and that no other tab will make.
 * @param {string} prefix
 */
export function newRecordKey(prefix) {
  return `${prefix}${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

/**
 * Throws an error for the reader if it cannot.
 * @param {string} key
 * @param {string | null} text Null removes the record.
 * @returns {void}
 */
export function writeRecord(key, text) {
  try {
    if (text === null) localStorage.removeItem(STORAGE_PREFIX + key);
    else localStorage.setItem(STORAGE_PREFIX + key, text);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    // What the reader has deleted makes room for what they are saving.
    const [oldest] = isFull && !key.startsWith(DELETED_KEYS) ? recordKeys(DELETED_KEYS) : [];
    if (oldest) {
      writeRecord(oldest, null);
      return writeRecord(key, text);
    }
    throw new Error(
      isFull
        ? translate("Not saved: this browser's storage for the site is full.")
        : translate("Not saved: this browser's storage for the site is blocked."),
    );
  }
  shareRecord?.(STORAGE_PREFIX + key, text);
  if (!isClaimed) claimStorage(STORAGE_PREFIX);
  isClaimed = true;
  storageWrites.dispatchEvent(new CustomEvent("write", { detail: key }));
  // Firefox asks the reader, so not for a log or a preference: those have no colon in their keys.
  if (askedToPersist || !key.includes(":")) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * Writes several records and tells this page's watchers. Removals come last, so a move that fails loses nothing.
 * @param {Map<string, string | null>} changes
 */
export function writeRecords(changes) {
  /** @type {Map<string, string>} One key for each sheet or generator, which need be drawn again only once. */
  const written = new Map();
  try {
    for (const [key, text] of [...changes].sort(([, one], [, other]) => Number(!one) - Number(!other))) {
      writeRecord(key, text);
      written.set(key.replace(/:\d+-\w+$/, ""), key);
    }
  } finally {
    for (const key of written.values()) announceRecord(key);
  }
}

/**
 * Calls back when another tab changes a record, or this one announces a change.
 * @param {(key: string, isFromHere: boolean) => void} listener
 * @param {AbortSignal} signal
 */
export function watchRecords(listener, signal) {
  const changed = (/** @type {StorageEvent} */ { key, isTrusted }) =>
    key?.startsWith(STORAGE_PREFIX) && listener(key.slice(STORAGE_PREFIX.length), !isTrusted);
  addEventListener("storage", changed, { signal });
}
