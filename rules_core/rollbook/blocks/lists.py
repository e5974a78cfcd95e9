"""Reads a block's `list of ...`: its columns, its slots, the tracks and rolls in its rows, and its starting items."""

import re
from collections.abc import Callable
from functools import partial
from math import floor
from typing import Any, NamedTuple

from rollbook.blocks.entries import entries, masked, refuse_repeats, split_at, unquoted
from rollbook.blocks.formulas import Formula, RowScope, Symbols
from rollbook.blocks.inputs import NOTHING, START, read_input
from rollbook.errors import RollbookError
from rollbook.forms.field import Field, defaults_of
from rollbook.forms.from_text import raw_item
from rollbook.forms.markers import Slots
from rollbook.forms.values import with_default
from rollbook.sheets.lists import ListRules, RowButton
from rollbook.text.names import variable_name

LIST = re.compile(r"list(?: of |(?=,| with |\Z))|(?=\d+ slots?\b)", re.IGNORECASE)
_COLUMN = re.compile(r"([^()]+?)(?: ?\((.+)\))?")
_SLOTS = re.compile(
    r"(?:(?:in|with|up to|at most|max(?:imum)?) )?([\d@(].*?|\w+\(.+?) (?:slots?|items)(?: ?\((.+)\))?"
    r"|(?:up to|at most|max(?:imum)?|limit|slots):? (\d+)",
    re.IGNORECASE,
)
_SIZE = re.compile(r"(.+?)(?: takes?| is|:| ?=)? (\d{1,3})(?: slots?)?")
_KIND = re.compile(r"number|text|yes or no|[-+−]?\d+ (?:to|or more)|(?:one|any) (?:of|from) |track\b|roll ", re.I)
_NO_LABEL = re.compile(
    r"^[a-z]+ slots$|(?:one|any) (?:of|from) |"
    r"[:=@\[{]|^\d+ |\d ?(?:to|-|–) ?\d|\d or more|yes or no|\btrack up to|^numbers?$|[a-z] \d*d\d"
)


class ListLine(NamedTuple):
    """A list whose formulas are still text, since they may use the lines below."""

    field: Field
    maximums: dict[str, str]
    rolls: list[tuple[str, str]]
    capacity: str

    def rules(self, symbols: Symbols) -> tuple[ListRules, set[str]]:
        """Binds the formulas, in which a column hides a value of the same name. Also gives what the tracks need."""
        columns = {column.name: column for column in self.field.fields[0].fields if column.kind != "track"}
        in_row = {**symbols, **columns}
        tops = {name: Formula(text, in_row) for name, text in self.maximums.items()}
        rolls = [(label, Formula(text, in_row, may_roll=True)) for label, text in self.rolls]
        capacity = Formula(self.capacity or "0", symbols)

        def of_row(work_out: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
            return lambda sheet, item: work_out(RowScope(sheet, {name: item[name] for name in columns}))

        rules = ListRules(
            {name: of_row(partial(_whole, top)) for name, top in tops.items()},
            tuple(RowButton(label, roll.text, of_row(roll.variables)) for label, roll in rolls),
            self.field.slots,
            partial(_whole, capacity),
        )
        return rules, {name for top in tops.values() for name in top.needs} - columns.keys()


def _whole(formula: Formula, sheet: Any) -> int:
    whole: int = floor(formula(sheet).value)
    return whole


def read_list(label: str, text: str) -> ListLine:
    """Reads what follows `list of`."""
    parts = split_at(r",| (?=(?:in|with) \S+ slots?\b)| (?=start(?:s|ing)? with )", text.removeprefix(" with "))
    limits = [found for part in parts if (found := _SLOTS.fullmatch(part))]
    if len(limits) > 1:
        raise RollbookError(f"{label} is given slots twice. Make a list for each kind of slot.")
    described, start = _apart_from_start(text.removeprefix(" with "), limits[0][0] if limits else "")
    columns, maximums, rolls = [], dict[str, str](), []
    for name, kind in map(_column, entries(described, "and") or ["Item"]):
        if kind.lower().startswith("roll "):
            rolls.append((name, kind[len("roll ") :]))
            continue
        column, maximum = read_input(name, "track up to 0" if kind.lower() == "track" else kind)
        if column.rolled:
            raise RollbookError(f"{name} is inside a list, where nothing has a starting roll. A generator can fill it.")
        if limits and column.name == "slots" and column.default == 0 and not START.search(kind):
            column = column._replace(default=min(1, 1 if column.high is None else column.high))
        columns.append(column)
        maximums |= {column.name: maximum} if maximum else {}
    if not columns:
        raise RollbookError(f"Give {label} a column to write in, as in `list of Item, {described}`.")
    refuse_repeats([column.name for column in columns] + [variable_name(name) for name, _ in rolls])
    item = Field(variable_name(label), label, "record", defaults_of(columns), fields=tuple(columns))
    field = Field(item.name, label, "list", [], fields=(item,), make=tuple)
    if limits:
        field = field._replace(slots=Slots(0, **dict(map(_size, split_at(",|;| and ", limits[0][2] or "")))))
    if start and start.lower() not in NOTHING:
        field = with_default(field, [raw_item(field, _starting_item(one)) for one in entries(start, "and")])
    return ListLine(field, maximums, rolls, limits[0][1] or limits[0][3] if limits else "")


def _apart_from_start(text: str, limit: str) -> tuple[str, str]:
    """Splits a list's columns from its starting items, and leaves out the words that give its slots."""
    if limit:
        at = masked(text).index(masked(limit))
        text = text[:at].rstrip(", ") + text[at + len(limit) :]
    text = ", " + text.lstrip(", ")
    for start in START.finditer(masked(text)):
        first = split_at(",", text[start.end() :])[0]
        if _has_kind(first) or not (start[0][0] != " " or start[0].endswith("with ") or first[0].isupper()):
            continue  # a column, such as "Starting value (number)"
        if re.fullmatch(r", [A-Z]\w+ ", start[0]):
            if first[0].islower():
                continue
            raise RollbookError(f"Write `start {first}` for a starting item, or `{start[0][2:]}{first} (text)`.")
        return text[2 : start.start()], text[start.end() :]
    return text[2:], ""


def _has_kind(printed: str) -> bool:
    column = _COLUMN.fullmatch(printed)
    return bool(column and column[2] and _KIND.match(column[2]))


def _column(printed: str) -> tuple[str, str]:
    """Reads a column as its label and its kind."""
    column = _COLUMN.fullmatch(printed)
    if not column or not variable_name(column[1]) or (not column[2] and _NO_LABEL.search(masked(column[1]))):
        raise RollbookError(f"Write {printed!r} as a name with its kind in brackets, like `Weight (number)`.")
    if LIST.match(column[2] or ""):
        raise RollbookError(f"{column[1]} is inside a list, where there can be no other. Slots go after a comma.")
    return unquoted(column[1]), column[2] or "text"


def _size(printed: str) -> tuple[str, int]:
    if not (size := _SIZE.fullmatch(printed)):
        raise RollbookError(f"Say how many slots {printed!r} takes, as in `10 slots (bulky 2, petty 0)`.")
    return unquoted(size[1]), int(size[2])


def _starting_item(printed: str) -> str:
    if _has_kind(printed):
        raise RollbookError(f"{printed} is a column. Write it before `start`.")
    if unquoted(printed) == printed and re.search(r"^\[|\[[A-Z]|\{", printed):
        raise RollbookError(f"A list cannot draw {printed} by itself. A generator can fill it, or quote it as text.")
    return unquoted(printed)
