"""Draws on a table and resolves all that the result asks for: dice, other tables and further rolls."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import accumulate
from math import floor

from rollbook.dice import Dice, Roll
from rollbook.errors import RollbookError, TooMuchWorkError
from rollbook.limits import ROLL_WORK
from rollbook.tables.model import AGAIN, BLANKS, LINKING, ROLLING, Cell, CellPart, Mode, Table
from rollbook.tables.result import Draw, DrawnCell, DrawnPart, DrawnRow
from rollbook.tables.store import TableStore
from rollbook.tables.table_roll import TableRoll
from rollbook.text.labels import translate

MAX_COUNT = 100
MAX_DEPTH = 20
MAX_ROWS = 1000
_REROLLS = 40

Columns = tuple[int, ...]


def draw(
    book: TableStore,
    table_id: str,
    dice: Dice,
    *,
    count: int = 1,
    repeats: bool = True,
    modifier: int = 0,
    advantage: int = 0,
    mode: Mode | None = None,
    column: int | None = None,
    die: str = "",
) -> Draw:
    """`column` reads that column alone. `die` is rolled in place of the table's own dice."""
    lookup = book.table_roll(table_id, modifier, advantage, die)
    if column is not None and not 0 <= column < len(lookup.table.columns):
        raise RollbookError(f"{lookup.table.title} has no column {column + 1}.")
    groups = column_groups(lookup.table, mode, column)
    if not 1 <= count <= MAX_COUNT:
        raise RollbookError(f"Draw from 1 to {MAX_COUNT} results at a time, not {count}.")
    return _Drawer(book, dice, repeats).draw(lookup, groups, count, depth=0)


def other_column(book: TableStore, table_id: str, drawn: DrawnRow, column: int, dice: Dice) -> DrawnRow:
    """A row that has been drawn, read again in a column that was left out."""
    return _Drawer(book, dice, True).resolve(book.table_roll(table_id), drawn, (column,), 0, ())


def follow(book: TableStore, part: CellPart, dice: Dice) -> Draw:
    """Makes the draw that a part asks for, where it stands in no table."""
    return _Drawer(book, dice, True).follow(part, depth=0)


def read_column_choice(choice: str) -> tuple[Mode | None, int | None]:
    """Reads a page's Columns option, which is a mode or the position of one column."""
    modes: dict[str, Mode] = {"row": "row", "each": "each"}
    return modes.get(choice), int(choice) if choice.isdecimal() else None


def column_groups(table: Table, mode: Mode | None = None, column: int | None = None) -> list[Columns]:
    """The columns that share each roll. With no column picked, the reader gets the whole row to pick from."""
    columns = tuple(range(len(table.columns))) if column is None else (column,)
    return [(each,) for each in columns] if (mode or table.mode) == "each" else [columns]


