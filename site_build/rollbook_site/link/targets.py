"""Finds the table that a link or a name means, anywhere in the book."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from lxml import etree

from rollbook_site.detect.page import DetectedPage, DetectedTable
from rollbook_site.html.text import HEADINGS, slug, words_of
from rollbook_site.model.suggestions import closest

_SCHEMES = ("http", "https", "mailto")
_ENDING = re.compile(r"(?:(?:\A|/)(?:index|readme))?(?:\.md|\.html)?/*\Z")
_PLURAL = re.compile(r"(?:(?<=[sx])|(?<=[cs]h))es?\Z|(?<!s)s\Z")
_ROOT = "http://book/"
_MOST_COMPARISONS = 50_000
_MOST_PARAGRAPHS_AROUND = 2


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
        self._anchors: dict[str, dict[str, list[DetectedTable]]] = {}
        self._ids: dict[str, set[str]] = {}
        self._comparisons_left = _MOST_COMPARISONS

    @cached_property
    def _pages(self) -> dict[str, DetectedPage]:
        by_path = {_page_key(found.page.path): found for found in self._all}
        return by_path | {_page_key(unquote(found.page.url)): found for found in self._all}

    @cached_property
    def _notes(self) -> dict[str, DetectedPage]:
        """Obsidian names a note by any tail of its path."""
        paths = ((_page_key(found.page.path, keep_index=True).split("/"), found) for found in reversed(self._all))
        return {"/".join(parts[start:]): found for parts, found in paths for start in range(len(parts))}

    @cached_property
    def _names(self) -> dict[tuple[str, str], list[DetectedTable]]:
        """By page, by folder and across the book."""
        names: dict[tuple[str, str], list[DetectedTable]] = defaultdict(list)
        for found in self._all:
            for table in found.drawable:
                title = table.table.title
                for name in set(map(name_key, (title, title.rpartition(": ")[2], table.heading, table.number))):
                    for scope in _scopes(found):
                        names[scope, name].append(table)
        return names

    @cached_property
    def _paths_with_tables(self) -> list[str]:
        return [found.page.path for found in self._all if found.tables]

    def named(self, name: str, here: DetectedPage, anywhere: bool) -> DetectedTable | None:
        """The one table with this name, in the nearest scope that has any."""
        key = name_key(name)
        for scope in _scopes(here)[: None if anywhere else 1] if key else ():
            if tables := self._names.get((scope, key)):
                titled = [table for table in tables[:50] if name_key(table.table.title) == key] or tables
                return titled[0] if len(titled) == 1 else None
        return None

    @cached_property
    def _by_columns(self) -> dict[tuple[str, ...], list[DetectedTable]]:
        """By page, and the names of all of a table's columns."""
        tables: dict[tuple[str, ...], list[DetectedTable]] = defaultdict(list)
        for found in self._all:
            for table in found.drawable:
                tables[found.page.path, *sorted(map(name_key, table.table.columns))].append(table)
        return tables

    def for_blank(self, name: str, here: DetectedPage) -> DetectedTable | None:
        """The one table on this page that fills a blank like "[Noun]": by its name, or else by its column's."""
        if (here.page.path, name_key(name)) in self._names:
            return self.named(name, here, anywhere=False)
        return self.with_columns([name], here)

    def with_columns(self, names: Iterable[str], here: DetectedPage) -> DetectedTable | None:
        """The one table on this page that has these columns and no others."""
        keys = sorted(map(name_key, names))
        tables = self._by_columns.get((here.page.path, *keys), []) if all(keys) else []
        return tables[0] if len(tables) == 1 else None

    def similar_name(self, name: str, here: DetectedPage) -> str | None:
        key = name_key(name)
        if ("", key) in self._names:
            return None
        return self._closest(
            name.lower(), ((table.table.title.lower(), table.table.title) for table in here.drawable), 0.8
        )

    def follow(self, href: str, text: str, here: DetectedPage) -> Destination:
        try:
            link = urlsplit(href := href.strip())
            joined = urlsplit(urljoin(_ROOT + here.page.url, href))
        except ValueError:
            return Destination()
        if link.scheme or link.netloc:
            return Destination(href if link.scheme in _SCHEMES else "")
        fragment = f"#{link.fragment}" if link.fragment else ""
        beside_source = posixpath.normpath(posixpath.join(posixpath.dirname(here.page.path), unquote(link.path)))
        there = here if not link.path else self._pages.get(_page_key(unquote(joined.path)))
        if there is None and link.path.endswith(".md"):
            there = self._pages.get(_page_key(beside_source))
        if there is not None:
            return self._within(there, unquote(link.fragment), text)._replace(
                address=(there.page.url or "./") + fragment
            )
        address = (
            "./" * (":" in joined.path) + joined.path.lstrip("/") + (f"?{link.query}" if link.query else "") + fragment
        )
        if link.path.endswith(".md"):
            return self._no_page(unquote(link.path))._replace(address=address)
        return Destination(address)

    def follow_note(self, note: str, anchor: str, here: DetectedPage) -> Destination:
        there = self._notes.get(_page_key(note, keep_index=True)) if note else here
        if there is None:
            return self._no_page(note)
        found = self._within(there, anchor, "")
        return found if found.table or found.fault else found._replace(fault="that is not a table that can be rolled")

    def _no_page(self, name: str) -> Destination:
        paths = ((posixpath.basename(path), path) for path in self._paths_with_tables)
        return Destination(
            fault=f"there is no page {name}", hint=self._closest(posixpath.basename(name), paths, 0.7) or ""
        )

    def _within(self, there: DetectedPage, fragment: str, text: str) -> Destination:
        if not fragment:
            tables = there.drawable
            if len(tables) != 1:
                return Destination()
            paragraphs = there.tree.xpath(f"boolean(p[{_MOST_PARAGRAPHS_AROUND + 1}])")
            return Destination(table=tables[0], is_incidental=bool(paragraphs))
        anchors = self._anchors_of(there)
        if tables := anchors.get(slug(fragment), []):
            if len(tables) > 1:
                tables = [table for table in tables[:50] if name_key(table.table.title) == name_key(text)]
            if len(tables) != 1:
                return Destination()
            return Destination(table=tables[0], is_incidental=_is_buried(tables[0].draft.element, slug(fragment)))
        if slug(fragment) in self._ids_of(there):
            return Destination()
        hint = self._closest(slug(fragment), ((anchor, f"#{anchor}") for anchor in anchors), 0.7)
        return Destination(fault=f"{there.page.path} has no #{fragment}", hint=hint or "")

    def _closest(self, name: str, names: Iterable[tuple[str, str]], cutoff: float) -> str | None:
        """Each search reads every name, so a book with very many dead links gets hints for the first ones only."""
        if self._comparisons_left <= 0:
            return None
        listed = list(names)
        self._comparisons_left -= len(listed)
        known = dict(listed)
        return known.get(closest(name[:100], known, cutoff) or "")

    def _ids_of(self, found: DetectedPage) -> set[str]:
        if found.page.path not in self._ids:
            self._ids[found.page.path] = {slug(name) for name in found.tree.xpath(".//@id | .//a/@name")}
        return self._ids[found.page.path]

    def _anchors_of(self, found: DetectedPage) -> dict[str, list[DetectedTable]]:
        """A heading stands for the tables directly under it or, if there are none, for those in its subsections."""
        if found.page.path not in self._anchors:
            own: dict[str, list[DetectedTable]] = defaultdict(list)
            below: dict[str, list[DetectedTable]] = defaultdict(list)
            for table in found.drawable:
                for name in _anchors_at(table.draft.element):
                    own[name].append(table)
                for section in table.section.lineage():
                    for name in _anchors_at(section.element) if section.element is not None else ():
                        (own if section is table.section else below)[name].append(table)
            self._anchors[found.page.path] = {**below, **own}
        return self._anchors[found.page.path]


