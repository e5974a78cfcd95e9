// A list drawn as a near-square grid, with a cell for each item.
import { make } from "../ui/dom.js";
import { wordsOfPart } from "./words.js";

/**
 * A card goes by its first line.
 * @param {GeneratedPart | undefined} part
 * @returns {string}
 */
function mapCellWords(part) {
  return part ? wordsOfPart(part) || mapCellWords(part.parts?.[0]) : "";
}

/**
 * @param {GeneratedPart} list
 * @param {string | undefined} open The path of the item that is open.
 */
export function drawGeneratedMap({ path, label = "", parts = [] }, open) {
  const cells = parts.map((item, index) =>
    make(
      "button",
      { type: "button", "data-cell": item.path, "aria-expanded": String(item.path === open) },
      make("small", {}, item.label ?? String(index + 1)),
      " ",
      make("span", {}, mapCellWords(item)),
    ),
  );
  const map = make("div", { class: "rb-map", role: "group", "aria-label": label, "data-map": path }, ...cells);
  map.style.setProperty("--rb-map-columns", String(Math.ceil(Math.sqrt(parts.length))));
  return map;
}
