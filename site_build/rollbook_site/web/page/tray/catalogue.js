// Every widget of the book, so that one can be used away from its page.

import { loadData, siteUrl } from "../core/site.js";
import { borrowed } from "../entries/borrow.js";
import { make } from "../ui/dom.js";
import { translate } from "../ui/labels.js";

/** @type {Promise<Listed[]> | undefined} */
let catalogue;

/** @param {string} text */
export function searchable(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * @param {string} url A page's, from the site's root.
 * @param {string} [anchor]
 */
export function linkTo(url, anchor) {
  return anchor ? `${url || "./"}#${encodeURIComponent(anchor)}` : url || "./";
}

export function listWidgets() {
  catalogue ??= loadData("widgets.js").then(
    (/** @type {{page: string, url: string, place: string, widgets: string[][]}[]} */ pages) =>
      pages.flatMap(({ page, url, place, widgets }) =>
        widgets.map(([key, kind, title, columns, anchor]) => ({
          page,
          url,
          link: linkTo(url, anchor),
          place,
          key,
          kind,
          title,
          words: searchable(`${title} ${columns} ${place}`),
        })),
      ),
    (error) => {
      catalogue = undefined;
      throw error;
    },
  );
  return catalogue;
}

/**
 * With no words, those of this page. Else those that have every word: this part of the book first, then by title.
 * @param {Listed[]} listed
 * @param {string[]} words
 */
export function findListed(listed, words) {
  const plain = (/** @type {string} */ address) => decodeURI(new URL(address).pathname).replace(/index\.html$/, "");
  const here = plain(location.href).slice(plain(siteUrl("./")).length);
  if (!words.length) return listed.filter(({ url }) => plain(siteUrl(`./${url}`)) === plain(location.href));
  const hasWords = (/** @type {string} */ text) => words.every((word) => text.includes(word));
  const rank = (/** @type {Listed} */ { page, title }) =>
    2 * Number(page.split("/")[0] === here.split("/")[0]) + Number(hasWords(searchable(title)));
  return listed.filter((item) => hasWords(item.words)).sort((a, b) => rank(b) - rank(a));
}

/**
 * The widget as its page has it. The markup is the book's own, from the same build.
 * @param {Listed} listed
 */
export async function drawListed({ page, url, link, key, title }) {
  const template = make("template");
  template.innerHTML = (await loadData(`widgets/${page}.js`))[key] ?? "";
  if (!template.content.firstChild) throw new Error(translate("This book has changed. Reload the page."));
  return borrowed([...template.content.childNodes], siteUrl(`./${url}`), { title, link });
}
