// Saves on this host that may be this book's, from before it was moved or retitled. Only the reader can say.

import { addressOf } from "./addresses.js";
import { bringIn, parcelOf, savedAt, wantedFrom } from "./bring-in.js";
import { allStorageKeys, bookCards, kinshipWith } from "./home.js";
import { loadOwners } from "./owners.js";
import { readRecord, STORAGE_PREFIX, storedUnder, writeRecord } from "./storage.js";

const BOOK_PREFIX = /^rollbook:.*?\/(?:#\d+)?:/;
const BROUGHT_KEYS = "brought from ";

/**
 * Says whether this book has any of the sheets or widgets that some saves belong to.
 * @param {Parcel} parcel
 */
async function hasOwnerHere(parcel) {
  const owners = await loadOwners();
  return Object.keys(parcel.records).some((key) => owners.has(addressOf(key)));
}

/** @returns {Promise<SavesElsewhere[]>} */
export async function findSavesElsewhere() {
  const cards = bookCards();
  const prefixes = new Set(allStorageKeys().flatMap((key) => BOOK_PREFIX.exec(key) ?? []));
  prefixes.delete(STORAGE_PREFIX);
  const found = [];
  for (const prefix of prefixes) {
    // This runs at every visit, so another book's records are not even read.
    const card = cards.get(prefix);
    if (card && kinshipWith(card) === "other") continue;
    const parcel = parcelOf(storedUnder(prefix));
    // What was brought here once, and has been deleted since, is not offered again.
    const brought = Number(readRecord(BROUGHT_KEYS + prefix));
    const fresh = wantedFrom(parcel).filter(([key, text]) => !brought || savedAt(key, text) > brought);
    if (!fresh.length || !(card || (await hasOwnerHere(parcel)))) continue;
    const path = card?.paths[0] ?? prefix.slice("rollbook:".length, -1);
    found.push({ prefix, path, title: card?.title ?? "", parcel: { ...parcel, records: Object.fromEntries(fresh) } });
  }
  return found;
}

/**
 * They are copied, since another book may still be using them.
 * @param {SavesElsewhere} saves
 */
export function bringFromElsewhere({ prefix, parcel }) {
  bringIn(parcel);
  writeRecord(BROUGHT_KEYS + prefix, String(Date.now()));
}
