// One step in the browser's history for as long as a card is open, so that Back closes the card and not the page.

export class BackStep {
  #isTaken = false;
  /** @type {ScrollRestoration} */
  #restoration = "auto";
  #address = "";
  /** @type {(() => void) | undefined} */
  #undone;
  #settled = Promise.resolve();

  /** @param {() => void} onBack */
  constructor(onBack) {
    // Our theme hears of each step first, and asks with an event of its own whether the step is a card's.
    for (const type of ["rollbook:popstate", "popstate"]) {
      addEventListener(type, (event) => {
        if (!this.#isTaken && !this.#undone) return;
        if (location.href === this.#address) {
          event.preventDefault();
          event.stopImmediatePropagation();
          setTimeout(() => {
            if (!this.#isTaken) history.scrollRestoration = this.#restoration;
          });
        }
        if (this.#undone) this.#undone();
        else {
          this.#isTaken = false;
          onBack();
        }
        this.#undone = undefined;
      });
    }
  }

  /** Resolves once no step is being undone. Until then the history must be left alone. */
  get settled() {
    return this.#settled;
  }

  take() {
    if (this.#isTaken) return;
    [this.#isTaken, this.#address, this.#restoration] = [true, location.href, history.scrollRestoration];
    // The reader may scroll the page behind the card, and is to stay there.
    history.scrollRestoration = "manual";
    history.pushState(history.state, "");
  }

  undo() {
    // If the page has gone on to another address, the last step is no longer the card's.
    if (this.#isTaken && location.href === this.#address) {
      this.#settled = new Promise((resolve) => {
        this.#undone = () => setTimeout(resolve);
      });
      history.back();
    }
    this.#isTaken = false;
    return this.#settled;
  }
}
