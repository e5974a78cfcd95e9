// The menus that narrow and sort a set, and their place in the address.
import { make } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { SetFilter } from "./filter.js";

/** @typedef {import("./filter.js").Facet} Facet */

/**
 * @param {string} name
 * @param {string} label
 * @param {string[][]} options Each one's value and words.
 */
function makeSetMenu(name, label, options) {
  return make("select", { name, "aria-label": label }, ...options.map(([value, words]) => new Option(words, value)));
}

/**
 * @param {string} label
 * @param {HTMLSelectElement[]} menus
 */
function underLabel(label, ...menus) {
  return make("div", {}, make("small", { "aria-hidden": "true" }, label), ...menus);
}

/** @param {Facet} facet */
export function makeFacetMenus(facet) {
  const { label, steps, isNumber } = facet;
  const [first, last] = SetFilter.namesOf(facet);
  const options = steps.map((step) => [step, step]);
  if (!isNumber) return underLabel(label, makeSetMenu(first, label, [["", translate("Any")], ...options]));
  return underLabel(
    label,
    makeSetMenu(first, translate("{field}, at least", { field: label }), [["", translate("Min")], ...options]),
    makeSetMenu(last, translate("{field}, at most", { field: label }), [["", translate("Max")], ...options]),
  );
}

/** @param {Facet[]} facets */
export function makeSortMenu(facets) {
  const options = [{ key: "", label: translate("Name") }, ...facets].flatMap(({ key, label }) => [
    [key, `${label} ↑`],
    [`-${key}`, `${label} ↓`],
  ]);
  return underLabel(translate("Sort by"), makeSetMenu("sort", translate("Sort by"), options));
}

/**
 * @param {Iterable<HTMLInputElement | HTMLSelectElement>} fields
 * @param {string} prefix Tells apart the lists of one page.
 */
export function fillFromAddress(fields, prefix) {
  const query = new URLSearchParams(location.search);
  for (const field of fields) {
    field.value = query.get(prefix + field.name) ?? "";
    // The book may have lost a value since the address was copied.
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = "";
  }
}

/**
 * Adds no step to the history, so that Back leaves the page and Forward finds the filter as it was left.
 * @param {Record<string, string>} choices
 * @param {string} prefix
 */
export function writeToAddress(choices, prefix) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(choices)) {
    if (value) url.searchParams.set(prefix + name, value);
    else url.searchParams.delete(prefix + name);
  }
  try {
    history.replaceState(history.state, "", url);
  } catch {
    // Safari refuses a page that does this too often. The next change catches up.
  }
}