class _Drawer:
    def __init__(self, book: TableStore, dice: Dice, repeats: bool) -> None:
        self._book = book
        self._dice = dice
        self._repeats = repeats
        self._rows_left = MAX_ROWS
        self._most_work = dice.work + ROLL_WORK
        self._drawn: dict[tuple[str, Columns], set[int]] = {}
        self._weights: dict[tuple[str, str], list[int]] = {}
        self._empty: dict[tuple[str, int], set[int]] = {}

    def draw(
        self, lookup: TableRoll, groups: list[Columns], count: int, depth: int, ignored: Collection[int] = ()
    ) -> Draw:
        """With no repeats, the tables that rows lead to may still repeat: they could run out otherwise."""
        if depth > MAX_DEPTH:
            return Draw(lookup.table, (), f"Stopped: rolls nest at most {MAX_DEPTH} deep.")
        rows: list[DrawnRow] = []
        for _ in range(count):
            for columns in groups:
                if not self._rows_left:
                    return Draw(lookup.table, tuple(rows), f"Stopped: a result holds at most {MAX_ROWS} rows.")
                self._rows_left -= 1
                key = lookup.table.id, columns
                drawn = self._drawn.setdefault(key, set()) if depth == 0 else self._drawn.get(key, set())
                landed = self._land(lookup, drawn.union(ignored))
                if landed is None:
                    return Draw(lookup.table, tuple(rows), translate("No rows are left to draw."))
                if not self._repeats and landed.row is not None:
                    drawn.add(landed.row)
                rows.append(self.resolve(lookup, landed, columns, depth, ignored))
        return Draw(lookup.table, tuple(rows))

    def _land(self, lookup: TableRoll, barred: set[int]) -> DrawnRow | None:
        """Roll until a row is allowed, as a referee would."""
        if barred and not any(self._allowed_weights(lookup, barred)):
            return None
        for _ in range(_REROLLS):
            roll = self._roll(lookup.expression)
            if (row := lookup.row(roll.total)) not in barred:
                return DrawnRow(str(lookup.number(roll.total)), roll, row, note=lookup.note(roll.total))
        # The rows left are rare. Picking by their weights gives the same odds as rolling on.
        bounds = list(accumulate(self._allowed_weights(lookup, barred)))
        return DrawnRow("", None, bisect_left(bounds, self._dice.face(bounds[-1])))

    def _allowed_weights(self, lookup: TableRoll, barred: set[int]) -> Iterator[int]:
        key = lookup.table.id, lookup.expression
        if key not in self._weights:
            self._weights[key] = lookup.weights()
        return (0 if row in barred else weight for row, weight in enumerate(self._weights[key]))

    def resolve(
        self, lookup: TableRoll, landed: DrawnRow, columns: Columns, depth: int, ignored: Collection[int]
    ) -> DrawnRow:
        if landed.row is None:
            return landed
        table, number = lookup.table, landed.row
        printed: list[tuple[int, Cell]] = [item for item in enumerate(table.rows[number].cells) if item[0] in columns]
        # Blank cells are left out beside full ones, but a blank that was asked for is the answer.
        printed = [item for item in printed if item[1]] or [(columns[0], (CellPart("—"),))]
        cells = []
        asked_again: set[CellPart] = set()
        for column, cell in printed:
            parts: list[DrawnPart] = []
            draws: list[Draw] = []
            shared: dict[str, Draw] = {}
            for part in cell:
                if part.kind in LINKING and not (part.kind == "shared" and part.target in shared):
                    draws.append(self.follow(part, depth + 1))
                elif part.kind in AGAIN and part not in asked_again:
                    # A row that prints "roll twice" in each of its columns still means it once.
                    asked_again.add(part)
                    barred = {*ignored, number} if part.kind == "other" else ignored
                    again = self._table_roll(table.id, part) if part.die or part.modifier else lookup
                    draws.append(self.draw(again, [columns], self._times(part), depth + 1, barred))
                if part.kind in BLANKS:
                    filling = shared.setdefault(part.target, draws[-1]) if part.kind == "shared" else draws[-1]
                    parts.append(DrawnPart(part, draw=filling))
                else:
                    parts.append(DrawnPart(part, self._roll(part.target) if part.kind in ROLLING else None))
            cells.append(DrawnCell(table.columns[column] if len(table.columns) > 1 else "", tuple(parts), tuple(draws)))
        return DrawnRow(landed.total, landed.roll, number, columns, tuple(cells), landed.note)

    def follow(self, part: CellPart, depth: int) -> Draw:
        lookup, count = self._table_roll(part.target, part), self._times(part)
        table = lookup.table
        if not part.columns or part.kind == "shared":
            return self.draw(lookup, column_groups(table), count, depth)
        # Columns may differ in length, and the blank cells that pad the short ones are no results.
        empty = {column: self._empty_rows(table, column) for column in part.columns}
        if len(part.columns) == 1:
            return self.draw(lookup, [part.columns], count, depth, empty[part.columns[0]])
        bounds = list(accumulate(len(table.rows) - len(empty[column]) for column in part.columns))
        rows: list[DrawnRow] = []
        for _ in range(count):
            column = part.columns[bisect_left(bounds, self._dice.face(max(bounds[-1], 1)), hi=len(bounds) - 1)]
            drawn = self.draw(lookup, [(column,)], 1, depth, empty[column])
            rows += drawn.rows
            if drawn.note:
                return drawn._replace(rows=tuple(rows))
        return Draw(table, tuple(rows))

    def _empty_rows(self, table: Table, column: int) -> set[int]:
        if (table.id, column) not in self._empty:
            self._empty[table.id, column] = {n for n, row in enumerate(table.rows) if not row.cells[column]}
        return self._empty[table.id, column]

    def _table_roll(self, table_id: str, part: CellPart) -> TableRoll:
        return self._book.table_roll(table_id, part.modifier, die=part.die)

    def _roll(self, expression: str) -> Roll:
        if self._dice.work > self._most_work:
            raise TooMuchWorkError("This draw rolls too many dice. Draw fewer results at a time.")
        return self._dice.roll(expression)

    def _times(self, part: CellPart) -> int:
        return int(part.times) if part.times.isdecimal() else floor(self._roll(part.times).total)
