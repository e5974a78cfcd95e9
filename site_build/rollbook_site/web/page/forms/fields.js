// A form's fields, with the errors that Python finds in them.
import { make } from "../ui/dom.js";
import { drawField } from "./inputs.js";

export class FieldView {
  /** @type {string | undefined} */
  #shown;
  #show;

  /**
   * @param {FieldJson} field
   * @param {(edit: Edit) => void} onEdit
   */
  constructor(field, onEdit) {
    this.field = { ...field };
    const { element, show } = drawField(this.field, field.name, (edit) => {
      this.#shown = undefined;
      onEdit(edit);
    });
    this.element = element;
    this.#show = show;
  }

  /** @param {Raw} value */
  show(value) {
    const text = JSON.stringify(value ?? null);
    if (text === this.#shown) return;
    this.#shown = text;
    this.#show(value);
  }

  /**
   * Other options, for the next value that is shown.
   * @param {Partial<FieldJson>} changes
   */
  offer(changes) {
    Object.assign(this.field, changes);
    this.#shown = undefined;
  }

  /** Shows the saved value again, in place of one that Python worked out. */
  restore() {
    if (this.#shown && !this.element.contains(document.activeElement)) this.#show(JSON.parse(this.#shown));
  }
}

/**
 * Marks each field that has an error, and clears the rest.
 * @param {HTMLElement[]} roots
 * @param {Record<string, string>} errors
 */
export function showFieldErrors(roots, errors) {
  for (const root of roots) {
    for (const field of [root, ...root.querySelectorAll(".rb-field")]) {
      const path = field.getAttribute("data-path") ?? "";
      const message = Object.hasOwn(errors, path) ? errors[path] : "";
      if (message === (field.getAttribute("data-error") ?? "")) continue;
      field.setAttribute("data-error", message);
      field.querySelector(":scope > .rb-error")?.remove();
      field.querySelector("[name]")?.setAttribute("aria-invalid", String(Boolean(message)));
      if (message) field.append(make("div", { class: "rb-error" }, message));
    }
  }
}
