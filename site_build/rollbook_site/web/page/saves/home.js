// Where in the host's storage a book keeps its records. A host may serve many books and move them about, so the
// records stay under the first address that the book had, and a card there says which book they belong to.
import { siteUrl } from "../core/site.js";

const CARD_KEYS = "rollbook-book:";
const MOST_PATHS = 20;
const ALIKE_SHARE = 0.5;
const BOOK_PATH = new URL(siteUrl("./")).pathname;

/** Missing only if its script did not load. Then the book is known by its address alone. */
export const BOOK = window.rollbookIdentity;

/** @returns {Map<string, BookCard>} By the prefix of the book's records. */
export function bookCards() {
  const cards = new Map();
  for (const key of allStorageKeys().filter((key) => key.startsWith(CARD_KEYS))) {
    try {
      const card = JSON.parse(localStorage[key]);
      if (Array.isArray(card.paths) && Array.isArray(card.sample)) cards.set(key.slice(CARD_KEYS.length), card);
    } catch {
      // Its records are then as those that have no card.
    }
  }
  return cards;
}

/** None where storage is blocked. */
export function allStorageKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * Whether most lines of the shorter book are in the longer. A sample holds a book's smallest hashes, so two are
 * compared as far up as both reach.
 * @param {number[]} one
 * @param {number[]} other
 */
function areAlike(one, other) {
  const reach = Math.min(one.at(-1) ?? 0, other.at(-1) ?? 0);
  const [ours, theirs] = [one, other].map((sample) => sample.filter((hash) => hash <= reach));
  const shared = ours.filter((hash) => theirs.includes(hash));
  return shared.length > ALIKE_SHARE * Math.min(ours.length, theirs.length);
}

/**
 * Whether a card is surely this book's, or perhaps so. Authors copy one book to start the next, with its id and much
 * of its text, so at a new address the title must agree as well.
 * @param {BookCard} card
 * @returns {"same" | "perhaps" | "other"}
 */
export function kinshipWith(card) {
  const wasHere = card.paths.includes(BOOK_PATH);
  // Firefox keeps a card for each file on disk, so there they could disagree.
  if (!BOOK || (wasHere && location.protocol === "file:")) return wasHere ? "same" : "other";
  const hasTitle = card.title === BOOK.title;
  if (card.id && BOOK.id && card.id !== BOOK.id) return wasHere && hasTitle ? "perhaps" : "other";
  const hasText = Boolean(BOOK.id && card.id) || areAlike(card.sample, BOOK.sample);
  const signs = [wasHere, hasTitle, hasText].filter(Boolean).length;
  return signs > 1 ? "same" : signs > 0 ? "perhaps" : "other";
}

/** The start of the keys of this book's records. */
export function findPrefix() {
  const cards = bookCards();
  const own = [...cards].filter(([, card]) => kinshipWith(card) === "same");
  const [known] = own.find(([, { paths }]) => paths.includes(BOOK_PATH)) ?? own[0] ?? [];
  let prefix = `rollbook:${BOOK_PATH}:`;
  for (let number = 2; cards.has(prefix); number++) prefix = `rollbook:${BOOK_PATH}#${number}:`;
  return known ?? prefix;
}

/**
 * Says that the records under a prefix are this book's, as it now is.
 * @param {string} prefix
 */
export function claimStorage(prefix) {
  if (!BOOK) return;
  const paths = [...new Set([BOOK_PATH, ...(bookCards().get(prefix)?.paths ?? [])])].slice(0, MOST_PATHS);
  const { id, title, sample } = BOOK;
  try {
    localStorage.setItem(CARD_KEYS + prefix, JSON.stringify({ id, title, sample, paths }));
  } catch {
    // Saving a record says what the trouble is.
  }
}
