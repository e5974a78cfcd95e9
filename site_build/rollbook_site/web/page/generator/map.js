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
 * Arrows that have the open cell change places with a neighbour.
 * @param {GeneratedPart} list
 * @param {string} open
 */
export function drawMapMoves({ parts = [] }, open) {
  const [place, columns] = [parts.findIndex((item) => item.path === open), mapColumns(parts)];
  if (place < 0 || parts.length < 2) return null;
  /** @type {[string, string, GeneratedPart | undefined][]} */
  const moves = [
    ["←", translate("Move left"), place % columns ? parts[place - 1] : undefined],
    ["↑", translate("Move up"), parts[place - columns]],
    ["↓", translate("Move down"), parts[place + columns]],
    ["→", translate("Move right"), (place + 1) % columns ? parts[place + 1] : undefined],
  ];
  const buttons = moves.map(([arrow, name, other]) => {
    const names = { "data-op": `move ${arrow}`, "data-path": open, "aria-label": name, title: name };
    const button = make("button", { type: "button", ...names }, arrow);
    if (other) button.setAttribute("data-other", other.path);
    else button.setAttribute("aria-disabled", "true");
    return button;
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
