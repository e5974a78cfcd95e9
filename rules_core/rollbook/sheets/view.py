"""A sheet as a page shows it: every figure worked out, and every fault named."""

from enum import Enum
from fractions import Fraction
from math import floor
from typing import Any

from rollbook.dice import Dice, Roll
from rollbook.errors import RollbookError
from rollbook.forms.annotations import enum_label
from rollbook.forms.field import Field, to_raw
from rollbook.forms.leftovers import with_leftovers
from rollbook.rules.faults import blaming_rules
from rollbook.sheets.sheet import Derived, Layout, RollButton, Sheet, UnfilledError
from rollbook.tables.result import Draw

Json = dict[str, Any]
_MOST_PIPS = 24


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum):
        return enum_label(value)
    if isinstance(value, Fraction) and 1000 % value.denominator == 0 and abs(value) < 10**12:
        return f"{float(value):.3f}".rstrip("0").rstrip(".")
    if isinstance(value, Draw):
        return value.text
    if isinstance(value, set | frozenset):
        return ", ".join(sorted(map(shown, value))) or "none"
    if type(value) in (list, tuple):
        return ", ".join(map(shown, value)) or "none"  # type: ignore[call-overload]
    if isinstance(value, dict):
        return f"({', '.join(f'{shown(key)}: {shown(part)}' for key, part in value.items())})"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "—" if value is None else str(value)


def layout_json(layout: Layout) -> Json:
    """What a page needs to draw the sheet before Python has loaded."""
    items: list[Json] = []
    for item in layout.items:
        if isinstance(item, str):
            items.append({"is": "heading", "label": item})
        elif item.name in layout.hidden:
            continue
        elif isinstance(item, Derived):
            items.append({"is": "derived", "name": item.name, "label": item.label})
        elif isinstance(item, RollButton):
            items.append({"is": "roll", "name": item.name, "label": item.label, "expression": item.expression})
        else:
            items.append({"is": "field" if isinstance(item, Field) else "action", **item.to_json()})
    return {"title": layout.title, "items": items}


def view(sheet: Sheet) -> Json:
    layout = sheet._layout
    return {
        "errors": sheet._errors,
        "derived": {name: _derived(sheet, derived) for name, derived in layout.derived.items()},
        "tracks": {name: _track(sheet, name) for name in layout.maximums},
        "rolls": {item.name: _roll(sheet, item) for item in layout.items if isinstance(item, RollButton)},
        "problems": _problems(sheet),
    }


def _derived(sheet: Sheet, derived: Derived) -> tuple[str, str]:
    try:
        value, working = derived.work_out(sheet)
    except RollbookError as error:
        return "—", _first_line(error)
    return shown(value), "" if working == shown(value) else working


def _track(sheet: Sheet, name: str) -> Json | None:
    """Tapping a pip fills up to it, or empties it if it is the last full one."""
    try:
        with blaming_rules():
            most = sheet._most(name)
            value = sheet._value(name) if name in sheet._values else None
    except RollbookError:
        return None
    pips = range(1, most + 1) if value is not None and most <= _MOST_PIPS else ()
    return {"value": value, "max": most, "pips": [(pip <= (value or 0), pip - (pip == value)) for pip in pips]}


def _roll(sheet: Sheet, button: RollButton) -> Json:
    try:
        return {"variables": {name: str(value) for name, value in button.variables(sheet).items()}}
    except RollbookError as error:
        return {"error": _first_line(error)}


def _problems(sheet: Sheet) -> list[str]:
    problems: list[str] = []
    try:
        with blaming_rules():
            for problem in sheet.problems() or ():
                problems.append(str(problem))
    except UnfilledError:
        pass  # that field is marked already
    except RollbookError as error:
        problems.append(str(error))
    return problems


def _first_line(error: RollbookError) -> str:
    return str(error).partition("\n")[0]


def inputs_shown(sheet: Sheet) -> dict[str, str]:
    """Those that can be read and are not hidden."""
    return {name: shown(value) for name, value in sheet._values.items() if name not in sheet._layout.hidden}


def starting_rolls(sheet: Sheet, names: list[str], dice: Dice) -> list[tuple[Field, int, Roll]]:
    fields = [field for field in sheet._layout.fields.values() if field.rolled and field.name in names]
    return [(field, floor((rolled := dice.roll(field.rolled)).total), rolled) for field in fields]


def offered_values(sheet: Sheet, fields: tuple[Field, ...]) -> Json:
    """Raw values for the fields of a form that have the name of one of the sheet's. One that is unfilled is blank."""
    layout, offered = sheet._layout, {}
    for field in (field for field in fields if not field.choices):
        try:
            with blaming_rules():
                if field.name in layout.derived:
                    value = layout.derived[field.name].work_out(sheet).value
                    offered[field.name] = value if isinstance(value, bool) else shown(value)
                elif (own := layout.fields.get(field.name)) and (own.kind == field.kind or not own.is_compound):
                    offered[field.name] = to_raw(own, sheet._value(field.name))
        except RollbookError:
            offered[field.name] = ""
    return offered


def changes_between(old: Sheet, new: Sheet) -> tuple[Json, list[tuple[str, str]]]:
    """The raw values that differ, and the differences in words."""
    changes, described = {}, []
    new = new.from_raw(new._raw, old._tables)
    for name, field in old._layout.fields.items():
        saved, raw = old._raw.get(name, field.default), new._raw.get(name, field.default)
        if raw == saved:
            continue
        before, after = _value_if_filled(old, name), _value_if_filled(new, name)
        # A track that keeps its value still needs saving if its top has moved.
        if before != after or (field.kind == "track" and _track(old, name) != _track(new, name)):
            changes[name] = with_leftovers(field, raw, saved)
        if before != after and name not in old._layout.hidden and field.kind not in ("list", "record"):
            described.append((field.label, f"{shown(before)} → {shown(after)}"))
    return changes, described


def _value_if_filled(sheet: Sheet, name: str) -> Any:
    try:
        return sheet._value(name)
    except UnfilledError:
        return None
