"""Makes a built site work from `file://`, where a page can load classic scripts and nothing else."""

import json
from collections.abc import Iterable
from pathlib import Path

from rollbook_site.bundle import ASSETS
from rollbook_site.scripts import WEB, join_script

SEARCH_SHIM = f"{ASSETS}/search-from-disk.js"


def write_portable_files(site: Path) -> None:
    (site / ASSETS / "storage.html").write_bytes((WEB / "offline/storage.html").read_bytes())
    index = site / "search/search_index.json"
    source = ""
    if index.is_file():
        text = index.read_text(encoding="utf-8")
        # Material looks for this file and this name when it is opened from disk.
        index.with_suffix(".js").write_text(f"var __index = {text}", encoding="utf-8")
        source = _search_worker(site / "assets/javascripts", json.loads(text)["config"]["lang"])
    (site / SEARCH_SHIM).write_bytes(join_script("offline/search-from-disk.js", SEARCH_WORKER=source))


def _search_worker(scripts: Path, languages: Iterable[str]) -> str:
    """Material's worker, holding the language files that it would import."""
    names = {f"lunr.{language}.min.js" for language in (*languages, "multi", "stemmer.support")}
    names |= {"tinyseg.js"} if "ja" in languages else set()
    names |= {"wordcut.js"} if {"hi", "th"} & set(languages) else set()
    held = {path.name: path.read_text(encoding="utf-8") for path in scripts.glob("lunr/**/*.js") if path.name in names}
    importer = (
        f"self.importScripts = (...urls) => urls.map((url) => (0, eval)({json.dumps(held)}[url.split('/').pop()]));"
    )
    return "\n".join(
        [importer, *(path.read_text(encoding="utf-8") for path in scripts.glob("workers/search.*.min.js"))]
    )
