// Which of an edition's files an address means.

/** The service worker lets an address with this in its query through. */
export const PAST_THE_COPY = "rollbook-fresh";

/**
 * @param {URL} url
 * @param {string} root The book's address.
 */
export function pathInBook(url, root) {
  const path = url.pathname.slice(new URL(root).pathname.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/**
 * The name in `listed` that a host would answer with. Some leave `.html` off their addresses.
 * @param {string} path
 * @param {object} listed
 */
export function fileAt(path, listed) {
  const names =
    path === "" || path.endsWith("/") ? [`${path}index.html`] : [path, `${path}.html`, `${path}/index.html`];
  return names.find((name) => Object.hasOwn(listed, name));
}

/**
 * Where a reader goes when their page is gone: to the one page of its name, or else the nearest above it.
 * @param {string} path
 * @param {Edition} edition
 */
export function nearestPage(path, { files }) {
  const partsOf = (/** @type {string} */ page) => page.replace(/(\/index)?\.html$|\/$/, "").split("/");
  const parts = partsOf(path);
  const namesakes = Object.keys(files).filter(
    (name) => name.endsWith(".html") && partsOf(name).at(-1) === parts.at(-1),
  );
  const above = parts.map((_, depth) => [...parts.slice(0, depth), "index.html"].join("/"));
  const page = namesakes.length === 1 ? namesakes[0] : above.findLast((name) => Object.hasOwn(files, name));
  return page?.replace(/(^|\/)index\.html$/, "$1") ?? "";
}
