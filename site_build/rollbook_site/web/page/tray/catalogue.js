// Every widget of the book, so that one can be used away from its page.

import { linkTo, loadData, siteUrl } from "../core/site.js";
import { borrowed } from "../entries/borrow.js";
import { make } from "../ui/dom.js";
import { translate } from "../ui/labels.js";

/** @type {Promise<Listed[]> | undefined} */
let catalogue;

export function listWidgets() {
  catalogue ??= loadData("widgets.js").then(
    (/** @type {{page: string, url: string, place: string, widgets: string[][]}[]} */ pages) =>
      pages.flatMap(({ page, url, place, widgets }) =>
        widgets.map(([key, kind, title, anchor]) => ({
          page,
          url,
          link: linkTo(url, anchor),
          place,
          key,
          kind,
          title,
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
 * The widget as its page has it. The markup is the book's own, from the same build.
 * @param {Listed} listed
 */
export async function drawListed({ page, url, link, key, title }) {
  const template = make("template");
  template.innerHTML = (await loadData(`widgets/${page}.js`))[key] ?? "";
  if (!template.content.firstChild) throw new Error(translate("This book has changed. Reload the page."));
  return borrowed([...template.content.childNodes], siteUrl(`./${url}`), { title, link });
}
