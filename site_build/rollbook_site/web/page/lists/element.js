import { pickPosition } from "../core/before-python.js";
import { siteUrl } from "../core/site.js";
import { openEntry } from "../entries/open.js";
import { announceResult } from "../ui/announce.js";
import { drawError, make, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { fillFromAddress, makeFacetMenus, makeSortMenu, writeToAddress } from "./controls.js";
import { SetFilter } from "./filter.js";

/** @typedef {import("./filter.js").SetRow} SetRow */

const SHOWN_COLUMNS = 5;
const ROWS_OF_CONTENTS = 30;
const ROWS_ABOVE_TEXT = 10;

/** `<rb-set>`: like entries as a list that filters, sorts and picks at random. */
export class SetElement extends HTMLElement {
  #filter = new SetFilter([], []);
  /** @type {SetRow[]} */
  #matching = [];
  #title = "";
  #prefix = "";
  #firstRows = ROWS_ABOVE_TEXT;
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  #fields = [];
  #sort = make("select");
  #all = make("input", { type: "hidden", name: "all" });
  #menus = make("div", { class: "rb-set-menus", hidden: "" });
  #toggle = makeButton("", () => this.#showMenus(Boolean(this.#menus.hidden)));
  #random = makeButton(translate("Random"), () => this.#pick(), { class: "rb-go", "data-roll": "" });
  #count = make("span", { role: "status" });
  #clear = makeButton(translate("Clear"), () => this.#reset());
  #picked = make("span");
  #head = make("tr");
  #body = make("tbody");
  #more = makeButton("", () => this.#showAll(), { class: "rb-set-more" });

  #followAddress = () => {
    const before = JSON.stringify(this.#choices);
    fillFromAddress(this.#fields, this.#prefix);
    if (JSON.stringify(this.#choices) !== before) this.#draw();
  };

  connectedCallback() {
    // A copy on a card has no address of its own.
    if (this.closest(".rb-borrowed")) return;
    addEventListener("popstate", this.#followAddress);
    if (this.#fields.length) return;
    const { title, facets, rows } = JSON.parse(this.dataset.set ?? "");
    const number = [...document.querySelectorAll("rb-set")].indexOf(this);
    [this.#title, this.#filter, this.#prefix] = [title, new SetFilter(facets, rows), number ? `${number + 1}.` : ""];
    this.#build();
    this.#replaceContents();
    fillFromAddress(this.#fields, this.#prefix);
    this.#showMenus(false);
    this.#draw();
  }

  disconnectedCallback() {
    removeEventListener("popstate", this.#followAddress);
  }

  get #choices() {
    return Object.fromEntries(this.#fields.map(({ name, value }) => [name, value]));
  }

  #build() {
    const label = translate("Filter {list}", { list: this.#title });
    const search = make("input", { type: "search", name: "named", autocomplete: "off", "aria-label": label });
    search.placeholder = translate("Name");
    this.#menus.append(makeSortMenu(this.#filter.facets), ...this.#filter.facets.map(makeFacetMenus));
    const menus = [...this.#menus.querySelectorAll("select")];
    [this.#fields, this.#sort] = [[search, this.#all, ...menus], menus[0]];
    const box = make(
      "section",
      { class: "rb-ui", "aria-label": label },
      make("div", { class: "rb-set-bar" }, search, this.#toggle, this.#random),
      this.#menus,
      make("div", { class: "rb-set-count" }, this.#count, this.#picked, this.#clear),
      make("table", { class: "rb-set-rows", "aria-label": this.#title }, make("thead", {}, this.#head), this.#body),
      this.#more,
    );
    box.addEventListener("input", () => this.#change());
    this.append(box);
  }

  /** The section's plain list keeps only the pages that this one lacks. */
  #replaceContents() {
    const contents = this.parentElement?.querySelector(":scope > .rb-contents");
    const urls = new Set(contents ? this.#filter.rows.map(({ url }) => siteUrl(url.split("#")[0])) : []);
    const links = [...(contents?.querySelectorAll("li") ?? [])];
    const others = links.filter((item) => !urls.has(item.querySelector("a")?.href ?? ""));
    if (!contents || 2 * others.length > links.length) return;
    this.#firstRows = ROWS_OF_CONTENTS;
    contents.replaceChildren(make("ul", {}, ...others));
    [this.id, contents.id] = [contents.id, "rb-other-contents"];
  }

  /** @param {boolean} isShown */
  #showMenus(isShown) {
    this.#menus.hidden = !isShown;
    this.#toggle.ariaExpanded = String(isShown);
  }

  #change(showsAll = false) {
    this.#all.value = showsAll ? "1" : "";
    this.#picked.replaceChildren();
    writeToAddress(this.#choices, this.#prefix);
    this.#draw();
  }

  #reset() {
    for (const field of this.#fields) field.value = "";
    this.#change();
    this.#toggle.focus();
  }

  #showAll() {
    this.#change(true);
    this.#body.rows[this.#firstRows]?.querySelector("a")?.focus({ preventScroll: true });
  }

  /** @param {string} key */
  #sortBy(key) {
    this.#sort.value = this.#sort.value === key ? `-${key}` : key;
    this.#change(Boolean(this.#all.value));
    /** @type {HTMLElement | null} */ (this.#head.querySelector("[aria-sort] button"))?.focus();
  }

  #draw() {
    const [choices, { facets, rows }] = [this.#choices, this.#filter];
    const sorted = choices.sort.replace(/^-/, "");
    const narrowing = facets.filter((facet) => SetFilter.namesOf(facet).some((name) => choices[name]));
    // A phone has room for two columns, which are those in use.
    const wanted = new Set([...facets.filter(({ key }) => key === sorted), ...narrowing, ...facets]);
    const first = [...wanted].slice(0, 2);
    const shown = facets.filter((facet) => [...wanted].indexOf(facet) < SHOWN_COLUMNS);
    const columns = shown.map((facet) => ({
      at: facets.indexOf(facet),
      class: first.includes(facet) ? "" : "rb-wide",
    }));
    this.#matching = this.#filter.matching(choices);
    const listed = choices.all ? this.#matching : this.#matching.slice(0, this.#firstRows);
    this.#head.replaceChildren(
      this.#header("", translate("Name"), ""),
      ...columns.map((column) => this.#header(facets[column.at].key, facets[column.at].label, column.class)),
    );
    const drawRow = (/** @type {SetRow} */ row) =>
      make(
        "tr",
        {},
        make("th", { scope: "row" }, linkToRow(row)),
        ...columns.map((column) => make("td", { class: column.class }, row.texts[column.at])),
      );
    this.#body.replaceChildren(...listed.map(drawRow));
    const count = this.#matching.length;
    this.#count.textContent = translate("{count} of {total}", { count, total: rows.length });
    this.#toggle.textContent = translate("Filters") + (narrowing.length ? ` · ${narrowing.length}` : "");
    this.#more.textContent = translate("Show all {count}", { count });
    this.#more.hidden = listed.length === count;
    this.#clear.hidden = !narrowing.length && !choices.named;
    this.#random.disabled = !count;
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {string} className
   */
  #header(key, label, className) {
    const header = make("th", { scope: "col", class: className });
    header.append(makeButton(label, () => this.#sortBy(key)));
    if (this.#sort.value === key) header.ariaSort = "ascending";
    else if (this.#sort.value === `-${key}`) header.ariaSort = "descending";
    return header;
  }

  async #pick() {
    const among = this.#matching;
    try {
      const row = among[await pickPosition(among.length)];
      if (among !== this.#matching || !this.isConnected) return;
      this.#picked.replaceChildren(linkToRow(row));
      announceResult(this, `${this.#title}: ${row.title}`);
      await openEntry(row);
    } catch (error) {
      this.#picked.replaceChildren(drawError(error));
    }
  }
}

/** @param {SetRow} row */
function linkToRow({ title, url }) {
  return make("a", { class: "rb-name", href: siteUrl(url), "data-title": title }, title);
}
