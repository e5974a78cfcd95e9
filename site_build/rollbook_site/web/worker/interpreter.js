// Pyodide's interpreter without its loader or its Python-to-JavaScript bridge. The core needs only
// "string in, string out", and the bridge's imports (asyncio, inspect, zipfile) would triple the snapshot.
// This is private API, shared by the snapshot's maker and its reader, and pinned to one Pyodide version.

/**
 * An instance whose memory is the same wherever it is made, so that a snapshot can be a difference from it.
 * @param {CreateModule} createModule
 * @param {Promise<WebAssembly.Module>} wasm Still on its way, so that the JavaScript half is set up meanwhile.
 * @returns {Promise<Emscripten>}
 */
export function freshInterpreter(createModule, wasm) {
  const environment = {
    HOME: "/",
    LANG: "C.UTF-8",
    PYTHONHOME: "/",
    PYTHONHASHSEED: "0",
    PYTHONOPTIMIZE: "2",
    PYTHONNODEBUGRANGES: "1",
  };
  return new Promise((resolve, reject) => {
    createModule({
      API: { config: {}, runtimeEnv: {} },
      noInitialRun: true,
      thisProgram: "/python",
      preRun: [(/** @type {Emscripten} */ module) => Object.assign(module.ENV, environment)],
      /** @type {(imports: WebAssembly.Imports, receive: Function) => void} */
      instantiateWasm(imports, receive) {
        wasm.then(async (module) => receive(await WebAssembly.instantiate(module, imports), module)).catch(reject);
      },
    }).then(resolve, reject);
  });
}

/**
 * The index in HEAP32 of the one word that depends on the engine: it says whether wasm-GC is there.
 * @param {Emscripten} python
 */
export function engineWord(python) {
  return (python.__PyRuntime + python.HEAP32[python.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET >> 2]) >> 2;
}

/**
 * Calls the Python function at an address with one string, for one string.
 * @param {Emscripten} python
 * @param {number} callable
 * @param {string} text
 */
export function callPython(python, callable, text) {
  const bytes = python.stringToNewUTF8(text);
  const argument = python._PyUnicode_FromString(bytes);
  python._free(bytes);
  const result = argument && python._PyObject_CallOneArg(callable, argument);
  python._Py_DecRef(argument);
  if (!result) {
    python._PyErr_Print();
    throw new Error("Python stopped with an error.");
  }
  const answer = python.UTF8ToString(python._PyUnicode_AsUTF8(result));
  python._Py_DecRef(result);
  return answer;
}
