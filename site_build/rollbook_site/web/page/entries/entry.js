// An entry of the book, ready to be shown away from its page.
import { siteUrl } from "../core/site.js";
import { make, makeNote } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { borrowed } from "./borrow.js";
import { anchorOf, cutEntry, dropRepeatedTitle, wordsIn } from "./excerpt.js";
import { readPage } from "./pages.js";

/** In characters. More is a chapter to read, and no longer a thing to look up. */
const LONGEST_CARD = 12_000;
/** What works only on its own page, since it has a script or keeps its state in the address. */
const BOUND_TO_PAGE = "script:not([type^='math']), rb-lab, rb-set, .mermaid, .arithmatex";

/** @typedef {{url: string, title: string, place: string, isCut: boolean, content: HTMLElement}} DrawnEntry */

/**
 * As many blocks as a card holds.
 * @param {Node[]} nodes
 */
function openingOf(nodes) {
  let length = 0;
  return nodes.filter((node) => {
    const fits = length < LONGEST_CARD;
    length += wordsIn(node).length;
    return fits;
  });
}

/**
 * Fails if the entry is not there, or can be shown only on its page.
 * @param {string} url Absolute.
 * @param {string} [name] Its title, if that is known.
 * @returns {Promise<DrawnEntry>}
 */
export async function drawEntry(url, name = "") {
  const page = await readPage(url);
  const excerpt = cutEntry(page.body, anchorOf(url), name);
  const nodes = openingOf(excerpt?.nodes ?? []).filter((node) => node.nodeName !== "RB-PAGE");
  const isBound = (/** @type {Node} */ node) =>
    node instanceof Element && (node.matches(BOUND_TO_PAGE) || node.querySelector(BOUND_TO_PAGE));
  if (!excerpt || nodes.some(isBound)) throw new Error(translate("This can be shown only on its page."));
  const pageTitle = wordsIn(page.body.querySelector("h1, h2"));
  const title = excerpt.title || name || pageTitle;
  const isCut = excerpt.nodes.slice(nodes.length).some(wordsIn);
  // It has the odds of the rolls that are tapped before Python has loaded.
  const weights = page.body.querySelector("rb-page")?.cloneNode();
  const link = `./${url.slice(siteUrl("./").length)}`;
  const content = borrowed(weights ? [...nodes, weights] : nodes, page.url, { title, link });
  content.classList.add("rb-excerpt");
  dropRepeatedTitle(content, title);
  for (const table of content.querySelectorAll("table:not([class])")) {
    const frame = make("div", { class: "md-typeset__table" });
    table.replaceWith(make("div", { class: "md-typeset__scrollwrap" }, frame));
    frame.append(table);
  }
  if (isCut) content.append(makeNote(make("a", { href: url, "data-leaves": "" }, translate("Read on at the page"))));
  return { url, title, place: pageTitle === title ? "" : pageTitle, isCut, content };
}
