"""Exact arithmetic. A whole number is always an int, and no number outgrows the limit."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from operator import eq, ge, gt, le, lt, ne, neg, pos
from typing import Any

from rollbook.errors import RollbookError
from rollbook.limits import MAX_DICE, MAX_DIGITS, NUMBER_BOUND

Number = int | Fraction
# The end of a range: a Number, or an infinite float.
End = Any

TOO_LARGE = f"A number can have at most {MAX_DIGITS} digits. Use smaller numbers."
_LOWER_BOUND = -NUMBER_BOUND


def checked(value: Number) -> Number:
    if type(value) is int:
        if _LOWER_BOUND < value < NUMBER_BOUND:
            return value
    elif abs(value.numerator) < NUMBER_BOUND and value.denominator < NUMBER_BOUND:
        return value.numerator if value.denominator == 1 else value
    raise RollbookError(TOO_LARGE)


def whole(value: Number, what: str, least: int | None = None) -> int:
    if not isinstance(value, int):
        raise RollbookError(f"{what} must be a whole number, not {value}. Round it with floor() or ceil().")
    if least is not None and value < least:
        raise RollbookError(f"{what} must be at least {least}, not {value}.")
    return value


def dice_count(value: Number) -> int:
    if type(value) is int and 0 <= value <= MAX_DICE:
        return value
    whole(value, "The number of dice or repeats", 0)
    raise RollbookError(f"Roll at most {MAX_DICE:,} dice or repeats at a time.")


def _divisor(value: Number) -> Number:
    if not value:
        raise RollbookError("This divides by zero. Keep the divisor from 0, as in max(1, ...).")
    return value


def _power(base: Number, exponent: Number) -> Number:
    exponent = whole(exponent, "A power")
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(exponent) > NUMBER_BOUND.bit_length():
        raise RollbookError(TOO_LARGE)
    if not bits and exponent > 2:  # 0, 1 and -1 only care whether the power is odd
        exponent = 2 - exponent % 2
    return checked(base**exponent) if exponent >= 0 else _power(Fraction(1, _divisor(base)), -exponent)


COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {"=": eq, "<>": ne, "<": lt, "<=": le, ">": gt, ">=": ge}

OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": lambda a, b: checked(a + b),
    "-": lambda a, b: checked(a - b),
    "*": lambda a, b: checked(a * b),
    "/": lambda a, b: checked(Fraction(a, _divisor(b))),
    "//": lambda a, b: checked(a // _divisor(b)),
    "%": lambda a, b: checked(a % _divisor(b)),
    "^": _power,
    "=": lambda a, b: 1 if a == b else 0,
    "<>": lambda a, b: 1 if a != b else 0,
    "<": lambda a, b: 1 if a < b else 0,
    "<=": lambda a, b: 1 if a <= b else 0,
    ">": lambda a, b: 1 if a > b else 0,
    ">=": lambda a, b: 1 if a >= b else 0,
    "min": min,
    "max": max,
}

# Brackets and the minus sign are functions of one number too.
FUNCTIONS: dict[str, Callable[[Any], Number]] = {
    "(": pos,
    "-": neg,
    "abs": abs,
    "floor": floor,
    "ceil": ceil,
    "round": lambda value: (2 * value + 1) // 2,
}
