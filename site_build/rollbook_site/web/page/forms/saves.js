// The format of a saved character, in storage and in an exported file.

const SAVE_FORMAT = "rollbook-character";
const SAVE_VERSION = 1;
export const LARGEST_SAVE = 2_000_000;

/**
 * @param {string} sheet
 * @param {Values} values
 * @returns {Save}
 */
export function newSave(sheet, values) {
  return { format: SAVE_FORMAT, version: SAVE_VERSION, sheet, name: "", values };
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
    return "it is damaged, or is not JSON";
  }
  if (save?.format !== SAVE_FORMAT) return "it is not a Rollbook character";
  if (save.version > SAVE_VERSION) return "it is from a newer version of Rollbook";
  const hasValues = save.values && typeof save.values === "object" && !Array.isArray(save.values);
  const isWhole = hasValues && typeof save.name === "string" && typeof save.sheet === "string";
  return save.version === SAVE_VERSION && isWhole ? save : "it is damaged";
}
