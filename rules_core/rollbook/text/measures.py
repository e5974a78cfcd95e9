"""Compares amounts that are printed with units, such as `5 sp` and `2 gp`."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rollbook.text.numbers import first_number

_MEASURE = re.compile(
    r"[^\w(]{0,2}[\d½⅓⅔¼¾⅕⅛][\d.,/½⅓⅔¼¾⅕⅛]*+(?![dwk][\d%])(?:st|nd|rd|th)?[ -]?([^\W\d]*)", re.IGNORECASE
)
_COINS = {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000}
_PLURALS = {"feet": "ft", "foot": "ft"}


class Measure(NamedTuple):
    unit: str
    number: int | Fraction


@lru_cache(maxsize=1024)
def measure(text: str) -> Measure | None:
    """Reads the number that opens some words, and the word after it. Dice are no number."""
    match = _MEASURE.match(text)
    number = first_number(text) if match else None
    if match is None or number is None:
        return None
    word = match[1].lower()
    return Measure(_PLURALS.get(word, word.removesuffix("s")), number)


def in_one_unit(texts: Sequence[str], unit: str = "") -> list[int | Fraction | None]:
    """Gives each amount in `unit`, or else in the commonest. One that is in another is None, but coins are exchanged.

    Where most have no unit, the words after a number are only remarks, as in "17 with shield".
    """
    measures = list(map(measure, texts))
    commonest = Counter([each.unit for each in measures if each]).most_common(1)
    unit = commonest[0][0] if commonest and not (unit and commonest[0][0]) else unit
    return [each and _converted(each, unit) for each in measures]


def _converted(amount: Measure, unit: str) -> int | Fraction | None:
    if amount.unit in _COINS and unit in _COINS:
        return Fraction(amount.number * _COINS[amount.unit], _COINS[unit])
    return amount.number if not unit or amount.unit in ("", unit) else None
