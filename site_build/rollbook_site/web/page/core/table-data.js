// Gives Python the tables that it asks for, and sees that each result comes from one edition of the book.
// One worker serves every page that a tab shows and every pinned widget, and the book may be published again meanwhile.
import { PAST_THE_COPY } from "../../offline/addresses.js";
import { translate } from "../ui/labels.js";
import { askPython, preloadPython, workersReplaced } from "./python.js";
import { loadData } from "./site.js";

/** @type {Map<string, HeldTable>} What Python was last sent, by id. A new worker asks for what it lacks. */
const heldTables = new Map();

/**
 * @param {TableRecord[]} tables
 * @param {string} [edition] If it is known.
 */
export function loadTables(tables, edition) {
  for (const table of tables) {
    const json = JSON.stringify(table);
    const before = heldTables.get(table.id);
    heldTables.set(table.id, { json, edition: edition ?? (before?.json === json ? before.edition : undefined) });
  }
  return askPython({ op: "load", tables });
}

function bookHasChanged() {
  return new Error(translate("This book has changed. Reload the page."));
}

/**
 * @param {string} path
 * @param {string} edition
 */
async function loadOfEdition(path, edition) {
  // The offline copy or a cache may hold another edition than the host.
  for (const query of [edition, `${PAST_THE_COPY}=${Date.now()}`]) {
    const data = await loadData(path, query);
    if (!edition || data.edition === edition) return data;
  }
  throw bookHasChanged();
}

/**
 * The tables that came in the same file as a widget, and so are of its edition.
 * @param {HTMLElement} widget
 * @returns {Map<string, string>} The JSON of each, by id.
 */
function tablesBeside(widget) {
  const pin = widget.closest(".rb-borrowed");
  const all = widget.isConnected ? (pin ?? document).querySelectorAll("[data-table][data-id]") : [];
  const beside = [...all, widget].filter(
    (table) => table.matches("[data-table]") && table.closest(".rb-borrowed") === pin,
  );
  return new Map(beside.map((table) => [table.getAttribute("data-id") ?? "", table.getAttribute("data-table") ?? ""]));
}

/**
 * @param {string[]} ids
 * @param {HTMLElement} widget
 * @param {string} edition
 */
async function supplyTables(ids, widget, edition) {
  const beside = tablesBeside(widget);
  const near = ids.filter((id) => beside.has(id)).map((id) => beside.get(id));
  const pages = new Set(ids.filter((id) => !beside.has(id)).map((id) => id.slice(0, id.lastIndexOf("#"))));
  const loading = [...pages].map(async (page) => {
    const data = await loadOfEdition(`tables/${page}.js`, edition);
    await loadTables(data.tables, data.edition);
  });
  await Promise.all([...loading, near.length && loadTables(JSON.parse(`[${near}]`), edition)]);
}

/** @param {string} edition */
function doubtfulTables(edition) {
  return edition ? [...heldTables].filter(([, held]) => held.edition !== edition) : [];
}

/**
 * Replaces each table that Python holds from elsewhere, if a widget of this edition could come to read it.
 * @param {HTMLElement} widget
 * @param {string} edition
 */
async function settleDoubts(widget, edition) {
  const doubtful = doubtfulTables(edition);
  const beside = tablesBeside(widget);
  const unsettled = doubtful.filter(([id, { json }]) => beside.get(id) !== json).map(([id]) => id);
  const isAnyFar = unsettled.some((id) => !beside.has(id));
  const drawnOn = new Set(isAnyFar ? (await loadOfEdition("tables.js", edition)).ids : []);
  await supplyTables(
    unsettled.filter((id) => beside.has(id) || drawnOn.has(id)),
    widget,
    edition,
  );
  for (const [, held] of doubtful) held.edition = edition;
}

/**
 * Asks Python, and gives it any tables that it needs to answer.
 * @template {keyof Operations} Op
 * @param {HTMLElement} widget
 * @param {Ask<Op>} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer<Op>>}
 */
export async function askWithTables(widget, request, signal) {
  const { edition = "", id = "", table } = widget.dataset;
  /** @type {Map<string, number>} Each table, and the worker that it was given to. */
  const supplied = new Map();
  for (;;) {
    while (doubtfulTables(edition).length) await settleDoubts(widget, edition);
    // A table rolls the rows that it shows. Nothing can come between this and the request, which reports any failure.
    if (table && heldTables.get(id)?.json !== table)
      loadTables([JSON.parse(table)], edition || undefined).catch(() => {});
    const answer = await askPython(request, signal);
    /** @type {string[] | undefined} */
    const needed = answer.need;
    if (!needed) return answer;
    if (needed.some((id) => supplied.get(id) === workersReplaced)) throw bookHasChanged();
    for (const id of needed) supplied.set(id, workersReplaced);
    await supplyTables(needed, widget, edition);
    request = { ...request, seed: answer.seed };
  }
}

/**
 * Loads tables, and those that they lead to, ahead of the first tap. A failure shows at that tap.
 * @param {HTMLElement} widget
 * @param {string[]} tables
 */
export function prefetchTables(widget, tables) {
  if (preloadPython()) askWithTables(widget, { op: "reach", tables }).catch(() => {});
}
