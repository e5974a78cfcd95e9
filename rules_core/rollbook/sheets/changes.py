"""What a rule has done to a sheet."""

from typing import Any

from rollbook.errors import RollbookError
from rollbook.forms.leftovers import with_leftovers
from rollbook.forms.shown import shown
from rollbook.forms.values import to_raw
from rollbook.sheets.sheet import Sheet, UnfilledError


def changes_between(old: Sheet, new: Sheet) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    """The raw values that differ, and the differences in words."""
    changes, described = {}, []
    new = new.from_raw(new._raw, old._tables)
    # A character who is only now given a name is being made, so what the blank sheet held is of no interest.
    is_new = old._values.get("name") == "" and bool(new._values.get("name"))
    for name, field in old._layout.fields.items():
        saved, raw = old._raw.get(name, field.default), new._raw.get(name, field.default)
        if raw == saved:
            continue
        before, after = _value_if_filled(old, name), _value_if_filled(new, name)
        # A track that keeps its value still needs saving if its top has moved.
        if before != after or (field.kind == "track" and after is not None and old._most(name) != new._most(name)):
            changes[name] = with_leftovers(field, raw, saved)
        if before != after and name not in old._layout.hidden and field.kind not in ("list", "record"):
            was = "" if is_new or before in (None, "") else f"{shown(before)} → "
            described.append((field.label, was + (shown(after) or "—")))
    return changes, described


def _value_if_filled(sheet: Sheet, name: str) -> Any:
    try:
        return sheet._value(name)
    except UnfilledError:
        return None


def refuse_edits_in_place(old: Sheet, given: Sheet, new: Sheet) -> None:
    """Raises if a rule changed a sheet's list in place, which would be lost: only `replace` is saved."""
    for name, value in given._values.items():
        field = given._layout.fields[name]
        is_replaced = new._raw.get(name) != old._raw.get(name)
        if field.is_mutable and not is_replaced and to_raw(field, value) != to_raw(field, old._values[name]):
            raise RollbookError(f"A sheet never changes. Return sheet.replace({name}=...) to keep the new {name}.")
