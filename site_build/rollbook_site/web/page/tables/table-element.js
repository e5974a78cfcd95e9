import { earlyDraw } from "../core/before-python.js";
import { Follower } from "../core/follower.js";
import { preloadPython } from "../core/python.js";
import { askWithTables, loadTables, prefetchTables } from "../core/table-data.js";
import { make, messageOf } from "../ui/dom.js";
import { drawOptions, rollOptions } from "../ui/options.js";
import { Widget } from "../ui/widget.js";
import { drawTableResult } from "./result-view.js";

// Characters of data, past which a table is read ahead of its first tap.
const LONG_TABLE = 50_000;

/**
 * `<rb-table>`: a random table or list, under a bar of controls.
 * @implements {Rollable}
 */
export class TableElement extends Widget {
  isTable = true;
  /** @type {TableJson | undefined} */
  #parsed;
  /** @type {Element[]} */
  #marked = [];
  /** @type {Follower<string[]> | undefined} Made at the first change, since the page comes with the right chances. */
  #chances;

  connectedCallback() {
    super.connectedCallback();
    this.addEventListener("input", this);
    if ((this.dataset.table ?? "").length > LONG_TABLE) setTimeout(() => this.#table);
    // Python may hold this table from an older edition of the page. A failure here shows on the first tap.
    if (!preloadPython()) return;
    loadTables([this.#table]).catch(() => {});
    if (this.dataset.edition) prefetchTables(this, [this.dataset.id ?? ""]);
  }

  /** @param {Event} event */
  handleEvent(event) {
    const target = /** @type {Element} */ (event.target);
    const toggle = this.#control("[data-chances]");
    if (event.type === "click" && target === toggle) {
      // A row has room for one die's chance.
      for (const other of this.#otherChoices) if (other.#showsChances) other.#setChances(false);
      this.#setChances(!this.#showsChances);
    } else if (event.type === "input") this.#followChances();
    else super.handleEvent(event);
  }

  get #table() {
    this.#parsed ??= JSON.parse(this.dataset.table ?? "");
    return /** @type {TableJson} */ (this.#parsed);
  }

  get expression() {
    return this.#table.die;
  }

  get heading() {
    return this.#table.title || this.expression;
  }

  optionFields() {
    return [...rollOptions(this, this.#pool), ...drawOptions(this.pageOptions(), this.#table)];
  }

  /** The choice of how many dice to roll, where that depends on the character. */
  get #pool() {
    return /** @type {HTMLSelectElement | null} */ (this.#control('[name="advantage"]'));
  }

  /**
   * The bar and the rows' chances must not speak of one pool while a row is marked for another.
   * @param {Options} options
   */
  #followPool({ advantage }) {
    if (!this.#pool || !advantage || this.#pool.value === advantage) return;
    this.#pool.value = advantage;
    this.#followChances();
  }

  /** @param {Options} options */
  async roll(options) {
    const draw =
      earlyDraw(this, this.#table, options) ??
      (await askWithTables(this, { op: "draw", table: this.#table.id, ...options }));
    this.#followPool(options);
    for (const table of [this, ...this.#otherChoices]) table.#unmark();
    this.#marked = this.#placesOf(draw);
    for (const element of this.#marked) element.setAttribute("data-rolled", "");
    this.#control(".rb-last").textContent = draw.summary;
    // Only a pinned table scrolls by itself. The page never moves.
    if (this.#marked.length && this.closest(".rb-borrowed")) {
      const [row, frame] = [this.#marked[0], this].map((element) => element.getBoundingClientRect());
      this.scrollBy(0, row.top - frame.top - frame.height / 2);
    }
    const element = drawTableResult(draw);
    const replay = "seed" in draw ? /** @type {DrawAnswer} */ (draw) : undefined;
    return { element, text: draw.text, total: draw.rows[0]?.total || undefined, replay };
  }

  #unmark() {
    for (const element of this.#marked.splice(0)) element.removeAttribute("data-rolled");
    this.#control(".rb-last").textContent = "";
  }

  /** The same rows under the other dice that the book offers. Their elements nest. */
  get #otherChoices() {
    if (!this.hasAttribute("data-choice")) return [];
    const outermost = this.closest("[data-choice]:not([data-choice] > *)") ?? this;
    const all = /** @type {TableElement[]} */ ([outermost, ...outermost.querySelectorAll("[data-choice]")]);
    return all.filter((table) => table !== this);
  }

  /** @param {string} selector */
  #control(selector) {
    return /** @type {HTMLElement} */ (this.querySelector(`:scope > .rb-bar ${selector}`));
  }

  /**
   * @param {DrawJson} draw
   * @returns {Element[]}
   */
  #placesOf(draw) {
    const rows = draw.table === this.dataset.id ? draw.rows : [];
    const own = rows.flatMap(({ row, columns }) => {
      const read = [":not([data-column])", ...columns.map((column) => `[data-column~="${column}"]`)];
      return [...this.querySelectorAll(`[data-row~="${this.dataset.number}:${row}"]:is(${read.join()})`)];
    });
    return [...own, ...draw.rows.flatMap(({ draws }) => draws.flatMap((inner) => this.#placesOf(inner)))];
  }

  get #showsChances() {
    return this.#control("[data-chances]")?.getAttribute("aria-pressed") === "true";
  }

  /** @param {boolean} isShown */
  #setChances(isShown) {
    this.#control("[data-chances]").setAttribute("aria-pressed", String(isShown));
    this.#followChances();
  }

  #followChances() {
    const wanted = () => this.#showsChances && this.fields.every(({ validity }) => validity.valid);
    const remark = make("span");
    this.#chances ??= new Follower({
      element: this,
      inputs: () => [wanted(), this.pageOptions()],
      ask: async (signal) => {
        if (!wanted()) return [];
        return (await askWithTables(this, { op: "chances", table: this.#table.id, ...this.pageOptions() }, signal))
          .chances;
      },
      show: (chances) => {
        remark.remove();
        this.#showChances(chances);
      },
      wait: () => this.#showChances(wanted() ? this.#table.rows.map(() => "…") : []),
      fail: (error) => {
        remark.textContent = messageOf(error);
        this.#control(".rb-last").replaceChildren(remark);
      },
    });
    this.#chances.follow();
  }

  /** @param {string[]} byRow */
  #showChances(byRow) {
    const chances = new Map(byRow.entries());
    const own = `${this.dataset.number}:`;
    // Tables share elements, and each takes away only its own chances.
    for (const element of this.querySelectorAll(
      `[data-chance]:is([data-chance-of="${own}"], :not([data-chance-of]))`,
    )) {
      element.removeAttribute("data-chance");
    }
    // The first element that prints a row carries its chance.
    for (const element of chances.size ? this.querySelectorAll(`[data-row*="${own}"]`) : []) {
      const token = element
        .getAttribute("data-row")
        ?.split(" ")
        .find((token) => token.startsWith(own));
      const row = Number.parseInt(token?.slice(own.length) ?? "", 10);
      const chance = chances.get(row);
      if (!chance) continue;
      element.setAttribute("data-chance", chance);
      element.setAttribute("data-chance-of", own);
      chances.delete(row);
    }
  }
}

/** `<rb-check>`: a roll with outcome bands. It plays as a table whose chances are on show. */
export class CheckElement extends TableElement {}

/** `<rb-pick>`: a block that may be a table. It plays as one whose rows are all as likely. */
export class PickElement extends TableElement {}
