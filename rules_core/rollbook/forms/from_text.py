"""A field's value as it is typed on one line: after `--set`, or under a rule's name in a block."""

import json
from typing import Any

from rollbook.errors import RollbookError
from rollbook.forms.field import Field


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
