"""Reads numbers as books print them, and as people type them into a form or a command."""

import re
from fractions import Fraction
from functools import lru_cache

from rollbook.errors import RollbookError

_MINUSES = str.maketrans("−–‑", "---")
_FRACTIONS = dict(zip("½⅓⅔¼¾⅕⅛", map(Fraction, ["1/2", "1/3", "2/3", "1/4", "3/4", "1/5", "1/8"]), strict=True))
_GLYPH = f"[{''.join(_FRACTIONS)}]"
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,15}")
_NUMBER = re.compile(
    rf"""(?:(?<!\w)(?P<sign>[-+—]))?(?:
        (?P<plain>(?<![\w.])\.\d{{1,30}}|\d{{1,30}}(?:,\d{{3}}(?!\d)){{0,10}}(?:\.\d{{1,30}}|/[1-9]\d{{0,29}})?)
        (?:\ ?(?P<glyph>{_GLYPH})|\ (?P<part>[1-7]/[2-8])(?!\d))?
        |(?P<alone>{_GLYPH})
    )(?P<doubt>,?\d|k\b|\s?(?:thousand|million|billion))?""",
    re.IGNORECASE | re.VERBOSE,
)
_BEFORE_A_NUMBER = re.compile(r"(?:[^\w+.,-]|x)*", re.IGNORECASE)
_RANGE_JOIN = re.compile(r" ?(?:-|to) ?")


def with_plain_minus(text: str) -> str:
    return text if text.isascii() else text.translate(_MINUSES)


def first_number(text: str) -> int | Fraction | None:
    """Reads the first number in some words. None if there is none, or if it is in doubt, as `1,5` and `5k` are."""
    return _value(match) if (match := _NUMBER.search(with_plain_minus(text))) else None


def has_number(text: str) -> bool:
    return bool(_NUMBER.search(text))


@lru_cache(maxsize=512)
def only_number(text: str) -> int | Fraction | None:
    """Reads a cell that is one number, with at most a symbol before it and a unit after, as in `×½` or `1,000 gp`."""
    match = _NUMBER.search(text := with_plain_minus(text))
    if not match or not _BEFORE_A_NUMBER.fullmatch(text, 0, match.start()) or has_number(text[match.end() :]):
        return None
    return _value(match)


@lru_cache(maxsize=512)
def number_range(text: str) -> tuple[int | Fraction, int | Fraction] | None:
    """Reads `3`, `1-4` or `-2 to ½` as its two ends."""
    low = high = _NUMBER.match(text := with_plain_minus(text))
    if low and (join := _RANGE_JOIN.match(text, low.end())):
        high = _NUMBER.fullmatch(text := text[join.end() :])
    if not low or not high or high.end() < len(text):
        return None
    start, end = _value(low), _value(high)
    return None if start is None or end is None else (start, end)


def _value(match: re.Match[str]) -> int | Fraction | None:
    if match["doubt"]:
        return None
    if match[0].isdecimal():
        return int(match[0])
    value = Fraction((match["plain"] or "0").replace(",", "")) + Fraction(match["part"] or 0)
    value += _FRACTIONS.get(match["glyph"] or match["alone"], 0)
    value *= -1 if match["sign"] in ("-", "—") else 1
    return int(value) if value.denominator == 1 else value


def whole_number_in(text: str) -> int | None:
    """Reads text that is a whole number and nothing else."""
    return int(text) if _WHOLE_NUMBER.fullmatch(text := with_plain_minus(text.strip())) else None


def whole_number(text: str, name: str) -> int:
    """Reads a typed whole number. `name` says what it is, for the error."""
    if (number := whole_number_in(text)) is None:
        raise RollbookError(f"{name} must be a whole number of at most 15 digits, not {text[:40]!r}.")
    return number
