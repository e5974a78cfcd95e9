"""A field's value as it is typed on one line: after `--set`, or under a rule's name in a block."""

import json
from typing import Any

from rollbook.errors import RollbookError
from rollbook.forms.field import Field
from rollbook.forms.item_text import number_of


def raw_from_text(field: Field, text: str) -> Any:
    if field.kind == "flags":
        return [flag.strip() for flag in text.split(",") if flag.strip()]
    if not field.is_compound:
        return text
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        example = json.dumps(field.default if field.kind == "record" else [field.fields[0].default or 1])
        raise RollbookError(f"{field.name} takes JSON, such as {example}.") from None


def raw_item(field: Field, text: str) -> Any:
    """Makes a list's item from words, which go in its first column of text. "Tent (2 slots)" also fills Slots."""
    [item] = field.fields
    if item.kind != "record":
        return text
    named = next((column for column in item.fields if column.kind in ("text", "choice")), item.fields[0])
    printed = {column.name: number_of(column.label, text) for column in item.fields if column.kind == "number"}
    return {**item.default, **{name: n for name, n in printed.items() if n is not None}, named.name: text}
