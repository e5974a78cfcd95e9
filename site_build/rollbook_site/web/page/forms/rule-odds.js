// The bars under a rule, which follow its form.

import { Follower } from "../core/follower.js";
import { make, makeNote, messageOf } from "../ui/dom.js";
import { translate } from "../ui/labels.js";

/** @param {Pick<RuleOddsJson, "bars" | "note">} odds */
function drawRuleOdds({ bars, note }) {
  const rows = bars.map(([label, chance, width]) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, label),
      make("td", { style: `--rb-width: ${width}` }),
      make("td", {}, chance),
    ),
  );
  const table = make("table", { class: "rb-bars", "aria-label": translate("Odds") }, make("tbody", {}, ...rows));
  return [...(bars.length ? [table] : []), makeNote(note)];
}

export class RuleOdds {
  element = make("div", { class: "rb-rule-odds" });
  /** @type {Pick<RuleOddsJson, "bars" | "note"> | undefined} */
  #last;
  #isWaiting = false;
  #follower;
  #form;

  /**
   * @param {import("./rule-form.js").RuleForm} form
   * @param {AbortSignal} signal
   */
  constructor(form, signal) {
    this.#form = form;
    /** @type {Following<RuleOddsJson | undefined>} */
    const view = {
      element: this.element,
      event: "rollbook:odds",
      inputs: () => form.inputs(),
      ask: (work) => form.ask({ op: "rule odds" }, work),
      show: (odds) => this.#show(odds),
      wait: () => this.#wait(),
      // A refusal such as "No ammunition" is not yet a mistake. It is one when the reader plays.
      fail: (error, retry) => {
        this.#show({ bars: [], note: `${translate("No odds.")} ${messageOf(error)}` });
        this.element.append(retry);
      },
    };
    this.#follower = new Follower(view, signal);
    form.addEventListener("change", () => this.#follower.follow(), { signal });
  }

  /**
   * @param {HTMLElement} widget
   * @param {RuleOddsJson | undefined} first The build's, for the defaults. They keep the room for any others.
   * @param {boolean} hasCharacter
   */
  begin(widget, first, hasCharacter) {
    const isRight = !hasCharacter && !this.#form.isChanged;
    if (first && !isRight) {
      const bars = Array.from({ length: first.most }, (_, place) => first.bars[place] ?? ["\u00a0", "", 0]);
      this.#last = { ...first, bars };
    }
    this.#follower.begin(widget, isRight ? first : undefined);
  }

  #wait() {
    const bars = (this.#last?.bars ?? []).map(([label]) => /** @type {[string, string, number]} */ ([label, "…", 0]));
    this.element.replaceChildren(...drawRuleOdds({ bars, note: translate("Waiting for the odds…") }));
    this.#isWaiting = true;
  }

  /** @param {Pick<RuleOddsJson, "bars" | "note"> | undefined} odds */
  #show(odds) {
    // What follows stays where it is if there turn out to be fewer bars.
    if (this.#isWaiting) this.element.style.minHeight = `${this.element.offsetHeight}px`;
    this.#isWaiting = false;
    this.#last = odds;
    this.element.replaceChildren(...(odds ? drawRuleOdds(odds) : []));
  }
}
