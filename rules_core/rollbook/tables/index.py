"""Finds the row for a total."""

from bisect import bisect_right
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rollbook.tables.model import Table


class Segment(NamedTuple):
    """A run of totals that have the same rows. Infinity stands for an open end."""

    low: float
    high: float
    row: int
    """The first row printed for these totals, which is the one that counts."""
    rival: int | None
    """A later row that claims them too."""


class RowIndex:
    def __init__(self, table: Table) -> None:
        self.segments = _segments(table)
        self._lows = [segment.low for segment in self.segments]

    def find(self, total: float) -> int | None:
        position = bisect_right(self._lows, total) - 1
        if position < 0 or total > self.segments[position].high:
            return None
        return self.segments[position].row

    def find_or_end(self, total: float) -> int | None:
        """As `find`, but a total beyond either end of the table takes the row at that end."""
        if not self.segments:
            return None
        return self.find(min(max(total, self.segments[0].low), self.segments[-1].high))


def _segments(table: Table) -> list[Segment]:
    """Sweep up the number line with the open spans in a heap: on top, the earliest row's longest."""
    waiting = sorted(
        (
            (-inf if low is None else low, inf if high is None else high, number)
            for number, row in enumerate(table.rows)
            for low, high in row.spans
        ),
        reverse=True,
    )
    edges = sorted({edge for low, high, _ in waiting for edge in (low, high + 1)})
    open_rows: list[tuple[int, float]] = []
    segments = []
    for low, following in pairwise(edges):
        while waiting and waiting[-1][0] <= low:
            _, high, number = waiting.pop()
            heappush(open_rows, (number, -high))
        while open_rows and -open_rows[0][1] < low:
            heappop(open_rows)
        if open_rows:
            first = heappop(open_rows)
            while open_rows and (-open_rows[0][1] < low or open_rows[0][0] == first[0]):
                heappop(open_rows)
            rival = open_rows[0][0] if open_rows else None
            heappush(open_rows, first)
            segments.append(Segment(low, following - 1, first[0], rival))
    return segments
