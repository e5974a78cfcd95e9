// A form's fields, with what Python says about them: the pips of a track, and errors.
import { make, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { drawField } from "./inputs.js";

export class FieldView {
  /** @type {string | undefined} */
  #shown;
  #track = "";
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
    this.#track = "";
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

  get #input() {
    return /** @type {HTMLInputElement} */ (this.element.querySelector("input"));
  }

  /** Hides what Python said of a track: its pips, its top, and its value if it has none of its own and so is full. */
  awaitTrack() {
    const input = this.#input;
    this.#track = "";
    this.element.querySelector(".rb-pips")?.setAttribute("data-waiting", "");
    input.removeAttribute("max");
    if (this.#shown && input !== document.activeElement) this.#show(JSON.parse(this.#shown));
    this.#holdSteps(!input.value);
  }

  /** @param {boolean} isHeld A step from a value that is not yet known would be a step from zero. */
  #holdSteps(isHeld) {
    this.#input.placeholder = isHeld ? "…" : this.field.rolled;
    for (const button of this.#input.parentElement?.querySelectorAll("button") ?? []) button.disabled = isHeld;
  }

  /** @param {TrackJson | null} track */
  showTrack(track) {
    const input = this.#input;
    if (JSON.stringify(track) === this.#track) return;
    this.#track = JSON.stringify(track);
    this.#holdSteps(false);
    this.element.querySelector(".rb-pips")?.remove();
    if (!track) return;
    input.max = String(track.max);
    const isTyping = input === document.activeElement && input.value;
    if (track.value !== null && !isTyping) input.value = String(track.value);
    const pips = track.pips.map(([isFull, sets]) => {
      const tap = () => {
        input.value = String(sets);
        input.dispatchEvent(new Event("input"));
      };
      // The number beside them does the same for a keyboard or a screen reader.
      return makeButton("", tap, { tabindex: "-1", "aria-hidden": "true", "data-full": String(isFull) });
    });
    const most = make("span", {}, translate("of {most}", { most: track.max }));
    input.parentElement?.after(make("div", { class: "rb-pips" }, most, ...pips));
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
