// A character before it is kept. Playing with the same seed and rerolls gives the same one, so nothing else is stored.

import { Follower } from "../core/follower.js";
import { drawWaiting } from "../core/status.js";
import { drawError, make, makeButton } from "../ui/dom.js";
import { translate } from "../ui/labels.js";
import { drawDetail } from "./played.js";

export class RulePreview {
  /** @type {Draft | undefined} */
  draft;
  element = make("div", { class: "rb-played rb-preview", "aria-live": "polite" });
  button = makeButton(translate("Preview"), () => this.#follow({ seed: String(Math.random()), rerolls: {} }));
  #follower;

  /**
   * @param {import("./rule-form.js").RuleForm} form
   * @param {AbortSignal} signal
   */
  constructor(form, signal) {
    /** @type {Following<PlayedJson | undefined>} */
    const view = {
      element: this.element,
      event: "rollbook:preview",
      inputs: () => this.draft && [this.draft, form.inputs()],
      ask: async (work) => this.draft && form.ask({ op: "play", ...this.draft }, work),
      show: (played) => this.#show(played),
      // The rows stay, with their values hidden, so that no button moves from under the thumb.
      wait: () => {
        if (this.draft && this.element.querySelector("button")) this.element.setAttribute("data-stale", "");
        else this.element.replaceChildren(...(this.draft ? [drawWaiting()] : []));
      },
      fail: (error) => this.element.replaceChildren(drawError(error)),
    };
    this.#follower = new Follower(view, signal);
    form.addEventListener("change", () => this.draft && this.#follower.follow(), { signal });
  }

  close() {
    if (this.draft) this.#follow(undefined);
  }

  /** @param {Draft | undefined} draft */
  #follow(draft) {
    this.draft = draft;
    this.#follower.follow();
  }

  /** @param {string} part */
  #drawReroll(part) {
    const reroll = () => {
      const { seed = "", rerolls = {} } = this.draft ?? {};
      this.#follow({ seed, rerolls: { ...rerolls, [part]: (Object.hasOwn(rerolls, part) ? rerolls[part] : 0) + 1 } });
    };
    return makeButton("↻", reroll, { "aria-label": translate("Reroll {name}", { name: part }), "data-part": part });
  }

  /** @param {PlayedJson | undefined} played */
  #show(played) {
    this.element.removeAttribute("data-stale");
    if (!played) return this.element.replaceChildren();
    const focused = this.element.contains(document.activeElement) && document.activeElement?.getAttribute("data-part");
    const unlisted = played.parts.filter((part) => !played.details.some(([label]) => label === part));
    const rows = [...unlisted.map((part) => [part, ""]), ...played.details].map(([label, value]) =>
      make(
        "div",
        { class: "rb-line" },
        drawDetail([label, value]),
        played.parts.includes(label) && this.#drawReroll(label),
      ),
    );
    const keep = make("button", { class: "rb-go" }, translate("Keep this character"));
    this.element.replaceChildren(...rows, keep);
    if (focused)
      /** @type {HTMLElement} */ (this.element.querySelector(`[data-part="${CSS.escape(focused)}"]`))?.focus();
  }
}
