// Draws a roll: its total, every die, and its reading.
import { make } from "./dom.js";

/**
 * @param {WorkingNode} node
 * @returns {HTMLElement}
 */
function drawNode(node) {
  if (node.kind === "text") return make("span", { class: "rb-sign" }, node.text);
  const marks = node.marks.join(" ");
  const spoken = marks && make("span", { class: "rb-hidden" }, ` ${marks} `);
  if (node.kind === "die") {
    const title = `d${node.sides} ${marks}`.trim();
    return make("span", { class: "rb-die", "data-sides": node.sides, "data-marks": marks, title }, node.text, spoken);
  }
  const label = node.label && make("small", {}, node.label);
  return make("span", { class: "rb-group", "data-marks": marks }, label, ...node.parts.map(drawNode), spoken);
}

/** @param {RollJson} roll */
export function drawWorking(roll) {
  return make("div", { class: "rb-working" }, ...roll.working.map(drawNode));
}

/** @param {RollJson} roll */
export function drawRoll(roll) {
  const headline = roll.verdict === null ? roll.total : roll.verdict ? "Yes" : "No";
  return make(
    "div",
    { class: "rb-result" },
    make("strong", { class: "rb-total" }, headline),
    make("div", {}, drawWorking(roll), make("div", { class: "rb-note" }, roll.reading)),
  );
}
