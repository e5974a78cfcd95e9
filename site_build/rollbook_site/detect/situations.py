"""Tables whose cells are ranges: each situation shares the same outcomes, at odds of its own."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from lxml.html import HtmlElement

from rollbook_site.detect.draft import Draft, Entry, Printed
from rollbook_site.detect.grid import Grid, Line, elements_of, is_dash, key_at, text_at, transposed
from rollbook_site.detect.keys import settle
from rollbook_site.detect.reading import Reading
from rollbook_site.findings import RowPlace

_MAX_SITUATIONS = 30


class _Range(NamedTuple):
    low: int
    high: int
    cell: Printed
    outcome: Printed


def situations(table: HtmlElement, grid: Grid, reading: Reading) -> list[Draft]:
    """The situations become columns to pick from, and the rows are cut wherever any of them changes outcome."""
    for lines in (transposed(grid), grid):
        if len(lines) < 3 or len(lines) > _MAX_SITUATIONS:
            continue
        for outcomes, others in ((lines[0], lines[1:]), (lines[-1], lines[:-1])):
            if any(map(key_at, outcomes[1:])):
                continue
            ranges = [_ranges(line, outcomes) for line in others]
            if all(ranges) and len({(line[0].low, line[-1].high) for line in ranges}) == 1:
                names = tuple(text_at(line[0]) for line in others)
                label = next((name for name in names if reading.label_die(name)), "")
                draft = Draft(table, _entries(ranges), "cells", label, names, mode="pick", silent=elements_of(grid[0]))
                return [draft] if draft.has_ranges else []
    return []


def _ranges(line: Line, outcomes: Line) -> list[_Range]:
    """Nothing, unless the line's ranges follow one another without a break."""
    pairs = [(cell, outcome) for cell, outcome in zip(line[1:], outcomes[1:], strict=True) if not is_dash(cell)]
    keys = [key for cell, _ in pairs if (key := key_at(cell))]
    if len(keys) < len(pairs):
        return []
    ranges = []
    for (cell, outcome), ((low, high), *more) in zip(pairs, settle(keys), strict=True):
        if more or low is None or high is None or not cell or not outcome:
            return []
        ranges.append(_Range(low, high, cell, outcome))
    ranges.sort(key=lambda item: item.low)
    return ranges if all(a.high + 1 == b.low for a, b in pairwise(ranges)) else []


def _entries(lines: list[list[_Range]]) -> list[Entry]:
    edges = sorted({item.low for line in lines for item in line} | {lines[0][-1].high + 1})
    entries = []
    for low, following in pairwise(edges):
        hits = [line[bisect_right(line, low, key=lambda item: item.low) - 1] for line in lines]
        place = RowPlace(None, tuple(hit.cell.element for hit in hits))
        entries.append(Entry(((low, following - 1),), tuple((hit.outcome,) for hit in hits), place))
    return entries
