// The referee's screen: find any widget by name, use it here, and pin it.

import { siteUrl } from "../core/site.js";
import { drawEntry } from "../entries/entry.js";
import { listEntries } from "../entries/listed.js";
import { storePins, unpin } from "../entries/pins.js";
import { hasEntryPins, PIN_KEYS } from "../saves/addresses.js";
import { lastTitleOf } from "../saves/owners.js";
import { readJsonRecord, recordKeys, watchRecords } from "../saves/storage.js";
import { drawError, make, makeButton, makeNote, messageOf, showingFailure } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { drawListed, findListed, listWidgets, searchable } from "./catalogue.js";

const MOST_FOUND = 30;
/** @type {Record<string, string>} */
const KIND_NAMES = {
  table: translate("table"),
  check: translate("check"),
  generator: translate("generator"),
  rule: translate("rule"),
  sheet: translate("sheet"),
};

/** @param {Listed} listed */
const pinKey = ({ page, key }) => `${PIN_KEYS}${page}#${key}`;

/** The keys of the pins, in the reader's order. */
function pinnedKeys() {
  const places = new Map(recordKeys(PIN_KEYS).map((key) => [key, Number(readJsonRecord(key)?.place) || 0]));
  return [...places.keys()].sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0));
}

export class Screen {
  #query = make("input", {
    type: "search",
    placeholder: translate("Find a table or rule"),
    "aria-label": translate("Find a table or rule"),
  });
  #found = make("div", { class: "rb-found" });
  #pins = make("div", { class: "rb-pins" });
  #message = make("div", { class: "rb-ui", role: "status" });
  /** @type {Listed[]} */
  #listed = [];
  /** @type {import("../entries/listed.js").ListedEntry[]} Not loaded until one is pinned. */
  #entries = [];
  #isLoaded = false;
  /** @type {Map<string, HTMLElement>} Kept, so that a pin holds its result while others move. */
  #cards = new Map();
  element = make(
    "div",
    {},
    make("div", { class: "rb-ui rb-play" }, this.#query),
    this.#message,
    this.#pins,
    this.#found,
  );

  constructor() {
    this.#query.addEventListener("input", () => this.#draw());
    watchRecords(
      (key) => key.startsWith(PIN_KEYS) && this.element.offsetParent && this.#isLoaded && this.show(),
      new AbortController().signal,
    );
  }

  async show() {
    try {
      this.#listed = await listWidgets();
      if (hasEntryPins()) this.#entries = await listEntries();
      this.#isLoaded = true;
      this.#message.replaceChildren();
      this.#draw();
    } catch (error) {
      this.#message.replaceChildren(drawError(error));
    }
  }

  #draw() {
    const words = searchable(this.#query.value).split(/\s+/).filter(Boolean);
    const pinned = pinnedKeys();
    const matches = findListed(this.#listed, words);
    const shown = words.length ? matches.slice(0, MOST_FOUND) : matches;
    const [some, none] = words.length
      ? [
          translate("{count} found", { count: matches.length }),
          translate("Nothing that rolls or calculates has that name. The book's own search finds all of its text."),
        ]
      : [translate("On this page"), translate("Find something to pin here.")];
    const caption = matches.length ? some : none;
    const rows = shown.map((item) => this.#drawFound(item, pinned.includes(pinKey(item))));
    this.#found.replaceChildren(makeNote(caption), ...rows);
    this.#pins.hidden = words.length > 0;
    for (const key of this.#cards.keys()) if (!pinned.includes(key)) this.#cards.delete(key);
    const cards = pinned.map((key) => this.#cards.get(key) ?? this.#drawPin(key));
    if (
      cards.length !== this.#pins.children.length ||
      cards.some((card, index) => card !== this.#pins.children[index])
    ) {
      this.#pins.replaceChildren(...cards);
    }
  }

  /**
   * @param {Listed} listed
   * @param {boolean} isPinned
   */
  #drawFound(listed, isPinned) {
    const use = async () => {
      row.querySelector(".rb-borrowed")?.remove();
      const widget = await this.#borrow(listed, row);
      if (listed.kind !== "sheet" && listed.kind !== "rule") widget?.querySelector("button")?.click();
    };
    const pin = () => (isPinned ? unpin(pinKey(listed), listed.title) : this.#store([[pinKey(listed), Date.now()]]));
    const name = make("span", {}, listed.title, " ", make("small", {}, `${KIND_NAMES[listed.kind]} · ${listed.place}`));
    const verb = listed.kind === "sheet" || listed.kind === "rule" ? translate("Open") : translate("Roll");
    const buttons = [
      makeButton(verb, use, { "aria-label": `${verb} ${listed.title}` }),
      makeButton(translate("Pin"), pin, {
        "aria-label": `${translate("Pin")} ${listed.title}`,
        "aria-pressed": String(isPinned),
      }),
    ];
    const row = make("div", {}, make("div", { class: "rb-ui rb-line" }, name, ...buttons));
    return row;
  }

  /** @param {string} key */
  #drawPin(key) {
    const widget = this.#listed.find((item) => pinKey(item) === key);
    const entry = this.#entries.find(({ address }) => PIN_KEYS + address === key);
    const listed = widget ?? entry;
    const title = listed?.title ?? lastTitleOf(key.slice(PIN_KEYS.length));
    const move = (/** @type {number} */ step) => (/** @type {Event} */ event) => {
      const order = pinnedKeys();
      const from = order.indexOf(key);
      order.splice(Math.max(from + step, 0), 0, ...order.splice(from, 1));
      this.#store(order.map((other, place) => [other, place]));
      this.#draw();
      /** @type {HTMLElement} */ (event.target).focus();
    };
    const line = make(
      "div",
      { class: "rb-ui rb-line" },
      listed
        ? make(
            "span",
            {},
            make("a", { href: siteUrl(`./${listed.link}`) }, title),
            " ",
            make("small", {}, listed.place),
          )
        : make("span", {}, translate("{name} is no longer in the book.", { name: title })),
      makeButton("↑", move(-1), { "aria-label": translate("Move {name} earlier", { name: title }) }),
      makeButton("↓", move(1), { "aria-label": translate("Move {name} later", { name: title }) }),
      makeButton("×", () => unpin(key, title), { "aria-label": translate("Unpin {name}", { name: title }) }),
    );
    const card = make("div", { class: "rb-pin" }, line);
    if (widget) this.#borrow(widget, card);
    if (entry) {
      const frame = { role: "group", "aria-label": title, tabindex: "0", class: "rb-pinned-entry" };
      drawEntry(siteUrl(`./${entry.link}`), title).then(
        ({ content }) => card.append(make("div", frame, content)),
        (error) => card.append(makeNote(messageOf(error))),
      );
    }
    this.#cards.set(key, card);
    return card;
  }

  /**
   * @param {Listed} listed
   * @param {HTMLElement} place
   */
  async #borrow(listed, place) {
    try {
      return place.appendChild(await drawListed(listed));
    } catch (error) {
      this.#message.replaceChildren(drawError(error));
    }
  }

  /** @param {[key: string, place: number][]} pins */
  #store(pins) {
    showingFailure(this.#message, () => storePins(pins));
  }
}
