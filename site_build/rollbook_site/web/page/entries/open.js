// The card on which an entry of the book opens, over the page that the reader is on.
import { siteUrl } from "../core/site.js";
import { card } from "../ui/card.js";
import { make, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { BackStep } from "./back-step.js";
import { drawEntry } from "./entry.js";
import { makePinButton } from "./pins.js";

/** @typedef {import("./entry.js").DrawnEntry} DrawnEntry */

class EntryCard {
  /** @type {{entry: DrawnEntry, opener: Element | null, scrolled: number}[]} The last is on show. */
  #trail = [];
  #latestRequest = 0;
  #step = new BackStep(() => this.close());
  #title = make("h2", { id: "rb-entry-title" });
  #place = make("small");
  #back = makeButton("←", () => this.#goBack());
  #pageLink = make("a", { "data-leaves": "" }, translate("Go to the page"));
  #pin = make("span");
  #pinLife = new AbortController();
  #message = make("div", { class: "rb-ui" });
  #body = make("div", { class: "rb-entry-body", tabindex: "0", role: "group", "aria-labelledby": this.#title.id });
  #element = make(
    "div",
    { class: "rb-entry", role: "dialog", "aria-labelledby": this.#title.id, tabindex: "-1" },
    make(
      "div",
      { class: "rb-ui rb-entry-head" },
      this.#back,
      make("div", {}, this.#title, this.#place, this.#pageLink),
      this.#pin,
      makeButton("×", () => this.close(), { "aria-label": translate("Close the card") }),
    ),
    this.#body,
  );

  constructor() {
    // On a phone, the card's own box reaches over the page as a shade.
    this.#element.addEventListener("click", ({ target }) => target === this.#element && this.close());
    // Of this card and the result's, the one that was asked for last is in front, and is the first that Escape closes.
    const stepBehind = (/** @type {Event} */ { target }) => {
      if (/** @type {Element} */ (target).closest?.("button:not(.rb-entry-head *)"))
        this.#element.removeAttribute("data-in-front");
    };
    for (const type of ["click", "contextmenu"]) addEventListener(type, stepBehind, true);
    addEventListener("rollbook:result", () => this.#element.removeAttribute("data-in-front"));
    addEventListener("keydown", (event) => event.key === "Escape" && this.isOpen && this.#escape(event), true);
  }

  /** @param {KeyboardEvent} event */
  #escape(event) {
    const isBehind = card.isOpen && !this.#element.hasAttribute("data-in-front");
    if (isBehind || event.isComposing || document.querySelector("dialog[open], [aria-expanded=true]:focus:is(input)"))
      return;
    event.preventDefault();
    event.stopPropagation();
    this.close();
  }

  get isOpen() {
    return this.#trail.length > 0;
  }

  /**
   * @param {string} url
   * @param {string} title
   * @param {HTMLElement} [link] The one that was followed. It leads to the page itself if the entry is long.
   */
  async open(url, title, link) {
    const request = ++this.#latestRequest;
    const from = location.href;
    link?.setAttribute("aria-busy", "true");
    const entry = await drawEntry(url, title).catch(() => undefined);
    await this.#step.settled;
    link?.removeAttribute("aria-busy");
    if (request !== this.#latestRequest || new URL(from).pathname !== location.pathname) return;
    if (!entry || (link && entry.isCut)) return this.leaveFor(url);
    const opener = link ?? document.activeElement;
    const last = this.#trail.at(-1);
    if (last?.entry.url === url && last.entry.title === entry.title) return this.#element.focus();
    if (last) last.scrolled = this.#body.scrollTop;
    // A link on a card, or in a result that was rolled on one, leads on. Any other starts afresh.
    if (!link?.closest(".rb-entry, .rb-card")) this.#trail = [];
    this.#trail.push({ entry, opener, scrolled: 0 });
    this.#step.take();
    this.#show();
  }

  #show() {
    const [{ entry, scrolled }, before] = [this.#trail[this.#trail.length - 1], this.#trail.at(-2)];
    this.#title.textContent = entry.title;
    this.#place.textContent = entry.place && `${entry.place} · `;
    this.#pageLink.href = entry.url;
    this.#back.hidden = !before;
    this.#back.ariaLabel = translate("Back to {name}", { name: before?.entry.title ?? "" });
    this.#pinLife.abort();
    this.#pinLife = new AbortController();
    if (HAS_TRAY) this.#pin.replaceChildren(makePinButton(entry, this.#message, this.#pinLife.signal));
    this.#message.replaceChildren();
    this.#body.replaceChildren(this.#message, entry.content);
    // First, since the styles raise the result card over it as a later sibling.
    if (!this.#element.isConnected) document.body.prepend(this.#element);
    this.#element.toggleAttribute("data-in-front", true);
    this.#body.scrollTop = scrolled;
    this.#element.focus({ preventScroll: true });
  }

  #goBack() {
    const left = this.#trail.pop();
    this.#show();
    /** @type {HTMLElement | null} */ (left?.opener)?.focus({ preventScroll: true });
  }

  close() {
    this.#latestRequest++;
    const hadFocus = this.#element.contains(document.activeElement) || document.activeElement === document.body;
    const opener = /** @type {HTMLElement | null} */ (this.#trail[0]?.opener);
    this.#trail = [];
    this.#pinLife.abort();
    this.#element.remove();
    this.#body.replaceChildren();
    if (hadFocus) opener?.focus({ preventScroll: true });
    return this.#step.undo();
  }

  /**
   * Goes to a page, leaving no step of the card's in the history.
   * @param {string} url
   */
  async leaveFor(url) {
    await this.close();
    document.dispatchEvent(new Event("rollbook:leave"));
    // A theme that changes page in place does so for links.
    const link = document.body.appendChild(make("a", { href: url }));
    link.click();
    link.remove();
  }
}

export const entryCard = new EntryCard();

/**
 * Opens a page, section, defined term or named row on a card. What no card can show is gone to instead.
 * @param {{url: string, title?: string}} entry Its address is absolute, or from the site's root.
 */
export function openEntry({ url, title = "" }) {
  return entryCard.open(siteUrl(url), title);
}
