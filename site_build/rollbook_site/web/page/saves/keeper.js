// Looks after a reader's saves unasked: follows their owners, and speaks up when some need recovering or backing up.

import { askInNotice } from "../core/status.js";
import { backUp, isBackupDue, putOffBackup, storageWarning } from "../tray/backup.js";
import { showDialog } from "../ui/dialog.js";
import { translate } from "../ui/labels.js";
import { addressOf } from "./addresses.js";
import { followOwners } from "./owners.js";
import { findStraySaves, Recovery } from "./recovery.js";
import { readRecord, storageWrites, watchRecords, writeRecord } from "./storage.js";
import { forgetOldDeletions } from "./undo.js";

const PUT_OFF_KEY = "recovery put off";
const NOTE_DELAY_MS = 100;
// A reader is not asked in the middle of typing.
const REMINDER_DELAY_MS = 20_000;

/** @type {string[]} */
const answeredStrays = [];
let hideRecoveryOffer = () => {};
let hideReminder = () => {};

function showRecovery() {
  const life = new AbortController();
  const recovery = new Recovery(life.signal);
  showDialog(translate("Recover saves"), recovery.element).addEventListener("close", () => life.abort());
  recovery.refresh();
}

/** A stray is offered at each visit until the reader puts it off. After that it waits in the tray. */
async function offerRecovery() {
  const { orphans, elsewhere } = await findStraySaves();
  const strays = [...orphans, ...elsewhere.map(({ prefix }) => prefix)];
  hideRecoveryOffer();
  const offered = [...answeredStrays, ...(readRecord(PUT_OFF_KEY) ?? "").split("\n")];
  if (strays.every((stray) => offered.includes(stray))) return;
  const question = orphans.length
    ? translate("Some of your saves belong to things that are no longer in the book.")
    : translate("This browser has saves that may be from this book.");
  hideRecoveryOffer = askInNotice(question, translate("Recover"), (isYes) => {
    answeredStrays.push(...strays);
    if (isYes) showRecovery();
    else if (HAS_TRAY) writeRecord(PUT_OFF_KEY, strays.join("\n"));
  });
}

function remindToBackUp() {
  hideReminder();
  // Only the tray can restore one.
  if (!HAS_TRAY || !isBackupDue()) return;
  hideReminder = askInNotice(storageWarning(), translate("Back up now"), (isYes) =>
    isYes ? backUp() : putOffBackup(),
  );
}

/**
 * @param {() => unknown} work It is tried again at the next change or visit, so a failure is only logged.
 * @param {number} delay
 */
function afterPause(work, delay) {
  let timer = 0;
  const attempt = async () => work();
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => attempt().catch((error) => console.warn("Rollbook:", error)), delay);
  };
}

export function keepSaves() {
  const [noteOwners, checkStrays] = [followOwners, offerRecovery].map((work) => afterPause(work, NOTE_DELAY_MS));
  const remindLater = afterPause(remindToBackUp, REMINDER_DELAY_MS);
  /** @type {Set<string>} */
  const noted = new Set();
  storageWrites.addEventListener("write", (event) => {
    const address = addressOf(/** @type {CustomEvent} */ (event).detail);
    if (address) remindLater();
    if (address && !noted.has(address)) noteOwners();
    noted.add(address);
  });
  watchRecords((key, isFromHere) => isFromHere && addressOf(key) && checkStrays(), new AbortController().signal);
  for (const work of [offerRecovery, forgetOldDeletions, remindToBackUp]) afterPause(work, 0)();
}
