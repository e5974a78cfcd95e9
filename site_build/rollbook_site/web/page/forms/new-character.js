// Saves a whole new character, whether a rule, a generator or a link brought it, and takes the reader to its sheet.

import { siteUrl } from "../core/site.js";
import { recordStep } from "./history.js";
import { rosterByKey } from "./roster.js";
import { newSave } from "./saves.js";

const LAST_MADE_KEY = "rollbook:just made";

/**
 * Saves a character beside the others, makes it the active one and opens its sheet. The step takes it back.
 * @param {string} key Its kind of sheet's.
 * @param {Values} values
 * @param {string} result What Undo calls it.
 */
export function newCharacter(key, values, result) {
  return keepCharacter(newSave(key, values), result);
}

/**
 * The same, for a whole save.
 * @param {Save} save
 * @param {string} result
 * @param {import("./history.js").Change[]} alongside Changes that the same Undo takes back.
 */
export function keepCharacter(save, result, alongside = []) {
  const birth = addCharacter(save);
  // After the caller has shown and announced its result.
  setTimeout(() => openSheet(birth, result));
  return recordStep([...alongside, birth], { result });
}

/**
 * @param {Save} save
 * @returns {import("./history.js").Change}
 */
export function addCharacter(save) {
  const roster = rosterByKey(save.sheet);
  const wasActive = roster.activeId;
  return { roster, id: roster.add(save), before: {}, wasActive };
}

/**
 * @param {import("./history.js").Change} birth
 * @param {string} result
 */
function openSheet({ roster, id, wasActive }, result) {
  const { key } = roster.kind;
  // Its Undo button was drawn before there was a step.
  roster.select(id);
  const address = sheetAddress(key);
  if (!address) return;
  const sheet = document.getElementById(decodeURIComponent(new URL(address).hash.slice(1)));
  if (sheet) {
    sheet.scrollIntoView({ block: "start", behavior: "instant" });
    return sheet.querySelector("select")?.focus({ preventScroll: true });
  }
  // A theme that changes page in place does so for links.
  const link = document.body.appendChild(Object.assign(document.createElement("a"), { href: address }));
  const page = location.href;
  link.click();
  link.remove();
  if (location.href !== page) return;
  const note = () => sessionStorage.setItem(LAST_MADE_KEY, JSON.stringify({ key, id, wasActive, result }));
  addEventListener("pagehide", note, { once: true });
}

/**
 * Undefined if no page shows that kind of sheet.
 * @param {string} key
 */
export function sheetAddress(key) {
  const { sheets = {} } = /** @type {{rollbookIdentity?: {sheets?: Values}}} */ (window).rollbookIdentity ?? {};
  return Object.hasOwn(sheets, key) ? siteUrl(`./${sheets[key]}`) : undefined;
}

/** Where opening the sheet loaded a new page, Undo would have forgotten the character. */
export function recallNewCharacter() {
  try {
    const { key, id, wasActive, result } = JSON.parse(sessionStorage.getItem(LAST_MADE_KEY) ?? "");
    sessionStorage.removeItem(LAST_MADE_KEY);
    recordStep([{ roster: rosterByKey(key), id, before: {}, wasActive }], { result });
  } catch {
    // There is none, or storage is blocked.
  }
}
