"""Ranges of numbers, and arithmetic whose result holds every value that the operands' ranges could give."""

from collections.abc import Iterable
from fractions import Fraction
from math import inf
from typing import NamedTuple

from rollbook.dice.arithmetic import COMPARISONS, FUNCTIONS, OPERATORS, End, Number
from rollbook.errors import RollbookError
from rollbook.limits import NUMBER_BOUND


class Interval(NamedTuple):
    low: End
    high: End
    whole: bool = True
    """Whether it holds whole numbers only."""

    @property
    def one_sided(self) -> bool:
        """Whether it is endless on exactly one side, as the tail of an explosion is."""
        return bool((self.low == -inf) != (self.high == inf))


ANYTHING = Interval(-inf, inf, False)


def point(value: Number) -> Interval:
    return Interval(value, value, isinstance(value, int))


def hull(spans: Iterable[Interval]) -> Interval:
    lows, highs, wholes = zip(*spans, strict=True)
    return Interval(min(lows), max(highs), all(wholes))


def overlap(a: Interval, b: Interval) -> Interval:
    return Interval(max(a.low, b.low), min(a.high, b.high), a.whole or b.whole)


def _around(ends: list[End], whole: bool) -> Interval:
    low, high = min(ends), max(ends)
    return Interval(_tidy(low, -inf), _tidy(high, inf), whole)


def _tidy(end: End, fallback: float) -> End:
    if isinstance(end, float) or max(abs(end.numerator), end.denominator) >= NUMBER_BOUND:
        return fallback
    return end.numerator if end.denominator == 1 else end


def apply(function: str, span: Interval) -> Interval:
    if function == "(":
        return span
    if function == "-":
        return Interval(-span.high, -span.low, span.whole)
    if function == "abs":
        return Interval(max(0, span.low, -span.high), max(-span.low, span.high), span.whole)
    low, high = (end if isinstance(end, float) else FUNCTIONS[function](end) for end in span[:2])
    return Interval(low, high)


def operate(symbol: str, a: Interval, b: Interval) -> Interval:
    whole = a.whole and b.whole
    if symbol in COMPARISONS:
        return _compare(symbol, a, b)
    if symbol == "+":
        return _around([a.low + b.low, a.high + b.high], whole)
    if symbol == "-":
        return operate("+", a, apply("-", b))
    if symbol == "*":
        return _around([x and y and x * y for x in a[:2] for y in b[:2]], whole)
    if symbol == "/":
        if b.low <= 0 <= b.high:
            return ANYTHING
        inverse = [0 if isinstance(end, float) else Fraction(1, end) for end in b[:2]]
        return operate("*", a, _around(inverse, False))
    if symbol == "//":
        return apply("floor", operate("/", a, b))
    if symbol == "%":
        return _remainder(a, b, whole)
    if symbol == "^":
        return _power(a, b)
    return Interval(OPERATORS[symbol](a.low, b.low), OPERATORS[symbol](a.high, b.high), whole)


def _compare(symbol: str, a: Interval, b: Interval) -> Interval:
    signs = [(-1, a.low < b.high), (0, a.low <= b.high and b.low <= a.high), (1, a.high > b.low)]
    answers = [OPERATORS[symbol](sign, 0) for sign, possible in signs if possible]
    return Interval(min(answers), max(answers))


def _remainder(a: Interval, b: Interval, whole: bool) -> Interval:
    if b.low == b.high != 0 and -inf < a.low and a.high < inf and a.low // b.low == a.high // b.low:
        return _around([a.low % b.low, a.high % b.low], whole)
    if a.low >= 0 and b.low > a.high:
        return a
    return Interval(min(0, b.low + whole), max(0, b.high - whole), whole)


def _power(base: Interval, exponent: Interval) -> Interval:
    """Covers a fixed power of anything, and any power of a base from 1 up."""
    fixed = exponent.low == exponent.high and exponent.whole and exponent.low >= 0
    if not (fixed or (base.low >= 1 and exponent.low >= 0)):
        return ANYTHING
    if fixed and exponent.low % 2 == 0:
        base = apply("abs", base)
    return _around([_raised(base.low, exponent.low), _raised(base.high, exponent.high)], base.whole)


def _raised(base: End, exponent: End) -> End:
    if base == 1 or exponent == 0:
        return 1
    try:
        if not (isinstance(base, float) or isinstance(exponent, float)):
            return OPERATORS["^"](base, exponent)
    except RollbookError:
        pass
    return inf if base > 0 else -inf
