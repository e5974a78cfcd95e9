const networkFetch = self.fetch.bind(self);
/** @type {Record<string, string> | undefined} */
let embeddedFiles;

/** @param {Record<string, string> | undefined} payloads A portable copy's files by name, in base 64. */
export function useEmbedded(payloads) {
  embeddedFiles = payloads;
}

/** @param {string} url */
function fileName(url) {
  return url.slice(url.lastIndexOf("/") + 1);
}

/**
 * A portable copy's modules are functions at the top of this script.
 * @param {string} url
 */
export async function importModule(url) {
  return /** @type {{MODULES?: Record<string, Function>}} */ (self).MODULES?.[fileName(url)]() ?? import(url);
}

/**
 * Tells the page that this worker is of no further use.
 * @param {unknown} error
 */
export function reportFailure(error) {
  self.postMessage({ failed: error instanceof Error ? error.message : String(error) });
}

/**
 * A fetch that reports its bytes, and any failure, to the page.
 * @param {string} url
 * @returns {Promise<Response>}
 */
export async function download(url) {
  try {
    const response = await networkFetch(embeddedFiles ? `data:;base64,${embeddedFiles[fileName(url)]}` : url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        self.postMessage({ received: chunk.length });
        output.enqueue(chunk);
      },
    });
    const type = url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(response.body?.pipeThrough(counter), { headers: { "Content-Type": type } });
  } catch {
    reportFailure(`${fileName(url)} did not download`);
    // The page now ends this worker.
    return new Promise(() => {});
  }
}
