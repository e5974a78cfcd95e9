/** What a `Follower` keeps in step. */
interface Following<Figures> {
  /** Has `aria-busy` while an answer is on its way. */
  element: HTMLElement;
  /** Fired on the element once Python's answer is drawn. */
  event?: string;
  /** All that the answer depends on, as a value for JSON. */
  inputs(): unknown;
  ask(signal: AbortSignal): Promise<Figures>;
  show(answer: Figures): void;
  /** Takes away the figures, which are no longer those of the inputs. */
  wait(): void;
  /** Comes after `wait`. `retry` is a button, where the widget needs one of its own. */
  fail(error: unknown, retry: HTMLElement | ""): void;
}

interface Rollable {
  /** Resolves once `variables` are those of the values on screen. Rejects if they cannot be had. */
  settled?(): Promise<void>;
}
