"""Checks a table's rows against what its die can show."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from math import inf
from typing import Literal, NamedTuple

from rollbook.probability import odds
from rollbook.tables.index import RowIndex, Segment
from rollbook.tables.model import Table

Span = tuple[int, int]


class Fault(NamedTuple):
    kind: Literal["gap", "overlap", "unreachable"]
    spans: tuple[Span, ...]
    """The totals concerned."""
    rows: tuple[int, ...] = ()


def faults(table: Table) -> list[Fault]:
    """Finds gaps, overlaps and unreachable rows. A total that the die cannot show, like 17 on a d66, is no gap."""
    totals = [total for total in odds(table.die).weights if isinstance(total, int)]
    index = RowIndex(table)
    gaps = _holes(index.segments, totals) if table.modifier else _uncovered(index, totals)
    shared = [
        segment
        for segment in index.segments
        if segment.rival is not None and (table.modifier or _shows(totals, segment.low, segment.high))
    ]
    rivals = {row for segment in shared for row in (segment.row, segment.rival) if row is not None}
    unreachable = [
        number
        for number, row in enumerate(table.rows)
        if not table.modifier and not any(_shows(totals, low, high) for low, high in row.spans)
    ]
    beyond = [span for number in unreachable for span in table.rows[number].spans]
    found = [
        Fault("gap", tuple(gaps)),
        Fault("overlap", _closed((segment.low, segment.high) for segment in shared), tuple(sorted(rivals))),
        Fault("unreachable", _closed(beyond), tuple(unreachable)),
    ]
    return [fault for fault in found if fault.spans]


def _shows(totals: Sequence[int], low: float | None, high: float | None) -> bool:
    return bisect_left(totals, -inf if low is None else low) < bisect_right(totals, inf if high is None else high)


def _uncovered(index: RowIndex, totals: Sequence[int]) -> list[Span]:
    runs = (list(run) for missing, run in groupby(totals, lambda total: index.find(total) is None) if missing)
    return [(run[0], run[-1]) for run in runs]


def _holes(segments: Sequence[Segment], totals: Sequence[int]) -> list[Span]:
    """Finds the gaps between rows. With a modifier any total can come up, but one beyond the ends takes the end row."""
    holes = [(int(a.high) + 1, int(b.low) - 1) for a, b in pairwise(segments) if b.low - a.high > 1]
    return [hole for hole in holes if _shows(totals, *hole) or not _between(totals, *hole)]


def _between(totals: Sequence[int], low: int, high: int) -> bool:
    return bool(totals) and totals[0] < low and high < totals[-1]


def _closed(spans: Iterable[tuple[float | None, float | None]]) -> tuple[Span, ...]:
    """Sorted and merged, with an open end replaced by the span's other end."""
    merged: list[Span] = []
    ends = ([int(end) for end in span if end is not None and abs(end) != inf] or [0] for span in spans)
    for low, high in sorted((known[0], known[-1]) for known in ends):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(high, merged[-1][1]))
        else:
            merged.append((low, high))
    return tuple(merged)
