"""The page or section that a table's row leads to, and what a generator can draw on there."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from lxml.html import HtmlElement

from rollbook.errors import RollbookError
from rollbook.generators.drawing import naming_cell, row_name
from rollbook.tables.model import CellPart, Row, Table
from rollbook.text.names import Names, name_key, name_slug, page_of
from rollbook_site.blocks.generators.excerpts import Excerpt, PageOutline
from rollbook_site.html.text import slug, text_of
from rollbook_site.link.targets import table_key
from rollbook_site.model.findings import Book, FoundTable, unused_id
from rollbook_site.model.suggestions import did_you_mean

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_POSITIONS = {f"{word} table": place for place, word in enumerate(_ORDINALS)} | {"last table": -1}


class Place(NamedTuple):
    outline: PageOutline
    heading: HtmlElement | None = None

    def __str__(self) -> str:
        path = self.outline.findings.page.path
        return path if self.heading is None else f"{path}#{text_of(self.heading)}"

    def find(self, name: str, prefers_list: bool) -> tuple[Table, int | None] | None:
        """The table or excerpt of this name or position here, and the column if the name is only that of one."""
        key, (tables, picks) = table_key(name), self._tables()
        if (position := _POSITIONS.get(name_key(name).removeprefix("its ").removeprefix("the "))) is not None:
            return (tables[position].table, None) if -len(tables) <= position < len(tables) else None

        def is_meant(*titles: str) -> bool:
            return bool(key) and key in map(table_key, titles)

        listed = [(self.outline.table_of(each), None) for each in self._excerpts() if is_meant(each.title)]
        drawn: list[tuple[Table, int | None]] = [
            *((found.table, None) for found in tables if is_meant(found.table.title, found.heading)),
            *((found.table, n) for found in tables for n, title in enumerate(found.table.columns) if is_meant(title)),
        ]
        unsure = [(found.table, None) for found in picks if is_meant(found.table.title)]
        return next(iter([*listed, *drawn, *unsure] if prefers_list else [*drawn, *listed, *unsure]), None)

    def suggestion(self, name: str) -> str:
        titles = [*(each.title for each in self._excerpts()), *(found.table.title for found in self._tables()[0])]
        return did_you_mean(name, titles)

    def _excerpts(self) -> Sequence[Excerpt]:
        return self.outline.under(self.heading, self.outline.excerpts)

    def _tables(self) -> tuple[Sequence[FoundTable], Sequence[FoundTable]]:
        """The random tables, and the blocks that may be."""
        page = self.outline.findings
        tables = [found for found in self.outline.under(self.heading, page.tables) if not found.is_check]
        return tables, self.outline.under(self.heading, page.picks)


class Places:
    def __init__(self, book: Book) -> None:
        self._outlines = {name: PageOutline(page) for name, page in book.pages.items()}
        self._by_address = {page.page.url or "./": self._outlines[name] for name, page in book.pages.items()}
        self._found = {found.table.id: found for page in book.pages.values() for found in page.tables_and_picks}

    def with_plain_links(self, table: Table) -> Table:
        """A copy whose rows only lead to a page, where the book's draw on that page's one table as well."""
        places = self._found[table.id].places if table.id in self._found else ()
        rows = list(table.rows)
        for number, (row, place) in enumerate(zip(table.rows, places, strict=False)):
            links = (link for cell in place.cells if cell is not None for link in cell.iter("a"))
            fragments = {text_of(link): link.get("href", "").partition("#")[2] for link in links}

            def plain(part: CellPart, fragments: dict[str, str] = fragments) -> CellPart:
                if part.kind != "table" or part.text not in fragments:
                    return part
                address = self._outlines[page_of(part.target)].findings.page.url or "./"
                return CellPart(part.text, "link", f"{address}#{fragments[part.text]}".rstrip("#"), style=part.style)

            rows[number] = row._replace(cells=tuple(tuple(map(plain, cell)) for cell in row.cells))
        return table if tuple(rows) == table.rows else table._replace(id=f"{table.id}*", rows=tuple(rows), lookup=None)

    def behind(self, row: Row, column: int | None, page: str) -> Place:
        """Where a row on `page` links to. With no link, it is the nearest heading or page of the row's name."""
        name = row_name(row, column)
        for part in naming_cell(row, column):
            address, _, fragment = part.target.partition("#")
            if part.kind == "link" and (outline := self._by_address.get(address)):
                return Place(outline, _heading_at(outline, fragment) if fragment else None)
        if found := self._titles.find(name, page):
            return self._titled[found]
        raise RollbookError(f"The row {name[:60]!r} links to no page of the book, and no heading has that name.")

    def excerpt(self, name: str, page: str) -> Table | None:
        """The nearest list, line or column of this name."""
        found = self._excerpt_titles.find(name, page)
        return self._outlines[page_of(found)].table_of(self._excerpts[found]) if found else None

    @cached_property
    def _titled(self) -> dict[str, Place]:
        used: dict[str, int] = {}
        return {
            unused_id(place.outline.findings.page, name_slug(_title_of(place)), used): place for place in self._all()
        }

    def _all(self) -> Iterator[Place]:
        for outline in self._outlines.values():
            yield from (Place(outline, heading) for heading in outline.headings)
            yield Place(outline)

    @cached_property
    def _titles(self) -> Names:
        return Names((key, _title_of(place)) for key, place in self._titled.items())

    @cached_property
    def _excerpts(self) -> dict[str, Excerpt]:
        used: dict[str, int] = {}
        return {
            unused_id(outline.findings.page, name_slug(each.title), used): each
            for outline in self._outlines.values()
            for each in outline.excerpts
        }

    @cached_property
    def _excerpt_titles(self) -> Names:
        return Names((key, each.title) for key, each in self._excerpts.items())


def _title_of(place: Place) -> str:
    page = place.outline.findings.page
    own = str(page.meta.get("title") or page.name.rpartition("/")[2])
    return own if place.heading is None else text_of(place.heading)


def _heading_at(outline: PageOutline, fragment: str) -> HtmlElement:
    if (heading := outline.headings_by_slug.get(slug(unquote(fragment)))) is None:
        raise RollbookError(f"{outline.findings.page.path} has no heading #{unquote(fragment)}.")
    return heading
