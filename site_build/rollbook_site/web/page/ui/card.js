// The one card on which results appear. It floats by the thumb, so the page never moves to make room.

import { drawWaiting, isPythonReady } from "../core/status.js";
import { drawRoll } from "../dice/working.js";
import { announceResult } from "./announce.js";
import { OddsPanel } from "./chart.js";
import { drawError, make, makeButton } from "./dom.js";
import { translate } from "./labels.js";
import { copyText } from "./transfer.js";

const GAP_PX = 8;
const SLOW_ROLL_MS = 200;
const WARM_UP_DELAY_MS = 300;

class Card {
  /** @type {Rollable | undefined} */
  #source;
  /** @type {HTMLElement | undefined} What had the focus when the card was asked for. */
  #opener;
  /** @type {string | undefined} */
  #rolled;
  #rollsAwaited = 0;
  #title = make("strong");
  #result = make("div");
  #odds = new OddsPanel();
  #form = make("form", { class: "rb-options", id: "rb-options" });
  #again = make("button", { class: "rb-go", form: "rb-options" }, translate("Roll"));
  #oddsButton = makeButton(translate("Odds"), () => this.#toggle(this.#odds.element));
  #optionsButton = makeButton(translate("Options"), () => this.#toggle(this.#form));
  #text = "";
  #copied = make("div", { role: "status" });
  #copyButton = makeButton(translate("Copy"), async () => this.#copied.replaceChildren(await copyText(this.#text)));
  #closeButton = makeButton("×", () => this.close(), { "aria-label": translate("Close") });
  #element = make(
    "section",
    { class: "rb-card rb-ui", "aria-label": translate("Roll result"), tabindex: "-1", hidden: "" },
    make("header", {}, this.#title, this.#copyButton, this.#closeButton),
    make("div", { class: "rb-body", tabindex: "0" }, this.#result, this.#copied, this.#odds.element, this.#form),
    make("footer", {}, this.#optionsButton, this.#oddsButton, this.#again),
  );

  constructor() {
    document.body.append(this.#element);
    setTimeout(() => this.#warmUp(), WARM_UP_DELAY_MS);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#source) this.#roll(this.#source, this.#options());
    });
    this.#form.addEventListener("invalid", () => this.#showPanel(this.#form), true);
    this.#form.addEventListener("input", () => {
      this.#rolled = undefined;
    });
    document.addEventListener("keydown", (event) => this.#source && this.#press(event));
  }

  /**
   * The card is last in the document, but for Tab it comes straight after what opened it.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const { key, shiftKey, target } = event;
    // Or the browser would take it as a request to close the tray too.
    if (key === "Escape") event.preventDefault();
    if (key === "Escape" || (key === "Tab" && !shiftKey && target === this.#again)) return this.close();
    const first = this.#copyButton.hidden ? this.#closeButton : this.#copyButton;
    const [from, to] = shiftKey ? [first, this.#opener] : [this.#opener, first];
    if (key !== "Tab" || target !== from) return;
    event.preventDefault();
    to?.focus();
  }

  /** Lays the card out once, unseen, so that the first tap does not wait for its styles and fonts. */
  #warmUp() {
    if (this.#source) return;
    const digits = "1234567890";
    /** @type {WorkingNode[]} */
    const parts = ["6", "20"].map((sides) => ({ kind: "die", sides, text: digits, marks: [] }));
    /** @type {WorkingNode[]} */
    const working = [
      { kind: "group", label: digits, parts, total: "", marks: [] },
      { kind: "text", text: "+" },
    ];
    const roll = drawRoll({ expression: "", total: digits, verdict: null, reading: digits, text: "", working });
    this.#result.replaceChildren(roll, make("div", { class: "rb-cell" }, digits));
    this.#title.textContent = digits;
    this.#element.hidden = false;
    this.#element.getBoundingClientRect();
    this.#element.hidden = true;
    this.#result.replaceChildren();
  }

  /**
   * A tap on the page always rolls what is printed there, whatever options the card had.
   * @param {Rollable} source
   * @param {Options} options Those of an earlier roll, to repeat it.
   */
  roll(source, options = source.pageOptions()) {
    this.#open(source);
    for (const [name, value = ""] of Object.entries(options)) {
      const field = this.#form.elements.namedItem(name);
      if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = true;
      else if (field) /** @type {HTMLInputElement} */ (field).value = value;
    }
    this.#showPanel(this.#odds.element.hidden ? undefined : this.#odds.element, false);
    this.#roll(source, options);
  }

  /** @param {Rollable} source Its expression or values have changed, so the last result is no longer its own. */
  forgetResult(source) {
    if (source !== this.#source) return;
    this.#title.textContent = source.heading;
    if (this.#rollsAwaited) return;
    this.#clear();
    this.#refreshOdds();
  }

  /** @param {Rollable} source Its values are being worked out again. */
  awaitValues(source) {
    if (source === this.#source) this.#refreshOdds();
  }

  #clear() {
    this.#replaceResult();
    this.#again.textContent = translate("Roll");
    this.#rolled = undefined;
  }

  /** @param {boolean} isOver */
  floatOverTray(isOver) {
    this.#element.classList.toggle("rb-over-tray", isOver);
  }

  get isOpen() {
    return this.#source !== undefined;
  }

  /** @param {Rollable} source */
  offerOptions(source) {
    this.#open(source);
    this.#showPanel(this.#form);
    this.#keepClearOf(source);
    this.#element.focus({ preventScroll: true });
  }

  /** @param {Rollable} [source] If given, close only if the card is this one's. */
  close(source = this.#source) {
    if (!source || source !== this.#source) return;
    if (this.#element.contains(document.activeElement)) this.#opener?.focus({ preventScroll: true });
    source.button.removeAttribute("data-active");
    this.#odds.cancel();
    this.#element.hidden = true;
    this.#source = this.#opener = undefined;
  }

  /** @param {Rollable} source */
  #open(source) {
    if (source !== this.#source) {
      this.#source?.button.removeAttribute("data-active");
      this.#clear();
      this.#showPanel(undefined);
    }
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    // Safari does not focus a button that is tapped.
    this.#opener = focused.matches("button, input") && !this.#element.contains(focused) ? focused : source.button;
    this.#source = source;
    source.button.setAttribute("data-active", "");
    this.#title.textContent = source.heading;
    this.#form.replaceChildren(...source.optionFields());
    this.#element.hidden = false;
  }

  /** @returns {Options} */
  #options() {
    return /** @type {Options} */ (Object.fromEntries(new FormData(this.#form)));
  }

  /**
   * @param {Rollable} source
   * @param {Options} options
   */
  async #roll(source, options) {
    const fromPage = !this.#element.contains(document.activeElement);
    this.#odds.cancel();
    this.#rolled = undefined;
    const showWaiting = () => this.#show(source, drawWaiting(), fromPage);
    // Behind slow work, the last result must not pass for this one.
    const patience = setTimeout(showWaiting, SLOW_ROLL_MS);
    if (!isPythonReady()) showWaiting();
    this.#rollsAwaited++;
    try {
      const { element, text, total } = await source.roll(options);
      if (this.#show(source, element, fromPage)) {
        [this.#rolled, this.#text] = [total, text];
        this.#copyButton.hidden = false;
        this.#again.textContent = translate("Roll again");
        // Physical dice count once: the next roll must not quietly repeat them.
        const faces = this.#form.elements.namedItem("faces");
        if (faces instanceof HTMLInputElement) faces.value = "";
      }
      announceResult(source, text, options);
    } catch (error) {
      this.#show(source, drawError(error), fromPage);
    }
    this.#rollsAwaited--;
    clearTimeout(patience);
    if (source === this.#source) this.#refreshOdds();
  }

  /**
   * @param {Rollable} source
   * @param {HTMLElement} content
   * @param {boolean} fromPage A card that is being used stays where it is.
   */
  #show(source, content, fromPage) {
    if (source !== this.#source) return false;
    this.#replaceResult(content);
    if (fromPage) this.#keepClearOf(source);
    return true;
  }

  /**
   * Copy stays hidden until a roll gives it text.
   * @param {HTMLElement[]} content
   */
  #replaceResult(...content) {
    this.#result.replaceChildren(...content);
    this.#copied.replaceChildren();
    this.#copyButton.hidden = true;
  }

  /**
   * The card sits at the foot of the screen, or just above the tapped button where it would cover it.
   * @param {Rollable} source
   */
  #keepClearOf(source) {
    this.#element.style.removeProperty("--rb-lift");
    const card = this.#element.getBoundingClientRect();
    const button = source.button.getBoundingClientRect();
    const covered = button.bottom > card.top && button.right > card.left && button.left < card.right;
    if (covered && button.top > innerHeight / 2 && button.top < innerHeight) {
      this.#element.style.setProperty("--rb-lift", `${innerHeight - button.top + GAP_PX}px`);
    }
  }

  /** @param {HTMLElement} panel */
  #toggle(panel) {
    this.#showPanel(panel.hidden ? panel : undefined);
  }

  /** @param {HTMLElement | undefined} panel */
  #showPanel(panel, refresh = true) {
    this.#form.hidden = panel !== this.#form;
    this.#odds.element.hidden = panel !== this.#odds.element;
    this.#optionsButton.setAttribute("aria-expanded", String(!this.#form.hidden));
    this.#oddsButton.setAttribute("aria-expanded", String(!this.#odds.element.hidden));
    if (refresh) this.#refreshOdds();
  }

  #refreshOdds() {
    const source = this.#source;
    if (source && !this.#odds.element.hidden) {
      this.#odds.show(async () => {
        await source.settled?.();
        return { ...this.#options(), expression: source.expression, variables: source.variables, rolled: this.#rolled };
      });
    } else {
      this.#odds.cancel();
      this.#odds.element.replaceChildren();
    }
  }
}

export const card = new Card();
