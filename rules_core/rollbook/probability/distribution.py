"""The odds of an expression, as callers see them."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import inf

from rollbook.dice.arithmetic import End, Number
from rollbook.dice.tree import Expression
from rollbook.errors import RollbookError
from rollbook.probability.solver import Solution, deep_tallies
from rollbook.probability.tally import Tally


class Distribution:
    """The odds of a roll. `weights` maps outcomes, in ascending order, to whole weights out of `denominator`.

    If `exact` is false, the figures come from `samples` simulated rolls or, where that is 0, each probability is
    too low by at most `tail`. Then `min` and `max` hold every outcome, but may not themselves come up.
    """

    def __init__(self, expression: Expression, scope: dict[str, Number], solution: Solution) -> None:
        self._expression = expression
        self._scope = scope
        self._tally, self.exact, self.samples, self._extent = solution
        self._deepest = self._tally
        self.weights: dict[Number, int] = self._tally.weights.copy()
        self.denominator = self._tally.total

    @property
    def is_test(self) -> bool:
        """Whether the outcomes are no (0) and yes (1)."""
        return self._expression.is_test

    @property
    def tail(self) -> Fraction:
        """The probability of all outcomes that are not listed."""
        return Fraction(self._tally.rest, self.denominator)

    @property
    def min(self) -> Number | None:
        """The least outcome, or None if there is no least."""
        return _finite(self._extent.low if self._extent else next(iter(self._tally.weights)))

    @property
    def max(self) -> Number | None:
        """The greatest outcome, or None if there is no greatest."""
        return _finite(self._extent.high if self._extent else next(reversed(self._tally.weights)))

    @cached_property
    def _exact_mean(self) -> Fraction | None:
        return None if self.samples else self._tally.mean()

    @property
    def mean_is_exact(self) -> bool:
        return self._exact_mean is not None

    @cached_property
    def mean(self) -> Fraction:
        """Unless `mean_is_exact`, the mean of the listed outcomes to nine decimal places."""
        if self._exact_mean is not None:
            return self._exact_mean
        scale, weights = 10**9, self._tally.weights
        pips = sum(value.numerator * scale * scale * weight // value.denominator for value, weight in weights.items())
        return Fraction(round(Fraction(pips, scale * sum(weights.values()))), scale)

    def probability(self, outcome: Number) -> Fraction:
        tally = self._covering(outcome, outcome)
        return Fraction(tally.weights.get(outcome, 0), tally.total)

    def at_least(self, outcome: Number) -> Fraction:
        return self._between(outcome, inf)

    def at_most(self, outcome: Number) -> Fraction:
        return self._between(-inf, outcome)

    def _between(self, low: End, high: End) -> Fraction:
        tally = self._covering(low, high)
        outcomes, sums = self._running if tally is self._tally else _running_sums(tally)
        weight = sums[bisect_right(outcomes, high)] - sums[bisect_left(outcomes, low)]
        if tally.span and low <= tally.span.low and tally.span.high <= high:
            weight += tally.total - sums[-1]
        return Fraction(weight, tally.total)

    @cached_property
    def _running(self) -> tuple[list[Number], list[int]]:
        return _running_sums(self._tally)

    def _covering(self, low: End, high: End) -> Tally:
        """A tally whose rest is all inside this range or all outside. Explosions are followed as far as that takes."""
        if not self.exact or _decides(self._tally, low, high):
            return self._tally
        if _decides(self._deepest, low, high):
            return self._deepest
        for tally in deep_tallies(self._expression, self._scope, self._tally):
            if _decides(tally, low, high):
                self._deepest = tally
                return tally
        raise RollbookError("That outcome is too far out to work out exactly. Its chance is less than the tail's.")

    def __repr__(self) -> str:
        return (
            f"<Distribution of {self._expression.text}: {self.min} to {self.max}{'' if self.exact else ', not exact'}>"
        )


def _decides(tally: Tally, low: End, high: End) -> bool:
    span = tally.span
    return not span or span.high < low or high < span.low or (low <= span.low and span.high <= high)


def _running_sums(tally: Tally) -> tuple[list[Number], list[int]]:
    return list(tally.weights), [0, *accumulate(tally.weights.values())]


def _finite(end: End) -> Number | None:
    return None if isinstance(end, float) else end
