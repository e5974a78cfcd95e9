"""The distribution that the algorithms pass to each other.

An explosion has no last outcome, so a tally lists outcomes up to some depth and keeps the rest as one weight that
is known only to lie within a span. Every operation carries that span along. A listed weight is exact if its outcome
is outside the span, and otherwise falls short by no more than the rest.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul
from typing import Any, TypeVar

from rollbook.dice.arithmetic import Number
from rollbook.dice.die import Die
from rollbook.errors import TooMuchWorkError
from rollbook.limits import MAX_OUTCOMES, MAX_WEIGHT_BITS, Budget
from rollbook.probability.interval import ANYTHING, Interval, hull, point

# Outcomes are Numbers. Algorithms that have checked for whole numbers use them as ints.
Weights = dict[Any, int]
Key = TypeVar("Key")


class Work(Budget):
    """An explosion is followed until less than one part in 2**`precision` of it is left.

    `needs_every_depth` is set when no precision can make the odds exact, as in 1d6! % 2 and 1d6! > 1d6!.
    """

    __slots__ = ("needs_every_depth", "precision")

    def __init__(self, work: int, precision: int) -> None:
        self.left = work
        self.precision = precision
        self.needs_every_depth = False

    def loop(self, turns: int, bits: int, outcomes: int = 0) -> None:
        """Pay for a loop that adds or scales weights of this many bits, and makes this many outcomes."""
        if bits > MAX_WEIGHT_BITS or outcomes > MAX_OUTCOMES:
            raise TooMuchWorkError("The exact odds are too large to hold.")
        self.spend(10 + turns + (turns * bits >> 9))

    def products(self, turns: int, bits: int, other_bits: int) -> None:
        """Pay for a loop that multiplies weights together."""
        self.loop(turns, bits + other_bits)
        self.spend(turns * bits * other_bits >> 16)


class Tally:
    """Weights are positive and in ascending order of outcome. `span` is None when they add up to `total`."""

    __slots__ = ("known_mean", "span", "total", "weights")

    def __init__(
        self, weights: Weights, total: int, span: Interval | None = None, mean: Fraction | None = None
    ) -> None:
        self.weights = weights
        self.total = total
        self.span = span
        self.known_mean = mean

    @property
    def rest(self) -> int:
        return self.total - sum(self.weights.values()) if self.span else 0

    @property
    def whole(self) -> bool:
        return Fraction not in set(map(type, self.weights))

    def mean(self) -> Fraction | None:
        """The mean, or None if it is not known exactly."""
        if self.span or self.known_mean is not None:
            return self.known_mean
        weights, scale = self.weights, 1
        if self.whole:
            return Fraction(sum(map(mul, weights, weights.values())), self.total)
        for denominator in {outcome.denominator for outcome in weights}:
            scale = lcm(scale, denominator)
            if scale.bit_length() + self.total.bit_length() > MAX_WEIGHT_BITS:
                return None
        pips = sum(value.numerator * (scale // value.denominator) * weight for value, weight in weights.items())
        return Fraction(pips, scale * self.total)

    def extent(self) -> Interval:
        """A span that holds every outcome, listed or not."""
        if not self.weights:
            return self.span or ANYTHING
        listed = Interval(next(iter(self.weights)), next(reversed(self.weights)), self.whole)
        return hull((listed, self.span)) if self.span else listed

    def side(self) -> int:
        """1 if the rest lies above all that is listed, -1 if below, and otherwise 0."""
        if not self.span:
            return 0
        if self.span.low > next(reversed(self.weights), ANYTHING.low):
            return 1
        return -1 if self.span.high < next(iter(self.weights), ANYTHING.high) else 0

    def trimmed(self) -> "Tally":
        """Keep only the weights that are exact."""
        if not self.span:
            return self
        low, high, whole = self.span
        weights = {value: weight for value, weight in self.weights.items() if value < low or value > high}
        return Tally(weights, self.total, Interval(low, high, whole and self.whole), self.known_mean)


UNKNOWN = Tally({}, 1, ANYTHING)


def certain(value: Number) -> Tally:
    return Tally({value: 1}, 1)


def ascending(weights: Weights) -> Weights:
    return {value: weights[value] for value in sorted(weights)}


def gathered(
    weights: Weights, total: int, rests: Iterable[tuple[Interval, int]], mean: Fraction | None = None
) -> Tally:
    """A tally from weights in any order. A rest whose span has shrunk to one value is known after all."""
    spans = []
    for span, weight in rests:
        if span.low == span.high:
            weights[span.low] = weights.get(span.low, 0) + weight
        else:
            spans.append(span)
    return Tally(ascending(weights), total, hull(spans) if spans else None, mean)


def of_die(die: Die, work: Work) -> Tally:
    work.loop(5 * die.size, 0, die.size)  # mostly for the memory: a rolled number of sides holds many dice at once
    weights = dict.fromkeys(die.faces, 1)
    if len(weights) < die.size:
        weights = merged((face, 1) for face in die.faces)
    return Tally(weights, die.size)


def merged(pairs: Iterable[tuple[Key, int]]) -> dict[Key, int]:
    weights: dict[Key, int] = {}
    for key, weight in pairs:
        weights[key] = weights.get(key, 0) + weight
    return weights


def mapped(
    tally: Tally, function: Callable[[Any], Number], on_span: Callable[[Interval], Interval], work: Work
) -> Tally:
    work.loop(len(tally.weights) * (5 if tally.whole else 60), tally.total.bit_length())
    weights = merged(zip(map(function, tally.weights), tally.weights.values(), strict=True))
    return gathered(weights, tally.total, [(on_span(tally.span), tally.rest)] if tally.span else ())


def blend(parts: Sequence[tuple[int, Mapping[Key, int], int]], work: Work) -> tuple[dict[Key, int], list[int], int]:
    """Pick one part by its share. Takes (share, weights, total); gives the weights, each part's scale and the total."""
    common = 1
    for share, _, total in parts:
        common = lcm(common, total // gcd(share, total))
        work.loop(0, common.bit_length())
    scales = [share * common // total for share, _, total in parts]
    weights: dict[Key, int] = {}
    for scale, (_, part, total) in zip(scales, parts, strict=True):
        work.products(2 * len(part), scale.bit_length(), total.bit_length())
        for key, weight in part.items():
            weights[key] = weights.get(key, 0) + weight * scale
    work.loop(len(weights), 0, len(weights))
    return weights, scales, common * sum([part[0] for part in parts])


def mixture(parts: Sequence[tuple[int, Tally]], work: Work) -> Tally:
    """One of the tallies, picked by its share."""
    if len(parts) == 1:
        return parts[0][1]
    weights, scales, total = blend([(share, part.weights, part.total) for share, part in parts], work)
    rests = [(part.span, part.rest * scale) for scale, (_, part) in zip(scales, parts, strict=True) if part.span]
    if not rests:
        return Tally(ascending(weights), total)
    work.loop(60 * len(parts), total.bit_length())
    means = [share * mean for share, part in parts if (mean := part.mean()) is not None]
    mean = Fraction(sum(means), sum(share for share, _ in parts)) if len(means) == len(parts) else None
    return gathered(weights, total, rests, mean)


def cases(tally: Tally) -> list[tuple[Interval, int]]:
    """Each listed outcome as a span, and then the rest."""
    listed = [(point(value), weight) for value, weight in tally.weights.items()]
    return [*listed, (tally.span, tally.rest)] if tally.span else listed
