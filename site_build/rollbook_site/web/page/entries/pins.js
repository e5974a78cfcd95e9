// Pins a widget or an entry to the referee's screen, and draws the button that does so on a card.
import { hasEntryPins, PIN_KEYS } from "../saves/addresses.js";
import { readRecord, watchRecords, writeRecords } from "../saves/storage.js";
import { removeRecords } from "../saves/undo.js";
import { drawError, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { listedEntryOf } from "./listed.js";

/** @param {[key: string, place: number][]} pins */
export function storePins(pins) {
  writeRecords(new Map(pins.map(([key, place]) => [key, JSON.stringify({ version: 1, place, saved: Date.now() })])));
}

/**
 * @param {string} key
 * @param {string} name
 */
export function unpin(key, name) {
  removeRecords([key], translate("Unpinned {name}.", { name }));
}

/**
 * @param {{url: string, title: string}} entry
 * @param {HTMLElement} message Where a failure is shown.
 * @param {AbortSignal} signal Until then, the button follows the pins.
 */
export function makePinButton(entry, message, signal) {
  const findKey = async () => {
    const listed = await listedEntryOf(entry);
    if (!listed) throw new Error(translate("This cannot be pinned."));
    return PIN_KEYS + listed.address;
  };
  const toggle = (/** @type {string} */ key) =>
    readRecord(key) ? unpin(key, entry.title) : storePins([[key, Date.now()]]);
  const press = () => {
    message.replaceChildren();
    findKey()
      .then(toggle)
      .catch((error) => message.append(drawError(error)));
  };
  const label = `${translate("Pin")} ${entry.title}`;
  const button = makeButton(translate("Pin"), press, { "aria-label": label, "aria-pressed": "false" });
  const refresh = async () => {
    const key = hasEntryPins() ? await findKey().catch(() => "") : "";
    button.ariaPressed = String(Boolean(key && readRecord(key)));
  };
  watchRecords((key) => key.startsWith(PIN_KEYS) && refresh(), signal);
  refresh();
  return button;
}
