"""The least and most that an expression can give, found without its odds. Never too narrow, and seldom too wide."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import floor, inf
from typing import NamedTuple

from rollbook.dice.arithmetic import End
from rollbook.dice.die import Die, numbered
from rollbook.dice.grouping import TEN, tens
from rollbook.dice.modifiers import Clamp, Explode, Keep, Modifiers, Reroll, Scope, Step, any_passes, telling_faces
from rollbook.dice.tree import Call, Constant, DiceTerm, If, Let, Mixed, Name, Node, Operation, Pool, TensCall, Totals
from rollbook.errors import RollbookError
from rollbook.limits import MAX_TENS_DICE
from rollbook.probability.interval import ANYTHING, Interval, apply, hull, operate, overlap, point
from rollbook.probability.single import Scoring, telling

_COUNTS = Interval(0, inf)


class _Run(NamedTuple):
    """Some number of a pool's values, all within one span."""

    size: Interval
    value: Interval


def bounds(node: Node, scope: Scope) -> Interval:
    return _Bounds({name: point(value) for name, value in scope.items()}).of(node)


class _Bounds:
    def __init__(self, scope: dict[str, Interval]) -> None:
        self._scope = scope

    def of(self, node: int | Node) -> Interval:
        if isinstance(node, int | Constant):
            return point(node if isinstance(node, int) else node.value)
        if isinstance(node, Name):
            return self._scope[node.name]
        if isinstance(node, Operation):
            span = self.of(node.first)
            for symbol, operand in node.rest:
                span = operate(symbol, span, self.of(operand))
            return span
        if isinstance(node, Call):
            return apply(node.function, self.of(node.argument))
        if isinstance(node, If):
            low, high, _ = self.of(node.condition)
            branches = [node.then] * (low != 0 or high != 0) + [node.otherwise] * (low <= 0 <= high)
            return hull(map(self.of, branches))
        if isinstance(node, Let):
            self._scope[node.name] = self.of(node.value)
            return self.of(node.body)
        try:
            if isinstance(node, TensCall):
                return self._tens(node)
            return self._pool(node) if isinstance(node, Pool) else ANYTHING
        except RollbookError:  # these ends cannot be rolled together, or the modifiers depend on a roll
            return _COUNTS if isinstance(node, TensCall) else ANYTHING

    def _pool(self, node: Pool) -> Interval:
        runs, modifiers = self._runs(node)
        total, scoring = point(0), Scoring((), modifiers.count)
        for size, value in runs:
            total = operate("+", total, operate("*", size, scoring.of_span(value)))
        return total

    def _tens(self, node: TensCall) -> Interval:
        runs, _ = self._runs(node.pool)
        target, most = self.of(node.target or TEN), sum(size.high for size, _ in runs)
        if most > MAX_TENS_DICE or target.high == inf:
            return Interval(0, most)
        lows = [floor(max(0, value.low)) for size, value in runs for _ in range(size.low)]
        highs = [floor(min(target.high, value.high)) for size, value in runs for _ in range(size.high)]
        return Interval(len(tens(lows, target.high).groups), len(tens(highs, max(TEN, target.low)).groups))

    def _times(self, count: int | Node) -> Interval:
        return apply("floor", overlap(self.of(count), _COUNTS))

    def _runs(self, node: Pool) -> tuple[list[_Run], Modifiers]:
        die, runs = None, []
        if isinstance(node, DiceTerm):
            sides = point(1) if isinstance(node.die, Die) else self.of(node.die)
            if sides.low == sides.high:
                die = node.die if isinstance(node.die, Die) else numbered(sides.low)
            elif any(isinstance(step, Reroll | Explode) for step in node.modifiers.steps):
                raise RollbookError
            runs = [
                _Run(self._times(node.count), Interval(die.faces[0], die.faces[-1]) if die else Interval(1, sides.high))
            ]
        elif isinstance(node, Mixed):
            runs = [run for term in node.terms for run in self._runs(term)[0]]
        elif isinstance(node, Totals):
            runs = [_Run(self._times(times), self.of(member)) for times, member in node.items]
        named = {name: self._scope[name] for name in node.modifiers.names if name in self._scope}
        if any(span.low != span.high for span in named.values()):
            raise RollbookError
        modifiers = node.modifiers.settled(die, {name: span.low for name, span in named.items()})
        for step in modifiers.steps:
            runs = (
                _kept(runs, step)
                if isinstance(step, Keep)
                else _merged([new for run in runs for new in _after(run, die, step)])
            )
        return runs, modifiers


def _after(run: _Run, die: Die | None, step: Step) -> list[_Run]:
    size, value = run
    if isinstance(step, Clamp):
        return [_Run(size, Scoring((step,)).of_span(value))]
    if die is None or isinstance(step, Keep):
        return [run]
    tests = step.tests if isinstance(step, Reroll) else (step.test,)
    values, faces = telling(value, tests), telling_faces(die, tests)
    if not any(any_passes(tests, each) for each in values):
        return [run]
    cold = [face for face in faces if step.once or not any_passes(tests, face)]
    if isinstance(step, Reroll):
        staying = [each for each in values if not any_passes(tests, each)] + [
            end for end in value[:2] if abs(end) == inf
        ]
        return [_Run(size, Interval(min(staying + cold), max(staying + cold)))]
    extras = [_Run(Interval(0, 1), _among(cold, step.penalty))]
    if not step.once and (hot := [face for face in faces if step.test.passes(face)]):
        extras.append(_Run(_COUNTS, _among(hot, step.penalty)))
    if not step.compounds:
        return [run, *(_Run(operate("*", size, times), each) for times, each in extras)]
    for times, each in extras:
        value = operate("+", value, operate("*", times, each))
    return [_Run(size, value)]


def _among(faces: Sequence[int], penalty: int) -> Interval:
    return Interval(min(faces) - penalty, max(faces) - penalty)


def _merged(runs: list[_Run]) -> list[_Run]:
    sizes: dict[Interval, Interval] = {}
    for size, value in runs:
        sizes[value] = operate("+", sizes.get(value, point(0)), size)
    return [_Run(size, value) for value, size in sizes.items()]


def _kept(runs: list[_Run], keep: Keep) -> list[_Run]:
    """In a pool of a fixed size, the nth lowest value lies between the nth lowest of the lows and of the highs."""
    least, most = sum(size.low for size, _ in runs), sum(size.high for size, _ in runs)
    every = hull(value for _, value in runs) if runs else point(0)
    if least != most:
        ends: list[End] = [max(0, n - keep.amount) if keep.drops else min(n, keep.amount) for n in (least, most)]
        return [_Run(Interval(*ends), every)]
    highest, amount = keep.survivors(most)
    start = most - amount if highest else 0
    sides = [sorted((value[end], size.low) for size, value in runs) for end in (0, 1)]
    ranks = [list(accumulate(size for _, size in side)) for side in sides]
    cuts = sorted({start, start + amount, *(rank for rank in ranks[0] + ranks[1] if start < rank < start + amount)})
    kept = []
    for first, stop in pairwise(cuts):
        low, high = (side[bisect_right(tops, first)][0] for side, tops in zip(sides, ranks, strict=True))
        kept.append(_Run(point(stop - first), Interval(low, high, every.whole)))
    return kept
