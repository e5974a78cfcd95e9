// The words that widgets show, in the book's language. As with gettext, a label is known by its English text.

/**
 * @param {string} english A literal, since the list of labels is read from the source.
 * @param {Record<string, string | number>} values For its `{blanks}`.
 */
export function translate(english, values = {}) {
  return (LABELS[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string} name A field's, or the end of an address. */
export function wordsOfName(name) {
  return name.replace(/[-_]/g, " ").replace(/./, (first) => first.toUpperCase());
}

const DATE_AND_TIME = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** @param {number} time In Unix milliseconds. A damaged record may have anything. */
export function shortTime(time) {
  return DATE_AND_TIME.format(new Date(time).valueOf() || 0);
}
