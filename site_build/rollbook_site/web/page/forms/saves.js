// The format of a saved character, in storage and in an exported file.
import { translate } from "../ui/labels.js";
import { readTextFile } from "../ui/transfer.js";
import { asRecord } from "./inputs.js";

const SAVE_FORMAT = "rollbook-character";
const SAVE_VERSION = 1;
export const LARGEST_SAVE = 2_000_000;
const MOST_SAVED_VALUES = 20_000;
const DEEPEST_SAVE = 20;

/**
 * @param {string} sheet
 * @param {Values} values
 * @returns {Save}
 */
export function newSave(sheet, values) {
  return { format: SAVE_FORMAT, version: SAVE_VERSION, sheet, name: "", values };
}

/**
 * More than a page could draw, or than Python could read.
 * @param {Raw} save
 */
function isOutsize(save) {
  let [level, count] = [[save], 0];
  for (let depth = 0; level.length > 0; depth++) {
    level = level.flatMap((value) => (value && typeof value === "object" ? Object.values(value) : []));
    count += level.length;
    if (depth > DEEPEST_SAVE || count > MOST_SAVED_VALUES) return true;
  }
  return false;
}

/**
 * Whatever else the save holds is kept, values that the sheet no longer has included.
 * @param {string} text
 * @returns {Save | string} Or why it cannot be used.
 */
export function parseSave(text) {
  let save;
  try {
    save = JSON.parse(text);
  } catch {
    return translate("It is damaged, or is not JSON.");
  }
  if (save?.format !== SAVE_FORMAT) return translate("It is not a Rollbook character.");
  if (typeof save.version === "number" && save.version > SAVE_VERSION) {
    return translate("It is from a newer version of Rollbook.");
  }
  if (isOutsize(save)) return translate("It is too large to be a character.");
  const isNamed = typeof save.name === "string" && typeof save.sheet === "string";
  const isWhole = save.version === SAVE_VERSION && isNamed && asRecord(save.values) === save.values;
  return isWhole ? save : translate("It is damaged.");
}

/**
 * @param {File} file
 * @returns {Promise<Save | string>}
 */
export async function readSave(file) {
  if (file.size > LARGEST_SAVE) return translate("It is too large to be a character.");
  return parseSave(await readTextFile(file));
}
