"""Tables with keys down a column: plain, side by side or stacked. Turned on its side, a horizontal table is one too."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from lxml.html import HtmlElement

from rollbook_site.detect.dice.page_style import Reading
from rollbook_site.detect.keys import follows, numbers_in, read_key, settle
from rollbook_site.detect.layouts.cells import (
    MAX_COLUMNS,
    Grid,
    Line,
    elements_of,
    is_dash,
    key_at,
    text_at,
    transposed,
)
from rollbook_site.detect.proposal import Proposal, ProposedRow, simple_row


def keyed_columns(table: HtmlElement, grid: Grid, reading: Reading) -> list[Proposal]:
    proposals: list[Proposal] = []
    for above, body in _stacks(grid, reading):
        found = _side_by_side(table, above, body, reading)
        if proposals and found:
            start = next((cell.element.getparent() for cell in above[0] if cell), None)
            found[0] = replace(found[0], header=start)
        proposals += found
    return proposals


def keyed_rows(table: HtmlElement, grid: Grid, reading: Reading) -> list[Proposal]:
    if len(grid) > MAX_COLUMNS:
        return []
    lines = transposed(grid)
    first = next((n for n, line in enumerate(lines) if key_at(line[0])), 0)
    if not any(reading.is_roll_label(text_at(line[0])) for line in lines[:first]):
        del lines[1:first]  # The rows are named first, and then may come facts that no roll decides.
    return [replace(proposal, header=None) for proposal in keyed_columns(table, lines, reading)]


def _stacks(grid: Grid, reading: Reading) -> Iterator[tuple[Grid, Grid]]:
    """Each table's header rows and body. A header that repeats the last one, and its keys go on, starts nothing."""
    column = _first_key_column(grid, reading)
    above: Grid = []
    body: Grid = []
    pending: Grid = []
    labels: set[str] = set()
    last = 0
    for line in grid:
        if not (key := key_at(line[column])):
            pending.append(line)
            continue
        headers = [row for row in pending if not is_dash(row[column])]
        if not headers and len(body) > 1 and numbers_in(key)[0] == 1 < last:
            headers = pending[-1:]  # A title with nothing over the keys.
        label = text_at(headers[-1][column]) if headers else ""
        if not body:
            above = pending
        elif headers and (numbers_in(key)[0] <= last or (label not in labels and reading.label_die(label))):
            yield above, body + pending[: pending.index(headers[0])]
            above, body = headers, []
        else:
            body += pending
        if not body:
            labels = {text_at(row[column]) for row in above}
        body.append(line)
        pending, last = [], numbers_in(key)[0]
    if body:
        yield above, body + pending


def _first_key_column(grid: Grid, reading: Reading) -> int:
    """The first column, unless only a later one is headed by a die."""
    labels = [text_at(cell) for cell in grid[0]]
    headed = (n for n, label in enumerate(labels) if reading.is_roll_label(label) and _holds_keys(grid[1:], n))
    headed = (n for n in headed if not n or _runs_on(grid[1:], n))
    return next(headed, 0) if not (_holds_keys(grid[1:], 0) and not labels[0]) and not read_key(labels[0]) else 0


def _holds_keys(body: Grid, column: int) -> bool:
    cells = [line[column] for line in body if not is_dash(line[column]) and not _is_banner(line)]
    return bool(cells) and 3 * sum(key_at(cell) is not None for cell in cells) >= 2 * len(cells)


def _runs_on(body: Grid, column: int) -> bool:
    """Whether the numbers follow one another, as keys do and the figures under "Damage (d6)" do not."""
    if any(text_at(line[column]).startswith("+") for line in body):
        return False  # these are modifiers to that die
    printed = [key for line in body if (key := key_at(line[column]))]
    keys = [numbers_in(key) for key in settle(printed)]
    rising = keys if keys[0] < keys[-1] else keys[::-1]
    steps = [follows(a[-1], b[0]) for a, b in pairwise(rising)]
    return 2 * sum(steps) >= len(steps)


def _is_banner(line: Line) -> bool:
    """A row that is one piece of text across the table."""
    return len({cell.element for cell in line if cell and cell.text}) == 1 and not any(map(key_at, line))


