"""Numbers as people type them into a form or a command."""

import re

from rollbook.errors import RollbookError

_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,15}")


def whole_number(text: str, name: str) -> int:
    """`name` says what the number is, for the error."""
    cleaned = text.strip().replace("−", "-")
    if not _WHOLE_NUMBER.fullmatch(cleaned):
        raise RollbookError(f"{name} must be a whole number of at most 15 digits, not {text[:40]!r}.")
    return int(cleaned)


def whole_numbers(text: str, name: str) -> list[int]:
    """Numbers with commas, semicolons or spaces between them."""
    return [whole_number(word, name) for word in re.split(r"[\s,;]+", text) if word]
