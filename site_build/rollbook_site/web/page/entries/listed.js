// Every entry of the book as a pin knows it: by an address, `page#entry:name`, that outlasts a change of host or copy.
import { loadData, siteUrl } from "../core/site.js";
import { ENTRY_ADDRESS } from "../saves/addresses.js";
import { BOOK } from "../saves/home.js";
import { anchorOf, bareName } from "./excerpt.js";

/** @typedef {[anchor: string, title: string, isInSection: number, content: string]} EntryRow */
/** @typedef {Owner & {address: string, url: string, link: string, anchor: string, place: string}} ListedEntry */
/** @type {Promise<ListedEntry[]> | undefined} */
let entriesLoading;

/**
 * @param {[page: string, url: string, entries: EntryRow[]]} listed The first entry is the page itself.
 * @returns {ListedEntry[]}
 */
function entriesOfPage([page, url, rows]) {
  return rows.map(([anchor, title, isInSection, content], index) => {
    const name = (isInSection ? [anchor, title] : [anchor]).map(encodeURIComponent).join("/");
    const address = page + ENTRY_ADDRESS + name;
    const link = anchor ? `${url}#${encodeURIComponent(anchor)}` : url;
    const marks = [
      `${page}\n${title}\n${content}`,
      address,
      `text\n${content}`,
      `${page}\n${title}`,
      `title\n${title}`,
    ];
    return { address, url, link, anchor, title, place: index ? rows[0][1] : "", marks };
  });
}

/** @param {{edition: string, pages: [string, string, EntryRow[]][]}} data */
function readEntries({ edition, pages }) {
  if (edition !== BOOK?.entries) throw new Error("The list of entries is of another edition.");
  const entries = pages.flatMap(entriesOfPage);
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const mark of entries.flatMap(({ marks }) => marks)) uses.set(mark, (uses.get(mark) ?? 0) + 1);
  const isOwn = (/** @type {string} */ mark) => uses.get(mark) === 1 || mark.includes(ENTRY_ADDRESS);
  return entries.map((entry) => ({ ...entry, marks: entry.marks.filter(isOwn) }));
}

/** Only a reader who pins an entry needs this, since it is as long as the book's index. */
export function listEntries() {
  entriesLoading ??= loadData("entries.js", BOOK?.entries)
    .then(readEntries)
    .catch((error) => {
      entriesLoading = undefined;
      throw error;
    });
  return entriesLoading;
}

/**
 * The listed entry that a card shows, or else the nearest that holds it.
 * @param {{url: string, title: string}} shown
 */
export async function listedEntryOf({ url, title }) {
  const plain = (/** @type {string} */ address) => address.replace(/(index\.html)?(#.*)?$/, "");
  const here = (await listEntries()).filter((entry) => plain(siteUrl(`./${entry.url}`)) === plain(url));
  const named = here.filter((entry) => bareName(entry.title) === bareName(title));
  const isThere = (/** @type {ListedEntry} */ { anchor }) => anchor === anchorOf(url);
  return named.find(isThere) ?? named[0] ?? here.find(isThere) ?? here[0];
}
