"""Runs inside Pyodide, twice: to compile what the book imports, and then from that bytecode, to be saved.

Importing from source would leave the compiler's litter all through the saved memory.
"""

import gc
import json
import marshal
import os
import sys
from importlib import import_module

sys.path[:0] = ["/compiled", "/core.zip"]

book = import_module("rollbook_book")
handle = book.handle
for fault in book.library.faults.values():
    print(fault, file=sys.stderr, flush=True)
    os._exit(1)

# A first roll then finds the interpreter's caches warm, and a core that cannot run fails the build.
for _ in range(20):
    for operation in ("roll", "odds"):
        answer = json.loads(handle(json.dumps({"op": operation, "expression": "4d6kh3 + d8 / 2"})))
        if "error" in answer:
            raise RuntimeError(answer["error"])


def compile_imports() -> None:
    specs = [module.__spec__ for module in list(sys.modules.values()) if getattr(module, "__spec__", None)]
    header = import_module("importlib.util").MAGIC_NUMBER + bytes(12)
    for spec in specs:
        if spec and ".zip/" in (spec.origin or ""):
            path = f"/compiled/{str(spec.origin).partition('.zip/')[2]}c"
            os.makedirs(path.rpartition("/")[0], exist_ok=True)  # noqa: PTH103
            with open(path, "wb") as file:  # noqa: PTH123
                file.write(header + marshal.dumps(spec.loader.get_code(spec.name)))  # type: ignore[union-attr]


def tidy() -> None:
    """There are no files after a restore, so what is known about them goes."""
    sys.path.clear()
    sys.path_importer_cache.clear()
    vars(sys.modules["zipimport"])["_zip_directory_cache"].clear()
    gc.collect()
    gc.freeze()
