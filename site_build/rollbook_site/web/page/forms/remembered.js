// What a form had when the reader left its page, for when they come back. Nothing here may hold an element.
const MOST_KEPT = 100;

/** @type {Map<string, Raw>} The most recently used is last. */
const kept = new Map();

/**
 * @template State
 * @param {HTMLElement} widget
 * @param {string} part Which of the widget's states this is.
 * @param {() => State} makeFirst
 * @returns {State} The same object on every visit.
 */
export function keptFor(widget, part, makeFirst) {
  const place = [...document.querySelectorAll(widget.localName)].indexOf(widget);
  const key = `${place} ${widget.dataset.form}`;
  const parts = kept.get(key) ?? new Map();
  kept.delete(key);
  kept.set(key, parts);
  for (const oldest of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(oldest);
  if (!parts.has(part)) parts.set(part, makeFirst());
  return parts.get(part);
}
