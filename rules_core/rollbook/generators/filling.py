"""Puts a generator's lines into the fields of a new character."""

from collections.abc import Callable, Mapping
from typing import Any

from rollbook.dice import Dice
from rollbook.errors import RollbookError
from rollbook.forms.field import Field, defaults_of
from rollbook.forms.from_text import raw_item
from rollbook.forms.values import to_raw, value_of
from rollbook.generators.result import text_of
from rollbook.generators.values import Value
from rollbook.sheets.layout import Layout
from rollbook.sheets.sheet import Sheet
from rollbook.sheets.starting_values import starting_rolls
from rollbook.sheets.view import view
from rollbook.text.names import variable_name
from rollbook.text.numbers import only_number

Raw = dict[str, Any]
SheetMaker = Callable[[Raw], Sheet]


class UnfitError(RollbookError):
    """A line gave what its field cannot hold."""

    def __init__(self, field: Field, message: str) -> None:
        super().__init__(message)
        self.field = field


def fields_by_line(layout: Layout) -> dict[str, Field]:
    """A sheet's fields, by the name of the line that would fill each."""
    fields = layout.fields.values()
    return {variable_name(field.name): field for field in fields} | {variable_name(f.label): f for f in fields}


def character_from(lines: Mapping[str, Value], make_sheet: SheetMaker, dice: Dice) -> Raw:
    """The raw values of a whole sheet. A field that no line fills starts as the sheet says."""
    blank = make_sheet({})
    fields = fields_by_line(blank._layout)
    counters = {name: field for name, field in fields.items() if field.kind == "number" and name not in lines}
    given: Raw = {}
    for name, value in lines.items():
        if field := fields.get(name):
            try:
                items = _without_counted(value, counters, given) if field.kind == "list" else value
                given[field.name] = raw_for(field, items)
            except RollbookError as error:
                raise UnfitError(field, str(error)) from None
    unset = [name for name in blank._layout.fields if name not in given]
    rolled = {field.name: total for field, total, _ in starting_rolls(blank, unset, dice)}
    raw = defaults_of(blank._layout.fields.values()) | rolled | given
    for name, track in view(make_sheet(raw))["tracks"].items():
        if track and name in given and track["value"] is not None and given[name] != track["value"]:
            field = blank._layout.fields[name]
            raise UnfitError(field, f"{field.label} is {given[name]}, but its track goes up to {track['max']}.")
    return raw


def _without_counted(items: Value, counters: Mapping[str, Field], given: Raw) -> Value:
    """Takes out each item such as "11 Gold Pieces", where the sheet counts those in a field of that name."""
    left = []
    for item in items.items():
        amount, _, name = text_of(item.spans).partition(" ")
        if (counter := counters.get(variable_name(name))) and amount.isdecimal():
            given[counter.name] = value_of(counter, given.get(counter.name, 0) + int(amount))
        else:
            left.append(item)
    return Value(parted=lambda: left)


def raw_for(field: Field, value: Value) -> Any:
    """A line's result as a field saves it. It raises if that cannot fit."""
    return to_raw(field, value_of(field, _unchecked(field, value)))


def _unchecked(field: Field, value: Value) -> Any:
    text = text_of(value.spans)
    if field.kind == "list":
        return [*(field.default or ()), *(_row(field, item) for item in value.items())]
    if field.kind == "flags":
        return [text_of(item.spans) for item in value.items()]
    if field.kind in ("number", "track"):
        return text if (number := only_number(text)) is None else str(number)
    return "; ".join(filter(None, map(str.strip, value.card.text.split("\n")))) if value.card else text


def _row(field: Field, item: Value) -> Any:
    """A list's row from an item's words. A table's columns, or a card's lines, go to the columns of their names."""
    row = raw_item(field, text_of(item.spans))
    for column in field.fields[0].fields:
        if item.field and (part := item.field(variable_name(column.label))) and part.spans:
            row[column.name] = _unchecked(column, part)
    return row
