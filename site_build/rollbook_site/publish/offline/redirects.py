"""Old addresses: the files that a page's `redirect_from` asks for, and what a reader is told at an unknown one."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import PurePosixPath
from urllib.parse import unquote

from rollbook.text.labels import translate
from rollbook_site.markdown.paths import relative_url
from rollbook_site.publish.bundle import ASSETS
from rollbook_site.publish.offline.edition import SERVICE_WORKER, WEB_MANIFEST
from rollbook_site.publish.offline.theme_files import SEARCH_INDEX

_ENDING = re.compile(r"(?P<index>(?:^|/)(?:index|readme))?(?P<suffix>\.(?:md|markdown|mdown|mkdn?|html?))?$", re.I)
# A step out of the site, a hidden name, or what some disk cannot store. A colon also rules out another site's URL.
_UNFIT = re.compile(r'(?:^|/)\.|[\x00-\x1f<>:"|?*]')
_MAY_BE_BESIDE = re.compile(r"\.\.?/|[^/]+/?$")
_LONGEST_NAME_BYTES = 240
_WRITTEN_LATER = (
    SERVICE_WORKER,
    WEB_MANIFEST,
    SEARCH_INDEX,
    "search/search_index.js",
    "sitemap.xml.gz",
    "portable.zip",
)
_PAGE = """<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex">
<title>{words}</title>
<link rel="icon" href="data:,">
<noscript><meta http-equiv="refresh" content="0; url={address}"></noscript>
</head>
<body>
<a href="{address}">{words}</a>
<script>location.replace(document.links[0].href + location.search + location.hash);</script>
</body>
</html>
"""


@dataclass(frozen=True)
class MovedPage:
    source: str
    file: str
    url: str
    redirect_from: object
    """As the front matter has it."""


class Redirects:
    """The redirects of a site that has these pages and, with theirs, these files."""

    def __init__(self, pages: Iterable[MovedPage], files: Iterable[str], uses_folders: bool) -> None:
        self.targets: dict[str, str] = {}
        """The address that each old file leads to."""
        self.problems: list[str] = []
        self._uses_folders = uses_folders
        self._files: set[str] = set()
        self._folders: set[str] = set()
        for file in (*files, *_WRITTEN_LATER):
            self._take(file)
        asked = [(page, written) for page in pages for written in _listed(page.redirect_from)]
        # Jekyll reads an address from the root. An author may mean a bare name beside the page, so both lead here.
        problems = {(page.source, written): self._add(page, written, "") for page, written in asked}
        for page, written in asked:
            if _MAY_BE_BESIDE.match(written) and not self._add(page, written, posixpath.dirname(page.source)):
                problems[page.source, written] = None
        for (source, written), problem in problems.items():
            if problem:
                self.problems.append(f"{source}: redirect_from {written!r} is left out, since {problem}.")

    def _add(self, page: MovedPage, written: str, folder: str) -> str | None:
        """Returns why not, if no file can lead from this address to the page."""
        path = unicodedata.normalize("NFC", unquote(re.split("[?#]", written)[0])).replace("\\", "/")
        address = posixpath.normpath(f"{folder}/{path}".lstrip("/") or "index")
        if _UNFIT.search(address) or max(len(name.encode()) for name in address.split("/")) > _LONGEST_NAME_BYTES:
            return "it is not an address inside the book. Write one such as old.md or /old/"
        files = self._files_for(address, path.endswith("/"))
        for file in files:
            if self._is_free(file):
                self._take(file)
                self.targets[file] = page.url
        is_led_here = any(file == page.file or self.targets.get(file) == page.url for file in files)
        return None if is_led_here else "a page, a file or another redirect has that address"

    def _files_for(self, address: str, is_folder: bool) -> list[str]:
        """The file that a page of this name would have in this site, and the one that the address spells out."""
        ending = _ENDING.search(address)
        assert ending
        stem = address[: ending.start()]
        in_folder = posixpath.join(stem, "index.html")
        usual = in_folder if self._uses_folders or ending["index"] else f"{stem}.html"
        is_html = (ending["suffix"] or "").lower().startswith(".htm")
        return [usual, address if is_html else in_folder if is_folder else usual]

    def _is_free(self, file: str) -> bool:
        """On a disk that ignores case too."""
        name = file.casefold()
        is_taken = name in self._files or name in self._folders or name.startswith(f"{ASSETS}/")
        return not is_taken and self._files.isdisjoint(map(str, PurePosixPath(name).parents))

    def _take(self, file: str) -> None:
        self._files.add(file.casefold())
        self._folders.update(map(str, PurePosixPath(file.casefold()).parents))


def redirect_page(file: str, url: str) -> str:
    """It needs no server, so it works on any host and from disk."""
    address = escape(f"./{relative_url(url, file)}")
    return _PAGE.format(address=address, words=escape(translate("This page has moved")))


def not_found_words() -> dict[str, str]:
    return {
        "title": translate("Page not found"),
        "text": translate("This book has no page at this address. It may have moved."),
    }


def _listed(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [text for item in items if item is not None and (text := str(item).strip())]
