"""Reads a lookup table by the results of earlier lines."""

from collections.abc import Sequence

from rollbook.errors import RollbookError
from rollbook.generators.result import Span
from rollbook.generators.values import Value
from rollbook.tables.lookup_table import Key, LookupTable
from rollbook.text.names import name_key, variable_name
from rollbook.text.numbers import first_number, number_range


def has_two_keys(table: LookupTable) -> bool:
    """Whether it takes the second column too to tell its rows apart."""
    pairs = {(row.text, cells[0]) for row, cells in zip(table.rows, table.cells, strict=True)}
    return len(table.columns) > 1 and len({first for first, _ in pairs}) < len(pairs) == len(table.rows)


def looked_up(table: LookupTable, keys: Sequence[Key]) -> Value:
    """A cell, whose fields are the other cells of its row. A second key names a column, unless rows have two keys."""
    if len(keys) == 2 and has_two_keys(table):
        row, column = _row_by_two_keys(table, *keys), 1
    else:
        found = table.entry(*keys)
        row, column = found.row, found.column
    cells = [Value([Span(text)]) for text in table.cells[row]]
    fields = {variable_name(heading.text): cell for heading, cell in zip(table.columns, cells, strict=False)}
    return cells[column]._replace(field=fields.get)


def _row_by_two_keys(table: LookupTable, first: Key, second: Key) -> int:
    heading = table.rows[table.entry(first).row]
    number = first_number(second) if isinstance(second, str) else second
    for row, cells in enumerate(table.cells):
        band = number_range(cells[0])
        is_in_band = band and number is not None and band[0] <= number <= band[1]
        if table.rows[row] == heading and (is_in_band or name_key(cells[0]) == name_key(str(second))):
            return row
    raise RollbookError(f"{table.title} has no row for {first} and {second}.")
