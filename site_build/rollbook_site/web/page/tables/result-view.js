// Draws what a table gave, with the draws inside it as a tree.

import { siteUrl } from "../core/site.js";
import { drawNode, drawWorking } from "../dice/working.js";
import { make, makeNote } from "../ui/dom.js";

/** @param {PartJson} part */
export function drawPart({ text, style, link, roll }) {
  if (roll) {
    const total = make("b", {}, roll.outcome);
    return make("span", { class: "rb-inline", title: roll.text }, total, " ", make("small", {}, `(${text})`));
  }
  const content = link ? make("a", { href: siteUrl(link) }, text) : text;
  return style ? make(style, {}, content) : content;
}

/** @param {CellJson} cell */
function drawCell({ name, parts }) {
  return make("div", { class: "rb-cell" }, name && make("small", {}, name, " "), ...parts.map(drawPart));
}

/** @param {RowJson} row */
function drawRow(row) {
  const total = row.sides ? drawNode({ kind: "die", sides: row.sides, text: row.total, marks: [] }) : row.total;
  return make(
    "div",
    { class: "rb-result" },
    make("strong", { class: "rb-total" }, total || "•"),
    make(
      "div",
      {},
      ...row.cells.map(drawCell),
      row.note && make("div", { class: row.row === null ? "rb-error" : "rb-note" }, row.note),
      row.roll && drawWorking(row.roll),
    ),
    ...row.draws.map((draw) =>
      make("div", { class: "rb-nested" }, make("small", {}, draw.title), drawTableResult(draw)),
    ),
  );
}

/**
 * @param {DrawJson} draw
 * @returns {HTMLElement}
 */
export function drawTableResult({ rows, note }) {
  return make("div", { class: "rb-draw" }, ...rows.map(drawRow), note && makeNote(note));
}
