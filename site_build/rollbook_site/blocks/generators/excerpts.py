"""Reads as a table what a page prints as a list, a comma-separated line or a plain column."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple, TypeVar
from urllib.parse import urljoin

from lxml import etree
from lxml.html import HtmlElement

from rollbook.blocks.lines import split_list
from rollbook.tables.model import Cell, CellPart, Row, Table
from rollbook.text.names import name_slug
from rollbook_site.blocks.generators.amounts import is_amount
from rollbook_site.detect.layouts.cells import read_grid, text_at
from rollbook_site.html.text import HEADINGS, lines_of, passages_of, slug, text_of
from rollbook_site.model.findings import FoundTable, PageFindings

_LABELLED = re.compile(r"([^:,()]{1,40}): ?(.*)")
_LAST_JOIN = re.compile(r"\A(?:and|or) ")
_LAST_TWO_NAMES = re.compile(r"([A-Z]\w*) (?:and|or) ([A-Z]\w*)")
_SENTENCE_OF_TWO = re.compile(r"\.\Z|, (?:and|or|but) ")
_WIDE_MARKS = str.maketrans("、，；。", ",,;.")
_WITHIN_BOOK = re.compile(r"(?!//)[^:]+")
_BRACKETS = re.compile(r"\([^()]*\)")
_MOST_WORDS = 8


class Excerpt(NamedTuple):
    title: str
    element: HtmlElement
    items: Sequence[str]


Placed = TypeVar("Placed", Excerpt, FoundTable)


class PageOutline:
    """A page's elements in order, and the excerpts among them."""

    def __init__(self, findings: PageFindings) -> None:
        self.findings = findings

    @cached_property
    def positions(self) -> dict[HtmlElement, int]:
        return {element: number for number, element in enumerate(self.findings.tree.iter(etree.Element))}

    @cached_property
    def headings(self) -> list[HtmlElement]:
        return list(self.findings.tree.iter(*HEADINGS))

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        found = [*self._lists_and_lines(), *_columns(self.findings.tree)]
        return sorted((each for each in found if each.items), key=lambda each: self.positions[each.element])

    @cached_property
    def headings_by_slug(self) -> dict[str, HtmlElement]:
        pairs = ((name, each) for each in reversed(self.headings) for name in (text_of(each), each.get("id", "")))
        return {slug(name): heading for name, heading in pairs}

    @cached_property
    def _ends(self) -> dict[HtmlElement, int]:
        """Where each heading's section ends, unless that is with the page."""
        ends, open_headings = {}, list[HtmlElement]()
        for heading in self.headings:
            while open_headings and str(open_headings[-1].tag) >= str(heading.tag):
                ends[open_headings.pop()] = self.positions[heading]
            open_headings.append(heading)
        return ends

    def under(self, heading: HtmlElement | None, found: Sequence[Placed]) -> Sequence[Placed]:
        """Of things in the page's order, those in a heading's section. With no heading, that is all."""
        if heading is None:
            return found
        limits = self.positions[heading], self._ends.get(heading, len(self.positions))
        start, end = (bisect_left(found, limit, key=lambda each: self.positions[each.element]) for limit in limits)
        return found[start:end]

    def table_of(self, excerpt: Excerpt) -> Table:
        place = f"{self.positions[excerpt.element]}-{name_slug(excerpt.title)}"
        page = self.findings.page
        targets = ((text_of(link), link.get("href", "")) for link in excerpt.element.iter("a"))
        links = {text: _address(page.url, href) for text, href in targets if text and _WITHIN_BOOK.fullmatch(href)}
        return table_of_items(f"{page.name}#*{place}", excerpt.title, excerpt.items, self._dice, links)

    @cached_property
    def _dice(self) -> dict[str, str]:
        """The page's rolls, by how each is printed."""
        rolls = (roll for roll in self.findings.rolls if not roll.fields and not roll.omits)
        return {
            ((roll.element.tail if roll.in_tail else roll.element.text) or "")[roll.start : roll.end]: roll.expression
            for roll in rolls
        }

    def _lists_and_lines(self) -> Iterator[Excerpt]:
        """A heading names the first list beneath it, or else the first line of items. A label names what follows it."""
        under: dict[HtmlElement, list[Excerpt]] = defaultdict(list)
        heading = None
        for element in self.findings.tree.iter(*HEADINGS, "p", "li", "ul", "ol"):
            if element.tag in HEADINGS:
                heading = element
                continue
            if element.tag in ("ul", "ol"):
                items = [words[0] for item in element.iterchildren("li") if (words := passages_of(item))]
                if label := _label_above(element):
                    yield Excerpt(label, element, items)
            else:
                yield from (Excerpt(label, element, _items_in(rest)) for label, rest in _labelled_lines(element))
                text = text_of(element)
                items = _items_in(text) if element.tag == "p" and not _LABELLED.match(text) else []
                items = items if len(items) > 1 + bool(_SENTENCE_OF_TWO.search(text)) else []
                if items and (label := _label_above(element)):
                    yield Excerpt(label, element, items)
            if heading is not None and items:
                under[heading].append(Excerpt(text_of(heading), element, items))
        yield from (max(found, key=_likelihood) for found in under.values())


