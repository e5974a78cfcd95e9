"""The values that a reader need not type: starting rolls, and what the active character gives to a form."""

import re
from collections.abc import Collection, Iterable
from math import floor
from typing import Any

from rollbook.author_faults import blaming_rules
from rollbook.dice import Dice, Roll
from rollbook.errors import RollbookError
from rollbook.forms.field import Field
from rollbook.forms.markers import DRAWN
from rollbook.forms.shown import shown
from rollbook.forms.values import Errors, read_field, to_raw
from rollbook.sheets.sheet import Sheet
from rollbook.tables.lookup_table import FoundCell


def starting_rolls(sheet: Sheet, names: Collection[str], dice: Dice) -> list[tuple[Field, int | str, Roll | str]]:
    """Each field that is rolled or drawn, with its value and its working."""
    fields = [field for field in sheet._layout.fields.values() if field.rolled and field.name in names]
    return [(field, *_started(sheet, field, dice)) for field in fields]


def _started(sheet: Sheet, field: Field, dice: Dice) -> tuple[int | str, Roll | str]:
    if field.kind in ("number", "track"):
        return floor((rolled := dice.roll(field.rolled)).total), rolled

    def drawn(table: re.Match[str]) -> str:
        draw = sheet.tables.draw(table[1], dice)
        if field.kind == "text" or (row := draw.rows[0].row) is None:
            return ", ".join(draw.results)
        return sheet.tables._row_names(table[1])[row]

    text = str(_as_saved(field, DRAWN.sub(drawn, field.rolled)))
    return text, text


def offered_values(sheet: Sheet, fields: Iterable[Field]) -> dict[str, Any]:
    """Raw values for the fields of a form that have the name of one of the sheet's. One that is unfilled is blank."""
    offered = {}
    for field in fields:
        own = sheet._layout.fields.get(field.name)
        fits = own.kind == field.kind or not own.is_compound if own else field.name in sheet._layout.derived
        if fits and not field.choices:
            try:
                with blaming_rules():
                    raw = to_raw(own, sheet._value(field.name)) if own else _derived(sheet, field)
                    offered[field.name] = _as_saved(field, raw)
            except RollbookError:
                offered[field.name] = ""
    return offered


def _derived(sheet: Sheet, field: Field) -> Any:
    value = sheet._layout.derived[field.name].work_out(sheet).value
    if value is None or isinstance(value, bool) or field.is_compound:
        return to_raw(field, value)
    return shown(value.number if isinstance(value, FoundCell) and field.kind in ("number", "track") else value)


def _as_saved(field: Field, raw: Any) -> Any:
    """Respells a value for its field, which cannot show `+2` or `strong` for `STRONG`. An invalid one stays."""
    errors: Errors = {}
    value = read_field(field, raw, errors, field.name)
    return raw if errors else to_raw(field, value)
