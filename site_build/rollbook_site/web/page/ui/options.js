// The fields that change a roll at tap time. Their values go to Python as typed.
import { makeSegments, makeStepper } from "./controls.js";
import { make, makeNote } from "./dom.js";
import { translate } from "./labels.js";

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

function advantageRows() {
  /** @type {[string, string][]} */
  const edges = [
    ["-1", translate("Disadvantage")],
    ["0", translate("Normal")],
    ["1", translate("Advantage")],
  ];
  return [
    makeSegments("advantage", translate("Advantage"), edges, "0"),
    makeNote(translate("Advantage keeps the higher total, or the better try at a yes-or-no test.")),
  ];
}

/** @param {HTMLSelectElement} pool */
function poolRows(pool) {
  const copy = /** @type {HTMLSelectElement} */ (pool.cloneNode(true));
  copy.value = pool.value;
  return [
    optionRow(translate("Dice"), copy),
    makeNote(translate("The highest die counts. With 0 dice, the lower of two does.")),
  ];
}

/**
 * @param {Options} values
 * @param {string} example What to type for physical dice.
 * @param {HTMLSelectElement | null} [pool] The page's choice of how many dice, which stands in for advantage.
 */
export function rollOptions(values, example, pool) {
  return [
    stepperRow(translate("Modifier"), { name: "modifier", placeholder: "0", value: values.modifier ?? "" }),
    ...(pool ? poolRows(pool) : advantageRows()),
    optionRow(translate("Your own dice"), make("input", { name: "faces", placeholder: example, autocomplete: "off" })),
  ];
}

/**
 * @param {Options} values
 * @param {TableJson} table
 */
export function drawOptions(values, { columns, mode }) {
  const rows = [
    stepperRow(translate("Results"), { name: "count", min: "1", value: "1", required: "" }),
    optionRow(translate("No repeats"), make("input", { type: "checkbox", name: "unique" })),
  ];
  if (columns.length > 1) {
    const select = make(
      "select",
      { name: "column" },
      make("option", { value: "row" }, translate("One roll for the row")),
      make("option", { value: "each" }, translate("A roll for each")),
      ...columns.map((name, index) =>
        make("option", { value: String(index) }, name || translate("Column {number}", { number: index + 1 })),
      ),
    );
    select.value = values.column ?? mode;
    rows.push(optionRow(translate("Columns"), select));
  }
  return rows;
}
