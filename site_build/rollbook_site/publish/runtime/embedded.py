"""A runtime as one classic script, for a page that is opened from disk and so cannot fetch or import."""

import base64
import json
import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from rollbook_site.publish.join_scripts import data_script

_DEFAULT_EXPORT = re.compile(r"export default (\w+);")
_LOADER_EXPORT = re.compile(r"export\{(\w+) as loadPyodide,\w+ as version\};")


def embedded_runtime(worker: bytes, files: Mapping[str, bytes]) -> bytes:
    """The worker's source with Pyodide's modules inside it, and the other files in base 64."""
    named = {PurePosixPath(path).name: data for path, data in files.items()}
    modules = [
        f"{json.dumps(name)}: {_as_function(data.decode())}" for name, data in named.items() if name.endswith(".js")
    ]
    # Pyodide refuses a classic worker, which it knows by importScripts.
    source = f'"use strict";self.importScripts=undefined;self.MODULES={{{",".join(modules)}}};\n{worker.decode()}'
    payloads = {name: base64.b64encode(data).decode() for name, data in named.items() if not name.endswith(".js")}
    return data_script({"source": source, "payloads": payloads})


def _as_function(module: str) -> str:
    body, defaults = _DEFAULT_EXPORT.subn(r"return {default: \1};", module.replace("import.meta.url", '"file:///"'))
    body, loaders = _LOADER_EXPORT.subn(r"return {loadPyodide: \1};", body)
    if defaults + loaders != 1:
        raise ValueError("Pyodide's exports are not those of the pinned version.")
    return f"() => {{{body}\n}}"
