"""The values that a reader need not type: starting rolls, and what the active character gives to a form."""

from collections.abc import Collection, Iterable
from math import floor
from typing import Any

from rollbook.author_faults import blaming_rules
from rollbook.dice import Dice, Roll
from rollbook.errors import RollbookError
from rollbook.forms.field import Field
from rollbook.forms.shown import shown
from rollbook.forms.values import Errors, read_field, to_raw
from rollbook.sheets.sheet import Sheet
from rollbook.tables.lookup_table import FoundCell


def starting_rolls(sheet: Sheet, names: Collection[str], dice: Dice) -> list[tuple[Field, int, Roll]]:
    fields = [field for field in sheet._layout.fields.values() if field.rolled and field.name in names]
    return [(field, floor((rolled := dice.roll(field.rolled)).total), rolled) for field in fields]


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
