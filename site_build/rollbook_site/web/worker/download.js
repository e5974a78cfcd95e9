const networkFetch = self.fetch.bind(self);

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
    const response = await networkFetch(url);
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
    reportFailure(`${url.split("/").pop()} did not download`);
    // The page now ends this worker.
    return new Promise(() => {});
  }
}
