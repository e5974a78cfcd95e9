// The roll log as it is stored: one record, newest entry first.

export const LOG_KEY = "log";
export const MOST_ENTRIES = 200;

/** @param {LogEntry} entry */
function isLogEntry(entry) {
  const hasWords = [entry?.text, entry?.source, entry?.url].every((field) => typeof field === "string");
  return hasWords && typeof entry.time === "number" && !Number.isNaN(new Date(entry.time).valueOf());
}

/**
 * @param {string | null} text
 * @returns {LogEntry[]}
 */
export function parseLog(text) {
  try {
    const { version, entries } = JSON.parse(text ?? "");
    return version === 1 ? entries.filter(isLogEntry) : [];
  } catch {
    return [];
  }
}

/** @param {LogEntry[]} entries */
export function logText(entries) {
  return JSON.stringify({ version: 1, entries });
}

/** @param {(string | null)[]} texts */
export function mergeLogs(...texts) {
  const entries = new Map(texts.flatMap(parseLog).map((entry) => [`${entry.time} ${entry.text}`, entry]));
  return logText([...entries.values()].sort((one, other) => other.time - one.time).slice(0, MOST_ENTRIES));
}
