// Decides which links open a card: those that a reader follows to look something up, and not to go somewhere.
import { siteUrl } from "../core/site.js";
import { anchorOf, wordsIn } from "./excerpt.js";
import { entryCard } from "./open.js";
import { bodyOfPage } from "./pages.js";

const FOR_GOING = "[data-leaves], nav, .toc, .headerlink, .md-button, .md-content__button, .footnote-backref, .rb-dead";
const RESULTS = ".rb-card, .rb-parts";

/** @param {string} url */
function folderOf(url) {
  return new URL(url).pathname.replace(/(\/index)?\.html$/, "/");
}

/**
 * Whether a link is a line of a table of contents, or leads down from the page that opens a part of the book.
 * @param {HTMLAnchorElement} link
 */
function isInContents(link) {
  const block = link.closest("li, p, td, dt, dd, h1, h2, h3, h4, h5, h6");
  const rest = [...(block?.childNodes ?? [])].filter((node) => !node.contains(link) && !/^[OU]L$/.test(node.nodeName));
  const standsAlone = !block?.matches("td") && !/\p{L}/u.test(rest.map(wordsIn).join(""));
  if (!wordsIn(link) || (standsAlone && !link.hasAttribute("data-thing"))) return true;
  return !link.hash && !link.closest(".rb-borrowed") && folderOf(link.href).startsWith(folderOf(location.href));
}

/** @param {HTMLAnchorElement} link */
function isForLookingUp(link) {
  const isPage = link.href.startsWith(siteUrl("./")) && /(\/|\.html)$/.test(link.pathname);
  // A query, or a value in the fragment, is for a script on that page.
  if (!isPage || link.search || anchorOf(link.href).includes("=") || link.closest(FOR_GOING)) return false;
  if (link.matches(".rb-name") || link.closest(RESULTS)) return true;
  if (link.closest(".rb-ui")) return false;
  if (link.closest(".rb-entry")) return true;
  return Boolean(link.closest(".rb-borrowed") || bodyOfPage(document)?.contains(link)) && !isInContents(link);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest?.("a[href]:not([download])");
  const isPlain = !(event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (!(link instanceof HTMLAnchorElement) || !isPlain || !["", "_self"].includes(link.target)) return;
  const opensCard = isForLookingUp(link);
  // A search result is left to its own script, which opens a card.
  if (!opensCard && (!entryCard.isOpen || link.closest("[data-entry]"))) return;
  event.preventDefault();
  // Material follows a link that has no target, even once it has been dealt with.
  if (!link.target) event.stopPropagation();
  if (opensCard) entryCard.open(link.href, link.dataset.title ?? "", link);
  else entryCard.leaveFor(link.href);
}

export function openLinksOnCards() {
  document.addEventListener("click", followLink, true);
}
