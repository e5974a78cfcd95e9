// A character as a link. It travels in the address's fragment, which no server sees, as deflated JSON in base64url.

import { LARGEST_SAVE, parseSave } from "../forms/saves.js";
import { translate } from "../ui/labels.js";

export const CHARACTER_FRAGMENT = "#character=";
const LONGEST_CHARACTER_LINK = 16_000;

/**
 * Throws an error for the reader if it would be too long to send.
 * @param {Save} save
 * @param {string} page The address of its sheet.
 */
export async function linkToCharacter(save, page) {
  const json = new Blob([JSON.stringify({ ...save, saved: undefined })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = new URL(CHARACTER_FRAGMENT + data, page).href;
  if (link.length <= LONGEST_CHARACTER_LINK) return link;
  throw new Error(translate("This character is too long for a link. Export it and send the file instead."));
}

/**
 * @param {string} fragment
 * @returns {Promise<Save | string>} Or why it cannot be used.
 */
export async function characterInLink(fragment) {
  const tooLarge = translate("It is too large to be a character.");
  if (fragment.length > LONGEST_CHARACTER_LINK) return tooLarge;
  try {
    // A message may have put a full stop or a bracket after it.
    const [data = ""] = /^[\w-]*/.exec(fragment.slice(CHARACTER_FRAGMENT.length)) ?? [];
    const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    // Deflate has a checksum, and at most a thousandfold ratio.
    const json = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).blob();
    return json.size > LARGEST_SAVE ? tooLarge : parseSave(await json.text());
  } catch {
    return translate("It is damaged or cut short. Ask for it to be sent again.");
  }
}
