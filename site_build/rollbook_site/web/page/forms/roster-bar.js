// The controls above a sheet: which character, undo, and all that is done to a character as a whole.

import { changesToMove, SAVES_ADDRESS } from "../saves/addresses.js";
import { sendCharacter } from "../saves/passing.js";
import { readRecord, writeRecords } from "../saves/storage.js";
import { drawError, make, makeButton, showingFailure } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { downloadJson, makeFileButton, printAlone } from "../ui/transfer.js";
import { lastStep, undoStep } from "./history.js";
import { showOptions } from "./inputs.js";
import { LostValues } from "./lost-values.js";
import { readSave } from "./saves.js";

export class RosterBar {
  #picker = make("select", { "aria-label": translate("Character") });
  #name = make("input", { "aria-label": translate("Saved as"), autocomplete: "off" });
  #undo = makeButton(translate("Undo"), () => this.#undoLast());
  #message = make("div");
  #trouble = make("div");
  #strays = make("div");
  #straysShown = "";
  #roster;
  #known;
  #lost;
  #menu;
  #more = makeButton("⋯", () => this.#showMenu(Boolean(this.#menu.hidden)), {
    "aria-label": translate("Manage"),
    "aria-expanded": "false",
  });
  #deleter = makeButton("", () => this.#delete());

  /**
   * @param {import("./roster.js").Roster} roster
   * @param {HTMLElement} sheet
   * @param {SheetJson} layout
   */
  constructor(roster, sheet, layout) {
    this.#roster = roster;
    this.#known = layout.known ?? [];
    this.#lost = new LostValues(roster, layout);
    const several = !roster.kind.shared;
    this.#menu = make(
      "div",
      { class: "rb-menu", hidden: "" },
      several && !roster.isNamedOnSheet && make("span", { class: "rb-label" }, translate("Saved as")),
      several && !roster.isNamedOnSheet && this.#name,
      several && makeButton(translate("New"), () => roster.add()),
      several && makeButton(translate("Duplicate"), () => this.#duplicate()),
      several && makeButton(translate("Send"), () => sendCharacter(roster)),
      makeButton(translate("Export"), () => downloadJson(roster.nameOf(), JSON.stringify(roster.active, null, 2))),
      ...makeFileButton(translate("Import"), (file) => this.#import(file)),
      makeButton(translate("Print"), () => printAlone(sheet)),
      this.#deleter,
    );
    const bar = make("div", { class: "rb-roster" }, this.#picker, this.#undo, this.#more);
    this.element = make(
      "div",
      { class: "rb-saves" },
      bar,
      this.#menu,
      this.#message,
      this.#trouble,
      this.#lost.element,
      this.#strays,
    );
    this.#picker.addEventListener("change", () => roster.select(this.#picker.value));
    this.#name.addEventListener("input", () => roster.rename(this.#name.value));
  }

  refresh() {
    const roster = this.#roster;
    const characters = roster.list();
    // A disabled button would drop the focus, and the next key would go to the theme's shortcuts.
    if (!lastStep(roster.activeId) && this.#undo === document.activeElement) this.#more.focus({ preventScroll: true });
    this.#undo.disabled = !lastStep(roster.activeId);
    if (this.#trouble.textContent !== roster.trouble) {
      this.#trouble.replaceChildren(roster.trouble && drawError(roster.trouble));
    }
    const unborn = ["", translate("{name} (new)", { name: roster.kind.title })];
    showOptions(this.#picker, characters.length ? characters : [unborn], roster.activeId);
    // Shared state has a second copy only after an import or a restore.
    const isOnly = roster.kind.shared && characters.length < 2;
    this.#picker.toggleAttribute("hidden", isOnly);
    const deleting = isOnly ? translate("Start over") : translate("Delete");
    if (this.#deleter.textContent !== deleting) this.#deleter.textContent = deleting;
    if (this.#name !== document.activeElement) this.#name.value = roster.active.name;
    this.#lost.refresh();
    this.#showStrays();
  }

  /** @param {boolean} isShown */
  #showMenu(isShown) {
    this.#menu.hidden = !isShown;
    this.#more.setAttribute("aria-expanded", String(isShown));
  }

  #delete() {
    const roster = this.#roster;
    this.#showMenu(false);
    this.#more.focus({ preventScroll: true });
    if (roster.activeId)
      showingFailure(this.#message, () =>
        roster.remove(roster.activeId, translate("Deleted {name}.", { name: roster.nameOf() })),
      );
  }

  #undoLast() {
    const step = lastStep(this.#roster.activeId);
    if (step) showingFailure(this.#message, () => undoStep(step, this.element));
  }

  #duplicate() {
    const name = this.#roster.nameOf();
    this.#roster.add(this.#roster.active);
    this.#roster.rename(translate("{name} (copy)", { name }));
  }

  /**
   * Always a new character, so an import never overwrites one.
   * @param {File} file
   */
  async #import(file) {
    const save = await readSave(file);
    if (typeof save === "string") {
      const refusal = translate("{file} was not imported.", { file: file.name });
      return this.#message.replaceChildren(drawError(`${refusal} ${save}`));
    }
    this.#roster.add(save);
    const remarks = [translate("Imported {name}.", { name: this.#roster.nameOf() })];
    if (save.sheet !== this.#roster.kind.key) remarks.push(translate("It was made for another sheet."));
    if (JSON.stringify(save).includes("\ufffd")) {
      remarks.push(translate("Some of its letters could not be read. Save the file as UTF-8, and import it again."));
    }
    this.#message.replaceChildren(make("div", { class: "rb-note", role: "status" }, remarks.join(" ")));
  }

  #showStrays() {
    const strays = this.#roster.strays(this.#known);
    if (JSON.stringify(strays) === this.#straysShown) return;
    this.#straysShown = JSON.stringify(strays);
    const adopt = (/** @type {string} */ id) => {
      const changes = changesToMove([[id, SAVES_ADDRESS + this.#roster.kind.key]]);
      writeRecords(changes);
      this.#roster.select([...changes.keys()].find((key) => this.#roster.has(key) && key !== id) ?? "");
    };
    const discard = (/** @type {string} */ id) => this.#roster.remove(id, translate("Discarded a save."));
    const rows = strays.map(({ id, why, isOurs }) =>
      make(
        "div",
        { class: "rb-menu" },
        make("span", { class: "rb-error" }, `${translate("A save is kept but not opened.")} ${why}`),
        !isOurs && makeButton(translate("Open here"), () => showingFailure(this.#message, () => adopt(id))),
        makeButton(translate("Download"), () => downloadJson("character", readRecord(id) ?? "")),
        makeButton(translate("Discard"), () => showingFailure(this.#message, () => discard(id))),
      ),
    );
    this.#strays.replaceChildren(...rows);
  }
}
