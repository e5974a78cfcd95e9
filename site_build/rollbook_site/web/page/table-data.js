// Gives Python the tables that it asks for. It asks before it rolls, so a wait never changes the odds.
import { make } from "./dom.js";
import { askPython } from "./python.js";
import { assetUrl } from "./site.js";

/**
 * @param {string} page
 * @param {string} edition
 * @returns {Promise<string>} A JSON list of tables.
 */
function fetchTables(page, edition) {
  const path = page.split("/").map(encodeURIComponent).join("/");
  const script = make("script", { src: assetUrl(`tables/${path}.js?${edition}`) });
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(script.dataset.tables ?? "[]");
    script.onerror = () => reject(new Error(`This table draws on "${page}", which did not load. Try again.`));
    document.head.append(script);
  }).finally(() => script.remove());
}

/** @param {string} tables A JSON list. */
export function loadTables(tables) {
  return askPython(`{"op": "load", "tables": ${tables}}`);
}

/**
 * @param {HTMLElement} element A table's element.
 * @param {object} request
 */
export async function askAboutTable(element, request) {
  const { id, table, edition = "" } = element.dataset;
  const supplied = new Set();
  for (;;) {
    const answer = await askPython({ ...request, table: id });
    /** @type {string[] | undefined} */
    const needed = answer.need;
    if (!needed) return answer;
    if (needed.some((need) => supplied.has(need))) throw new Error("This book has changed. Reload the page.");
    for (const need of needed) supplied.add(need);
    if (needed[0] === id) await loadTables(`[${table}]`);
    else {
      const pages = new Set(needed.map((need) => need.slice(0, need.lastIndexOf("#"))));
      await Promise.all([...pages].map((page) => fetchTables(page, edition).then(loadTables)));
    }
  }
}
