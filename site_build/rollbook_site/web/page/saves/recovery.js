// Lists what a reader can get back: saves from another address, saves that have lost their owner, and deletions.
import { make, makeButton, makeNote, showingFailure } from "../ui/dom.js";
import { shortTime, translate } from "../ui/labels.js";
import { downloadJson } from "../ui/transfer.js";
import { addressOf, CHARACTER_KEYS, changesToMove, PIN_KEYS, SAVES_ADDRESS } from "./addresses.js";
import { bringFromElsewhere, findSavesElsewhere } from "./elsewhere.js";
import { followOwners, lastTitleOf, loadOwners } from "./owners.js";
import { parseRecord, readJsonRecord, readRecord, watchRecords, writeRecords } from "./storage.js";
import { listDeletions, removeRecords, undoDeletion } from "./undo.js";

const MOST_NAMES = 5;

/** Settles what can be settled, and finds the saves that need the reader. A lost pin is shown where pins are. */
export async function findStraySaves() {
  const orphans = (await followOwners()).filter((key) => !key.startsWith(PIN_KEYS));
  return { orphans, elsewhere: await findSavesElsewhere() };
}

/**
 * What a reader knows a character or a kept result by.
 * @param {string | null} text
 */
function nameOfRecord(text) {
  const { summary, values, name } = parseRecord(text) ?? {};
  return [summary, values?.name, name].find((words) => words && typeof words === "string") ?? "";
}

/**
 * @param {(Node | string)[]} words
 * @param {HTMLElement[]} controls
 */
function drawRecoveryRow(words, controls) {
  return make("li", {}, make("div", {}, ...words), make("div", { class: "rb-menu" }, ...controls));
}

export class Recovery {
  #lists = make("div");
  #message = make("div", { role: "status" });
  #turn = Promise.resolve();
  element = make("div", { class: "rb-recovery" }, this.#message, this.#lists);

  /** @param {AbortSignal} signal */
  constructor(signal) {
    watchRecords(() => this.element.offsetParent && this.refresh(), signal);
  }

  refresh() {
    // Without the list of owners nothing can be matched, but deletions can still be undone.
    const draw = async () => {
      const { orphans, elsewhere } = await findStraySaves().catch(() => ({ orphans: [], elsewhere: [] }));
      const owners = orphans.length ? await loadOwners() : new Map();
      /** @type {[string, HTMLElement[]][]} */
      const lists = [
        [translate("Saved under another address or title"), elsewhere.map((saves) => this.#drawElsewhere(saves))],
        [translate("No longer in the book"), orphans.map((key) => this.#drawOrphan(key, owners))],
        [translate("Recently deleted or replaced"), listDeletions().map((entry) => this.#drawDeletion(...entry))],
      ];
      const filled = lists.filter(([, rows]) => rows.length);
      this.#lists.replaceChildren(
        ...filled.flatMap(([title, rows]) => [make("h2", {}, title), make("ul", {}, ...rows)]),
      );
      this.#lists.dataset.empty = translate("Nothing is waiting to be recovered.");
    };
    this.#turn = this.#turn.then(draw);
  }

  /** @param {() => void} action */
  #attempt(action) {
    showingFailure(this.#message, action);
    this.refresh();
  }

  /** @param {SavesElsewhere} saves */
  #drawElsewhere(saves) {
    const texts = Object.values(saves.parcel.records);
    const names = texts.map(nameOfRecord).filter(Boolean).slice(0, MOST_NAMES).join("; ");
    const place = `${saves.title} ${saves.path}`;
    return drawRecoveryRow(
      [names, makeNote(translate("{count} saved at {place}", { count: texts.length, place }))],
      [makeButton(translate("Copy them here"), () => this.#attempt(() => bringFromElsewhere(saves)))],
    );
  }

  /**
   * @param {string} key
   * @param {Map<string, Owner>} owners
   */
  #drawOrphan(key, owners) {
    const title = lastTitleOf(addressOf(key));
    const name = nameOfRecord(readRecord(key)) || title;
    const text = readJsonRecord(key)?.text;
    const mayTake = (/** @type {string} */ address) =>
      key.startsWith(CHARACTER_KEYS) ? address.startsWith(SAVES_ADDRESS) : address.includes("#generator:");
    const options = [...owners].filter(([address]) => mayTake(address));
    const picker = make(
      "select",
      { "aria-label": translate("Move {name} to", { name }) },
      make("option", { value: "" }, translate("Move to…")),
      ...options.map(([value, owner]) => make("option", { value }, owner.title)),
    );
    picker.hidden = !options.length;
    const move = makeButton(translate("Move"), () =>
      this.#attempt(() => writeRecords(changesToMove([[key, picker.value]]))),
    );
    move.hidden = true;
    picker.addEventListener("change", () => move.toggleAttribute("hidden", !picker.value));
    const discard = () => removeRecords([key], translate("Deleted {name}.", { name }));
    return drawRecoveryRow(
      [typeof text === "string" ? make("details", {}, make("summary", {}, name), text) : name, makeNote(title)],
      [
        picker,
        move,
        makeButton(translate("Download"), () => downloadJson(title, readRecord(key) ?? "")),
        makeButton(translate("Discard"), () => this.#attempt(discard)),
      ],
    );
  }

  /**
   * @param {string} key
   * @param {import("./undo.js").Deletion} deletion
   */
  #drawDeletion(key, deletion) {
    return drawRecoveryRow(
      [String(deletion.message), makeNote(shortTime(deletion.saved))],
      [makeButton(translate("Undo"), () => this.#attempt(() => undoDeletion(key, deletion)))],
    );
  }
}
