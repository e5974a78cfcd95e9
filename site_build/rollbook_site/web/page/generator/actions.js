// The buttons beneath a result, which keep, copy and print it.
import { make, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { copyText, printAlone } from "../ui/transfer.js";
import { linkToGenerated } from "./links.js";

/** @typedef {(result: GeneratedJson) => Promise<Node | string | void> | string | void} ResultUse Gives what to say. */

export class ResultActions {
  element = make("div", { class: "rb-generator-footer", hidden: "" });
  #replacing;

  /**
   * @param {HTMLElement} generator
   * @param {{use: (use: ResultUse) => void, keep: ResultUse, replace: ResultUse}} listeners
   */
  constructor(generator, { use, keep, replace }) {
    /** @type {(label: string, name: string, read: (result: GeneratedJson) => string) => HTMLElement} */
    const copyButton = (label, name, read) =>
      makeButton(label, () => use((result) => copyText(read(result))), {
        "aria-label": name,
        title: name,
        "data-copy": "",
      });
    const row = (/** @type {HTMLElement[]} */ ...buttons) => make("div", { class: "rb-generator-actions" }, ...buttons);
    this.#replacing = row(makeButton(translate("Replace the kept copy with this"), () => use(replace)));
    this.element.append(
      row(
        makeButton(translate("Keep"), () => use(keep)),
        copyButton(translate("Text"), translate("Copy as text"), ({ text }) => text),
        copyButton(translate("Markdown"), translate("Copy as Markdown"), ({ markdown }) => markdown),
        copyButton(translate("Link"), translate("Copy a link"), ({ state }) => linkToGenerated(generator, state)),
        makeButton(translate("Print"), () => use(() => printAlone(generator))),
      ),
      this.#replacing,
    );
  }

  /** @param {boolean} isOffered */
  offerReplacing(isOffered) {
    this.#replacing.hidden = !isOffered;
  }
}
