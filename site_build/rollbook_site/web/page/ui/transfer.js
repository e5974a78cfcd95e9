// Ways for text to leave the page, or to come into it.
import { make, makeButton, makeNote } from "./dom.js";
import { translate } from "./labels.js";

/**
 * @param {string} name
 * @param {string} text
 */
export function downloadText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} stem
 * @param {string} text
 */
export function downloadJson(stem, text) {
  downloadText(`${stem}.json`, text);
}

/**
 * A button that asks for a JSON file. The field that does the asking comes with it.
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} use
 */
export function makeFileButton(label, use) {
  const field = make("input", { type: "file", accept: ".json,application/json", hidden: "" });
  field.addEventListener("change", async () => {
    if (field.files?.[0]) await use(field.files[0]);
    field.value = "";
  });
  return [makeButton(label, () => field.click()), field];
}

/**
 * Unlike `file.text()`, this heeds a byte order mark, so it reads UTF-16 too.
 * @param {File} file
 */
export async function readTextFile(file) {
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return String(reader.result);
}

/**
 * Resolves to what the reader should be shown: that it is copied, or else the text to copy by hand.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return makeNote(translate("Copied."));
  } catch {
    const field = make("textarea", { readonly: "", rows: "4" }, text);
    requestAnimationFrame(() => field.select());
    const why = translate("This browser will not let the page copy. Copy it from here:");
    return make("label", { class: "rb-by-hand" }, why, field);
  }
}

/** @param {HTMLElement} widget */
export function printAlone(widget) {
  widget.toggleAttribute("data-printing", true);
  addEventListener("afterprint", () => widget.removeAttribute("data-printing"), { once: true });
  print();
}
