"""The tables that draws can reach."""

from collections.abc import Iterable

from rollbook.errors import RollbookError
from rollbook.tables.index import RowIndex
from rollbook.tables.lookup import Lookup
from rollbook.tables.model import Table


class Book:
    """Tables by id. A browser adds them as pages need them, so it never holds the whole of a big book."""

    def __init__(self, tables: Iterable[Table] = ()) -> None:
        self._tables: dict[str, tuple[Table, RowIndex, set[str]]] = {}
        for table in tables:
            self.add(table)

    def add(self, table: Table) -> None:
        self._tables[table.id] = table, RowIndex(table), table.links()

    def lookup(self, table_id: str, modifier: int = 0, advantage: int = 0) -> Lookup:
        if table_id not in self._tables:
            raise RollbookError(f"There is no table {table_id!r}.")
        table, index, _ = self._tables[table_id]
        return Lookup(table, index, modifier, advantage)

    def missing(self, table_id: str, depth: int) -> list[str]:
        """The tables within `depth` links of this one that have not been added."""
        seen = frontier = {table_id}
        for _ in range(depth):
            frontier = {link for known in frontier if known in self._tables for link in self._tables[known][2]} - seen
            if not frontier:
                break
            seen = seen | frontier
        return sorted(known for known in seen if known not in self._tables)
