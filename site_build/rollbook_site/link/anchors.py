"""Finds the place that the `#fragment` of a link means, and the tables that stand there."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from rollbook.text.names import name_key
from rollbook_site.detect.page import DetectedPage, DetectedTable
from rollbook_site.html.text import HEADINGS, normalized, slug, text_of

MOST_PARAGRAPHS_AROUND = 2
"""With more text than this, a link to a page or a section is not taken to be about its table."""
_MOST_ALIKE = 50


class Anchor(NamedTuple):
    page: DetectedPage
    id: str
    element: HtmlElement
    heading: str
    """Its text, if it is a heading."""


class Anchors:
    """The anchors on the pages of one file."""

    def __init__(self, pages: Sequence[DetectedPage]) -> None:
        self._alike: dict[tuple[DetectedPage | None, str], list[Anchor]] = defaultdict(list)
        """By page, or `None` for any, and by slug: renderers differ in how they spell an id."""
        own: dict[HtmlElement, list[DetectedTable]] = defaultdict(list)
        below: dict[HtmlElement, list[DetectedTable]] = defaultdict(list)
        for page in pages:
            for name in page.tree.xpath(".//@id | .//a/@name"):
                element = name.getparent()
                anchor = Anchor(page, name, element, normalized(text_of(element)) if element.tag in HEADINGS else "")
                for key in product((page, None), {slug(name), slug(anchor.heading or name)}):
                    self._alike[key].append(anchor)
            for table in page.drawable:
                for holder in _holders(table.proposal.element):
                    own[holder].append(table)
                for section in table.section.lineage():
                    for holder in _holders(section.element) if section.element is not None else ():
                        (own if section is table.section else below)[holder].append(table)
        # A heading stands for the tables directly under it or, if there are none, for those in its subsections.
        self._tables = below | own

    def find(self, fragment: str, page: DetectedPage) -> list[Anchor]:
        """Those spelled just so or else alike, on this page or else on another of the file."""
        near, anywhere = (self._alike.get((scope, slug(fragment)), [])[:_MOST_ALIKE] for scope in (page, None))
        for fits in (_is_exact, _is_alike):
            for anchors in (near, anywhere):
                if found := [anchor for anchor in anchors if fits(anchor, fragment)]:
                    return [each for each in found if (each.page, slug(each.id)) == (found[0].page, slug(found[0].id))]
        return []

    def tables_at(self, anchors: Sequence[Anchor]) -> list[DetectedTable]:
        tables = (table for anchor in anchors for table in self._tables.get(anchor.element, [])[:_MOST_ALIKE])
        return list({table.table.id: table for table in tables}.values())

    def suggestions(self) -> Iterator[tuple[str, str]]:
        """The slug of each anchor that has a table, and how to link to it."""
        names = (holder.get("id") or holder.get("name") for holder in self._tables)
        return ((slug(name), f"#{name}") for name in names if name)


def is_buried(table: HtmlElement, anchors: Sequence[Anchor]) -> bool:
    """Whether a link to a section reaches a good deal of text before its table."""
    above = list(islice(table.itersiblings(etree.Element, preceding=True), MOST_PARAGRAPHS_AROUND + 1))
    is_far = len(above) > MOST_PARAGRAPHS_AROUND and not any(block.tag in HEADINGS for block in above)
    return is_far and not any(anchor.element in _holders(table) for anchor in anchors)


def _is_exact(anchor: Anchor, fragment: str) -> bool:
    return anchor.id == fragment


def _is_alike(anchor: Anchor, fragment: str) -> bool:
    """Obsidian links by a heading's own words, and `#Reaction -1` is not the heading "Reaction +1"."""
    if re.search(r"[^\w-]", fragment) and slug(anchor.heading) == slug(fragment):
        return name_key(anchor.heading) == name_key(normalized(fragment))
    return slug(anchor.id) == slug(fragment)


def _holders(element: HtmlElement) -> list[HtmlElement]:
    """Where a block's anchor may be: on it, inside it if it is a heading, or on an empty element just above it."""
    holders = [element] if element.tag in ("table", "ol", "ul") else list(element.iter(etree.Element))
    above = element.getprevious()
    if above is not None and above.tag in ("p", "a", "span") and not above.text_content().strip():
        holders += above.iter(etree.Element)
    return holders
