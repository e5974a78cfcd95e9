"""Reads every table of a page as a lookup table, for rules and formulas."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from lxml.html import HtmlElement

from rollbook.tables.lookup_table import AxisKey, LookupTable
from rollbook.text.names import name_slug
from rollbook_site.detect.keys import read_key
from rollbook_site.detect.layouts.cells import read_grid, text_at
from rollbook_site.detect.proposal import Printed
from rollbook_site.html.text import HEADINGS, text_of
from rollbook_site.model.findings import Book, FoundGrid, PageFindings


def with_grids(book: Book) -> Book:
    return replace(book, pages={name: _with_lookups(page) for name, page in book.pages.items()})


def _with_lookups(findings: PageFindings) -> PageFindings:
    """A printed table that is also one random table stays one table, with that one's id and title."""
    sharers = Counter(found.element for found in findings.tables)
    random = {found.element: found.table for found in findings.tables if sharers[found.element] == 1}
    grids = {}
    for found in _find_grids(findings):
        if table := random.get(found.element):
            found = replace(
                found, grid=found.grid._replace(id=table.id, title=table.title, aliases=(found.grid.title,))
            )
        grids[found.grid.id] = found
    tables = (
        replace(found, table=found.table._replace(lookup=grids[found.table.id].grid))
        if found.table.id in grids
        else found
        for found in findings.tables
    )
    return replace(findings, tables=tuple(tables), grids=tuple(grids.values()))


def _find_grids(findings: PageFindings) -> Iterator[FoundGrid]:
    """The first row names the columns and the first column holds the keys."""
    page = findings.page.name
    heading, counts = "", dict[str, int]()
    for element in findings.tree.iter(*HEADINGS, "table"):
        if element.tag != "table":
            heading = text_of(element)
        elif len(lines := read_grid(element)) > 1 and len(lines[0]) > 1:
            title = _own_title(element) or heading or page.rpartition("/")[2]
            slug = name_slug(title)
            counts[slug] = counts.get(slug, 0) + 1
            header, *body = lines
            grid = LookupTable(
                # The sign keeps it apart from a random table under the same heading.
                f"{page}#={slug}" + (f"-{counts[slug]}" if counts[slug] > 1 else ""),
                title,
                [_heading(cell) for cell in header[1:]],
                [_heading(line[0]) for line in body],
                [[text_at(cell) for cell in line[1:]] for line in body],
            )
            yield FoundGrid(grid, element, tuple(tuple(cell and cell.element for cell in line[1:]) for line in body))


def _own_title(table: HtmlElement) -> str:
    """A caption, or a line in bold just above."""
    if (caption := table.find("caption")) is not None:
        return text_of(caption)
    above = next(table.itersiblings("*", preceding=True), None)  # past any comment
    if above is not None and above.tag == "p" and (bold := above.find("strong")) is not None:
        return text_of(bold) if text_of(bold) == text_of(above) else ""
    return ""


def _heading(cell: Printed | None) -> AxisKey:
    return AxisKey(text_at(cell), read_key(text_at(cell)) or ())
