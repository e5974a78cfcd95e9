// The reader's records. Each has a key of its own, so that two tabs never overwrite each other's.
import { siteUrl } from "./site.js";

// Storage belongs to a whole host, which may serve many books.
const STORAGE_PREFIX = `rollbook:${new URL(siteUrl("./")).pathname}:`;
let askedToPersist = false;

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
 * The keys that start with a prefix.
 * @param {string} prefix
 */
export function recordKeys(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(STORAGE_PREFIX + prefix));
    return keys.map((key) => key.slice(STORAGE_PREFIX.length)).sort();
  } catch {
    return [];
  }
}

/**
 * Throws an error for the reader if it cannot.
 * @param {string} key
 * @param {string | null} text Null removes the record.
 */
export function writeRecord(key, text) {
  try {
    if (text === null) localStorage.removeItem(STORAGE_PREFIX + key);
    else localStorage.setItem(STORAGE_PREFIX + key, text);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new Error(`Not saved: this browser's storage for the site is ${isFull ? "full" : "blocked"}.`);
  }
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

/**
 * Calls back when another tab changes a record.
 * @param {(key: string) => void} listener
 * @param {AbortSignal} signal
 */
export function watchRecords(listener, signal) {
  const changed = (/** @type {StorageEvent} */ { key }) =>
    key?.startsWith(STORAGE_PREFIX) && listener(key.slice(STORAGE_PREFIX.length));
  addEventListener("storage", changed, { signal });
}
