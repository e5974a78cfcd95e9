"""A table's cells as a rectangle, with `rowspan` and `colspan` spread out."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from lxml import etree
from lxml.html import HtmlElement

from rollbook_site.detect.keys import Spans, read_key, rest_of
from rollbook_site.detect.proposal import Printed, printed_lines
from rollbook_site.detect.vocabulary import REST
from rollbook_site.html.text import number_in, text_of

MAX_COLUMNS = 200
MAX_REPEATED_TEXT = 2_000_000

Line = list[Printed | None]
Grid = list[Line]

_LEAST_CELL_SIZE = 20
_MERGED = etree.XPath("(tr|*/tr)/*[@rowspan or @colspan]")
_BLOCK_ID = re.compile(r"\^[\w-]+")


def read_grid(table: HtmlElement) -> Grid:
    """A table's cells, without blank rows, blank columns or Obsidian's `^block-id` lines."""
    has_merged = bool(_MERGED(table))
    if has_merged and repeats_too_much(table):
        return []
    grid: Grid = []
    for line in _spread(table) if has_merged else map(_cells, _rows(table)):
        if any(cell and cell.text and not _BLOCK_ID.fullmatch(cell.text) for cell in line):
            grid += _unmerged(line)
    used = sorted({column for line in grid for column, cell in enumerate(line) if cell and cell.text})
    return [[line[column] if column < len(line) else None for column in used] for line in grid]


def _cells(row: HtmlElement) -> Line:
    return [Printed(cell, text_of(cell)) for cell in islice(row.iterchildren("td", "th"), MAX_COLUMNS)]


def _spread(table: HtmlElement) -> Iterator[Line]:
    """Each row, with a merged cell in every place that it covers."""
    hanging: dict[int, tuple[Printed, int]] = {}
    for row in _rows(table):
        placed = {column: cell for column, (cell, _) in hanging.items()}
        hanging = {column: (cell, left - 1) for column, (cell, left) in hanging.items() if left > 1}
        free = iter([column for column in range(MAX_COLUMNS) if column not in placed])
        for cell in filter(None, _cells(row)):
            down = number_in(cell.element, "rowspan", 1)
            for column in islice(free, number_in(cell.element, "colspan", 1) or 1):
                placed[column] = cell
                if down > 1:
                    hanging[column] = cell, down - 1
        yield [placed.get(column) for column in range(max(placed, default=-1) + 1)]


def repeats_too_much(table: HtmlElement) -> bool:
    """Whether spreading the merged cells would make a small table huge."""
    height, repeated = len(_rows(table)), 0
    for cell in _MERGED(table):
        across, down = min(number_in(cell, "colspan", 1), MAX_COLUMNS), min(number_in(cell, "rowspan", 1), height)
        repeated += max(across, 1) * max(down, 1) * max(len(cell.text_content()), _LEAST_CELL_SIZE)
    return repeated > MAX_REPEATED_TEXT


def _unmerged(line: Line) -> Grid:
    """Splits a row that a converter made of several, with a line for each in every cell."""
    first = line[0]
    if not first or not first.text[:1].isdecimal() or " " not in first.text or first.element.find("br") is None:
        return [line]
    columns = [printed_lines(cell.element) for cell in line if cell and cell.text]
    if len(columns) < len(line) or len(set(map(len, columns))) > 1 or not all(map(key_at, columns[0])):
        return [line]
    return [list(cells) for cells in zip(*columns, strict=True)]


def _rows(table: HtmlElement) -> list[HtmlElement]:
    groups = table.iterchildren("tr", "thead", "tbody", "tfoot")
    return [row for group in groups for row in ([group] if group.tag == "tr" else group.iterchildren("tr"))]


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def text_at(cell: Printed | None) -> str:
    return cell.text if cell else ""


def key_at(cell: Printed | None) -> Spans | None:
    return read_key(cell.text) if cell else None


def is_dash(cell: Printed | None) -> bool:
    """Whether a cell is blank, or says so with a dash."""
    return not text_at(cell).strip("-–—−－* ")


def is_banner(line: Line) -> bool:
    """Whether a row is one piece of text across the table."""
    return len({cell.element for cell in line if cell and cell.text}) == 1 and not any(map(key_at, line))


def with_rest_keyed(grid: Grid) -> Grid:
    """Gives a row that is keyed in words, as "Miss" or "Otherwise", the totals that the others leave."""
    worded = [line for line in grid[1:] if line[0] and len(line[0].text) < 30 and REST.fullmatch(line[0].text)]
    keys = [key for line in grid[1:] if (key := key_at(line[0]))] if len(worded) == 1 else []
    if len(keys) == len(grid) - 2 > 0 and (rest := rest_of(keys)) and (cell := worded[0][0]):
        worded[0][0] = cell._replace(text=rest)
    return grid


def elements_of(cells: Sequence[Printed | None]) -> list[HtmlElement]:
    return [cell.element for cell in cells if cell]
