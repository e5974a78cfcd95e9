// Keeps records with their owners when a page or widget is renamed. The marks of each owner that has records are
// noted, and in a new edition the records go to whichever owner has the surest of those marks.
import { loadData } from "../core/site.js";
import { listEntries } from "../entries/listed.js";
import { wordsOfName } from "../ui/labels.js";
import { addressOf, changesToMove, hasEntryPins, SAVES_ADDRESS, savedKeys } from "./addresses.js";
import { BOOK } from "./home.js";
import { readJsonRecord, writeRecord, writeRecords } from "./storage.js";

export const NOTES_KEY = "owners";

/** @type {Promise<Map<string, Owner>> | undefined} */
let ownersLoading;

/** The owners that this edition has, by address. */
export function loadOwners() {
  ownersLoading ??= loadData("owners.js", BOOK?.edition)
    .then((/** @type {{edition: string, owners: [string, string, string[]][]}} */ { edition, owners }) => {
      // A tab that was open through a deploy must not move its records to pages that it does not have.
      if (edition !== BOOK?.edition) throw new Error("The list of owners is of another edition.");
      return new Map(owners.map(([address, title, marks]) => [address, { title, marks }]));
    })
    .catch((error) => {
      ownersLoading = undefined;
      throw error;
    });
  return ownersLoading;
}

/**
 * @param {Raw} stored
 * @returns {{edition: string, owners: Record<string, Owner>}} `edition` is empty while any record has no owner.
 */
export function ownerNotes(stored = readJsonRecord(NOTES_KEY)) {
  const isSound = (/** @type {Raw} */ owner) => typeof owner?.title === "string" && Array.isArray(owner.marks);
  const owners = Object.entries(stored?.owners ?? {}).filter(([, owner]) => isSound(owner));
  return { edition: stored?.edition ?? "", owners: Object.fromEntries(owners) };
}

/**
 * The title that an owner last had, or else the name in its address.
 * @param {string} address
 */
export function lastTitleOf(address) {
  return ownerNotes().owners[address]?.title || wordsOfName(address.replace(/.*[:/.]/, ""));
}

/**
 * Makes a function from an old address to the present one, which is empty if the owner is gone.
 * @param {Map<string, Owner>} owners
 * @param {Record<string, Owner>} noted
 */
export function addressFinder(owners, noted = ownerNotes().owners) {
  const byMark = new Map([...owners].flatMap(([address, { marks }]) => marks.map((mark) => [mark, address])));
  const pages = new Set([...owners.keys()].map((address) => address.slice(0, address.lastIndexOf("#"))));
  return (/** @type {string} */ address) => {
    const cut = address.lastIndexOf("#");
    // With no note of it, a widget is known by its address, or by its name if its whole page has gone.
    const mayGoByName = !address.startsWith(SAVES_ADDRESS) && !pages.has(address.slice(0, cut));
    const marks = noted[address]?.marks ?? (mayGoByName ? [address, address.slice(cut + 1)] : [address]);
    return marks.map((mark) => byMark.get(mark)).find(Boolean) ?? "";
  };
}

/**
 * Moves records after their owners, and notes those owners' marks.
 * @returns {Promise<string[]>} The keys of the records that have none.
 */
export async function followOwners() {
  const last = ownerNotes();
  const isNoted = (/** @type {string} */ key) => Object.hasOwn(last.owners, addressOf(key));
  const keys = savedKeys();
  const withEntries = hasEntryPins();
  const present = `${BOOK?.edition}${withEntries ? BOOK?.entries : ""}`;
  if (!keys.length || (last.edition === present && keys.every(isNoted))) return [];
  const owners = new Map(await loadOwners());
  for (const { address, title, marks } of withEntries ? await listEntries() : []) owners.set(address, { title, marks });
  if (withEntries !== hasEntryPins()) return followOwners();
  // Storage is read again, since it may have changed during the wait.
  const noted = ownerNotes().owners;
  const presentAddress = addressFinder(owners, noted);
  /** @type {[key: string, address: string][]} */
  const found = savedKeys().map((key) => [key, presentAddress(addressOf(key))]);
  const orphans = found.filter(([, address]) => !address).map(([key]) => key);
  writeRecords(changesToMove(found.filter(([key, address]) => address && address !== addressOf(key))));
  const notes = found.map(([key, to]) => (to ? [to, owners.get(to)] : [addressOf(key), noted[addressOf(key)]]));
  const edition = orphans.length ? "" : present;
  writeRecord(NOTES_KEY, JSON.stringify({ version: 1, edition, owners: Object.fromEntries(notes) }));
  return orphans;
}
