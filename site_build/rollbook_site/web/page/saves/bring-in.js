// Brings in records from a backup or from another address. Nothing here gives way to anything older.
import { showCharacter } from "../forms/roster.js";
import { parseSave } from "../forms/saves.js";
import { translate } from "../ui/labels.js";
import { ACTIVE_KEYS, addressOf, CHARACTER_KEYS, SAVES_ADDRESS } from "./addresses.js";
import { NOTES_KEY, ownerNotes } from "./owners.js";
import { parseRecord, readRecord, writeRecord } from "./storage.js";
import { replaceRecords } from "./undo.js";

/**
 * When a record was last changed. NaN if that cannot be told or it is damaged, and then no comparison holds.
 * @param {string} key
 * @param {string | null} text
 */
export function savedAt(key, text) {
  if (key.startsWith(CHARACTER_KEYS) && typeof parseSave(text ?? "") === "string") return Number.NaN;
  const { version, saved } = parseRecord(text) ?? {};
  return version === 1 && typeof saved === "number" ? saved : Number.NaN;
}

/**
 * The characters, kept results and pins that are not here as they are there.
 * @param {Parcel} parcel
 * @returns {[key: string, text: string][]}
 */
function differingIn({ records }) {
  const texts = Object.entries(records).filter(([, text]) => typeof text === "string");
  return texts.filter(([key, text]) => addressOf(key) && text !== readRecord(key));
}

/**
 * Those of them that are missing here, or newer.
 * @param {Parcel} parcel
 */
export function wantedFrom(parcel) {
  return differingIn(parcel).filter(([key, text]) => {
    const here = readRecord(key);
    return here === null || savedAt(key, text) > savedAt(key, here);
  });
}

/**
 * For each sheet that gains a character, the one that was in use there, or else the one that was changed last.
 * @param {[key: string, text: string][]} brought
 * @param {Raw} active
 */
function charactersToShow(brought, active) {
  const times = new Map(brought.map(([key, text]) => [key, savedAt(key, text)]));
  const sound = [...times.keys()].filter((key) => key.startsWith(CHARACTER_KEYS) && !Number.isNaN(times.get(key)));
  sound.sort((one, other) => Number(times.get(one)) - Number(times.get(other)));
  const inUse = Object.values(active ?? {}).filter((key) => typeof key === "string" && readRecord(key));
  const gaining = new Set(sound.map(addressOf));
  const chosen = [...sound, ...inUse.filter((key) => gaining.has(addressOf(key)))];
  return new Map(chosen.map((key) => [addressOf(key).slice(SAVES_ADDRESS.length), key]));
}

/**
 * Returns what to tell the reader.
 * @param {Parcel} parcel
 */
export function bringIn(parcel) {
  const wanted = wantedFrom(parcel);
  const left = differingIn(parcel).length - wanted.length;
  const restored = translate("Restored {count}.", { count: wanted.length });
  // They may be from an earlier edition, so they are matched to this one afresh.
  const owners = { ...ownerNotes(parcel.owners ?? null).owners, ...ownerNotes().owners };
  writeRecord(NOTES_KEY, JSON.stringify({ version: 1, edition: "", owners }));
  replaceRecords(new Map(wanted), translate("Replaced some saves with newer copies."));
  for (const [sheet, key] of charactersToShow(wanted, parcel.active)) {
    writeRecord(ACTIVE_KEYS + sheet, key);
    showCharacter(sheet, key);
  }
  const remark = translate("Left {count} as they are here, which are not older.", { count: left });
  return left ? `${restored} ${remark}` : restored;
}

/**
 * Packs what a book has stored.
 * @param {[key: string, text: string][]} stored
 * @returns {Parcel}
 */
export function parcelOf(stored) {
  const active = stored.filter(([key]) => key.startsWith(ACTIVE_KEYS));
  const owners = parseRecord(stored.find(([key]) => key === NOTES_KEY)?.[1]);
  const records = Object.fromEntries(stored.filter(([key]) => addressOf(key)));
  return { records, active: active.map(([, key]) => key), owners };
}
