"""Runs inside Pyodide, just before its memory is saved. Nothing can be imported after the restore."""

import gc
import json
import sys

sys.path.append("/core.zip")

from rollbook.host import handle

# A first roll then finds the interpreter's caches warm, and a core that cannot run fails the build.
for _ in range(20):
    for operation in ("roll", "odds"):
        answer = json.loads(handle(json.dumps({"op": operation, "expression": "4d6kh3 + d8 / 2"})))
        if "error" in answer:
            raise RuntimeError(answer["error"])

sys.path.clear()
sys.path_importer_cache.clear()
vars(sys.modules["zipimport"])["_zip_directory_cache"].clear()
gc.collect()
gc.freeze()
