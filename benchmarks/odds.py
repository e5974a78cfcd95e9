"""Times exact odds beside icepool and dyce, and rolling beside d20: `python -m benchmarks.odds`.

Each library runs each workload in processes of its own. Times are CPU time and leave out imports. Rollbook's include
parsing. "Cleared" is the median of many calls with caches cleared, and "first" that of each process's first call.
"""

import argparse
import importlib
import json
import subprocess
import sys
import warnings
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from statistics import geometric_mean, median
from time import process_time
from typing import Any, NamedTuple

from benchmarks.odds_workloads import ATTACK, COMPARED, FURTHER, ROLLED
from rollbook import odds, roll
from rollbook.dice import parse
from rollbook.probability import clear_caches

PATIENCE = 20
"""Seconds after which a peer is given up on."""
PROCESSES = 5
PEERS = ("icepool", "dyce")


class Timing(NamedTuple):
    cleared: float
    first: float
    chances: dict[int, Fraction]


def timed(call: Callable[[], object]) -> float:
    start = process_time()
    call()
    return process_time() - start


def typical(call: Callable[[], object], clear: Callable[[], object], seconds: float) -> float:
    times: list[float] = []
    end = process_time() + seconds
    while not times or process_time() < end:
        clear()
        times.append(timed(call))
    return median(times)


def measure_here(library: str, expression: str) -> None:
    """Print one process's times and answer."""
    warnings.simplefilter("ignore")
    if library == "rollbook":
        call, clear = partial(odds, expression), clear_caches
    else:
        peers = importlib.import_module("benchmarks.odds_peers")
        call, clear = getattr(peers, library.upper())[expression], peers.cache_clearer()
    answers: list[Any] = []
    timed(list)
    first = timed(lambda: answers.append(call()))
    weights = answers[0].weights if library == "rollbook" else answers[0]
    pairs = [(int(outcome), weight) for outcome, weight in weights.items() if weight]
    total = answers[0].denominator if library == "rollbook" else sum(weight for _, weight in pairs)
    print(json.dumps([first if first > 0.5 else typical(call, clear, 0.05), first, pairs, total]))


def measure(library: str, expression: str) -> Timing | None:
    command = [sys.executable, "-m", "benchmarks.odds", "--one", library, expression]
    runs: list[Any] = []
    while len(runs) < PROCESSES and sum(run[1] for run in runs) < 1:
        try:
            runs.append(
                json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=PATIENCE).stdout)
            )
        except subprocess.TimeoutExpired:
            return None
    cleared, first, pairs, totals = zip(*runs, strict=True)
    return Timing(
        median(cleared), median(first), {outcome: Fraction(weight, totals[0]) for outcome, weight in pairs[0]}
    )


def agree(expression: str, ours: Timing, theirs: Timing) -> bool:
    limit = importlib.import_module("benchmarks.odds_peers").EXACT_UP_TO.get(expression)
    a, b = ({x: p for x, p in one.chances.items() if limit is None or x <= limit} for one in (ours, theirs))
    return a == b


def compare_odds() -> bool:
    print(f"{'Exact odds, CPU ms':22}{'rollbook':>10}{'icepool':>10}{'dyce':>10}{'x faster peer':>15}", end="")
    print(f"{'first call':>12}{'icepool':>10}  answers")
    cleared, first, least, all_agree = [], [], [], True
    for expression in COMPARED:
        ours, icepool, dyce = (measure(library, expression) for library in ("rollbook", *PEERS))
        if ours is None or icepool is None:
            raise SystemExit(f"{expression} took over {PATIENCE} s.")
        peers = [peer for peer in (icepool, dyce) if peer]
        same = all(agree(expression, ours, peer) for peer in peers)
        all_agree &= same
        cleared.append(icepool.cleared / ours.cleared)
        first.append(icepool.first / ours.first)
        least.append(min(peer.cleared for peer in peers) / ours.cleared)
        cells = "".join(
            f"{one.cleared * 1e3:10.3f}" if one else f"{f'>{PATIENCE} s':>10}" for one in (ours, icepool, dyce)
        )
        print(f"{'attack with criticals' if expression == ATTACK else expression:22}{cells}{least[-1]:15.1f}", end="")
        print(f"{ours.first * 1e3:12.3f}{icepool.first * 1e3:10.3f}  {'same' if same else 'DIFFERENT'}", flush=True)
    print(f"Geometric mean: {geometric_mean(cleared):.1f}x icepool with caches cleared, ", end="")
    print(f"{geometric_mean(first):.1f}x as the first call. Least lead over the faster peer: {min(least):.1f}x.\n")
    return all_agree


def compare_rolls() -> None:
    roller = importlib.import_module("d20").Roller()
    sides = [(roll, parse.cache_clear), (roller.roll, roller._parse_cache.clear)]
    print(f"{'Parse and roll, CPU µs':22}{'rollbook':>10}{'d20':>10}{'x':>7}")
    ratios = []
    for expression in ROLLED:
        rounds = [[typical(partial(call, expression), clear, 0.02) for call, clear in sides] for _ in range(5)]
        ours, theirs = map(median, zip(*rounds, strict=True))
        ratios.append(theirs / ours)
        print(f"{expression:22}{ours * 1e6:10.1f}{theirs * 1e6:10.1f}{ratios[-1]:7.1f}")
    print(f"Geometric mean: {geometric_mean(ratios):.1f}x d20.\n")


def time_further() -> None:
    print("Further workloads, CPU ms with caches cleared")
    for expression in FURTHER:
        seconds, result = typical(partial(odds, expression), clear_caches, 0.2), odds(expression)
        kind = "exact" if result.exact else "simulated" if result.samples else f"within {float(result.tail):.0e}"
        print(f"{seconds * 1e3:10.3f}  {kind:13} {expression}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--one", nargs=2, help=argparse.SUPPRESS)
    if one := parser.parse_args().one:
        measure_here(*one)
        return 0
    same = compare_odds()
    compare_rolls()
    time_further()
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())
