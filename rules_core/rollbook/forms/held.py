"""Fields that hold saved characters. What is saved is each one's id, so the character itself is always read live."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from rollbook.forms.field import Field


class Held(str):
    """A character's id with its sheet attached. It is saved and compared as the id alone."""

    sheet: Any

    @staticmethod
    def of(sheet: Any) -> "Held":
        held = Held(sheet._origin.id)
        held.sheet = sheet
        return held


def kinds_held_by(fields: Iterable[Field]) -> tuple[Any, ...]:
    return tuple({kind: None for field in fields for kind in field.kinds_held()})


def is_absent(field: Field, raw: Any) -> bool:
    """Says whether a value names a character who is not saved here, or is a row that does."""
    if field.kind == "record" and isinstance(raw, dict):
        return any(is_absent(part, raw.get(part.name)) for part in field.fields if part.kind != "flags")
    return bool(field.holds and raw) and not isinstance(raw, Held)


def with_characters(fields: Iterable[Field], raw: Mapping[str, Any], find: Callable[[Any, Any], Any]) -> dict[str, Any]:
    """Attaches to each id the sheet that `find` gives for its kind and that id. One that it lacks stays an id."""

    def attached(field: Field, value: Any) -> Any:
        if field.kind == "record":
            return with_characters(field.fields, value, find) if isinstance(value, dict) else value
        if field.is_compound:
            return [attached(item_of(field), item) for item in value] if isinstance(value, list) else value
        return value if (sheet := find(field.holds, value)) is None else Held.of(sheet)

    holding = [field for field in fields if field.name in raw and field.kinds_held()]
    return {**raw, **{field.name: attached(field, raw[field.name]) for field in holding}}


def item_of(field: Field) -> Field:
    """Describes one item of a list, or one of the characters that are ticked."""
    return field.fields[0] if field.kind == "list" else field._replace(kind="choice")


def characters_in(raw: Any) -> Iterator[Any]:
    if isinstance(raw, Held):
        yield raw.sheet
    elif isinstance(raw, list | dict):
        for part in raw.values() if isinstance(raw, dict) else raw:
            yield from characters_in(part)


def with_absent(field: Field, raw: Any, saved: Any) -> Any:
    """Keeps the places of deleted characters in a list that a rule rewrote, since the reader may undo the deletion."""
    if not (raw and field.kinds_held() and isinstance(raw, list) and isinstance(saved, list)):
        return raw
    items = list(raw)
    for place, item in enumerate(saved):
        if is_absent(item_of(field), item):
            items.insert(place, item)
    return items
