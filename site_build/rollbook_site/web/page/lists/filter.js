// Which entries of a set a reader has asked for, and in what order. The build has put each field's values in order,
// so only their positions are compared here.

/** @typedef {{label: string, key: string, isNumber: boolean, steps: string[]}} Facet */
/** @typedef {[title: string, url: string, subtitle: string, cells: (number | string)[][]]} SetRowJson */
/** @typedef {{title: string, url: string, words: string, texts: string[], places: number[][]}} SetRow */

/** @param {string} text */
function plainLetters(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

export class SetFilter {
  /** @type {Map<string, SetRow[]>} So that typing sorts nothing again. */
  #inOrder = new Map();

  /**
   * @param {Facet[]} facets
   * @param {SetRowJson[]} rows In the order of their names.
   */
  constructor(facets, rows) {
    this.facets = facets;
    /** @type {SetRow[]} */
    this.rows = rows.map(([title, url, subtitle, cells]) => {
      const places = cells.map((cell) => cell.filter((part) => typeof part === "number"));
      const texts = cells.map(([own], column) =>
        typeof own === "string" ? own : places[column].map((place) => facets[column].steps[place]).join(", "),
      );
      const named = texts.filter((_, column) => !facets[column].isNumber);
      return { title, url, places, texts, words: plainLetters([title, subtitle, ...named].join(" ")) };
    });
  }

  /**
   * The names of a field's choices: its value, or the two ends of a range of numbers.
   * @param {Facet} facet
   */
  static namesOf({ key, isNumber }) {
    return isNumber ? [`${key}.from`, `${key}.to`] : [`${key}.is`];
  }

  /** @param {Record<string, string>} choices */
  matching(choices) {
    const words = plainLetters(choices.named ?? "").match(/\S+/g) ?? [];
    const ranges = this.facets.flatMap((facet, column) => {
      const ends = SetFilter.namesOf(facet).map((name) => facet.steps.indexOf(choices[name]));
      const [low, high = low] = ends;
      return ends.some((end) => end >= 0) ? [{ column, low, high: high < 0 ? Infinity : high }] : [];
    });
    const order = choices.sort ?? "";
    const sorted = this.#inOrder.get(order) ?? this.#sorted([...this.rows], order);
    this.#inOrder.set(order, sorted);
    return sorted.filter(
      (row) =>
        words.every((word) => row.words.includes(word)) &&
        ranges.every(({ column, low, high }) => row.places[column].some((place) => low <= place && place <= high)),
    );
  }

  /**
   * Entries that lack the field come last either way.
   * @param {SetRow[]} rows
   * @param {string} order A field's key or nothing, after a `-` if it is to descend.
   */
  #sorted(rows, order) {
    const sign = order.startsWith("-") ? -1 : 1;
    const column = this.facets.findIndex(({ key }) => key === order.replace(/^-/, ""));
    if (column < 0) return sign < 0 ? rows.reverse() : rows;
    const rank = (/** @type {SetRow} */ { places }) => (places[column].length ? sign * places[column][0] : 2 ** 30);
    return rows.sort((one, other) => rank(one) - rank(other));
  }
}