def _is_buried(table: etree._Element, anchor: str) -> bool:
    """Whether a link to a section reaches a good deal of text before its table."""
    above = list(islice(table.itersiblings(etree.Element, preceding=True), _MOST_PARAGRAPHS_AROUND + 1))
    is_far = len(above) > _MOST_PARAGRAPHS_AROUND and not any(block.tag in HEADINGS for block in above)
    return is_far and anchor not in _anchors_at(table)


def _anchors_at(element: etree._Element) -> set[str]:
    """An element's id, those inside it if it is a heading, and an empty anchor just above it."""
    holders = [element] if element.tag in ("table", "ol", "ul") else list(element.iter(etree.Element))
    above = element.getprevious()
    if above is not None and above.tag in ("p", "a", "span") and not "".join(map(str, above.itertext())).strip():
        holders += above.iter(etree.Element)
    return {slug(name) for holder in holders if (name := holder.get("id") or holder.get("name"))}


def _scopes(found: DetectedPage) -> tuple[str, ...]:
    return found.page.path, posixpath.dirname(found.page.path) + "/", ""


def _page_key(path: str, keep_index: bool = False) -> str:
    """The same for a page's file, its address, and the address that Jekyll would give it."""
    path = path.lower().strip("/")
    return path.removesuffix(".md") if keep_index else _ENDING.sub("", path, count=1).removeprefix(".")


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    """A stem that an English noun shares with its plural."""
    return _PLURAL.sub("", re.sub(r"(?<=\w\w)ies?\Z", "y", word))


def name_key(name: str) -> str:
    """ "the Trinkets table" and "Trinket" are one name."""
    return " ".join(_singular(word) for word in words_of(name) if word not in ("the", "table", "tables"))
