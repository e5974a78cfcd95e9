// The saved characters that a rule or a shared sheet holds. It keeps their ids, and Python is sent their latest values.

import { rosterByKey, rosterOf } from "./roster.js";

/**
 * What a character is held by. Unlike its record's whole key, it stays the same when its sheet is renamed or moved.
 * @param {string} id
 */
export function heldId(id) {
  return id.slice(id.lastIndexOf(":") + 1);
}

/**
 * @param {SheetKind[]} kinds
 * @returns {Record<string, Record<string, SavedJson>> | undefined}
 */
export function savedCharacters(kinds) {
  const charactersOf = (/** @type {import("./roster.js").Roster} */ roster) =>
    Object.fromEntries(roster.names().map(([id, name]) => [heldId(id), { name, values: roster.valuesOf(id) }]));
  return kinds.length ? Object.fromEntries(kinds.map((kind) => [kind.key, charactersOf(rosterOf(kind))])) : undefined;
}

/**
 * Calls back whenever any character of these kinds may have changed.
 * @param {SheetKind[]} kinds
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watchCharacters(kinds, listener, signal) {
  for (const kind of kinds) rosterOf(kind).addEventListener("change", listener, { signal });
}

/**
 * Makes the saved characters the options of a field, or of its columns.
 * @param {FieldJson} field
 * @returns {boolean} Whether any options are new.
 */
export function offerCharacters(field) {
  if (!field.holds) return field.fields.map(offerCharacters).includes(true);
  const before = JSON.stringify(field.options);
  field.options = rosterByKey(field.holds)
    .names()
    .map(([id, name]) => [heldId(id), name]);
  return JSON.stringify(field.options) !== before;
}
