// Where the card sits, and its first layout.
import { drawRoll } from "../dice/working.js";
import { make } from "./dom.js";

const GAP_PX = 8;

/**
 * The card sits at the foot of the screen, or just above the tapped button where it would cover it.
 * @param {HTMLElement} element
 * @param {HTMLElement} tapped
 */
export function keepClearOf(element, tapped) {
  element.style.removeProperty("--rb-lift");
  const card = element.getBoundingClientRect();
  const button = tapped.getBoundingClientRect();
  const covered = button.bottom > card.top && button.right > card.left && button.left < card.right;
  if (covered && button.top > innerHeight / 2 && button.top < innerHeight) {
    element.style.setProperty("--rb-lift", `${innerHeight - button.top + GAP_PX}px`);
  }
}

/**
 * Lays the card out once, unseen, so that the first tap does not wait for its styles and fonts.
 * @param {HTMLElement} element
 * @param {HTMLElement} title
 * @param {HTMLElement} result
 */
export function warmUpCard(element, title, result) {
  const digits = "1234567890";
  /** @type {WorkingNode[]} */
  const parts = ["6", "20"].map((sides) => ({ kind: "die", sides, text: digits, marks: [], key: sides }));
  /** @type {WorkingNode[]} */
  const working = [
    { kind: "group", label: digits, parts, total: "", marks: [] },
    { kind: "text", text: "+" },
  ];
  const roll = drawRoll({ expression: "", total: digits, verdict: null, reading: digits, text: "", working });
  result.replaceChildren(roll, make("div", { class: "rb-cell" }, digits));
  title.textContent = digits;
  element.hidden = false;
  element.getBoundingClientRect();
  element.hidden = true;
  result.replaceChildren();
}
