// Restores the memory that node/make-snapshot.js saved.
import { download, importModule } from "./download.js";
import { callPython, engineWord, freshInterpreter } from "./interpreter.js";

/**
 * The files are gzipped by the build, so that a host which does not compress sends no more.
 * @param {string} url
 */
async function inflate(url) {
  const { body } = await download(url);
  const inflated = body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(inflated, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * @param {Record<string, string>} files
 * @returns {Promise<Handle>}
 */
export async function bootSnapshot(files) {
  const wasm = WebAssembly.compileStreaming(inflate(files.wasm));
  const [python, snapshot] = await Promise.all([
    importModule(files.glue).then((glue) => freshInterpreter(glue.default, wasm)),
    inflate(files.snapshot).then((response) => response.arrayBuffer()),
  ]);
  let position = 4 + new DataView(snapshot).getUint32(0, true);
  /** @type {SnapshotHeader} */
  const header = JSON.parse(new TextDecoder().decode(snapshot.slice(4, position)));
  if (python.HEAPU8.length < header.size) python._emscripten_resize_heap(header.size);
  const word = engineWord(python);
  const engine = python.HEAP32[word];
  for (const [address, length] of header.runs) {
    python.HEAPU8.set(new Uint8Array(snapshot, position, length), address);
    position += length;
  }
  python.HEAP32[word] = engine;
  return (request) => callPython(python, header.handle, request);
}
