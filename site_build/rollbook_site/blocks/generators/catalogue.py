"""The tables and generators that a block can name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rollbook.tables.model import Table
from rollbook.tables.store import names_for
from rollbook.text.names import Names, page_of
from rollbook_site.blocks.find import Block
from rollbook_site.blocks.generators.heads import Head
from rollbook_site.blocks.tables import index_of
from rollbook_site.model.findings import Book
from rollbook_site.model.suggestions import did_you_mean

_TABLE = re.compile(r"(.+) table", re.IGNORECASE)


@dataclass
class GeneratorBlock:
    """A block whose lines have not been read beyond their labels."""

    id: str
    title: str
    block: Block
    is_hidden: bool
    """It is there for other generators, and has no widget of its own."""
    heads: list[Head] = field(default_factory=list)


class Catalogue:
    def __init__(self, book: Book, written: Iterable[GeneratorBlock]) -> None:
        self.tables: dict[str, Table] = {
            found.table.id: found.table for page in book.pages.values() for found in page.tables_and_picks
        }
        self.blocks = {source.id: source for source in written}
        self._table_names = names_for("random", index_of(book))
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

    def suggestion(self, name: str) -> str:
        titles = {*self._table_names.titles.values(), *self._generator_names.titles.values()}
        return did_you_mean(name, sorted(titles))
