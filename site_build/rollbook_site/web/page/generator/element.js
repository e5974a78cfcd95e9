import { FacesWanted, preloadPython } from "../core/python.js";
import { newCharacter } from "../forms/new-character.js";
import { rosterOf } from "../forms/roster.js";
import { watchRecords } from "../saves/storage.js";
import { announceResult } from "../ui/announce.js";
import { drawError } from "../ui/dom.js";
import { ResultActions } from "./actions.js";
import { askGenerator } from "./ask.js";
import { CharacterButtons } from "./character-buttons.js";
import { keptPrefix } from "./kept.js";
import { KeptList } from "./kept-list.js";
import { leaveSharedLink } from "./links.js";
import { mapNeighbour } from "./map.js";
import { ShownMemory } from "./memory.js";
import { OwnDice } from "./own-dice.js";
import { ResultReopener } from "./reopening.js";
import { GeneratorScreen } from "./screen.js";
import { GeneratorSteps } from "./steps.js";
import { GeneratorTyping } from "./typing.js";
import { announcementOf } from "./words.js";

/** `<rb-generator>`: a roll button, and beneath it the result with its locks. */
export class GeneratorElement extends HTMLElement {
  #connection = new AbortController();
  #ownDice = new OwnDice(() => this.#screen.turns.take(null, () => this.#change("generate", "")));
  /** @type {GeneratorScreen} */
  #screen = new GeneratorScreen(this, {
    steps: new GeneratorSteps(this, (direction) =>
      this.#screen.turns.take(null, () => this.#reopener.travel(direction)),
    ),
    actions: new ResultActions(this, {
      use: (use) => this.#useResult(use),
      keep: (result) => this.#screen.afterKeeping(this.#screen.origin.keep(result)),
      replace: (result) => this.#screen.afterKeeping(this.#screen.origin.replace(result)),
    }),
    kept: new KeptList(this, {
      open: (record) => this.#screen.turns.take(null, () => this.#reopener.openKept(record)),
      toggle: () => this.#screen.remember(),
      fail: (error) => this.#screen.turns.say(drawError(error)),
    }),
    character: new CharacterButtons(this, (button) => this.#makeCharacter(button)),
    ownDice: this.#ownDice,
  });
  #typing = new GeneratorTyping(this, this.#screen);
  #reopener = new ResultReopener(this, this.#screen, this.#typing);

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.append(this.#screen.panel);
    this.querySelector(".rb-bar")?.append(this.#ownDice.toggle);
    this.#screen.memory = new ShownMemory(this, this.#screen.panel, signal);
    this.addEventListener("click", (event) => this.#tap(event), { signal, capture: true });
    for (const type of ["input", "change", "keydown"])
      this.addEventListener(type, (event) => this.#typing.edit(event), { signal });
    addEventListener("hashchange", () => this.#reopener.openShared(), { signal });
    addEventListener("beforeprint", () => this.#screen.draw("all"), { signal });
    addEventListener("afterprint", () => this.#screen.draw(), { signal });
    watchRecords((key) => key.startsWith(keptPrefix(this.dataset.id ?? "")) && this.#screen.drawKept(), signal);
    this.#screen.drawKept();
    if (preloadPython() && this.dataset.edition) askGenerator(this, { op: "generator_load" }).catch(() => {});
    if (this.#screen.result) return;
    this.#reopener.resume();
    this.#reopener.openShared();
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  /**
   * A tap asks for what its button showed, so a second one that had to wait does not turn it back.
   * @param {Event} event
   */
  #tap(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    // Safari leaves the focus in a field when a button is tapped.
    this.#typing.send();
    const [map, cell] = [button.parentElement?.dataset.map, button.dataset.cell];
    if (map && cell) {
      const isOpen = button.getAttribute("aria-expanded") !== "true";
      return this.#screen.turns.take(button, async () => this.#screen.setCell(map, cell, isOpen));
    }
    if (button.matches("[data-new-character], [data-save-character]")) return this.#screen.character.tap(button);
    if (!button.matches("[data-roll], [data-op]")) return;
    const { op = "generate", path = "", within } = button.dataset;
    if (within) return this.#screen.turns.take(button, () => this.#move(within, path, op));
    if (button.hasAttribute("aria-disabled")) return this.#screen.turns.say(button.title, button);
    const wasLocked = button.getAttribute("aria-pressed") === "true";
    this.#screen.turns.take(button, async () => {
      const isDone = op === "generator_lock" && Boolean(this.#screen.part(path)?.locked) !== wasLocked;
      if (!isDone) await this.#change(/** @type {PartOperation} */ (op), path);
    });
  }

  /**
   * The neighbour is found only now, since a tap before this one may have moved the cell.
   * @param {string} map
   * @param {string} path
   * @param {string} arrow
   */
  async #move(map, path, arrow) {
    const other = mapNeighbour(this.#screen.part(map)?.parts ?? [], path, arrow)?.path;
    if (!other) return;
    const op = "generator_swap";
    this.#screen.show(await askGenerator(this, { op, path, other, state: this.#screen.result?.state ?? "" }), op, path);
  }

  /**
   * A new map is drawn from an outline of its cells, while Python stocks what is in them.
   * @param {PartOperation} op
   * @param {string} path
   */
  async #change(op, path) {
    if (op === "generate" && this.#ownDice.faces) return this.#rollOwnDice(path);
    const request = { op, path, state: this.#screen.result?.state ?? "" };
    const answer = await (path
      ? askGenerator(this, request)
      : askGenerator(this, { ...request, op: "generate", outline: true }));
    if ("state" in answer) return this.#screen.show(answer, op, path);
    this.#screen.view.draw(answer.parts, new Map());
    try {
      const whole = await askGenerator(this, { ...request, seed: answer.seed });
      this.#screen.show(/** @type {GeneratedJson} */ (whole), op, path);
    } catch (error) {
      this.#screen.view.element.replaceChildren();
      this.#screen.draw();
      throw error;
    }
  }

  /**
   * @param {string} path
   * @param {string} [rest] Whether chance takes over from the typed faces.
   */
  async #rollOwnDice(path, rest) {
    const [state, faces] = [this.#screen.result?.state ?? "", this.#ownDice.faces];
    try {
      const result = await askGenerator(this, { op: "generate", path, state, faces, rest });
      this.#ownDice.clear();
      this.#screen.show(/** @type {GeneratedJson} */ (result), "generate", path);
    } catch (error) {
      if (!(error instanceof FacesWanted)) throw error;
      this.#screen.turns.say(
        this.#ownDice.askForMore(error.message, (rest) =>
          this.#screen.turns.take(null, () => this.#rollOwnDice(path, rest)),
        ),
      );
    }
  }

  /** @param {import("./actions.js").ResultUse} use */
  #useResult(use) {
    this.#typing.withAllTyped(this.#screen.actions.element, async () => {
      if (this.#screen.result)
        this.#screen.turns.say((await use(this.#screen.result)) ?? "", this.#screen.actions.element);
    });
  }

  /**
   * The result on screen becomes the character and leaves the generator, so that the next tap makes another.
   * @param {Element} button
   */
  #makeCharacter(button) {
    const sheet = /** @type {SheetKind} */ (JSON.parse(this.dataset.fills ?? ""));
    return this.#typing.withAllTyped(button, async () => {
      if (!this.#screen.result && this.#ownDice.faces) return this.#rollOwnDice("");
      const made = await askGenerator(this, {
        op: "generator_character",
        sheet: sheet.source,
        state: this.#screen.result?.state,
      });
      rosterOf(sheet);
      newCharacter(sheet.key, made.values, made.result.title);
      this.#screen.forget();
      this.#screen.showNone();
      leaveSharedLink(this.#screen.link);
      announceResult(this, announcementOf(made.result, ""));
    });
  }
}
