import { askWithTables } from "../core/table-data.js";
import { rollOptions } from "../ui/options.js";
import { Widget } from "../ui/widget.js";
import { drawTableResult } from "./result-view.js";

/**
 * `<rb-draw>`: a table's name in a sentence, which draws on it.
 * @implements {Rollable}
 */
export class DrawElement extends Widget {
  isTable = true;

  get expression() {
    return this.dataset.dice ?? "";
  }

  get heading() {
    return this.button.textContent ?? "";
  }

  optionFields() {
    return rollOptions(this);
  }

  /** @param {Options} options */
  async roll(options) {
    const draw = await askWithTables(this, { op: "draw_span", part: JSON.parse(this.dataset.part ?? ""), ...options });
    return { element: drawTableResult(draw), text: draw.text, total: draw.rows[0]?.total || undefined };
  }
}
