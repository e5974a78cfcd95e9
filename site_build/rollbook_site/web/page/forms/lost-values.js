// Saved values whose field has another name now. Those that the author has declared follow; the reader places the rest.
import { make, makeButton } from "../ui/dom.js";
import { translate, wordsOfName } from "../ui/labels.js";
import { asRecord, asText } from "./inputs.js";

const MOST_LOST_SHOWN = 50;
const LONGEST_LOST_TEXT = 300;

/** @typedef {{path: string[], name: string, values: Raw[], targets: FieldJson[]}} LostValue */

/**
 * Changes the record at a path of field names. Where the path meets a list, it changes each item.
 * @param {Raw} value
 * @param {string[]} path
 * @param {(record: Values) => Values} change
 * @returns {Raw}
 */
function changeRecords(value, path, change) {
  if (Array.isArray(value)) return value.map((item) => changeRecords(item, path, change));
  if (asRecord(value) !== value) return value;
  const [step, ...rest] = path;
  if (step === undefined) return change(value);
  return Object.hasOwn(value, step) ? { ...value, [step]: changeRecords(value[step], rest, change) } : value;
}

/**
 * @param {Values} record
 * @param {string} from
 * @param {string} to Empty to drop the value.
 */
function withNewName(record, from, to) {
  const { [from]: value, ...others } = record;
  return to && Object.hasOwn(record, from) ? { ...others, [to]: value } : others;
}

/**
 * Values under their present names. One that has been given under both stays for the reader to settle.
 * @param {Values} values
 * @param {SheetKind["renamed"]} renamed
 * @returns {Values}
 */
export function underPresentNames(values, renamed) {
  const rename = (/** @type {Values} */ current, /** @type {SheetKind["renamed"][0]} */ [path, from, to]) =>
    changeRecords(current, path, (record) => (Object.hasOwn(record, to) ? record : withNewName(record, from, to)));
  return renamed.reduce(rename, values);
}

/** @param {Raw} value */
function shapeOf(value) {
  return Array.isArray(value) ? "list" : asRecord(value) === value ? "record" : "plain";
}

/**
 * @param {Values[]} records A sheet's values, or the items of one of its lists.
 * @param {FieldJson[]} fields
 * @param {string[]} known The names of the fields, hidden ones too.
 * @param {string[]} path
 * @returns {LostValue[]}
 */
function findLost(records, fields, known = fields.map(({ name }) => name), path = []) {
  const valuesOf = (/** @type {string} */ name) =>
    records.flatMap((record) => (Object.hasOwn(record, name) ? [record[name]] : []));
  const unknown = [...new Set(records.flatMap(Object.keys))].filter((name) => !known.includes(name));
  const lost = unknown.slice(0, MOST_LOST_SHOWN).flatMap((name) => {
    const values = valuesOf(name).filter((value) => !["", "false", "[]"].includes(asText(value)));
    const fitting = fields.filter((field) => shapeOf(field.default) === shapeOf(values[0]));
    // A field that the save has never had is most likely the same one, renamed.
    const isNew = (/** @type {FieldJson} */ field) => Number(!valuesOf(field.name).length);
    return values.length ? [{ path, name, values, targets: fitting.sort((a, b) => isNew(b) - isNew(a)) }] : [];
  });
  const within = fields.flatMap((field) => {
    const record = field.kind === "list" ? field.fields[0] : field;
    const items = record.kind === "record" ? valuesOf(field.name).flat().map(asRecord) : [];
    return items.length ? findLost(items, record.fields, undefined, [...path, field.name]) : [];
  });
  return [...lost, ...within];
}

export class LostValues {
  element = make("div");
  #shown = "[]";
  #roster;
  #fields;

  /**
   * @param {import("./roster.js").Roster} roster
   * @param {SheetJson} sheet
   */
  constructor(roster, sheet) {
    this.#roster = roster;
    this.#fields = sheet.items.filter((item) => item.role === "field");
  }

  refresh() {
    const { active, kind } = this.#roster;
    const lost = findLost([active.values], this.#fields, Object.keys(kind.defaults)).slice(0, MOST_LOST_SHOWN);
    if (JSON.stringify(lost) === this.#shown) return;
    this.#shown = JSON.stringify(lost);
    this.element.replaceChildren(...lost.map((value) => this.#draw(value)));
  }

  /** @param {LostValue} lost */
  #draw({ path, name, values, targets }) {
    const label = [...path, name].map(wordsOfName).join(" › ");
    const text = values.flat().map((value) => Object.values(shapeOf(value) === "record" ? value : [value]).map(asText));
    const value = text.map((parts) => parts.join(" ")).join(", ");
    const options = targets.map((field) => make("option", { value: field.name }, field.label));
    const picker = make("select", { "aria-label": translate("Field for {name}", { name: label }) }, ...options);
    const words = translate("{name} was saved as {value}, but the sheet no longer has that field.", {
      name: label,
      value: value.length > LONGEST_LOST_TEXT ? `${value.slice(0, LONGEST_LOST_TEXT)}…` : value,
    });
    return make(
      "div",
      { class: "rb-menu rb-lost" },
      make("span", {}, words),
      targets.length > 0 && picker,
      targets.length > 0 && makeButton(translate("Put it there"), () => this.#place(path, name, picker.value)),
      makeButton(translate("Discard"), () => this.#place(path, name, "")),
    );
  }

  /**
   * @param {string[]} path
   * @param {string} from
   * @param {string} to
   */
  #place(path, from, to) {
    const after = changeRecords(this.#roster.active.values, path, (record) => withNewName(record, from, to));
    const changed = path.length ? [path[0]] : [from, to].filter(Boolean);
    const changes = changed.map((name) => [name, Object.hasOwn(after, name) ? after[name] : undefined]);
    this.#roster.change(Object.fromEntries(changes));
  }
}
