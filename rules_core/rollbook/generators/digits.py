"""Dice read as the digits of one number, as percentile dice are."""

import re
from collections.abc import Iterable, Iterator

from rollbook.dice import Dice
from rollbook.generators.result import Span

DICE_AS_DIGITS = re.compile(r"\b((?:[1-9]|1\d|20)?d(?:10|[2-9]))\b", re.IGNORECASE)


def with_digits(spans: Iterable[Span], dice: Dice) -> Iterator[Span]:
    """The words, with a number in place of each set of dice. Dice that a table has summed are rolled afresh."""
    for span in spans:
        if span.roll:
            is_digits = DICE_AS_DIGITS.fullmatch(span.roll.expression)
            yield _number(span.roll.expression, dice) if is_digits else span
            continue
        for place, text in enumerate(DICE_AS_DIGITS.split(span.text)):
            if text:
                yield _number(text, dice) if place % 2 else span._replace(text=text)


def _number(expression: str, dice: Dice) -> Span:
    """Rolls dice as the digits of a number. A 10 is the digit 0, and all zeros are the highest number."""
    faces = dice.roll(expression).faces
    number = int("".join(str(face % 10) for face in faces)) or 10 ** len(faces)
    return Span(str(number), working=f"{expression} as digits: {list(faces)} = {number}")
