// Draws a roll: its total, every die, and its reading.
import { make } from "../ui/dom.js";
import { translate } from "../ui/labels.js";

/** @type {Record<string, string>} */
const MARK_NAMES = {
  clamped: translate("clamped"),
  dropped: translate("dropped"),
  exploded: translate("exploded"),
  failure: translate("failure"),
  rerolled: translate("rerolled"),
  spare: translate("spare"),
  success: translate("success"),
};

/**
 * The styles give a die its shape from `data-sides`, and its pips from `data-face`.
 * @param {WorkingNode} node
 * @returns {HTMLElement}
 */
export function drawNode(node) {
  if (node.kind === "text") return make("span", { class: "rb-sign" }, node.text);
  const marks = node.marks.join(" ");
  const named = node.marks.map((mark) => MARK_NAMES[mark] ?? mark).join(" ");
  const spoken = named && make("span", { class: "rb-hidden" }, ` ${named} `);
  if (node.kind === "die") {
    const shape = { "data-sides": node.sides, "data-face": node.text, style: `--rb-digits: ${node.text.length}` };
    const title = `d${node.sides} ${named}`.trim();
    const face = make("b", {}, node.text);
    const die = make("span", { class: "rb-die", "data-marks": marks, title, ...shape }, face, spoken);
    return node.key ? drawChoice(die, node, node.key) : die;
  }
  const label = node.label && make("small", {}, node.label);
  return make("span", { class: "rb-group", "data-marks": marks }, label, ...node.parts.map(drawNode), spoken);
}

/**
 * A die that a tap keeps or drops. The card answers the tap.
 * @param {HTMLElement} die
 * @param {DieNode} node
 * @param {string} key
 */
function drawChoice(die, { sides, text, marks }, key) {
  const label = translate("Keep the {face} on the {die}", { face: text, die: `d${sides}` });
  const state = { "aria-label": label, "aria-pressed": String(!marks.includes("dropped")) };
  return make("button", { type: "button", class: "rb-choice", "data-die": key, ...state }, die);
}

/** @param {RollJson} roll */
export function drawWorking(roll) {
  return make("div", { class: "rb-working" }, ...roll.working.map(drawNode));
}

/** @param {RollJson} roll */
export function headlineOf({ total, verdict }) {
  return verdict === null ? total : verdict ? translate("Yes") : translate("No");
}

/**
 * A reading is an English sentence, which the styles leave out of a book in another language.
 * @param {string} reading
 */
export function drawReading(reading) {
  return make("div", { class: "rb-note rb-reading" }, reading);
}

/** @param {RollJson} roll */
export function drawRoll(roll) {
  return make(
    "div",
    { class: "rb-result" },
    make("strong", { class: "rb-total" }, headlineOf(roll)),
    make("div", {}, drawWorking(roll), drawReading(roll.reading)),
  );
}
