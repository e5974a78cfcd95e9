"""Keeping and dropping from a pool that explosions make larger."""

from collections.abc import Sequence
from math import inf
from typing import Any

from rollbook.dice.arithmetic import Number, checked
from rollbook.dice.modifiers import Explode, Keep
from rollbook.probability.bag import Source
from rollbook.probability.combine import ZERO, add, times
from rollbook.probability.interval import ANYTHING, Interval
from rollbook.probability.keep import kept_sum, ranks
from rollbook.probability.single import PLAIN, Scoring, Sums, explosions
from rollbook.probability.tally import Tally, Work, blend, mixture


class _Marking(Scoring):
    """Scores by a table."""

    __slots__ = ("table",)

    def __init__(self, table: dict[Any, int]) -> None:
        super().__init__()
        self.table, self.plain = table, False

    def of(self, value: Number) -> Number:
        return self.table.get(value, 0)


class _Seen(Sums):
    """Collects every value that a die can end with."""

    def __init__(self, work: Work) -> None:
        super().__init__(PLAIN, work)
        self.values: set[Number] = set()

    def settled(self, values: Tally) -> Tally:
        self.values.update(values.weights)
        return ZERO


def best_of_growing(sources: Sequence[Source], keep: Keep, scoring: Scoring, work: Work) -> Tally | None:
    """Exactly, however long the explosions run: the threshold sum of ranked.py needs only fewer than `amount` dice.

    A die better than the threshold scores one stride plus its own score, and others nothing. A sum then tells both
    how many better dice there are and what they add up to, and sums from `amount` strides up are not needed.
    """
    for source in sources:
        if source.values.span or any(isinstance(step, Explode) and step.compounds for step in source.steps):
            return None
    seen, amount = _Seen(work), keep.amount
    for source in sources:
        seen.follow(source.values, source.die, source.steps)
    scores: dict[Number, Any] = {value: scoring.of(value) for value in sorted(seen.values, reverse=keep.highest)}
    if set(map(type, scores.values())) != {int}:
        return None
    low, high = min(scores.values()), max(scores.values())
    checked(amount * max(high, -low))
    stride = amount * (high - low) + 1
    marking, before = _Marking({}), ZERO
    terms: list[tuple[int, dict[int, int], int]] = []
    for value, score in scores.items():
        marking.table[value] = stride + score - low
        after = _few_better(sources, marking, amount, amount * stride, work)
        terms += [_filled(before, 1, score, amount, stride, low), _filled(after, -1, score, amount, stride, low)]
        before = after
    terms.append(_filled(before, 1, 0, amount, stride, low))  # pools that have fewer dice than are to be kept
    weights, _, total = blend(terms, work)
    return Tally({value: weights[value] for value in sorted(weights) if weights[value]}, total // len(terms))


def _few_better(sources: Sequence[Source], marking: _Marking, amount: int, limit: int, work: Work) -> Tally:
    result = ZERO
    for source in sources:
        single = _below(Sums(marking, work, amount).follow(source.values, source.die, source.steps), limit)
        result = _below(add(result, _below(times(single, source.number, work), limit), work), limit)
    return result


def _below(tally: Tally, limit: int) -> Tally:
    if not tally.span and next(reversed(tally.weights)) < limit:
        return tally
    return Tally(tally.weights, tally.total, Interval(limit, inf)).trimmed()


def _filled(marks: Tally, sign: int, score: int, amount: int, stride: int, low: int) -> tuple[int, dict[int, int], int]:
    """The sums, once the places that better dice leave open are filled with this score."""
    sums: dict[int, int] = {}
    for mark, weight in marks.weights.items():
        better, excess = divmod(mark, stride)
        total = excess + better * low + (amount - better) * score
        sums[total] = sums.get(total, 0) + sign * weight
    return 1, sums, marks.total


def by_explosions(source: Source, keeps: Sequence[Keep], scoring: Scoring, work: Work) -> Tally | None:
    """For drops alone. Given how often the dice explode, the pool has a fixed size."""
    faces = source.chain_faces(work)
    later = source._replace(steps=source.steps[1:])
    if faces is None or later.grows:
        return None
    counts = explosions(source.number, faces[0].total, faces[1].total, work)
    hot, cold = (later._replace(values=values).final_values(work) for values in faces)
    parts = []
    for count, weight in counts.weights.items():
        part = kept_sum([(hot, count), (cold, source.number)][not count :], keeps, scoring, work)
        if part is None:
            return None
        parts.append((weight, part))
    beyond = len(counts.weights)
    span = _beyond(hot, cold, source.number, beyond, keeps, scoring)
    return mixture([*parts, (counts.rest, Tally({}, 1, span))], work)


def _beyond(hot: Tally, cold: Tally, number: int, count: int, keeps: Sequence[Keep], scoring: Scoring) -> Interval:
    """Where the sum lies after `count` or more explosions: high, if every die that explodes scores."""
    least_hot, least_cold = scoring.of_span(hot.extent()).low, scoring.of_span(cold.extent()).low
    if least_hot <= 0:
        return ANYTHING
    dropped = number + count - ranks(keeps, number + count)[1]
    return Interval(max(0, count - dropped) * least_hot + number * min(0, least_cold), inf)
