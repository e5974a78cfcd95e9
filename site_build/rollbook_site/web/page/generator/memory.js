// What a generator shows, remembered for as long as the tab lasts, so that Back or a reload loses nothing.
import { STORAGE_PREFIX } from "../saves/storage.js";

const SHOWN_VERSION = 1;

export class ShownMemory {
  #key;
  #panel;
  #signal;

  /**
   * A pinned copy has a result of its own. Any other copy in the tray is there for one roll, and is not remembered.
   * @param {HTMLElement} generator
   * @param {HTMLElement} panel The part of it that grows with a result.
   * @param {AbortSignal} signal
   */
  constructor(generator, panel, signal) {
    const place = generator.closest(".rb-pin") ? "pinned" : !generator.closest(".rb-borrowed") && "shown";
    this.#key = place ? `${STORAGE_PREFIX}${place}:${generator.dataset.id}` : "";
    this.#panel = panel;
    this.#signal = signal;
    // So that its height includes the margins of what it holds.
    panel.style.display = "flow-root";
    // This is told after layout, where measuring at each tap would force one.
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const shown = panel.querySelector(".rb-parts") && this.read();
      if (shown && contentRect.height) this.write({ ...shown, height: contentRect.height, width: innerWidth });
    });
    observer.observe(panel);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @returns {ShownResult | undefined} */
  read() {
    try {
      const shown = JSON.parse(sessionStorage.getItem(this.#key) ?? "");
      return this.#key && shown.version === SHOWN_VERSION ? shown : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {ShownResult | undefined} shown Without one, it forgets. */
  write(shown) {
    if (!this.#key) return;
    try {
      const { height, width } = this.read() ?? {};
      if (shown) sessionStorage.setItem(this.#key, JSON.stringify({ height, width, ...shown, version: SHOWN_VERSION }));
      else sessionStorage.removeItem(this.#key);
    } catch {
      // The reader did not ask for this, so is not told that storage is full or blocked.
    }
  }

  /**
   * Holds the room that the result had, so that the page is as tall as it was left. That may have included a message,
   * so the room is held until the next tap, or until the window's width changes.
   * @param {ShownResult} shown
   */
  reserve({ height, width }) {
    if (width !== innerWidth) return;
    this.#panel.style.minHeight = `${height}px`;
    const signal = this.#signal;
    this.#panel.parentElement?.addEventListener("click", () => this.release(), { signal });
    addEventListener("resize", () => width !== innerWidth && this.release(), { signal });
    addEventListener("beforeprint", () => this.release(), { signal });
  }

  release() {
    this.#panel.style.removeProperty("min-height");
  }
}
