const SCRIPT_URL = /** @type {HTMLScriptElement} */ (document.currentScript).src;

/** @param {string} path Relative to Rollbook's assets. */
export function assetUrl(path) {
  return new URL(path, SCRIPT_URL).href;
}

/** @param {string} address Absolute, or relative to the site's root. */
export function siteUrl(address) {
  return new URL(address, assetUrl("../../")).href;
}
