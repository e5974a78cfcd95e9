"""The tables and generators that a block can name."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from rollbook.blocks.lines import split_list
from rollbook.dice import parse
from rollbook.generators.drawing import is_result
from rollbook.generators.model import Piece
from rollbook.generators.state import checksum
from rollbook.tables.model import Row, Table
from rollbook.tables.store import TableStore, names_for
from rollbook.text.names import Names, page_of
from rollbook_site.blocks.find import Block
from rollbook_site.blocks.generators.excerpts import table_of_items
from rollbook_site.blocks.generators.heads import Head
from rollbook_site.blocks.generators.places import Places
from rollbook_site.blocks.tables import index_of
from rollbook_site.model.findings import Book
from rollbook_site.model.suggestions import did_you_mean

_TABLE = re.compile(r"(.+) table", re.IGNORECASE)
_ONE_OF = re.compile(r"one of ([^,]+,.+)", re.IGNORECASE)


@dataclass
class GeneratorBlock:
    """A block whose lines have not been read beyond their labels."""

    id: str
    title: str
    block: Block
    is_hidden: bool
    """It is there for other generators, and has no widget of its own."""
    fills: str = ""
    """The title of the sheet that it makes characters for."""
    heads: list[Head] = field(default_factory=list)


class Catalogue:
    def __init__(self, book: Book, written: Iterable[GeneratorBlock]) -> None:
        self.tables: dict[str, Table] = {
            found.table.id: found.table for page in book.pages.values() for found in page.tables_and_picks
        }
        self.blocks = {source.id: source for source in written}
        self.grids = {found.grid.id: found.grid for page in book.pages.values() for found in page.grids}
        self.places = Places(book)
        self.made: dict[str, Table] = {}
        """The tables that the book does not have, and that were made for a block."""
        self._table_names, self.lookup_names = (names_for(use, index_of(book)) for use in ("random", "lookup"))
        self.sets = {table.id: table for table in book.sets}
        self.set_names = Names((table.id, table.title) for table in book.sets)
        self._generator_names = Names((key, source.title) for key, source in self.blocks.items())

    def find(self, name: str, asker: str, wants_table: bool = False) -> str | None:
        """Where a generator and a table share a name, a block means the generator, unless it is that generator or
        only the table is on its page."""
        page = page_of(asker)
        generator = None if wants_table else self._generator_names.find(name, page)
        if generator and generator != asker and page_of(generator) == page:
            return generator
        table = self._table_names.find(name, page)
        if table and (not generator or generator == asker or page_of(table) == page):
            return table
        short = _TABLE.fullmatch(name)
        return generator or (self._table_names.find(short[1], page) if short else None)

    def adopt(self, table: Table) -> str:
        """Gives a table's id, and notes the table if the book does not have it."""
        if table.id not in self.tables:
            self.tables[table.id] = self.made[table.id] = table
        return table.id

    def with_tables_changed(self, piece: Piece, change: Callable[[Table], Table]) -> Piece:
        def changed(key: str) -> str:
            return self.adopt(change(self.tables[key]))

        if piece.branches:
            return piece._replace(branches=tuple((row, changed(key), column) for row, key, column in piece.branches))
        return piece._replace(source=changed(piece.source)) if piece.kind == "table" else piece

    def find_list(self, name: str, asker: str) -> str | None:
        """A list that is printed in the book, or that the name spells out as "one of A, B"."""
        if (spelled := _ONE_OF.fullmatch(name)) and "@" not in name:
            identifier = f"{page_of(asker)}#*one-of-{checksum(name)}"
            return self.adopt(table_of_items(identifier, "", split_list(spelled[1]), {}, {}))
        excerpt = self.places.excerpt(name, page_of(asker))
        return excerpt and self.adopt(excerpt)

    def rows_reached(self, piece: Piece) -> Iterator[tuple[Table, Row, int | None]]:
        """Each row that a piece can give, with its table and the column that is read."""
        for key, column in piece.table_columns():
            table = self.tables[key]
            weights = [1] * len(table.rows)
            if piece.die and not parse(piece.die).variables:
                weights = TableStore([table]).table_roll(key, die=piece.die).weights()
            rows = (row for row, weight in zip(table.rows, weights, strict=True) if weight and is_result(row))
            yield from ((table, row, column) for row in rows)

    def suggestion(self, name: str) -> str:
        titles = {*self._table_names.titles.values(), *self._generator_names.titles.values()}
        titles.update(self.set_names.titles.values())
        return did_you_mean(name, sorted(titles))
