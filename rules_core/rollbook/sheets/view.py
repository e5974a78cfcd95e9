"""A sheet as a page shows it: every figure worked out, and every fault named."""

from rollbook.author_faults import blaming_rules
from rollbook.errors import RollbookError
from rollbook.forms.shown import shown
from rollbook.messages import SheetRollJson, SheetView, TrackJson
from rollbook.sheets.layout import Derived, RollButton
from rollbook.sheets.sheet import Sheet, UnfilledError
from rollbook.text.words import first_line

_MOST_PIPS = 24


def view(sheet: Sheet) -> SheetView:
    layout = sheet._layout
    return {
        "errors": sheet._errors,
        "derived": {
            name: _derived(sheet, derived) for name, derived in layout.derived.items() if name not in layout.hidden
        },
        "tracks": {name: _track(sheet, name) for name in layout.maximums},
        "rolls": {item.name: _roll(sheet, item) for item in layout.items if isinstance(item, RollButton)},
        "problems": _problems(sheet),
        "marks": sheet._tables.marks() if sheet._tables else [],
    }


def _derived(sheet: Sheet, derived: Derived) -> tuple[str, str]:
    try:
        value, working = derived.work_out(sheet)
    except RollbookError as error:
        return "—", first_line(str(error))
    text = shown(value)
    return text, "" if working == text else working


def _track(sheet: Sheet, name: str) -> TrackJson | None:
    """Describes a track. Tapping a pip fills up to it, or empties it if it is the last full one."""
    try:
        with blaming_rules():
            most = sheet._most(name)
            value = sheet._value(name) if name in sheet._values else None
    except RollbookError:
        return None
    pips = range(1, most + 1) if value is not None and most <= _MOST_PIPS else ()
    return {"value": value, "max": most, "pips": [(pip <= (value or 0), pip - (pip == value)) for pip in pips]}


def _roll(sheet: Sheet, button: RollButton) -> SheetRollJson:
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
    """Words each input that can be read and is not hidden."""
    return {name: shown(value) for name, value in sheet._values.items() if name not in sheet._layout.hidden}
