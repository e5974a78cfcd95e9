// Marks the cells of lookup tables that rules and formulas are reading.

/** @type {Map<object, Element[]>} */
const cellsInUse = new Map();

/**
 * @param {object} user Its earlier marks are cleared.
 * @param {Mark[]} marks
 */
export function markCells(user, marks) {
  if (!marks.length && !cellsInUse.has(user)) return;
  for (const cell of [...cellsInUse.values()].flat()) cell.removeAttribute("data-in-use");
  const cells = marks.flatMap(([table, row, column]) => [
    ...document.querySelectorAll(`[data-grid="${CSS.escape(table)}"] [data-cell~="${row}-${column}"]`),
  ]);
  if (cells.length) cellsInUse.set(user, cells);
  else cellsInUse.delete(user);
  for (const cell of [...cellsInUse.values()].flat()) cell.setAttribute("data-in-use", "");
}
