// Makes a piece of one page fit to be shown on another.
import { make } from "../ui/dom.js";

const NAMING_IDS = ["id", "for", "list", "headers", "aria-labelledby", "aria-describedby", "aria-controls"];
let piecesBorrowed = 0;

/**
 * @param {Element} element
 * @param {string} name An attribute's, which it may not have.
 * @param {(value: string) => string} change
 */
function changeAttribute(element, name, change) {
  const value = element.getAttribute(name);
  if (value !== null) element.setAttribute(name, change(value));
}

/**
 * Wraps the book's own markup, with its addresses made absolute and its ids made unique.
 * @param {Node[]} nodes Of a document that loads nothing, or their pictures would be asked for at the wrong address.
 * @param {string} base The address of their page.
 * @param {{title: string, link: string}} source What the log says that a roll is from. The link is from the site's root.
 */
export function borrowed(nodes, base, { title, link }) {
  const prefix = `rb-${++piecesBorrowed}-`;
  const absolute = (/** @type {string} */ address) => URL.parse(address, base)?.href ?? "";
  const elements = nodes.flatMap((node) => (node instanceof Element ? [node, ...node.querySelectorAll("*")] : []));
  // The parts of a drawing name one another in ways that a prefix would break.
  for (const element of elements.filter((each) => !each.matches("svg *:not(a, image)"))) {
    for (const name of ["href", "src", "poster"]) changeAttribute(element, name, absolute);
    changeAttribute(element, "srcset", (set) => set.replace(/(?<=^\s*|,\s+)\S*[^\s,]/g, absolute));
    const names = element.matches("a, .tabbed-set > input") ? [...NAMING_IDS, "name"] : NAMING_IDS;
    for (const name of names) changeAttribute(element, name, (ids) => ids.replace(/\S+/g, (id) => prefix + id));
  }
  return make("div", { class: "md-typeset rb-borrowed", "data-source": title, "data-url": link }, ...nodes);
}
