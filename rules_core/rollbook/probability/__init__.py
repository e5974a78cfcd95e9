"""Exact odds of dice expressions."""

from collections import Counter
from fractions import Fraction
from math import lcm

from rollbook.dice import Dice, parse
from rollbook.dice.arithmetic import Number
from rollbook.dice.variables import Variables


class Distribution:
    def __init__(self, weights: dict[Number, int], samples: int, is_test: bool) -> None:
        self.weights = dict(sorted(weights.items()))
        self.denominator = sum(weights.values())
        self.tail = Fraction(0)
        self.exact, self.samples, self.is_test = not samples, samples, is_test
        self.min: Number | None = min(weights)
        self.max: Number | None = max(weights)
        self.mean = Fraction(sum(v * w for v, w in weights.items()), self.denominator)

    def probability(self, x: Number) -> Fraction:
        return Fraction(self.weights.get(x, 0), self.denominator)

    def at_least(self, x: Number) -> Fraction:
        return Fraction(sum(w for v, w in self.weights.items() if v >= x), self.denominator)

    def at_most(self, x: Number) -> Fraction:
        return Fraction(sum(w for v, w in self.weights.items() if v <= x), self.denominator)


class _Every(Dice):
    path: list[list[int]]
    at = 0

    def face(self, sides: int) -> int:
        if self.at == len(self.path):
            self.path.append([1, sides])
        self.at += 1
        return self.path[self.at - 1][0]


def odds(expr: str, variables: Variables | None = None) -> Distribution:
    """Rolls every combination of faces, or samples when there are too many."""
    dice, chances = _Every(), dict[Number, Fraction]()
    dice.path = []
    for _ in range(20_000):
        dice.at, ways = 0, 1
        total = dice.roll(expr, variables).total
        for _, sides in dice.path:
            ways *= sides
        if ways > 20_000:
            break
        chances[total] = chances.get(total, 0) + Fraction(1, ways)
        while dice.path and dice.path[-1][0] == dice.path[-1][1]:
            dice.path.pop()
        if not dice.path:
            scale = lcm(*(chance.denominator for chance in chances.values()))
            return Distribution({v: int(c * scale) for v, c in chances.items()}, 0, parse(expr).is_test)
        dice.path[-1][0] += 1
    sampler = Dice(0)
    return Distribution(Counter(sampler.roll(expr, variables).total for _ in range(5000)), 5000, parse(expr).is_test)
