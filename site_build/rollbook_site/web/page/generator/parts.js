// Draws a generated result. Each button names an operation and a path, and the element acts on it.

import { drawPart, drawTableResult } from "../tables/result-view.js";
import { make, makeNote } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { drawGeneratedMap, drawMapMoves } from "./map.js";

/** @param {GeneratedSpan} span */
function drawGeneratedSpan(span) {
  if (typeof span === "string") return span;
  // In a sentence, a roll gives its total without its notation.
  const total = span.roll && make("span", { class: "rb-inline", title: span.roll }, make("b", {}, span.text));
  return total || drawPart({ ...span, roll: null });
}

/**
 * @param {GeneratedPart} part
 * @param {string} words
 */
function drawEditableLine({ path, label = "" }, words) {
  const attributes = { rows: "1", enterkeyhint: "done", "data-op": "generator_edit", "data-path": path };
  const field = make("textarea", { ...attributes, "aria-label": label }, words);
  return make("label", { class: "rb-field" }, make("span", { class: "rb-label" }, label), field);
}

/** @param {GeneratedPart} part */
function drawSelectableLine({ path, label = "", options = [], chosen = "" }) {
  const names = chosen ? options : ["", ...options];
  const attributes = { "data-op": "generator_edit", "data-path": path, "data-chosen": chosen, "aria-label": label };
  const select = make("select", attributes, ...names.map((name) => make("option", {}, name)));
  return make("label", { class: "rb-field" }, make("span", { class: "rb-label" }, label), select);
}

/**
 * @param {string} op
 * @param {string} path
 * @param {string} name
 * @param {string} [label] Without one, the styles draw an icon.
 */
function generatorButton(op, path, name, label = "") {
  return make("button", { type: "button", "data-op": op, "data-path": path, "aria-label": name, title: name }, label);
}

/**
 * @param {GeneratedPart} part
 * @param {string} name
 */
function drawPartControls(part, name) {
  // Unlocking would only wipe out what was typed.
  if (part.editable && !part.random) return [];
  const reroll = generatorButton("generate", part.path, translate("Reroll {name}", { name }));
  const lock = generatorButton("generator_lock", part.path, translate("Lock {name}", { name }));
  lock.setAttribute("aria-pressed", String(part.locked ?? false));
  if (part.held) {
    reroll.setAttribute("aria-disabled", "true");
    reroll.title = part.locked
      ? translate("Unlock this to reroll it.")
      : translate("A locked part holds this, or depends on it.");
  }
  return [part.random ? reroll : null, lock];
}

/**
 * @param {GeneratedPart} part
 * @param {OpenCells} open
 * @returns {HTMLElement}
 */
function drawGeneratedPart(part, open) {
  const { path, label = "", spans = [], parts, more } = part;
  const words = make("div", { class: "rb-cell" }, ...spans.map(drawGeneratedSpan));
  const name = label || (words.textContent ?? "").slice(0, 40);
  const isField = part.editable && open !== "all";
  const choice = part.options && open !== "all" && drawSelectableLine(part);
  const saysMore = spans.length > 0 && !(choice && words.textContent === part.chosen);
  const content = isField
    ? [drawEditableLine(part, words.textContent ?? "")]
    : [
        choice || (label && make(parts || more || part.closed || part.draw ? "strong" : "small", {}, label)),
        part.draw ? drawTableResult(part.draw) : saysMore && words,
      ];
  const body = make("div", {}, ...content, part.note ? makeNote(part.note) : null);
  const expand =
    part.closed && generatorButton("generator_expand", path, translate("Expand {name}", { name }), translate("Expand"));
  const add = more
    ? generatorButton("generator_expand", more, translate("Add to {name}", { name }), translate("Add"))
    : null;
  // Until something is rolled there is nothing to lock.
  const starter = expand || (!parts && add);
  return make(
    "li",
    {},
    make("div", { class: "rb-part" }, body, ...(starter ? [starter] : drawPartControls(part, name))),
    ...drawInnerParts(part, open),
    !starter && add,
  );
}

/**
 * Of a map's items, only what is open is drawn.
 * @param {GeneratedPart} part
 * @param {OpenCells} open
 */
function drawInnerParts(part, open) {
  if (!part.parts) return [];
  if (!part.map) return [drawGeneratedParts(part.parts, open)];
  const cell = open === "all" ? undefined : open.get(part.path);
  const shown = part.parts.filter((item) => open === "all" || item.path === cell);
  const moves = cell !== undefined && drawMapMoves(part, cell);
  return [drawGeneratedMap(part, cell), moves, shown.length > 0 && drawGeneratedParts(shown, open)];
}

/**
 * @param {GeneratedPart[]} parts
 * @param {OpenCells} open
 */
export function drawGeneratedParts(parts, open) {
  return make("ul", { class: "rb-parts" }, ...parts.map((part) => drawGeneratedPart(part, open)));
}
