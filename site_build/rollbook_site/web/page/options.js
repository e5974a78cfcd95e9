// The fields that change a roll at tap time. Their values go to Python as typed.
import { make, makeButton, makeSegments } from "./dom.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function optionRow(label, control) {
  return make(control.matches("div") ? "div" : "label", { class: "rb-option" }, make("span", {}, label), control);
}

/**
 * A number with buttons, since a phone's number pad may have no minus.
 * @param {string} label
 * @param {Record<string, string>} attributes
 */
function stepperRow(label, attributes) {
  const input = make("input", { type: "number", "aria-label": label, ...attributes });
  const step = (/** @type {number} */ steps) => () => {
    input.stepUp(steps);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const less = makeButton("−", step(-1), { "aria-label": `${label}: less` });
  const more = makeButton("+", step(1), { "aria-label": `${label}: more` });
  return optionRow(label, make("div", { class: "rb-stepper" }, less, input, more));
}

/**
 * @param {Options} values
 * @param {string} example What to type for physical dice.
 */
export function rollOptions(values, example) {
  /** @type {[string, string][]} */
  const edges = [
    ["-1", "Disadvantage"],
    ["0", "Normal"],
    ["1", "Advantage"],
  ];
  return [
    stepperRow("Modifier", { name: "modifier", placeholder: "0", value: values.modifier ?? "" }),
    makeSegments("advantage", "Advantage", edges, "0"),
    optionRow("Your own dice", make("input", { name: "faces", placeholder: example, autocomplete: "off" })),
  ];
}

/**
 * @param {Options} values
 * @param {TableJson} table
 */
export function drawOptions(values, { columns, mode }) {
  const rows = [
    stepperRow("Results", { name: "count", min: "1", value: "1", required: "" }),
    optionRow("No repeats", make("input", { type: "checkbox", name: "unique" })),
  ];
  if (columns.length > 1) {
    const select = make(
      "select",
      { name: "column" },
      make("option", { value: "row" }, "One roll for the row"),
      make("option", { value: "each" }, "A roll for each"),
      ...columns.map((name, index) => make("option", { value: String(index) }, name || `Column ${index + 1}`)),
    );
    select.value = values.column ?? mode;
    rows.push(optionRow("Columns", select));
  }
  return rows;
}