def _likelihood(excerpt: Excerpt) -> float:
    return len(excerpt.items) if excerpt.element.tag == "p" else inf


def _address(page_url: str, href: str) -> str:
    """A link within the book, from the site's root."""
    return urljoin(f"/{page_url}", href).lstrip("/") or "./"


def table_of_items(
    table_id: str, title: str, items: Sequence[str], dice: Mapping[str, str], links: Mapping[str, str]
) -> Table:
    """A table that gives each item as often. `dice` and `links` have what may be printed in them, by its words."""
    printed = "|".join(map(re.escape, sorted(filter(None, {*dice, *links}), key=len, reverse=True)))
    finder = re.compile(rf"(?<![\w+/])(?:{printed or '(?!)'})(?![\d+/])")

    def cell_of(item: str) -> Cell:
        parts, done = [], 0
        for match in finder.finditer(item):
            words, is_link = match[0], match[0] in links
            if is_link or is_amount(item[: match.start()], words, item[match.end() :]):
                marked = CellPart(words, "link", links[words]) if is_link else CellPart(words, "roll", dice[words])
                parts += [CellPart(item[done : match.start()]), marked]
                done = match.end()
        return tuple(part for part in (*parts, CellPart(item[done:])) if part.text)

    rows = tuple(Row(((number, number),), (cell_of(item),)) for number, item in enumerate(items, 1))
    return Table(table_id, title, f"1d{len(rows)}", rows)


def _items_in(text: str) -> list[str]:
    """The items of a line, or none if it reads as prose."""
    items = split_list(text.translate(_WIDE_MARKS).removesuffix("."), ";")
    if len(items) < 2:  # a comma inside a number parts nothing
        items = [item.replace("\0", ",") for item in split_list(re.sub(r"(?<=\d),(?=\d{3})", "\0", "".join(items)))]
    bare = [_BRACKETS.sub("", item) for item in items]
    most_words = _MOST_WORDS * max(1, len(items) // 2)  # a longer line is less likely to be a sentence
    if any(len(item.split()) > most_words or re.search(r"\w{4}[.!?] |[:!?]\Z", item) for item in bare):
        return []
    if len(items) > 1 and (pair := _LAST_TWO_NAMES.fullmatch(items[-1])) and not any(" " in one for one in items[:-1]):
        items[-1:] = pair.groups()
    return [_LAST_JOIN.sub("", item) for item in items]


def _labelled_lines(element: HtmlElement) -> Iterator[tuple[str, str]]:
    """Each "Label: words" in a paragraph or item. One that has several has each label in bold, or opening a line."""
    text = text_of(element) if element.tag == "p" else next(iter(passages_of(element)), "")
    if ":" not in text:
        return
    labels = [text_of(label).rstrip(":") for label in element.iterchildren("strong", "b")]
    labels += [match[1] for line in lines_of(element) if (match := _LABELLED.match(line))]
    starts = "|".join(map(re.escape, filter(None, labels)))
    lines = re.split(rf" (?=(?:{starts}):)", text) if starts else [text]
    yield from ((match[1].strip(), match[2]) for line in lines if (match := _LABELLED.fullmatch(line)))


def _label_above(block: HtmlElement) -> str:
    """A line in bold, or a few words and a colon, that a block follows."""
    above, parent = next(block.itersiblings(etree.Element, preceding=True), None), block.getparent()
    if parent is not None and parent.tag == "li":
        return next(iter(passages_of(parent)), "").rstrip(":") if block.tag != "p" else ""
    if above is None or above.tag != "p":
        return ""
    text, bold = text_of(above), above.find("strong")
    is_label = (bold is not None and text_of(bold) == text) or (text.endswith(":") and len(text.split()) <= _MOST_WORDS)
    return text.rstrip(":") if is_label else ""


def _columns(tree: HtmlElement) -> Iterator[Excerpt]:
    for table in tree.iter("table"):
        header, *body = read_grid(table) or [[]]
        for column, title in enumerate(map(text_at, header)):
            if title:
                yield Excerpt(title, table, [text for line in body if (text := text_at(line[column]))])
