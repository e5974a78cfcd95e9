"""Tables whose cells are ranges: each situation shares the same outcomes, at odds of its own."""

from bisect import bisect_right
from itertools import pairwise, takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from rollbook_site.detect.dice.page_style import Reading
from rollbook_site.detect.keys import settle
from rollbook_site.detect.layouts.cells import Grid, Line, elements_of, is_dash, key_at, text_at, transposed
from rollbook_site.detect.proposal import Printed, Proposal, ProposedRow
from rollbook_site.model.findings import RowPlace

_MAX_SITUATIONS = 30


class _Range(NamedTuple):
    low: int
    high: int
    cell: Printed
    outcome: tuple[Printed, ...]


def situations(table: HtmlElement, grid: Grid, reading: Reading) -> list[Proposal]:
    """The situations become columns to pick from, and the rows are cut wherever any of them changes outcome."""
    for lines in (transposed(grid), grid):
        if not 3 <= len(lines) <= _MAX_SITUATIONS:
            continue
        leading = sum(1 for _ in takewhile(_holds_ranges, lines))
        outcomes, others = (lines[leading:], lines[:leading]) if leading else (lines[:1], lines[1:])
        if len(others) < 2 or not outcomes or any(map(key_at, outcomes[0][1:])):
            continue
        ranges = [_ranges(line, outcomes) for line in others]
        if _share_ends(ranges):
            # "Level" over "1" and "2-3" is part of their names.
            corner = text_at(outcomes[0][0]) * (not leading and all(key_at(line[0]) for line in others))
            names = tuple(f"{corner} {text_at(line[0])}".strip() for line in others)
            label = next((name for name in (*names, text_at(outcomes[0][0])) if reading.label_die(name)), "")
            proposal = Proposal(table, _rows(ranges), "cells", label, names, mode="pick", silent=elements_of(grid[0]))
            return [proposal] if proposal.has_ranges else []
    return []


def grouped_situations(table: HtmlElement, grid: Grid, reading: Reading) -> list[Proposal]:
    """The first column names each situation, and beside it the keys start again."""
    header, *body = grid
    labels = [text_at(cell) for cell in header]
    if len(labels) < 3 or list(map(reading.is_roll_label, labels)) != [False, True, *[False] * (len(labels) - 2)]:
        return []
    groups: dict[str, Grid] = {}
    name = ""
    for line in body:
        name = text_at(line[0]) or name
        groups.setdefault(name, [header]).append(line)
    if not 2 <= len(groups) <= _MAX_SITUATIONS:
        return []
    ranges = [_ranges(keys, outcomes) for _, keys, *outcomes in map(transposed, groups.values())]
    if not _share_ends(ranges):
        return []
    return [Proposal(table, _rows(ranges), "cells", labels[1], tuple(groups), mode="pick", silent=elements_of(header))]


def _share_ends(lines: list[list[_Range]]) -> bool:
    return all(lines) and len({(line[0].low, line[-1].high) for line in lines}) == 1


def _holds_ranges(line: Line) -> bool:
    return all(key_at(cell) or is_dash(cell) for cell in line[1:])


def _ranges(line: Line, outcomes: Grid) -> list[_Range]:
    """The line's ranges, if they follow one another without a break."""
    pairs = [(cell, outcome) for cell, *outcome in transposed([line, *outcomes])[1:] if not is_dash(cell)]
    keys = [key for cell, _ in pairs if (key := key_at(cell))]
    if len(keys) < len(pairs):
        return []
    ranges = []
    for (cell, outcome), ((low, high), *more) in zip(pairs, settle(keys), strict=True):
        if more or low is None or high is None or not cell or not outcome[0]:
            return []
        ranges.append(_Range(low, high, cell, tuple(piece for piece in outcome if piece and piece.text)))
    ranges.sort(key=lambda item: item.low)
    return ranges if all(a.high + 1 == b.low for a, b in pairwise(ranges)) else []


def _rows(lines: list[list[_Range]]) -> list[ProposedRow]:
    edges = sorted({item.low for line in lines for item in line} | {lines[0][-1].high + 1})
    rows = []
    for low, following in pairwise(edges):
        hits = [line[bisect_right(line, low, key=lambda item: item.low) - 1] for line in lines]
        place = RowPlace(None, tuple(hit.cell.element for hit in hits))
        rows.append(ProposedRow(((low, following - 1),), tuple(hit.outcome for hit in hits), place))
    return rows
