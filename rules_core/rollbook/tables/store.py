"""The tables that draws can reach."""

from collections.abc import Iterable

from rollbook.tables.index import RowIndex
from rollbook.tables.model import Table
from rollbook.tables.row_odds import TableRoll


class NotLoaded(BaseException):
    """Asks the host for tables. It is not an Exception, so that no rule's handler swallows it."""

    def __init__(self, ids: list[str]) -> None:
        self.ids = ids


class TableStore:
    """Tables by id. A browser adds them as pages need them, so it never holds the whole of a big book."""

    def __init__(self, tables: Iterable[Table] = ()) -> None:
        self._tables: dict[str, tuple[Table, RowIndex, set[str]]] = {}
        self.edition = 0
        """Changes when a table is replaced, so that what was made from it is not used again."""
        for table in tables:
            self.add(table)

    def add(self, table: Table) -> None:
        self.edition += table.id in self._tables
        self._tables[table.id] = table, RowIndex(table), table.links()

    def lookup(self, table_id: str, modifier: int = 0, advantage: int = 0) -> TableRoll:
        if table_id not in self._tables:
            raise NotLoaded([table_id])
        table, index, _ = self._tables[table_id]
        return TableRoll(table, index, modifier, advantage)

    def require(self, table_ids: Iterable[str], depth: int) -> None:
        """Ask at once for all that is within `depth` links of these tables and has not been added."""
        seen = frontier = set(table_ids)
        for _ in range(depth):
            frontier = {link for known in frontier if known in self._tables for link in self._tables[known][2]} - seen
            if not frontier:
                break
            seen = seen | frontier
        if missing := sorted(known for known in seen if known not in self._tables):
            raise NotLoaded(missing)
