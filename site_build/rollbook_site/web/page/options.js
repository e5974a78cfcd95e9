// The fields that change a roll at tap time. Their values go to Python as typed.
import { make, makeSegments, makeStepper } from "./dom.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function optionRow(label, control) {
  return make(control.matches("div") ? "div" : "label", { class: "rb-option" }, make("span", {}, label), control);
}

/**
 * @param {string} label
 * @param {Record<string, string>} attributes
 */
function stepperRow(label, attributes) {
  return optionRow(label, makeStepper(label, make("input", { type: "number", "aria-label": label, ...attributes })));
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
