// Draws what a table gave, with the draws inside it as a tree.

import { siteUrl } from "../core/site.js";
import { drawNode, drawWorking } from "../dice/working.js";
import { make, makeNote } from "../ui/dom.js";

/** @param {PartJson} part */
export function drawPart({ text, style, link, roll }) {
  if (roll) {
    const after = roll.before ? roll.after : make("small", {}, roll.after);
    return make("span", { class: "rb-inline", title: roll.text }, roll.before, make("b", {}, roll.outcome), after);
  }
  const content = link ? make("a", { href: siteUrl(link) }, text) : text;
  return style ? make(style, {}, content) : content;
}

/** @param {CellJson} cell */
function drawCell({ name, parts }) {
  return make("div", { class: "rb-cell" }, name && make("small", {}, name, " "), ...parts.map(drawPart));
}

/**
 * @param {RowJson} row
 * @param {string} table Its id.
 */
function drawRow(row, table) {
  const total = row.sides ? drawNode({ kind: "die", sides: row.sides, text: row.total, marks: [] }) : row.total;
  const behind = row.draws.filter((draw) => draw.is_working).flatMap(rollsBehind);
  return make(
    "div",
    { class: "rb-result", "data-from": table, "data-from-row": String(row.row) },
    make("strong", { class: "rb-total" }, total || "•"),
    make(
      "div",
      {},
      ...row.cells.map(drawCell),
      row.note && make("div", { class: row.row === null ? "rb-error" : "rb-note" }, row.note),
      row.roll && drawWorking(row.roll),
      behind.length > 0 && make("div", { class: "rb-note" }, behind.join(" · ")),
    ),
    ...row.draws.filter((draw) => !draw.is_working).map(drawNested),
  );
}

/** @param {DrawJson} draw */
function drawNested(draw) {
  return make("div", { class: "rb-nested" }, make("small", {}, draw.title), drawTableResult(draw));
}

/**
 * How the blanks of a sentence were filled: each table with its roll, and any note, at every depth.
 * @param {DrawJson} draw
 * @returns {string[]}
 */
function rollsBehind({ title, rows, note }) {
  const own = rows.flatMap((row) => [`${title} ${row.total && `[${row.total}]`}`.trim(), row.note]);
  return [...own, note, ...rows.flatMap((row) => row.draws.flatMap(rollsBehind))].filter(Boolean);
}

/**
 * @param {DrawJson} draw
 * @returns {HTMLElement}
 */
export function drawTableResult({ table, rows, note }) {
  return make("div", { class: "rb-draw" }, ...rows.map((row) => drawRow(row, table)), note && makeNote(note));
}
