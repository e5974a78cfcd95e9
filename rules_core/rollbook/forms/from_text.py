"""A field's value as it is typed on one line: after `--set`, or under a rule's name in a block."""

import json
from typing import Any

from rollbook.errors import RollbookError
from rollbook.forms.field import Field
from rollbook.forms.item_text import number_of


def raw_from_text(field: Field, text: str) -> Any:
    if field.holds and field.is_compound:
        return _characters(field, text)
    if field.kind == "flags":
        return [flag.strip() for flag in text.split(",") if flag.strip()]
    if not field.is_compound and not field.holds:
        return text
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        example = json.dumps([field.fields[0].default or 1] if field.kind == "list" else field.default or {})
        raise RollbookError(f"{field.name} takes JSON, such as {example}.") from None


def raw_item(field: Field, text: str) -> Any:
    """Makes a list's item from words, which go in its first column of text. "Tent (2 slots)" also fills Slots."""
    [item] = field.fields
    if item.kind != "record":
        return text
    named = next((column for column in item.fields if column.kind in ("text", "choice")), item.fields[0])
    # "+1 Armor" is an item's armour, but "+4 slots" is not the room that it takes.
    numbers = (column for column in item.fields if column.kind == "number")
    printed = {column.name: number_of(column.label, text, column.name != "slots") for column in numbers}
    return {**item.default, **{name: n for name, n in printed.items() if n is not None}, named.name: text}


def _characters(field: Field, text: str) -> list[Any]:
    """Without a browser nobody is saved, so each character is given as its values."""
    try:
        characters = json.loads(text)
    except (ValueError, RecursionError):
        characters = None
    if not isinstance(characters, list) or not all(isinstance(values, dict) for values in characters):
        raise RollbookError(f'{field.name} takes JSON with the values of each character, such as [{{"name": "Ada"}}].')
    return characters