def _side_by_side(table: HtmlElement, above: Grid, body: Grid, reading: Reading) -> list[Proposal]:
    width = len(body[0])
    silent = [element for line in above for element in elements_of(line)]
    # Rows between the one that names the die and the first result are subheadings.
    named = [n for n, line in enumerate(above) if reading.is_roll_label(text_at(line[0])) and not _is_banner(line)]
    above = above[: named[-1] + 1] if named else above
    header: Line = above[-1] if above else [None] * width
    if above and header[0] and all(cell is header[0] for cell in header):
        header, above = [None] * width, [*above, header]
    labels = [text_at(cell) for cell in header]
    first = _first_key_column([header, *body], reading)
    if width < 2 or not _holds_keys(body, first):
        return []
    caption = " ".join(dict.fromkeys(cell.text for line in above[:-1] for cell in line if cell and cell.text))
    if first:
        groups = [[first, *(column for column in range(width) if column != first)]]
    else:
        starts = _key_columns(labels, body, reading)
        groups = [list(range(start, end)) for start, end in pairwise([*starts, width])]
    proposals: list[Proposal] = []
    for key, *results in groups:
        rows, columns = _rows(body, key, results), tuple(labels[column] for column in results)
        if proposals and _continues(proposals[-1], rows, labels[key]):
            blank = len(proposals[-1].columns)
            proposals[-1].rows.extend(_resized(row, blank) for row in rows)
            proposals[-1].rows.sort(key=lambda row: numbers_in(row.spans)[0] or (row.spans == ((0, 0),)) * 10**9)
        else:
            proposals.append(Proposal(table, rows, "cells", labels[key], columns, caption, silent=silent))
    return [proposal for proposal in proposals if len(proposal.rows) > 1]


def _key_columns(labels: list[str], body: Grid, reading: Reading) -> list[int]:
    """The first column, and any whose header says that it holds keys or that carries on from the keys before it."""
    starts = [0]
    for column in range(2, len(labels) - 1):
        if column - starts[-1] < 2 or not _holds_keys(body, column):
            continue
        label = labels[column]
        before, here = ([key for line in body if (key := key_at(line[n]))] for n in (starts[-1], column))
        is_new = 2 * len(set(here) - set(before)) > len(here) and 2 * len(set(here)) > len(here)
        is_next = numbers_in(here[0])[0] - 1 in (numbers_in(before[0])[-1], numbers_in(before[-1])[-1])
        is_dense = 2 * sum(numbers_in(b)[0] - numbers_in(a)[-1] == 1 for a, b in pairwise(here)) >= len(here) - 1
        is_regular = is_dense and len(labels) % (column - starts[-1]) == 0
        if (
            reading.label_die(label)
            or (label and label == labels[0])
            or (not label and is_new and (is_next or is_regular))
        ):
            starts.append(column)
    return starts


def _continues(proposal: Proposal, rows: list[ProposedRow], label: str) -> bool:
    """Whether the keys are new ones, under no header of their own."""
    taken = {row.spans[0][0] for row in proposal.rows}
    repeats = [row.spans[0][0] in taken for row in rows]
    starts_again = any(repeats[:1]) and rows[0].spans[0][0] == proposal.rows[0].spans[0][0]
    return label in ("", proposal.label) and not starts_again and 2 * sum(repeats) < len(rows)


def _resized(row: ProposedRow, width: int) -> ProposedRow:
    """Pads or cuts a row, so that a group with a stray or missing column fits the table that it continues."""
    place = replace(row.place, cells=(*row.place.cells, *[None] * width)[:width])
    return ProposedRow(row.spans, (*row.cells, *[()] * width)[:width], place)


def _rows(body: Grid, key_column: int, results: list[int]) -> list[ProposedRow]:
    """The rows of one group of columns. One whose key is blank, or spans from above, adds to the result before it."""
    groups: list[Grid] = []
    is_open = False
    for line in body:
        key = line[key_column]
        if is_open and (not text_at(key) or key is groups[-1][0][key_column]):
            groups[-1].append(line)
        elif is_open := key_at(key) is not None:
            groups.append([line])
    rows = []
    for lines in groups:
        if (key := lines[0][key_column]) and (spans := key_at(key)):
            row = simple_row(spans, key.element, [lines[0][column] for column in results])
            if len(lines) > 1:
                printed = (dict.fromkeys(line[column] for line in lines) for column in results)
                row = row._replace(cells=tuple(tuple(c for c in cells if c and c.text) for cells in printed))
            rows.append(row)
    return rows
