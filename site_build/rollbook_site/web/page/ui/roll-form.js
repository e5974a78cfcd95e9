// What the reader sets on the card: a roll's fields, which are always on show, and its options.

import { STORAGE_PREFIX } from "../saves/storage.js";
import { make, makeButton, makeNote } from "./dom.js";
import { translate } from "./labels.js";
import { stepperRow } from "./options.js";

const FORM_ID = "rb-options";

/**
 * "Your level" is one number throughout the book, for as long as the tab lasts. By the next session it may have risen.
 * @param {string} label
 * @param {string} [value] To remember.
 */
function rememberedField(label, value) {
  const key = `${STORAGE_PREFIX}field:${label.toLowerCase()}`;
  try {
    if (value !== undefined) sessionStorage.setItem(key, value);
    return sessionStorage.getItem(key) || undefined;
  } catch {
    return undefined;
  }
}

export class RollForm {
  options = make("form", { class: "rb-options", id: FORM_ID });
  /** The fields, and whatever makes this roll differ from what is printed. */
  shown = make("div", { class: "rb-roll-fields" });
  /** @type {HTMLInputElement[]} */
  #fields = [];
  #printed = "";
  #omitted = makeNote();
  #back = makeButton("", () => {
    this.#control("dice").value = this.#printed;
    this.#control("dice").dispatchEvent(new Event("input", { bubbles: true }));
    this.#onBack();
  });
  #onBack;

  /** @param {{field: () => void, option: () => void, back: () => void}} listeners */
  constructor({ field, option, back }) {
    this.#onBack = back;
    this.shown.addEventListener("input", ({ target }) => {
      const { ariaLabel, value, validity } = /** @type {HTMLInputElement} */ (target);
      if (validity.valid) rememberedField(ariaLabel ?? "", value);
      field();
    });
    this.options.addEventListener("input", () => {
      this.#showEdit();
      option();
    });
  }

  /**
   * @param {Rollable} source
   * @param {Options} options Those of an earlier roll, or of the page.
   */
  fill(source, options) {
    this.#printed = source.expression;
    this.options.replaceChildren(...source.optionFields());
    const rows = Object.entries(source.namedFields ?? {}).map(([name, { label, start }]) =>
      stepperRow(label, { name: `@${name}`, form: FORM_ID, value: rememberedField(label) ?? start }),
    );
    this.#fields = rows.flatMap((row) => [...row.querySelectorAll("input")]);
    this.#omitted.textContent = source.omitted ?? "";
    this.shown.replaceChildren(this.#omitted, ...rows, this.#back);
    for (const [name, value] of Object.entries(options)) {
      if (value === undefined) continue;
      const control = this.#control(name);
      if (control?.type === "checkbox") control.checked = true;
      else if (control) control.value = value;
    }
    this.#showEdit();
  }

  /** @param {string} printed The page's roll has changed under the card. */
  reprint(printed) {
    if (printed !== this.#printed) this.#control("dice").value = this.#printed = printed;
    this.#showEdit();
  }

  /** @param {string} name */
  #control(name) {
    return /** @type {HTMLInputElement} */ (this.options.elements.namedItem(name));
  }

  /** The reader's own expression, if there is one. */
  get edit() {
    const typed = this.#control("dice").value.trim();
    return typed && typed !== this.#printed.trim() ? typed : undefined;
  }

  #showEdit() {
    const isEdited = this.edit !== undefined;
    this.#back.textContent = translate("Back to {dice}", { dice: this.#printed });
    this.#back.hidden = !isEdited;
    this.#omitted.hidden = isEdited || !this.#omitted.textContent;
    // An edit may do without a field. If it does not, Python says so.
    for (const field of this.#fields) field.required = !isEdited;
  }

  /** @returns {Options} */
  get values() {
    return { .../** @type {Options} */ (Object.fromEntries(new FormData(this.options))), dice: this.edit };
  }

  /** @returns {Options} */
  get fieldValues() {
    return Object.fromEntries(this.#fields.map(({ name, value }) => [name, value]));
  }

  /** The first field without which there can be no result. */
  get unfilled() {
    return this.#fields.find(({ validity }) => !validity.valid);
  }

  get faces() {
    return this.#control("faces");
  }

  /** @param {string} keep What a logged `advantage` comes to on this roll, which only Python can tell. */
  showKept(keep) {
    if (this.#control("keep")) this.#control("keep").value = keep;
  }
}

/**
 * Gathers the options that are named `@level` and the like, as Python takes them.
 * @param {Options} options
 * @returns {RollOptions}
 */
export function asRequest(options) {
  const entries = Object.entries(options);
  const fields = entries.filter(([name]) => name.startsWith("@")).map(([name, value]) => [name.slice(1), value]);
  return {
    ...Object.fromEntries(entries.filter(([name]) => !name.startsWith("@"))),
    fields: Object.fromEntries(fields),
  };
}
