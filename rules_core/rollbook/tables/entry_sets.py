"""Sets of like entries, such as a book's monsters. A set is a table, whose first column has their names."""

import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rollbook.errors import RollbookError
from rollbook.tables.lookup_table import FoundCell
from rollbook.tables.model import Cell, Row, Table, cell_text
from rollbook.text.measures import in_one_unit, measure
from rollbook.text.names import name_key, position_of
from rollbook.text.numbers import number_range, only_number

_SIGNS = {"<=": operator.le, "≤": operator.le, ">=": operator.ge, "≥": operator.ge, "<": operator.lt, ">": operator.gt}
_TEST = re.compile(r"(.+?)(?: ?(<=|>=|[≤≥<>=]) ?| (is not|is|has no|has) )(.+)", re.IGNORECASE)
_AND = re.compile(" and ", re.IGNORECASE)
_OR = re.compile(r" ?, (?:or )?| or ", re.IGNORECASE)
_ASIDE = re.compile(r" ?\([^()]*\)")
_LONGEST_CONDITION = 500


class FieldTest(NamedTuple):
    column: int
    sign: str
    wanted: str


class Entry:
    """One of a set. `entry["Challenge"]` is a field, with `.text` and `.number`."""

    def __init__(self, table: Table, row: int) -> None:
        self._table, self._row = table, row
        self.name = cell_text(table.rows[row].cells[0])

    def __getitem__(self, field: str) -> FoundCell:
        column = _column(self._table, field)
        text = cell_text(self._table.rows[self._row].cells[column])
        return _FieldCell(text, self._table.id, self._row, column, f"{self.name}'s {self._table.columns[column]}")

    def __str__(self) -> str:
        return self.name


class _FieldCell(FoundCell):
    @property
    def number(self) -> int | Fraction:
        """The number that opens it, as in `1/4 (50 XP)`."""
        return amount.number if (amount := measure(self.text)) else super().number


def set_table(table_id: str, title: str, fields: Sequence[str], entries: Sequence[tuple[Cell, ...]]) -> Table:
    rows = tuple([Row(((number, number),), cells) for number, cells in enumerate(entries, 1)])
    return Table(table_id, title, f"1d{len(rows)}", rows, tuple(fields))


def read_tests(table: Table, where: str) -> list[FieldTest]:
    """Reads a condition such as `Challenge <= 1 and Type is beast or plant`."""
    if len(where) > _LONGEST_CONDITION:
        raise RollbookError(f"A condition has at most {_LONGEST_CONDITION} characters.")
    tests: list[FieldTest] = []
    for clause in _AND.split(" ".join(where.split())):
        if match := _TEST.fullmatch(clause):
            if any(_TEST.fullmatch(option) for option in _OR.split(match[4])[1:]):
                raise RollbookError('"or" joins values, as in "Type is beast or plant". Only "and" joins tests.')
            sign = "is" if match[2] == "=" else (match[2] or match[3]).lower()
            tests.append(FieldTest(_column(table, match[1]), sign, match[4]))
        elif tests:  # the "and" is part of a value
            tests[-1] = tests[-1]._replace(wanted=f"{tests[-1].wanted} and {clause}")
        else:
            raise RollbookError(f'{clause!r} is no test. Write a field, then "is", "has", <, <=, > or >=, and a value.')
    return tests


def narrowed(table: Table, where: str, value_of: Callable[[str], str] = str) -> Table:
    """The entries that pass every test, each as likely. `value_of` gives the words that a test's value stands for."""
    tests = [test._replace(wanted=value_of(test.wanted)) for test in read_tests(table, where)]
    verdicts = [_verdicts(table, test) for test in tests]
    if kept := [row.cells for row, *passes in zip(table.rows, *verdicts, strict=True) if all(passes)]:
        return set_table(table.id, table.title, table.columns, kept)
    asked = " and ".join([f"{table.columns[test.column]} {test.sign} {test.wanted}" for test in tests])
    unmet = [test.column for test, passes in zip(tests, verdicts, strict=True) if not any(passes)]
    hints = [f" {table.columns[column]} can be: {_sample(_texts(table, column))}." for column in unmet[:1]]
    raise RollbookError(f"{table.title} has no entry where {asked}.{''.join(hints)}")


@lru_cache(maxsize=1024)
def items_of(text: str) -> tuple[str, ...]:
    """The values in a field that may list several, without remarks in brackets."""
    return tuple(filter(None, re.split("[,;] ", without_asides(text).rstrip(". "))))


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text)


def _column(table: Table, field: str) -> int:
    if (column := position_of(field, table.columns)) is None:
        raise RollbookError(f"{table.title} has no field {field!r}. It has: {', '.join(table.columns)}.")
    return column


def _texts(table: Table, column: int) -> list[str]:
    return [cell_text(row.cells[column]) for row in table.rows]


def _sample(texts: list[str]) -> str:
    values = list(dict.fromkeys([item for text in texts for item in items_of(text)]))
    return ", ".join(values[:12]) + ", …" * (len(values) > 12)


def _verdicts(table: Table, test: FieldTest) -> list[bool]:
    texts = _texts(table, test.column)
    if test.sign in _SIGNS:
        bound = measure(test.wanted)
        if bound is None or only_number(without_asides(test.wanted)) is None:
            raise RollbookError(f"{test.sign} needs a number after it, not {test.wanted!r}.")
        return [each is not None and _SIGNS[test.sign](each, bound.number) for each in in_one_unit(texts, bound.unit)]
    matches = [_matches(texts, option.strip('"“”'), test.sign.startswith("is")) for option in _OR.split(test.wanted)]
    return [any(found) != (" " in test.sign) for found in zip(*matches, strict=True)]


def _matches(texts: list[str], option: str, is_whole: bool) -> list[bool]:
    key, amount = name_key(option), measure(option)
    if not is_whole:
        return [f" {key} " in f" {name_key(text)} " for text in texts]
    same = [key in map(name_key, (text, *items_of(text))) for text in texts]
    low, high = number_range(option) or ((amount.number, amount.number) if amount else (1, 0))
    numbers = in_one_unit(texts, amount.unit if amount and low == high else "")
    return [is_same or (each is not None and low <= each <= high) for is_same, each in zip(same, numbers, strict=True)]
