import { FacesWanted, preloadPython } from "../core/python.js";
import { drawWaiting, isPythonReady } from "../core/status.js";
import { askWithTables } from "../core/table-data.js";
import { watchRecords } from "../saves/storage.js";
import { announceResult } from "../ui/announce.js";
import { drawError, make, makeButton, makeNote, messageOf } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { ResultActions } from "./actions.js";
import { choicesOf, keepGenerated, keptCopies, keptPrefix, replaceKept } from "./kept.js";
import { KeptList } from "./kept-list.js";
import { leaveSharedLink, readSharedLink } from "./links.js";
import { ShownMemory } from "./memory.js";
import { OwnDice } from "./own-dice.js";
import { GeneratorSteps } from "./steps.js";
import { GeneratedView } from "./view.js";
import { announcementOf, partAt, wordsOfPart } from "./words.js";

/** `<rb-generator>`: a roll button, and beneath it the result with its locks. */
export class GeneratorElement extends HTMLElement {
  /** @type {GeneratedJson | undefined} */
  #result;
  /** @type {string | undefined} The state of the kept result that this one grew from. */
  #keptAs;
  /** The fragment of the address, if this generator has answered it as a link. */
  #link = "";
  /** @type {Promise<unknown>} Each tap acts on what the one before it gave. */
  #turn = Promise.resolve();
  /** @type {ShownMemory | undefined} */
  #memory;
  #connection = new AbortController();
  #message = make("div", { class: "rb-generator-message", role: "status" });
  #view = new GeneratedView();
  #steps = new GeneratorSteps(this, (direction) => this.#inTurn(null, () => this.#travel(direction)));
  #actions = new ResultActions(this, {
    use: (use) => this.#useResult(use),
    keep: (result) => this.#keep(result),
    replace: (result) => this.#replaceKept(result),
  });
  #kept = new KeptList(this, {
    open: (record) => this.#inTurn(null, () => this.#openKept(record)),
    toggle: () => this.#remember(),
    fail: (error) => this.#say(drawError(error)),
  });
  #ownDice = new OwnDice(() => this.#inTurn(null, () => this.#change("generate", "")));
  #panel = make(
    "div",
    { class: "rb-ui" },
    this.#ownDice.element,
    this.#kept.element,
    this.#view.element,
    this.#actions.element,
    this.#message,
  );

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.append(this.#panel);
    this.querySelector(".rb-bar")?.append(this.#ownDice.toggle);
    this.#memory = new ShownMemory(this, this.#panel, signal);
    this.addEventListener("click", (event) => this.#tap(event), { signal, capture: true });
    for (const type of ["input", "change", "keydown"])
      this.addEventListener(type, (event) => this.#edit(event), { signal });
    addEventListener("hashchange", () => this.#openShared(), { signal });
    addEventListener("beforeprint", () => this.#draw("all"), { signal });
    addEventListener("afterprint", () => this.#draw(), { signal });
    watchRecords((key) => key.startsWith(keptPrefix(this.#id)) && this.#drawKept(), signal);
    this.#drawKept();
    if (preloadPython() && this.dataset.edition) this.#ask({ op: "generator_load" }).catch(() => {});
    if (this.#result) return;
    this.#resume();
    this.#openShared();
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  get #id() {
    return this.dataset.id ?? "";
  }

  /**
   * A tap asks for what its button showed, so a second one that had to wait does not turn it back.
   * @param {Event} event
   */
  #tap(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    // Safari leaves the focus in a field when a button is tapped.
    this.#sendTyped();
    const [map, cell] = [button.parentElement?.dataset.map, button.dataset.cell];
    if (map && cell) {
      const isOpen = button.getAttribute("aria-expanded") !== "true";
      return this.#inTurn(button, async () => this.#setCell(map, cell, isOpen));
    }
    if (!button.matches("[data-roll], [data-op]")) return;
    if (button.hasAttribute("aria-disabled")) return this.#say(button.title, button);
    const { op = "generate", path = "" } = button.dataset;
    const wasLocked = button.getAttribute("aria-pressed") === "true";
    this.#inTurn(button, async () => {
      const isDone = op === "generator_lock" && Boolean(this.#part(path)?.locked) !== wasLocked;
      if (!isDone) await this.#change(/** @type {PartOperation} */ (op), path);
    });
  }

  /** @param {Event} event */
  #edit(event) {
    const field = event.target;
    if (!(field instanceof HTMLTextAreaElement && field.dataset.path)) return;
    if (event instanceof KeyboardEvent) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
    }
    this.#view.typed.note(field.dataset.path, field.value);
    if (event.type !== "input") return this.#sendTyped();
    leaveSharedLink(this.#link);
    this.#remember();
  }

  #sendTyped() {
    for (const [path, words] of this.#view.typed.takeUnsent())
      this.#inTurn(this.#view.control("generator_edit", path), () => this.#type(path, words));
  }

  /**
   * @param {string} path
   * @param {string} words
   */
  async #type(path, words) {
    const op = "generator_edit";
    const part = this.#part(path);
    let result, problem;
    try {
      if (!part || words !== wordsOfPart(part))
        result = await this.#ask({ op, path, words, state: this.#result?.state ?? "" });
    } catch (error) {
      problem = messageOf(error);
    }
    this.#view.typed.settle(path, words, problem);
    if (result) return this.#show(result, op, path);
    if (!part) return this.#say(drawError(`${problem} ${words}`));
    if (this.#result) this.#take(this.#result);
    this.#record();
  }

  /** @param {string} path */
  #part(path) {
    return partAt(this.#result?.parts ?? [], path);
  }

  /**
   * A new map is drawn from an outline of its cells, while Python stocks what is in them.
   * @param {PartOperation} op
   * @param {string} path
   */
  async #change(op, path) {
    if (op === "generate" && this.#ownDice.faces) return this.#rollOwnDice(path);
    const request = { op, path, state: this.#result?.state ?? "" };
    const answer = await (path ? this.#ask(request) : this.#ask({ ...request, op: "generate", outline: true }));
    if ("state" in answer) return this.#show(answer, op, path);
    this.#view.draw(answer.parts, new Map());
    try {
      const whole = await this.#ask({ ...request, seed: answer.seed });
      this.#show(/** @type {GeneratedJson} */ (whole), op, path);
    } catch (error) {
      this.#view.element.replaceChildren();
      this.#draw();
      throw error;
    }
  }

  /**
   * @param {string} path
   * @param {string} [rest] Whether chance takes over from the typed faces.
   */
  async #rollOwnDice(path, rest) {
    const [state, faces] = [this.#result?.state ?? "", this.#ownDice.faces];
    try {
      const result = await this.#ask({ op: "generate", path, state, faces, rest });
      this.#ownDice.clear();
      this.#show(/** @type {GeneratedJson} */ (result), "generate", path);
    } catch (error) {
      if (!(error instanceof FacesWanted)) throw error;
      this.#say(
        this.#ownDice.askForMore(error.message, (rest) => this.#inTurn(null, () => this.#rollOwnDice(path, rest))),
      );
    }
  }

  /**
   * @param {string} map
   * @param {string} cell
   * @param {boolean} isOpen
   */
  #setCell(map, cell, isOpen) {
    if (!this.#result) return;
    this.#view.setCell(this.#result.parts, map, cell, isOpen);
    this.#record();
  }

  /** @param {OpenCells} [open] */
  #draw(open) {
    if (this.#result) this.#view.draw(this.#result.parts, open);
  }

  /**
   * @template {keyof Operations} Op
   * @param {{op: Op} & Omit<Operations[Op]["request"], "generator">} request
   */
  #ask(request) {
    const generator = JSON.parse(this.dataset.generator ?? "");
    return askWithTables(this, /** @type {Ask<Op>} */ ({ ...request, generator }));
  }

  /**
   * @param {Element | null} button
   * @param {() => Promise<void>} work
   */
  #inTurn(button, work) {
    const isReady = isPythonReady();
    const note = isReady ? makeNote(translate("Rolling…")) : drawWaiting();
    const waiting = setTimeout(() => this.#say(note, button), isReady ? 400 : 0);
    this.#turn = this.#turn.then(async () => {
      await work().catch((error) => this.#say(drawError(error), button));
      clearTimeout(waiting);
      note.remove();
    });
  }

  /**
   * A message goes by the button that led to it, since a result can be many screens long.
   * @param {Node | string} content
   * @param {Element | null} [button]
   */
  #say(content, button) {
    const beside = button?.isConnected && button.closest(".rb-part, .rb-parts > li > button, .rb-generator-footer");
    if (beside) beside.after(this.#message);
    else this.#panel.prepend(this.#message);
    this.#message.replaceChildren(content);
  }

  /**
   * Refused words stay until their own line is rolled, or goes.
   * @param {GeneratedJson} result
   * @param {string} op
   * @param {string} path
   */
  #show(result, op, path) {
    if (!path) {
      this.#view.openCells.clear();
      this.#keptAs = undefined;
    }
    const { refused } = this.#view.typed;
    for (const typed of refused.keys())
      if ((op === "generate" && typed === path) || !partAt(result.parts, typed)) refused.delete(typed);
    this.#take(result);
    this.#record();
    leaveSharedLink(this.#link);
    if (op === "generator_lock") return;
    this.#view.highlight(op, path);
    announceResult(this, announcementOf(result, path));
  }

  /** @param {GeneratedJson} result */
  #take(result) {
    this.#result = result;
    this.#message.replaceChildren();
    this.#draw();
    this.#actions.element.hidden = false;
    this.#offerReplacing();
  }

  /**
   * Puts another result on screen in place of this one, or without a result, the step's text.
   * @param {GeneratorStep} step
   * @param {GeneratedJson | undefined} result
   */
  #takeStep(step, result) {
    this.#view.openCells = new Map(step.cells);
    this.#view.typed.refused = new Map(step.refused);
    this.#keptAs = step.keptAs;
    if (result) return this.#take(result);
    this.#result = undefined;
    this.#actions.element.hidden = true;
    this.#view.element.replaceChildren(make("div", { class: "rb-kept-text" }, step.text ?? ""));
    this.#say(makeNote(translate("This cannot be rolled again now, so here is its text as it was.")));
  }

  /** Makes what is on screen the current step. */
  #record() {
    if (!this.#result) return;
    const { openCells, typed } = this.#view;
    const around = { cells: [...openCells], keptAs: this.#keptAs, refused: [...typed.refused] };
    this.#steps.record({ state: this.#result.state, ...around });
    this.#remember();
  }

  #remember() {
    const { current } = this.#steps;
    const around = { isListed: this.#kept.isShown, typing: this.#view.typed.waiting };
    if (current) this.#memory?.write({ ...current, ...this.#steps.toRemember(), ...around });
  }

  /**
   * Nothing, if the tables no longer give it.
   * @param {{state: string, text?: string, name?: string}} saved
   * @returns {Promise<GeneratedJson | undefined>}
   */
  async #reopen({ state, text, name }) {
    const result = await this.#ask({ op: "generator_reopen", state, text, name });
    return "changed" in result ? undefined : result;
  }

  /** @param {string} [text] For a step that has no result. */
  #announceWhole(text = "") {
    this.#view.highlight("generator_reopen", "");
    announceResult(this, this.#result ? announcementOf(this.#result, "") : text);
  }

  /** @param {StepDirection} direction */
  async #travel(direction) {
    const step = this.#steps.next(direction);
    if (!step) return;
    const result = await this.#reopen(step);
    if (!(result || step.text)) {
      this.#steps.dropNext(direction);
      throw new Error(translate("The tables have changed since that step, so its result is gone."));
    }
    this.#steps.move(direction);
    this.#takeStep(step, result);
    this.#remember();
    leaveSharedLink(this.#link);
    this.#announceWhole(step.text);
  }

  /** Quietly brings back what this tab last showed. Where that needs a download, or fails, it is left to a tap. */
  #resume() {
    const [memory, shown] = [this.#memory, this.#memory?.read()];
    if (!memory || !shown) return;
    this.#kept.setShown(shown.isListed);
    this.#steps.restore(shown);
    const reopen = async () => {
      const result = await this.#reopen(shown);
      offer.remove();
      this.#message.replaceChildren();
      if (result || shown.text) this.#takeStep(shown, result);
      else {
        this.#steps.restore(undefined);
        memory.write(undefined);
      }
      for (const [path, words] of result ? (shown.typing ?? []) : []) await this.#type(path, words);
    };
    const button = makeButton(translate("Show the last result"), () => this.#inTurn(null, reopen));
    const offer = make("div", { class: "rb-generator-actions" }, button);
    if (!preloadPython()) return this.#view.element.replaceChildren(offer);
    memory.reserve(shown);
    this.#turn = this.#turn
      .then(reopen)
      .catch(() => this.#view.element.replaceChildren(offer))
      .finally(() => this.#result || memory.release());
  }

  /** The first generator that a link could be for tries it on each of them. */
  #openShared() {
    const [shared, fragment] = [readSharedLink(), location.hash];
    if (shared?.generators[0] !== this) return;
    this.#inTurn(null, async () => {
      this.scrollIntoView();
      let fault;
      for (const generator of /** @type {GeneratorElement[]} */ (shared.generators)) {
        try {
          const result = await generator.#reopen(shared);
          if (result) return generator.#showShared(result, fragment);
        } catch (error) {
          if (generator === this) fault = error;
        }
      }
      this.#link = fragment;
      if (!shared.isNamed) throw new Error(translate("This link is damaged, or its generator is no longer here."));
      throw fault ?? new Error(translate("The tables have changed since this link was made, so its result is gone."));
    });
  }

  /**
   * @param {GeneratedJson} result
   * @param {string} fragment
   */
  #showShared(result, fragment) {
    this.#sendTyped();
    this.#inTurn(null, async () => {
      this.#link = fragment;
      this.#memory?.release();
      this.#showOpened(result);
      this.scrollIntoView();
    });
  }

  /** @param {GeneratedJson} result */
  #showOpened(result) {
    this.#takeStep({ state: result.state, cells: [], keptAs: result.state }, result);
    this.#record();
    this.#announceWhole();
  }

  /**
   * Its text is shown whatever has become of the tables, or of Python.
   * @param {KeptResult} record
   */
  async #openKept({ state, text }) {
    const result = await this.#reopen({ state, text }).catch(() => null);
    leaveSharedLink(this.#link);
    if (result) return this.#showOpened(result);
    const step = { state, text, cells: [] };
    this.#takeStep(step, undefined);
    if (result === undefined)
      this.#say(makeNote(translate("The tables have changed since this was kept, so here is its text as it was.")));
    this.#steps.record(step);
    this.#remember();
    this.#announceWhole(text);
  }

  /**
   * Nothing leaves the page without all that the reader has typed.
   * @param {import("./actions.js").ResultUse} use
   */
  #useResult(use) {
    this.#view.typed.retryRefused();
    this.#sendTyped();
    this.#inTurn(this.#actions.element, async () => {
      if (!this.#result) return;
      for (const [path, { problem }] of this.#view.typed.refused) {
        this.#view.reveal(this.#result.parts, path);
        const name = this.#part(path)?.label ?? "";
        throw new Error(`${translate("First change or clear what you typed in {name}.", { name })} ${problem}`);
      }
      this.#say((await use(this.#result)) ?? "", this.#actions.element);
    });
  }

  /** @param {GeneratedJson} result */
  #keep(result) {
    keepGenerated(this.#id, result);
    this.#markKept(result);
    return translate("Kept in this browser.");
  }

  /** @param {GeneratedJson} result */
  #replaceKept(result) {
    if (!this.#keptAs || this.#keptAs === result.state) return;
    replaceKept(this.#id, result, this.#keptAs);
    this.#markKept(result);
  }

  /** @param {GeneratedJson} result */
  #markKept({ state }) {
    this.#keptAs = state;
    this.#record();
    this.#drawKept();
  }

  #drawKept() {
    this.#kept.refresh();
    this.#offerReplacing();
  }

  #offerReplacing() {
    const [keptAs, state = ""] = [this.#keptAs, this.#result?.state];
    const hasGrown = keptAs !== undefined && choicesOf(keptAs) !== choicesOf(state);
    this.#actions.offerReplacing(hasGrown && keptCopies(this.#id, keptAs).length > 0);
  }
}
