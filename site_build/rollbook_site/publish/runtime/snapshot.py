"""Saves Pyodide's memory with the core imported, so that a browser need not start Python at all."""

import gzip
import logging
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from rollbook import RollbookError
from rollbook_site.publish.join_scripts import join_script
from rollbook_site.publish.runtime.cache import cached, fingerprint
from rollbook_site.publish.runtime.pyodide import VERSION

log = logging.getLogger(__name__)
OLDEST_NODE = 20
_SECONDS = 300


def find_node() -> str | None:
    """The path of a Node that is new enough."""
    node = shutil.which("node")
    if node is None:
        return None
    printed = subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout
    major = re.match(r"v(\d+)", printed)
    return node if major and int(major[1]) >= OLDEST_NODE else None


def snapshot(node: str, pyodide: Mapping[str, bytes], core: bytes) -> bytes:
    """The gzipped snapshot. No book's data is in it, so editing Markdown never remakes it."""
    inputs = {
        "make.mjs": join_script("node/make-snapshot.js"),
        "prepare.py": Path(__file__).with_name("prepare.py").read_bytes(),
        "core.zip": core,
        "pyodide.asm.mjs": unlinked_glue(pyodide),
    }
    key = fingerprint(VERSION.encode(), *inputs.values())
    return cached("snapshot", key, lambda: _make(node, {**pyodide, **inputs}))


def unlinked_glue(pyodide: Mapping[str, bytes]) -> bytes:
    """Pyodide's JavaScript, less the step that offers 8,000 functions to compiled packages, of which we load none.

    That step is a sixth of the start. It also numbers functions, so a snapshot is made with this file too.
    """
    before, after = pyodide["pyodide.asm.mjs"].split(b"updateGOT(origExports);")
    return before + after


def packed_wasm(pyodide: Mapping[str, bytes]) -> bytes:
    return cached("wasm", VERSION, lambda: _packed(pyodide["pyodide.asm.wasm"]))


def _packed(data: bytes) -> bytes:
    """The top level takes twice as long, at every edit of a rules file, to save a few kilobytes."""
    return gzip.compress(data, compresslevel=8, mtime=0)


def _make(node: str, files: Mapping[str, bytes]) -> bytes:
    log.info("Making the Python snapshot (a few seconds, once)...")
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in files.items():
            Path(scratch, name).write_bytes(data)
        # Python reads the time zone as it starts, and the author's does not belong in a published file.
        environment = {**os.environ, "TZ": "UTC"}
        try:
            subprocess.run(
                [node, "make.mjs"], cwd=scratch, env=environment, capture_output=True, check=True, timeout=_SECONDS
            )
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            printed = (error.stderr or b"").decode(errors="replace").strip()[-1500:]
            raise RollbookError(f"Python did not start as it must in a browser: {printed or error}") from error
        return _packed(Path(scratch, "snapshot.bin").read_bytes())
