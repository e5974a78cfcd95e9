// A list drawn as a near-square grid, with a cell for each item.
import { make } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { wordsOfPart } from "./words.js";

/**
 * A card goes by its first line.
 * @param {GeneratedPart | undefined} part
 * @returns {string}
 */
function mapCellWords(part) {
  return part ? wordsOfPart(part) || mapCellWords(part.parts?.[0]) : "";
}

/** @param {GeneratedPart[]} cells */
function mapColumns(cells) {
  return Math.ceil(Math.sqrt(cells.length));
}

/**
 * The cell that an arrow points to from another.
 * @param {GeneratedPart[]} cells
 * @param {string} path
 * @param {string} arrow
 */
export function mapNeighbour(cells, path, arrow) {
  const [place, columns] = [cells.findIndex((cell) => cell.path === path), mapColumns(cells)];
  const steps = { "←": place % columns && -1, "↑": -columns, "↓": columns, "→": (place + 1) % columns && 1 };
  const step = steps[/** @type {keyof typeof steps} */ (arrow)];
  return place >= 0 && step ? cells[place + step] : undefined;
}

/**
 * Arrows that have the open cell change places with a neighbour.
 * @param {GeneratedPart} list
 * @param {string} open
 */
export function drawMapMoves({ path, parts = [] }, open) {
  if (parts.length < 2 || !parts.some((cell) => cell.path === open)) return null;
  const names = {
    "←": translate("Move left"),
    "↑": translate("Move up"),
    "↓": translate("Move down"),
    "→": translate("Move right"),
  };
  const buttons = Object.entries(names).map(([arrow, name]) => {
    const target = { "data-op": arrow, "data-path": open, "data-within": path };
    const isAtEdge = String(!mapNeighbour(parts, open, arrow));
    const labels = { "aria-label": name, title: name, "aria-disabled": isAtEdge };
    return make("button", { type: "button", ...target, ...labels }, arrow);
  });
  return make("div", { class: "rb-map-moves" }, make("small", {}, translate("Move")), ...buttons);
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
  map.style.setProperty("--rb-map-columns", String(mapColumns(parts)));
  return map;
}
