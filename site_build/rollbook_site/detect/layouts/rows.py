"""Reads a column of keys and the cells beside it as rows, and says which lines have no place among them."""

import re
from collections.abc import Collection
from dataclasses import replace

from rollbook_site.detect.layouts.cells import Grid, Line, is_banner, is_dash, key_at, text_at
from rollbook_site.detect.proposal import Printed, ProposedRow, simple_row
from rollbook_site.html.text import runs_of

_FOOTNOTE = re.compile(r"[*†‡]")
_UNFINISHED = re.compile(r"[,:;/&+–-]\Z|(?: \S+){4} [a-z]+\Z")
_FINISHED = re.compile(r"[.!?。][)\"”]?\Z")


def read_rows(
    body: Grid, key_column: int, results: list[int], other_keys: Collection[int]
) -> tuple[list[ProposedRow], list[ProposedRow]]:
    """The keyed rows, and the strays: those with results but no key. A row that only another die reaches is neither."""
    groups: list[Grid] = []
    is_open = False
    for line in body:
        key, cells = line[key_column], [line[column] for column in results]
        if is_open and key is not None and key is groups[-1][0][key_column]:
            groups[-1].append(line)  # Its key spans from above.
        elif key_at(key):
            groups.append([line])
            is_open = True
        elif all(map(is_dash, cells)) or _is_divider(key, cells) or any(key_at(line[n]) for n in other_keys):
            is_open = False
        elif is_open and not text_at(key) and _carries_on([groups[-1][-1][column] for column in results], cells):
            groups[-1].append(line)
        elif is_open := not text_at(key)[:1].isdigit():  # A mistyped key is reported as a gap.
            groups.append([line])
    rows = [_joined(lines, key_column, results) for lines in groups]
    return [row for row in rows if row.spans], [row for row in rows if not row.spans]


def _is_divider(key: Printed | None, cells: Line) -> bool:
    """Whether the line is a subheading or a footnote."""
    filled = [cell for cell in (key, *cells) if cell and cell.text]
    is_stressed = all(cell.element.tag == "th" or all(run.style for run in runs_of(cell.element)) for cell in filled)
    return is_stressed or (is_banner([key, *cells]) and (key in filled or bool(_FOOTNOTE.match(filled[0].text))))


def _carries_on(above: Line, cells: Line) -> bool:
    """Whether the cells are the rest of the text above. "Paper" under "Horn" is a result of its own."""
    pairs = [(text_at(first), text_at(second)) for first, second in zip(above, cells, strict=True) if text_at(second)]
    return any(
        not (text[0].isupper() or text[0].isdigit()) or _UNFINISHED.search(before[-80:]) or _FINISHED.search(text)
        for before, text in pairs
    )


def _joined(lines: Grid, key_column: int, results: list[int]) -> ProposedRow:
    key = lines[0][key_column]
    row = simple_row(key_at(key) or (), key and key.element, [lines[0][column] for column in results])
    if len(lines) == 1:
        return row
    printed = (dict.fromkeys(line[column] for line in lines) for column in results)
    return row._replace(cells=tuple(tuple(cell for cell in cells if cell and cell.text) for cells in printed))


def resized(row: ProposedRow, width: int, start: int = 0) -> ProposedRow:
    """The row with only these columns, padded where it has too few."""
    place = replace(row.place, cells=(*row.place.cells[start:], *[None] * width)[:width])
    return ProposedRow(row.spans, (*row.cells[start:], *[()] * width)[:width], place)
