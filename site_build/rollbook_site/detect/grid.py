"""A table's cells as a rectangle, with `rowspan` and `colspan` spread out."""

import re
from collections.abc import Sequence

from lxml.html import HtmlElement

from rollbook_site.detect.draft import Printed, printed_lines
from rollbook_site.detect.keys import Spans, read_key
from rollbook_site.detect.text import text_of

MAX_COLUMNS = 200

Line = list[Printed | None]
Grid = list[Line]

_BLOCK_ID = re.compile(r"\^[\w-]+")


def read_grid(table: HtmlElement) -> Grid:
    """Blank rows and Obsidian's `^block-id` lines are left out, and so are blank columns."""
    grid: Grid = []
    hanging: dict[int, tuple[Printed, int]] = {}
    for row in _rows(table):
        placed = {column: printed for column, (printed, _) in hanging.items()}
        hanging = {column: (printed, left - 1) for column, (printed, left) in hanging.items() if left > 1}
        column = 0
        for cell in row.iterchildren("td", "th"):
            printed, down = Printed(cell, text_of(cell)), _span(cell.get("rowspan"))
            for _ in range(_span(cell.get("colspan"))):
                while column in placed:
                    column += 1
                if column >= MAX_COLUMNS:
                    break
                placed[column] = printed
                if down > 1:
                    hanging[column] = printed, down - 1
        if any(cell.text and not _BLOCK_ID.fullmatch(cell.text) for cell in placed.values()):
            grid += _unmerged([placed.get(column) for column in range(max(placed) + 1)])
    used = sorted({column for line in grid for column, cell in enumerate(line) if cell and cell.text})
    return [[line[column] if column < len(line) else None for column in used] for line in grid]


def _unmerged(line: Line) -> Grid:
    """Converters may put several rows in one, with a line for each in every cell."""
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


def _span(value: str | None) -> int:
    return max(int(value), 1) if value and value.isdecimal() and len(value) < 6 else 1


def transposed(grid: Grid) -> Grid:
    return [list(column) for column in zip(*grid, strict=True)]


def text_at(cell: Printed | None) -> str:
    return cell.text if cell else ""


def key_at(cell: Printed | None) -> Spans | None:
    return read_key(cell.text) if cell else None


def is_dash(cell: Printed | None) -> bool:
    """Whether a cell is blank, or says so with a dash."""
    return not text_at(cell).strip("-–—−－* ")


def elements_of(cells: Sequence[Printed | None]) -> list[HtmlElement]:
    return [cell.element for cell in cells if cell]
