// The worker: its first message names a runtime, and every later one is a request for the core.
import { reportFailure, useEmbedded } from "./download.js";
import { bootSnapshot } from "./snapshot.js";
import { bootStock } from "./stock.js";

const EMPTY_WASM = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

// Chromium compiles wasm as it is first run. It then optimises the interpreter's loop in the background, and starts that
// over, with a pause of some 7 ms, at each of the first few new kinds of work. Better these than the reader's first taps.
/** @type {(Ask<"warm up"> | Ask<"roll"> | Ask<"odds">)[]} */
const WARM_UPS = [
  { op: "warm up" },
  { op: "roll", expression: "3d6+2", variables: {} },
  { op: "roll", expression: "1d20" },
  { op: "odds", expression: "2d6" },
  { op: "odds", expression: "4d6kh3" },
];
const TIME_TO_OPTIMISE_MS = 200;

/**
 * @param {Handle} handle
 * @param {object[]} requests
 */
function warmUp(handle, [request, ...rest]) {
  handle(JSON.stringify(request));
  if (rest.length) setTimeout(warmUp, TIME_TO_OPTIMISE_MS, handle, rest);
}

self.onmessage = async (/** @type {MessageEvent<Runtime>} */ { data: runtime }) => {
  try {
    // Where wasm is off or a content policy forbids it, fail before the download.
    new WebAssembly.Module(EMPTY_WASM);
    useEmbedded(runtime.payloads);
    const handle = await (runtime.name === "snapshot" ? bootSnapshot : bootStock)(runtime.files);
    const { error } = JSON.parse(handle('{"op": "ping"}'));
    if (error) throw new Error(error);
    self.onmessage = ({ data: request }) => {
      try {
        self.postMessage({ answer: handle(request) });
      } catch (error) {
        reportFailure(error);
      }
    };
    self.postMessage({ ready: true });
    warmUp(handle, WARM_UPS);
  } catch (error) {
    reportFailure(error);
  }
};
