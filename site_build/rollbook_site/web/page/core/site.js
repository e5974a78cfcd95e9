import { make } from "../ui/dom.js";

export const SCRIPT_URL = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** @param {string} path Relative to Rollbook's assets. */
export function assetUrl(path) {
  return new URL(path, SCRIPT_URL).href;
}

/** @param {string} address Absolute, or relative to the site's root. */
export function siteUrl(address) {
  return new URL(address, assetUrl("../../")).href;
}

/** @param {string} path A file's, which may hold a `#`, `?` or `%`. */
export function encodePath(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

export function savesData() {
  return Boolean(/** @type {{connection?: {saveData: boolean}}} */ (navigator).connection?.saveData);
}

/**
 * Loads a file that the build wrote with `data_script`.
 * @param {string} path Relative to Rollbook's assets.
 * @param {string} query
 * @returns {Promise<any>}
 */
export async function loadData(path, query = "") {
  // A portable copy packs the files of its folders into a few.
  const pack = IS_PORTABLE && path.includes("/") && (await runDataScript("packs.js", query))[path];
  return pack ? JSON.parse((await runDataScript(pack, query))[path]) : runDataScript(path, query);
}

/**
 * @param {string} path
 * @param {string} query
 * @returns {Promise<any>}
 */
function runDataScript(path, query) {
  const script = make("script", { src: assetUrl(`${encodePath(path)}?${query}`) });
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(/** @type {{payload?: string}} */ (script).payload ?? "");
    script.onerror = () => reject(new Error(`${path} did not load. Try again.`));
    document.head.append(script);
  })
    .then(JSON.parse)
    .finally(() => script.remove());
}
