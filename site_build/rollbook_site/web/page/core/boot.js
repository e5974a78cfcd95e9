// Starts a worker on the first runtime that boots.
import { assetUrl, loadData } from "./site.js";

// Counted from the last sign of life, so a slow connection never trips it.
const SILENCE_LIMIT_MS = 30_000;

/**
 * @param {Runtime} runtime
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Worker>}
 */
async function bootRuntime(runtime, onProgress) {
  // In a portable copy, WORKER is a data file that holds the worker's source and all that it would fetch.
  const { source, payloads } = IS_PORTABLE ? await loadData(WORKER) : { source: "", payloads: undefined };
  return new Promise((resolve, reject) => {
    const worker = source
      ? new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))
      : new Worker(assetUrl(WORKER), { type: "module" });
    const fail = (/** @type {string} */ reason) => {
      clearTimeout(watchdog);
      worker.terminate();
      reject(new Error(reason));
    };
    const watch = () => setTimeout(fail, SILENCE_LIMIT_MS, "it stopped responding");
    let watchdog = watch();
    let received = 0;
    worker.onerror = (event) => fail(event.message || "its script did not load");
    worker.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      if (data.failed !== undefined) return fail(data.failed);
      if (data.ready) return resolve(worker);
      watchdog = watch();
      received += data.received;
      onProgress(received / runtime.size);
    };
    const files = Object.fromEntries(Object.entries(runtime.files).map(([role, path]) => [role, assetUrl(path)]));
    worker.postMessage({ ...runtime, files, payloads });
  });
}

/** Puts stock ahead of the snapshot, which still serves if stock cannot load. False if that would change nothing. */
export function preferStock() {
  const [first, second] = RUNTIMES;
  if (!second || first.name !== "snapshot") return false;
  RUNTIMES.reverse();
  return document.documentElement.dataset.rollbookRuntime === "snapshot";
}

/** @param {(share: number) => void} onProgress */
export async function bootWorker(onProgress) {
  if (location.protocol === "file:" && !IS_PORTABLE)
    throw new Error("this site needs a web server. To open it as a file, build it with --portable");
  let failure;
  for (const runtime of RUNTIMES) {
    try {
      const worker = await bootRuntime(runtime, onProgress);
      document.documentElement.dataset.rollbookRuntime = runtime.name;
      return worker;
    } catch (error) {
      console.warn(`Rollbook: the ${runtime.name} runtime did not start.`, error);
      failure = error;
    }
  }
  throw failure;
}
