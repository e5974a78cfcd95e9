"""A sheet as a page shows it: every figure worked out, and every fault named."""

from typing import Any

from rollbook.author_faults import blaming_rules
from rollbook.errors import RollbookError
from rollbook.forms.field import Field
from rollbook.forms.shown import shown
from rollbook.sheets.sheet import Derived, Layout, RollButton, Sheet, UnfilledError
from rollbook.text.words import first_line

Json = dict[str, Any]
_MOST_PIPS = 24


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
        "derived": {
            name: _derived(sheet, derived) for name, derived in layout.derived.items() if name not in layout.hidden
        },
        "tracks": {name: _track(sheet, name) for name in layout.maximums},
        "rolls": {item.name: _roll(sheet, item) for item in layout.items if isinstance(item, RollButton)},
        "problems": _problems(sheet),
    }


def _derived(sheet: Sheet, derived: Derived) -> tuple[str, str]:
    try:
        value, working = derived.work_out(sheet)
    except RollbookError as error:
        return "—", first_line(str(error))
    text = shown(value)
    return text, "" if working == text else working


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
        return {"error": first_line(str(error))}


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


def inputs_shown(sheet: Sheet) -> dict[str, str]:
    """Those that can be read and are not hidden."""
    return {name: shown(value) for name, value in sheet._values.items() if name not in sheet._layout.hidden}
