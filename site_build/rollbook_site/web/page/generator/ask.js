import { askWithTables } from "../core/table-data.js";

/**
 * Asks Python about the generator that an element holds.
 * @template {keyof Operations} Op
 * @param {HTMLElement} element
 * @param {{op: Op} & Omit<Operations[Op]["request"], "generator">} request
 */
export function askGenerator(element, request) {
  const generator = JSON.parse(element.dataset.generator ?? "");
  return askWithTables(element, /** @type {Ask<Op>} */ ({ ...request, generator }));
}
