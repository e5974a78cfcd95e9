// The worker: its first message names a runtime, and every later one is a request for the core.
import { reportFailure, useEmbedded } from "./download.js";
import { bootSnapshot } from "./snapshot.js";
import { bootStock } from "./stock.js";

const EMPTY_WASM = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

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
    // The browser compiles wasm as it is first run. Better now than at the first tap.
    handle('{"op": "warm up"}');
  } catch (error) {
    reportFailure(error);
  }
};
