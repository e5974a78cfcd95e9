// Links the names in a rolled result that the build linked in the row that it came from.
import { loadData, siteUrl } from "../core/site.js";
import { make } from "../ui/dom.js";

/** @typedef {[printed: string, url: string, title: string]} LinkedName */
/** @typedef {{tables: Record<string, Record<string, LinkedName[]>>, generators: Record<string, string[]>}} ResultNames */
/** @type {Promise<ResultNames> | undefined} */
let resultNames;

/**
 * The text of a result's own cells that is not in a link.
 * @param {Iterable<Element>} cells
 */
function unlinkedTexts(cells) {
  const holders = [...cells].flatMap((cell) => [cell, ...cell.querySelectorAll(":scope > :is(strong, em)")]);
  return holders.flatMap((holder) => [...holder.childNodes].filter((node) => node instanceof Text));
}

/**
 * @param {Text} text
 * @param {number} start
 * @param {LinkedName} name
 */
function linkNameAt(text, start, [printed, url, title]) {
  const words = text.splitText(start);
  words.splitText(printed.length);
  words.replaceWith(make("a", { class: "rb-name", href: siteUrl(`./${url}`), "data-title": title }, printed));
}

/**
 * @param {HTMLElement} row
 * @param {LinkedName[]} names
 */
function linkRow(row, names) {
  const cells = row.querySelectorAll(":scope > div > .rb-cell");
  // The longest first, so that "Bear" does not take its place in "Bear trap".
  for (const name of names.toSorted(([a], [b]) => b.length - a.length)) {
    if ([...cells].some((cell) => [...cell.querySelectorAll("a")].some((link) => link.text === name[0]))) continue;
    const text = unlinkedTexts(cells).find(({ data }) => data.includes(name[0]));
    if (text) linkNameAt(text, text.data.indexOf(name[0]), name);
  }
}

/**
 * A result is shown first and linked a moment later. If the list does not load, it stays text.
 * @param {HTMLElement} widget
 * @param {Element} result
 */
export async function linkResultNames(widget, result) {
  if (!widget.hasAttribute("data-names")) return;
  resultNames ??= loadData("names.js");
  const listed = await resultNames.catch(() => {
    resultNames = undefined;
  });
  if (!listed) return;
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (result.querySelectorAll("[data-from]"))) {
    linkRow(row, listed.tables[row.dataset.from ?? ""]?.[row.dataset.fromRow ?? ""] ?? []);
  }
  // A generator's sentence does not say which row its words are from, so there a name must stand alone.
  const tables = listed.generators[widget.dataset.id ?? ""] ?? [];
  const names = new Map(tables.flatMap((id) => Object.values(listed.tables[id]).flat()).map((name) => [name[0], name]));
  for (const text of unlinkedTexts(result.querySelectorAll(".rb-part > div > .rb-cell"))) {
    const name = names.get(text.data.replace(/^[\s\d]+|[\s(.,]+$/g, ""));
    if (name) linkNameAt(text, text.data.indexOf(name[0]), name);
  }
}
