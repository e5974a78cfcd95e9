"""Finds the table that a link or a name means, anywhere in the book."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit, urlunsplit

from rollbook.text.names import name_words, page_of
from rollbook_site.detect.page import DetectedPage, DetectedTable
from rollbook_site.html.text import normalized, slug, text_of
from rollbook_site.link.anchors import MOST_PARAGRAPHS_AROUND, Anchors, is_buried
from rollbook_site.model.suggestions import closest

_SCHEMES = ("http", "https", "mailto")
_ENDING = re.compile(r"(?:(?:\A|/)(?:index|readme))?(?:\.md|\.html)?/*\Z")
_PLURAL = re.compile(r"(?:(?<=[sx])|(?<=[cs]h))es?\Z|(?<!s)s\Z")
_ROOT = "http://book/"
_LONGEST_CAPTION = 200
_MOST_COMPARISONS = 50_000

_Scope = DetectedPage | str


class Destination(NamedTuple):
    address: str = ""
    """Relative to the site's root, or absolute. Empty for a link that is dropped."""
    table: DetectedTable | None = None
    is_incidental: bool = False
    """The link is to a page or section that has a table, but is about something else."""
    fault: str = ""
    hint: str = ""


class Targets:
    def __init__(self, pages: Sequence[DetectedPage]) -> None:
        self._all = pages
        self._files: dict[str, list[DetectedPage]] = defaultdict(list)
        for found in pages:
            self._files[found.page.path].append(found)
        self._anchors_in = cache(lambda path: Anchors(self._files[path]))
        self._prose: dict[DetectedPage, str | None] = {}
        self._comparisons_left = _MOST_COMPARISONS

    @cached_property
    def _pages(self) -> dict[str, list[DetectedPage]]:
        """What each address stands for: a file's path for all of its pages, and any other for one."""
        pages = {_page_key(path): file for path, file in self._files.items()}
        for found in self._all:
            key = _page_key(unquote(found.page.url))
            pages[key] = self._files[found.page.path] if key == _page_key(found.page.path) else [found]
        return pages

    @cached_property
    def _notes(self) -> dict[str, list[DetectedPage]]:
        """Each file by every tail of its path, which is how Obsidian names a note."""
        paths = ((_page_key(path, keep_index=True).split("/"), file) for path, file in reversed(self._files.items()))
        return {"/".join(parts[start:]): file for parts, file in paths for start in range(len(parts))}

    @cached_property
    def _names(self) -> dict[tuple[_Scope, str], list[DetectedTable]]:
        """By page, by file, by folder and across the book."""
        names: dict[tuple[_Scope, str], list[DetectedTable]] = defaultdict(list)
        for found in self._all:
            for table in found.drawable:
                title = table.table.title
                for name in set(map(table_key, (title, title.rpartition(": ")[2], table.heading, table.number))):
                    for scope in _scopes(found):
                        names[scope, name].append(table)
        return names

    @cached_property
    def _paths_with_tables(self) -> list[str]:
        return [found.page.path for found in self._all if found.tables]

    @cached_property
    def _by_id(self) -> dict[str, DetectedTable]:
        return {table.table.id: table for found in self._all for table in found.tables}

    def with_id(self, table_id: str) -> DetectedTable:
        return self._by_id[table_id]

    def named(self, name: str, here: DetectedPage, anywhere: bool) -> DetectedTable | None:
        """The one table with this name, in the nearest scope that has any."""
        return _only(self._nearest(name, _scopes(here)[: None if anywhere else 1]))

    def described(self, words: str, here: DetectedPage) -> DetectedTable | None:
        """As `named`, for words that may be no name, as in "the alignment table". Far off, its page must agree."""
        near, far = self._nearest(words, _scopes(here)[:2]), self._nearest(words, _scopes(here))
        table = _only(near or far)
        is_known = table and (near or table_key(words) in self._subjects(table))
        return table if is_known else None

    def _subjects(self, table: DetectedTable) -> set[str]:
        """The words of the file's name and of the title over a table."""
        top = [section.heading for section in table.section.lineage() if section.level == 1]
        names = [table_key(name) for name in (page_of(table.table.id).rpartition("/")[2], *top)]
        return {*names, *(word for name in names for word in name.split())}

    def _nearest(self, name: str, scopes: Iterable[_Scope]) -> list[DetectedTable]:
        key = table_key(name)
        tables = next(filter(None, (self._names.get((scope, key)) for scope in scopes if key)), [])
        return [table for table in tables[:50] if table_key(table.table.title) == key] or tables

    def follow_name(self, names: Sequence[str], here: DetectedPage) -> Destination:
        """The table that has the first of these names, or else the next."""
        tables = next(filter(None, (self._nearest(name, _scopes(here)) for name in names)), [])
        if table := _only(tables):
            return Destination(table=table)
        if tables:
            return Destination(fault=f"several tables are called {names[-1]!r}")
        return Destination(fault=f"no table is called {names[-1]!r}", hint=self.similar_name(names[-1], here) or "")

    @cached_property
    def _by_columns(self) -> dict[tuple[_Scope, ...], list[DetectedTable]]:
        """By page, and the names of all of a table's columns."""
        tables: dict[tuple[_Scope, ...], list[DetectedTable]] = defaultdict(list)
        for found in self._all:
            for table in found.drawable:
                tables[found, *sorted(map(table_key, table.table.columns))].append(table)
        return tables

    def for_blank(self, name: str, here: DetectedPage) -> DetectedTable | None:
        """The one table on this page that fills a blank like "[Noun]": by its name, or else by its column's."""
        if (here, table_key(name)) in self._names:
            return self.named(name, here, anywhere=False)
        return self.with_columns([name], here)

    def with_columns(self, names: Iterable[str], here: DetectedPage) -> DetectedTable | None:
        """The one table on this page that has these columns and no others."""
        keys = sorted(map(table_key, names))
        tables = self._by_columns.get((here, *keys), []) if all(keys) else []
        return _only(tables)

    def similar_name(self, name: str, here: DetectedPage) -> str | None:
        """The title on this page that a name may be a slip for, unless the book has a table of that name."""
        titles = ((table.table.title.lower(), table.table.title) for table in here.drawable)
        return None if ("", table_key(name)) in self._names else self._closest(name.lower(), titles, 0.8)

    def follow(self, href: str, text: str, here: DetectedPage) -> Destination:
        try:
            link = urlsplit(href := href.strip())
            joined = urlsplit(urljoin(_ROOT + here.page.url, href))
        except ValueError:
            return Destination()
        if link.scheme or link.netloc:
            return Destination(href if link.scheme in _SCHEMES else "")
        beside_source = posixpath.normpath(posixpath.join(posixpath.dirname(here.page.path), unquote(link.path)))
        there = [here] if not link.path else self._pages.get(_page_key(unquote(joined.path)))
        if there is None and link.path.endswith(".md"):
            there = self._pages.get(_page_key(beside_source))
        if there is not None:
            return self._within(there, link.fragment, text)
        address = "./" * (":" in joined.path) + urlunsplit(("", "", joined.path.lstrip("/"), link.query, link.fragment))
        if link.path.endswith(".md"):
            return self._no_page(unquote(link.path))._replace(address=address)
        return Destination(address)

    def follow_note(self, note: str, anchor: str, here: DetectedPage) -> Destination:
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(here.page.path), note))
        notes = (self._notes.get(_page_key(path, keep_index=True)) for path in (beside, note))
        there = next(filter(None, notes), None) if note else [here]
        if there is None:
            return self._no_page(note)
        found = self._within(there, quote(anchor), "")
        return found if found.table or found.fault else found._replace(fault="that is not a table that can be rolled")

    def _no_page(self, name: str) -> Destination:
        paths = ((posixpath.basename(path), path) for path in self._paths_with_tables)
        return Destination(
            fault=f"there is no page {name}", hint=self._closest(posixpath.basename(name), paths, 0.7) or ""
        )

    def _within(self, pages: list[DetectedPage], quoted_fragment: str, text: str) -> Destination:
        """Where a link leads that names these pages. Its anchor may be on another page of their file."""
        if not (fragment := unquote(quoted_fragment)):
            tables = [table for found in pages for table in found.drawable[:2]]
            if not _only(tables):
                return Destination(_address(pages[0], ""))
            return Destination(_address(pages[0], ""), tables[0], not self._is_about(tables[0], pages, text))
        path = pages[0].page.path
        anchors = self._anchors_in(path)
        if not (places := anchors.find(fragment, pages[0])):
            hint = self._closest(slug(fragment), anchors.suggestions(), 0.7)
            return Destination(_address(pages[0], quoted_fragment), fault=f"{path} has no #{fragment}", hint=hint or "")
        address, tables = _address(places[0].page, quoted_fragment), anchors.tables_at(places)
        if len(tables) > 1:
            tables = [table for table in tables if table_key(table.table.title) == table_key(text)]
        if not _only(tables):
            return Destination(address)
        return Destination(address, tables[0], is_buried(tables[0].proposal.element, places))

    def _is_about(self, table: DetectedTable, pages: list[DetectedPage], text: str) -> bool:
        """Whether a page is its one table. With more than a caption, it must say to roll, and the link must name it."""
        if pages[0] not in self._prose:
            paragraphs = [block for found in pages for block in found.tree.findall("p")]
            is_short = len(paragraphs) <= MOST_PARAGRAPHS_AROUND
            self._prose[pages[0]] = " ".join(map(text_of, paragraphs)) if is_short else None
        if (prose := self._prose[pages[0]]) is None or len(prose) <= _LONGEST_CAPTION:
            return prose is not None
        names = {table_key(table.table.title), *self._subjects(table)}
        return table_key(text) in names and bool(pages[0].reading.cue.search(prose))

    def _closest(self, name: str, names: Iterable[tuple[str, str]], cutoff: float) -> str | None:
        """The most alike name. Each search reads them all, so only the first of very many dead links get a hint."""
        if self._comparisons_left <= 0:
            return None
        listed = list(names)
        self._comparisons_left -= len(listed)
        known = dict(listed)
        return known.get(closest(name[:100], known, cutoff) or "")


def _only(tables: Sequence[DetectedTable]) -> DetectedTable | None:
    """Where a block offers a choice of dice, only the reader knows which is meant."""
    return tables[0] if len(tables) == 1 and not tables[0].proposal.is_choice else None


def _address(found: DetectedPage, fragment: str) -> str:
    return (found.page.url or "./") + (f"#{fragment}" if fragment else "")


def _scopes(found: DetectedPage) -> tuple[_Scope, ...]:
    return found, found.page.path, posixpath.dirname(found.page.path) + "/", ""


def _page_key(path: str, keep_index: bool = False) -> str:
    """The same for a page's file, its address, and the address that Jekyll would give it."""
    path = path.lower().strip("/")
    return path.removesuffix(".md") if keep_index else _ENDING.sub("", path, count=1).removeprefix(".")


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    """A stem that an English noun shares with its plural."""
    return _PLURAL.sub("", re.sub(r"(?<=\w\w)ies?\Z", "y", word))


def table_key(name: str) -> str:
    """What a table's name is matched by: "the Trinkets table" is "Trinket", but "Reaction -1" is not "Reaction +1"."""
    return " ".join(_singular(word) for word in name_words(normalized(name)) if word not in ("the", "table", "tables"))
