// The roll log: every result on every page, newest first.
import { downloadText, drawError, make, makeButton, makeCarefulButton } from "../dom.js";
import { siteUrl } from "../site.js";
import { readRecord, watchRecords, writeRecord } from "../storage.js";

const LOG_KEY = "log";
const MOST_ENTRIES = 200;
const LONGEST_ENTRY = 2000;
const WRITE_DELAY_MS = 150;

/** @returns {LogEntry[]} */
function storedLog() {
  try {
    const { version, entries } = JSON.parse(readRecord(LOG_KEY) ?? "");
    return version === 1 ? entries.filter((/** @type {LogEntry} */ entry) => typeof entry?.text === "string") : [];
  } catch {
    return [];
  }
}

/** @param {LogEntry} entry */
function entryText({ time, source, text }) {
  return `${new Date(time).toLocaleString()} · ${source}\n${text}`;
}

export class RollLog {
  #list = make("ol", { class: "rb-log", "aria-label": "Roll log" });
  #message = make("div", { role: "status" });
  /** @type {LogEntry[]} Not yet in storage, which is written after the result is on screen. */
  #fresh = [];
  #isShown = false;
  #rollAgain;

  /** @param {(entry: LogEntry, place: HTMLElement) => Promise<void>} rollAgain */
  constructor(rollAgain) {
    this.#rollAgain = rollAgain;
    const whole = () => this.#entries.map(entryText).join("\n\n");
    const actions = make(
      "div",
      { class: "rb-menu" },
      makeButton("Copy all", () => this.#copy(whole())),
      makeButton("Export", () => downloadText("roll-log.txt", whole())),
      makeCarefulButton("Clear", () => this.#write([])),
    );
    this.element = make("div", {}, this.#list, actions, this.#message);
    addEventListener("rollbook:result", (event) => this.#record(/** @type {CustomEvent} */ (event)));
    addEventListener("pagehide", () => this.#flush());
    watchRecords((key) => key === LOG_KEY && this.#draw(), new AbortController().signal);
  }

  get #entries() {
    return [...this.#fresh, ...storedLog()].slice(0, MOST_ENTRIES);
  }

  /** @param {boolean} isShown */
  setShown(isShown) {
    this.#isShown = isShown;
    this.#draw();
  }

  /** @param {CustomEvent} event */
  #record({ target, detail: { text } }) {
    const widget = /** @type {HTMLElement} */ (target);
    const { dice, variables, id } = widget.dataset;
    const home = /** @type {HTMLElement | null} */ (widget.closest("[data-source]"))?.dataset;
    this.#fresh.unshift({
      time: Date.now(),
      text: text.length > LONGEST_ENTRY ? `${text.slice(0, LONGEST_ENTRY)}…` : text,
      source: home?.source ?? document.querySelector("h1")?.textContent?.replace("¶", "") ?? document.title,
      url: home ? (home.url ?? "") : location.href.replace(siteUrl("./"), "./").replace(/[?#].*/, ""),
      again: dice
        ? { dice, variables }
        : widget.matches("rb-table, rb-check, rb-generator")
          ? { id, tag: widget.localName }
          : {},
    });
    this.#fresh.length = Math.min(this.#fresh.length, MOST_ENTRIES);
    setTimeout(() => this.#flush(), WRITE_DELAY_MS);
  }

  #flush() {
    if (this.#fresh.length) this.#write(this.#entries);
  }

  /** @param {LogEntry[]} entries */
  #write(entries) {
    try {
      if (!entries.length) this.#fresh = [];
      writeRecord(LOG_KEY, entries.length ? JSON.stringify({ version: 1, entries }) : null);
      this.#fresh = [];
      this.#message.replaceChildren();
    } catch (error) {
      this.#message.replaceChildren(drawError(error));
    }
    this.#draw();
  }

  /** @param {string} text */
  async #copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      this.#message.replaceChildren(make("div", { class: "rb-note" }, "Copied."));
    } catch {
      this.#message.replaceChildren(drawError("This browser would not copy it. Use Export."));
    }
  }

  #draw() {
    if (this.#isShown) this.#list.replaceChildren(...this.#entries.map((entry) => this.#drawEntry(entry)));
  }

  /** @param {LogEntry} entry */
  #drawEntry(entry) {
    const time = new Date(entry.time).toLocaleTimeString([], { timeStyle: "short" });
    const source = entry.url ? make("a", { href: siteUrl(`./${entry.url}`) }, entry.source) : entry.source;
    const again = () => this.#rollAgain(entry, row).catch((error) => this.#message.replaceChildren(drawError(error)));
    const row = make(
      "li",
      {},
      make("div", {}, make("small", {}, time, " · ", source), make("div", {}, entry.text)),
      Boolean(entry.again?.dice ?? entry.again?.id) && makeButton("↻", again, { "aria-label": "Roll this again" }),
      makeButton("Copy", () => this.#copy(entry.text)),
    );
    return row;
  }
}
