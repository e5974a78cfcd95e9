"""Reads as a table what a page prints as a list, a comma-separated line or a plain column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from rollbook.blocks.lines import split_list
from rollbook.tables.model import Cell, CellPart, Row, Table
from rollbook.text.names import name_slug
from rollbook_site.blocks.generators.amounts import is_amount
from rollbook_site.detect.layouts.cells import read_grid, text_at
from rollbook_site.html.text import HEADINGS, passages_of, text_of
from rollbook_site.model.findings import PageFindings

_LABELLED = re.compile(r"([^:,()]{1,40}): ?(.*)")
_LAST_JOIN = re.compile(r"\A(?:and|or) ")
_BRACKETS = re.compile(r"\([^()]*\)")
_MOST_WORDS = 8


class Excerpt(NamedTuple):
    title: str
    element: HtmlElement
    items: Sequence[str]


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

    def section(self, heading: HtmlElement | None) -> range:
        """The positions under a heading, or without one, those of the whole page."""
        if heading is None:
            return range(len(self.positions))
        start = self.positions[heading]
        ends = (self.positions[other] for other in self.headings if str(other.tag) <= str(heading.tag))
        return range(start, next((end for end in ends if end > start), len(self.positions)))

    def table_of(self, excerpt: Excerpt) -> Table:
        place = f"{self.positions[excerpt.element]}-{name_slug(excerpt.title)}"
        return table_of_items(f"{self.findings.page.name}#*{place}", excerpt.title, excerpt.items, self._dice)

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
                items = items if len(items) > 1 + text.endswith(".") else []
                if items and (label := _label_above(element)):
                    yield Excerpt(label, element, items)
            if heading is not None and items:
                under[heading].append(Excerpt(text_of(heading), element, items))
        yield from (min(found, key=lambda each: each.element.tag == "p") for found in under.values())


def table_of_items(table_id: str, title: str, items: Sequence[str], dice: Mapping[str, str]) -> Table:
    """A table that gives each item as often. `dice` has the rolls that may be printed in them."""
    printed = "|".join(map(re.escape, sorted(filter(None, dice), key=len, reverse=True)))
    finder = re.compile(rf"(?<![\w+/])(?:{printed or '(?!)'})(?![\d+/])")
    rows = tuple(Row(((number, number),), (_cell(item, finder, dice),)) for number, item in enumerate(items, 1))
    return Table(table_id, title, f"1d{len(rows)}", rows)


def _cell(item: str, finder: re.Pattern[str], dice: Mapping[str, str]) -> Cell:
    parts, done = [], 0
    for match in finder.finditer(item):
        if is_amount(item[: match.start()], match[0], item[match.end() :]):
            parts += [CellPart(item[done : match.start()]), CellPart(match[0], "roll", dice[match[0]])]
            done = match.end()
    return tuple(part for part in (*parts, CellPart(item[done:])) if part.text)


def _items_in(text: str) -> list[str]:
    """The items of a line, or none if it reads as prose."""
    items = split_list(text.removesuffix("."), ";")
    if len(items) < 2:  # a comma inside a number parts nothing
        items = [item.replace("\0", ",") for item in split_list(re.sub(r"(?<=\d),(?=\d{3})", "\0", "".join(items)))]
    bare = [_BRACKETS.sub("", item) for item in items]
    if any(len(item.split()) > _MOST_WORDS or re.search(r"\w{4}[.!?] |[:!?]\Z", item) for item in bare):
        return []
    return [_LAST_JOIN.sub("", item) for item in items]


def _labelled_lines(element: HtmlElement) -> Iterator[tuple[str, str]]:
    """Each "Label: words" in a paragraph or item. One that has several has each label in bold."""
    text = text_of(element) if element.tag == "p" else next(iter(passages_of(element)), "")
    bold = [re.escape(text_of(label).rstrip(":")) for label in element.iterchildren("strong", "b")]
    lines = re.split(rf" (?=(?:{'|'.join(bold)}):)", text) if any(bold) else [text]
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
