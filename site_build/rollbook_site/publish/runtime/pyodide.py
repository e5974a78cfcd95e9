"""Gets the pinned Pyodide files, and checks them."""

import hashlib
import http.client
import io
import logging
import os
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
import zlib
from functools import cache
from pathlib import Path, PurePosixPath

from rollbook import RollbookError
from rollbook_site.publish.runtime.cache import cached

log = logging.getLogger(__name__)

VERSION = "314.0.8"
PYTHON_VERSION = (3, 14)
LOCK_INFO = {"abi_version": "2026_0", "arch": "wasm32", "platform": "emscripten_5_0_3", "python": "3.14.2"}
RELEASE_URL = f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-core-{VERSION}.tar.bz2"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
_SILENCE_SECONDS = 30
_MEGABYTE = 1_000_000


def pyodide_files() -> dict[str, bytes]:
    """Each file by name: from the cache, else from `ROLLBOOK_PYODIDE`, npm or Pyodide's own release."""
    fetch_once = cache(_fetch)

    def get(name: str) -> bytes:
        return cached(name, SHA256[name][:12], lambda: fetch_once()[name])

    return {name: get(name) for name in SHA256}


def _fetch() -> dict[str, bytes]:
    source = os.environ.get("ROLLBOOK_PYODIDE")
    npm = None if source else shutil.which("npm")
    source = source or ("npm" if npm else RELEASE_URL)
    log.info("Getting Pyodide %s from %s (6 MB, once)...", VERSION, source)
    try:
        files = _unpack(_npm_pack(npm)) if npm else _read(source)
    except (OSError, http.client.HTTPException) as error:
        raise RollbookError(
            f"Cannot get Pyodide {VERSION} from {source}: {getattr(error, 'reason', error)}. "
            "The first build needs the network, or ROLLBOOK_PYODIDE set to a folder or archive that holds Pyodide."
        ) from error
    for name, expected in SHA256.items():
        if hashlib.sha256(files.get(name, b"")).hexdigest() != expected:
            fault = "does not match its pinned hash" if name in files else "is missing"
            raise RollbookError(
                f"The Pyodide from {source} is corrupt or is not version {VERSION}: {name} {fault}. "
                "It was not used. Try again, or set ROLLBOOK_PYODIDE to a good copy."
            )
    return files


def _read(source: str) -> dict[str, bytes]:
    if source.startswith(("http://", "https://")):
        return _unpack(_download(source))
    path = Path(source)
    if path.is_dir():
        return {name: (path / name).read_bytes() for name in SHA256 if (path / name).is_file()}
    return _unpack(path.read_bytes())


def _download(url: str) -> bytes:
    chunks = []
    with urllib.request.urlopen(url, timeout=_SILENCE_SECONDS) as response:
        while chunk := response.read(_MEGABYTE):
            chunks.append(chunk)
            if len(chunk) == _MEGABYTE:
                log.info("  %d MB", len(chunks))
    return b"".join(chunks)


def _npm_pack(npm: str) -> bytes:
    """npm honours the user's mirror and proxy. Left alone it would retry a dead network for over a minute."""
    options = ["--fetch-retries=1", "--fetch-retry-mintimeout=500", "--loglevel=error", "--no-update-notifier"]
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", f"pyodide@{VERSION}", *options]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if done.returncode:
            raise OSError(done.stderr.strip().partition("\n")[0] or f"exit status {done.returncode}")
        return Path(scratch, f"pyodide-{VERSION}.tgz").read_bytes()


def _unpack(archive: bytes) -> dict[str, bytes]:
    """The pinned files that can be read from a tar archive. The hash check reports any that cannot."""
    files = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            for member in tar:
                name = PurePosixPath(member.name).name
                if name in SHA256 and (content := tar.extractfile(member)):
                    files[name] = content.read()
    except (tarfile.TarError, EOFError, OSError, zlib.error):
        pass
    return files
