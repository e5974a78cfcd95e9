"""Makes a built site work from `file://`, where a page can load classic scripts and nothing else."""

import json
import logging
from pathlib import Path

from rollbook_site.publish.bundle import ASSETS
from rollbook_site.publish.join_scripts import WEB, data_in_script, data_script, join_script
from rollbook_site.publish.offline.theme_files import SEARCH_INDEX, search_language_files, unused_theme_files
from rollbook_site.publish.runtime.cache import fingerprint

log = logging.getLogger(__name__)

SEARCH_SHIM = f"{ASSETS}/search-from-disk.js"
_MOST_FILES_ON_ITCH = 1000
_PACK_BYTES = 500_000


def write_portable_files(site: Path) -> None:
    (site / ASSETS / "storage.html").write_bytes((WEB / "offline/storage.html").read_bytes())
    index = site / SEARCH_INDEX
    if index.is_file():
        # A site with its own theme keeps Material's search, which looks for this file and name when opened from disk.
        index.with_suffix(".js").write_text(f"var __index = {index.read_text(encoding='utf-8')}", encoding="utf-8")
        (site / SEARCH_SHIM).write_bytes(join_script("offline/search-from-disk.js", SEARCH_WORKER=_search_worker(site)))
    _pack_data(site / ASSETS)


def trim_portable_copy(site: Path) -> None:
    """Removes the theme's files that the book does not use, and says if there are still too many for itch.io."""
    for path in unused_theme_files(site):
        path.unlink()
    _remove_empty_folders(site / "assets")
    # One more for the list of files that `rollbook build` adds.
    count = 1 + sum(path.is_file() for path in site.rglob("*"))
    if count > _MOST_FILES_ON_ITCH:
        log.info(
            f"This copy has {count:,} files, and itch.io takes at most {_MOST_FILES_ON_ITCH:,} in an HTML project. "
            "It works from disk and on other hosts. For itch.io, join short pages or offer the zip as a download."
        )


def _search_worker(site: Path) -> str:
    """Material's worker, holding the language files that it would import."""
    held = {path.name: path.read_text(encoding="utf-8") for path in search_language_files(site)}
    importer = (
        f"self.importScripts = (...urls) => urls.map((url) => (0, eval)({json.dumps(held)}[url.split('/').pop()]));"
    )
    workers = site.glob("assets/javascripts/workers/search.*.min.js")
    return "\n".join([importer, *(path.read_text(encoding="utf-8") for path in workers)])


def _pack_data(assets: Path) -> None:
    """Joins the pages' data files into a few, and lists where `loadData` finds each."""
    packs: list[dict[str, str]] = []
    room = 0
    for path in sorted(assets.glob("*/**/*.js")):
        if path.is_file() and (text := data_in_script(path.read_bytes())):
            if len(text) > room:
                packs.append({})
                room = _PACK_BYTES
            packs[-1][path.relative_to(assets).as_posix()] = text
            room -= len(text)
            path.unlink()
    places: dict[str, str] = {}
    for pack in packs:
        script = data_script(pack)
        name = f"pack.{fingerprint(script)}.js"
        (assets / name).write_bytes(script)
        places |= dict.fromkeys(pack, name)
    (assets / "packs.js").write_bytes(data_script(places))


def _remove_empty_folders(top: Path) -> None:
    for folder in sorted(top.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
