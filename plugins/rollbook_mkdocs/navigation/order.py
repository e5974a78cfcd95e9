"""Makes MkDocs' `nav`, and the home and contents pages that it needs."""

import posixpath
from collections.abc import Sequence
from html import escape, unescape
from itertools import count
from typing import Any

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel, set_exclusions

from rollbook_mkdocs.commonmark.documents import document_of, title_of
from rollbook_mkdocs.navigation.nearby import LONGEST_LIST
from rollbook_site.contents.order import ContentsItem, arrange
from rollbook_site.contents.summary import SUMMARY, arrange_by_summary
from rollbook_site.markdown.headings import slug
from rollbook_site.markdown.titles import home_title, is_index

_HOME = "index.html"
_LONGEST_HOME_TITLE = 24  # it opens the trail of links above every page


class Order:
    def __init__(self, files: Files, config: MkDocsConfig) -> None:
        set_exclusions(files, config)
        self.is_automatic = config.nav is None
        self._files, self._config = files, config
        self._taken: dict[str, File] = {}

    def nav(self) -> list[Any]:
        pages = self._files.documentation_pages()
        # Where two pages want one address, as `a.md`, `a/README.md` and `a/index.md` do, the index gets it.
        for file in sorted(pages, key=lambda file: (not is_index(file.src_uri), file.src_uri.lower())):
            self._settle(file)
        if len(pages) == 1:
            self._move(pages[0], _HOME)
        return self._automatic(pages) if self._config.nav is None else self._written(self._config.nav)

    def _automatic(self, pages: Sequence[File]) -> list[Any]:
        documents = {file.src_uri: document_of(file) for file in pages if file.inclusion == InclusionLevel.INCLUDED}
        others = {path: document for path, document in documents.items() if path != SUMMARY}
        book = arrange_by_summary(documents[SUMMARY], others) if SUMMARY in documents else None
        if book:
            self._files.src_uris[SUMMARY].inclusion = InclusionLevel.EXCLUDED
        book = book or arrange(documents)
        listed = {entry.path for entry in book.walk()}
        for path in others.keys() - listed:
            self._files.src_uris[path].inclusion = InclusionLevel.NOT_IN_NAV
        home = self._home()
        title = title_of(self._files.src_uris[home])
        if len(pages) == 1:
            return [{escape(title): home}]
        if home in documents and len(title) > _LONGEST_HOME_TITLE:
            title = home_title()
        return [{escape(title): home}, *(self._item(entry) for entry in book.children if entry.path != home)]

    def _item(self, entry: ContentsItem) -> dict[str, Any]:
        title = escape(entry.title)
        if not entry.children:
            return {title: entry.path}
        opener = entry.path or self._contents_page(entry.title, entry.folder)
        _mark_as_index(self._files.src_uris[opener])
        return {title: [{title: opener}, *map(self._item, entry.children)]}

    def _written(self, nav: list[Any]) -> list[Any]:
        """The author's own `nav`. Only a section too long for the sidebar gains a page."""
        has_home = _HOME in self._taken
        home = self._home()
        return ([] if has_home else [{escape(home_title()): home}]) + [self._with_contents(item) for item in nav]

    def _with_contents(self, item: Any) -> Any:
        if not isinstance(item, dict):
            return item
        return {title: self._section(str(title), to) if isinstance(to, list) else to for title, to in item.items()}

    def _section(self, title: str, items: list[Any]) -> list[Any]:
        items = [self._with_contents(item) for item in items]
        if len(items) > LONGEST_LIST:
            first = next(iter(items[0].values()), None) if isinstance(items[0], dict) else items[0]
            if not (isinstance(first, str) and is_index(first) and first in self._files.src_uris):
                items.insert(0, {title: self._contents_page(title, None)})
        return items

    def _home(self) -> str:
        home = self._taken.get(_HOME)
        return home.src_uri if home else self._contents_page(unescape(self._config.site_name), "")

    def _contents_page(self, title: str, folder: str | None) -> str:
        """An empty page, to which the plugin adds its section's list."""
        base = slug(title) or "section" if folder is None else folder
        paths = (posixpath.join(f"{base}-{number}" if number > 1 else base, "index.md") for number in count(1))
        path = next(path for path in paths if path.removesuffix("md") + "html" not in self._taken)
        if unpublished := self._files.src_uris.get(path):
            self._files.remove(unpublished)
        content = f"---\n{yaml.safe_dump({'title': title})}---\n"
        file = File.generated(self._config, path, content=content, inclusion=InclusionLevel.INCLUDED)
        self._files.append(file)
        self._taken[file.dest_uri] = file
        return path

    def _settle(self, file: File) -> None:
        folder, stem = posixpath.dirname(file.src_uri), posixpath.splitext(file.src_uri)[0]
        wanted = posixpath.join(folder, _HOME) if is_index(file.src_uri) else file.dest_uri
        choices = (wanted, f"{stem}.html", f"{file.src_uri}.html")
        self._move(file, next(choice for choice in choices if choice not in self._taken))

    def _move(self, file: File, address: str) -> None:
        self._taken[address] = file
        if address != file.dest_uri:
            file.dest_uri = address
            for cached in ("url", "abs_dest_path"):
                vars(file).pop(cached, None)
            file.name = posixpath.splitext(posixpath.basename(address))[0]


def _mark_as_index(file: File) -> None:
    """Themes know the page that opens a section by this name. Its address is already settled."""
    file.name = "index"
