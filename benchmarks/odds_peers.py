"""The compared workloads in icepool and dyce, each in the fastest spelling that we found."""

import functools
import gc
from collections.abc import Callable
from typing import Any

import dyce
import icepool
from dyce import H, P
from icepool import Die, d

from benchmarks.odds_workloads import ATTACK
from rollbook import tens

# An explosion must stop somewhere in both. Their weights are right for totals up to this one.
EXPLOSION_DEPTH = 9
EXACT_UP_TO = {"10d6!": 6 * (EXPLOSION_DEPTH + 1)}


def doubling(die: Any, count: int) -> Any:
    if count == 1:
        return die
    half = doubling(die, count // 2)
    return half + half + die if count % 2 else half + half


@functools.cache
def _groups(faces: tuple[int, ...]) -> int:
    return len(tens(faces).groups)


def _banked(faces: tuple[int, ...]) -> int:
    """Rollbook's search, run once for each hand that is left when tens and exact pairs are set aside."""
    counts = [faces.count(face) for face in range(11)]
    pairs = [min(counts[low], counts[10 - low]) for low in range(1, 5)]
    left = [face for low, both in enumerate(pairs, 1) for face in (low, 10 - low) for _ in range(counts[face] - both)]
    return counts[10] + counts[5] // 2 + sum(pairs) + _groups((*left, *[5] * (counts[5] % 2)))


class _Tens(icepool.MultisetEvaluator):
    def next_state(self, state: Any, order: Any, outcome: int, count: int) -> Any:
        return (state or ()) + (outcome,) * count

    def final_outcome(self, final_state: Any, *_: Any) -> int:
        return _banked(final_state)


def _icepool_attack() -> Any:
    best, hit = d(20).highest(2), d(6) + d(6)
    critical, miss = best.quantity(20), best.quantity("<", 9)
    return Die([hit + hit + 4, hit + 4, 0], times=[critical, best.denominator() - critical - miss, miss])


def _dyce_attack() -> Any:
    hit = 2 @ H(6)
    critical, normal = hit + hit + 4, hit + 4
    best = (2 @ P(20)).at(-1)
    return dyce.expand(lambda roll: critical if roll.outcome == 20 else normal if roll.outcome >= 9 else 0, best)


def _dyce_highest(pool: Any, amount: int) -> Any:
    return pool.at(slice(-amount, None))


def _dyce_tens() -> Any:
    return H.from_counts((_banked(roll), count) for roll, count in P(5 @ P(10), 8 @ P(6)).rolls_with_counts())


ICEPOOL: dict[str, Callable[[], Any]] = {
    "3d6": lambda: d(6) + d(6) + d(6),
    "100d6": lambda: doubling(d(6), 100),
    "50d100": lambda: doubling(d(100), 50),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "10d10kh3": lambda: d(10).highest(10, 3),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "100d10kh10": lambda: d(10).highest(100, 10),
    "10d6!": lambda: doubling(d(6).explode(depth=EXPLOSION_DEPTH), 10),
    "30d10>=8": lambda: doubling((d(10) >= 8) + 0, 30),
    "{3d6+2d8+1d12}kh3": lambda: icepool.d_pool({6: 3, 8: 2, 12: 1}).highest(3).sum(),
    "10d10kh3 > 8d10kh4": lambda: d(10).highest(10, 3) > d(10).highest(8, 4),
    "(1d6)d6": lambda: d(6) @ d(6),
    ATTACK: _icepool_attack,
    "tens(5d10+8d6)": lambda: _Tens().evaluate(icepool.d_pool({10: 5, 6: 8})),
}

DYCE: dict[str, Callable[[], Any]] = {
    "3d6": lambda: 3 @ H(6),
    "100d6": lambda: doubling(H(6), 100),
    "50d100": lambda: doubling(H(100), 50),
    "4d6kh3": lambda: _dyce_highest(4 @ P(6), 3),
    "10d10kh3": lambda: _dyce_highest(10 @ P(10), 3),
    "20d20kh10": lambda: _dyce_highest(20 @ P(20), 10),
    "100d10kh10": lambda: _dyce_highest(100 @ P(10), 10),
    "10d6!": lambda: doubling(dyce.explode_n(H(6), n=EXPLOSION_DEPTH), 10),
    "30d10>=8": lambda: doubling(H(10).ge(8) + 0, 30),
    "{3d6+2d8+1d12}kh3": lambda: _dyce_highest(P(3 @ P(6), 2 @ P(8), P(12)), 3),
    "10d10kh3 > 8d10kh4": lambda: _dyce_highest(10 @ P(10), 3).gt(_dyce_highest(8 @ P(10), 4)),
    "(1d6)d6": lambda: dyce.expand(lambda roll: roll.outcome @ H(6), H(6)),
    ATTACK: _dyce_attack,
    "tens(5d10+8d6)": _dyce_tens,
}


def cache_clearer() -> Callable[[], None]:
    """Neither library offers one, so this finds their caches."""
    cached = [
        function
        for function in gc.get_objects()
        if isinstance(function, type(_groups)) and function.__module__.startswith(("icepool", "dyce", __name__))
    ]
    evaluators = [each for each in gc.get_objects() if isinstance(each, icepool.MultisetEvaluator)]

    def clear() -> None:
        for evaluator in evaluators:
            vars(evaluator).pop("_cache", None)
        icepool.math.comb_row_cache.clear()
        for function in cached:
            function.cache_clear()

    return clear
