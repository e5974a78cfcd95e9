"""Finds the sections whose tables are meant to be rolled together."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml.html import HtmlElement

from rollbook_site.html.text import HEADINGS, text_of
from rollbook_site.model.findings import FoundTable, PageFindings

MOST_TABLES = 20
# With more prose than this for each table, a section is rules that happen to have tables.
MOST_PROSE = 300


@dataclass
class Section:
    heading: HtmlElement
    tables: list[FoundTable] = field(default_factory=list)
    """Its subsections' too."""
    inner: "list[Section]" = field(default_factory=list)
    prose: int = 0


def sections_to_roll(page: PageFindings, authored: set[str]) -> Iterator[tuple[HtmlElement, list[FoundTable]]]:
    """Each heading with the tables to roll. `authored` holds those that the page's own generators draw on."""
    tables = [found for found in page.tables if not (found.is_check or found.is_pool or found.table.modifier)]
    if len(tables) > 1:
        for section in _outline(page.tree, tables):
            yield from _choose(section, authored)


def _outline(tree: HtmlElement, tables: list[FoundTable]) -> list[Section]:
    printed: dict[HtmlElement, list[FoundTable]] = {}
    for found in tables:
        printed.setdefault(found.element, []).append(found)
    top: list[Section] = []
    around: list[Section] = []
    for element in tree.iter(*HEADINGS, "p", "li", *{str(element.tag) for element in printed}):
        if element.tag in HEADINGS and not any(outer in printed for outer in element.iterancestors()):
            around = [section for section in around if str(section.heading.tag) < str(element.tag)]
            (around[-1].inner if around else top).append(section := Section(element))
            around.append(section)
        prose = _prose(element, printed)
        for section in around:
            section.tables += printed.get(element, ())
            section.prose += prose
    return top


def _prose(element: HtmlElement, printed: dict[HtmlElement, list[FoundTable]]) -> int:
    if element.tag not in ("p", "li") or element in printed:
        return 0
    is_counted = any(outer in printed or outer.tag == "li" for outer in element.iterancestors())
    return 0 if is_counted else len(text_of(element))


def _choose(section: Section, authored: set[str]) -> list[tuple[HtmlElement, list[FoundTable]]]:
    """The sections to roll. One around smaller ones counts only if it has two tables that they leave out."""
    chosen = [pair for inner in section.inner for pair in _choose(inner, authored)]
    tables = _starting_points(section.tables)
    ids = {found.table.id for found in tables}
    left_out = ids - authored - {found.table.id for _, covered in chosen for found in covered}
    is_mostly_new = 2 * len(left_out) > len(ids)
    is_mostly_tables = section.prose <= MOST_PROSE * len(section.tables)
    # Tables of one name are alternatives, or one table in pieces.
    names = {found.table.title for found in tables if found.table.id in left_out}
    if len(names) > 1 and len(tables) <= MOST_TABLES and is_mostly_new and is_mostly_tables:
        return [(section.heading, tables), *chosen]
    return chosen


def _starting_points(tables: list[FoundTable]) -> list[FoundTable]:
    led_to = {link for found in tables for link in found.table.links() - {found.table.id}}
    return [found for found in tables if found.table.id not in led_to]
