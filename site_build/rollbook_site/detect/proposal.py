"""What a detector proposes: keyed rows, not yet judged to be rollable."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, chain
from typing import Literal, NamedTuple

from lxml.html import HtmlElement

from rollbook.tables.model import Mode
from rollbook_site.detect.keys import Spans, digit_pair, numbers_in, settle
from rollbook_site.html.text import lines_of, text_of
from rollbook_site.model.findings import RowPlace


class Printed(NamedTuple):
    """An element and its text, or the part of its text that begins at `start`."""

    element: HtmlElement
    text: str
    start: int = 0


def printed_lines(element: HtmlElement) -> list[Printed]:
    lines = lines_of(element)
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    return [Printed(element, line, start) for line, start in zip(lines, starts, strict=False)]


class ProposedRow(NamedTuple):
    spans: Spans
    cells: tuple[tuple[Printed, ...], ...]
    """For each column, what it prints. A result may run over several printed rows."""
    place: RowPlace


def simple_row(spans: Spans, key: HtmlElement | None, cells: list[Printed | None]) -> ProposedRow:
    place = RowPlace(key, tuple([cell.element if cell else None for cell in cells]))
    return ProposedRow(spans, tuple([(cell,) if cell and cell.text else () for cell in cells]), place)


@dataclass(frozen=True)
class Proposal:
    element: HtmlElement
    rows: list[ProposedRow]
    keys: Literal["cells", "text", "numbers", "weights", "none"] = "cells"
    """Where the keys stand: in cells of their own, in the results' text, as a list's numbers, in shares, or nowhere."""
    label: str = ""
    """The header over the keys."""
    columns: tuple[str, ...] = ("",)
    caption: str = ""
    die: str | None = None
    """Set where the layout itself settles the roll."""
    mode: Mode | None = None
    lead: str = ""
    """What the block says before its first row."""
    header: HtmlElement | None = None
    last: HtmlElement | None = None
    silent: list[HtmlElement] = field(default_factory=list)
    """Header cells, whose dice are not rolls."""
    strays: list[ProposedRow] = field(default_factory=list)
    """Results that have no key."""
    is_choice: bool = False
    """Its results are shared with another die, and the reader rolls only one of them."""

    def settled(self) -> "Proposal":
        """With the keys read that only their neighbours explain."""
        keys = settle(printed := [row.spans for row in self.rows])
        if len(keys) == 36 and len(digits := list(filter(None, map(digit_pair, self.printed_keys)))) == 36:
            keys = digits
        if keys == printed:
            return self
        return replace(self, rows=[row._replace(spans=key) for row, key in zip(self.rows, keys, strict=True)])

    def blocks(self) -> Iterator[HtmlElement]:
        """The siblings that print it."""
        for block in chain([self.element], self.element.itersiblings()):
            yield block
            if self.last is None or block is self.last:
                return

    def within(self, low: int, high: int) -> "Proposal":
        """As one of a choice of dice, with only the rows that these totals reach."""
        rows = [row for row in self.rows if any((a or low) <= high and (b or high) >= low for a, b in row.spans)]
        return replace(self, rows=rows, is_choice=True)

    def counted(self) -> "Proposal":
        """With every result numbered in turn, whether or not it has a key."""
        rows = [row._replace(spans=((n, n),)) for n, row in enumerate([*self.rows, *self.strays], 1)]
        return replace(self, rows=rows, strays=[], mode=None)

    @cached_property
    def printed_keys(self) -> list[str]:
        return [text_of(row.place.key) for row in self.rows if row.place.key is not None]

    @cached_property
    def is_sparse(self) -> bool:
        """Whether the keys are single numbers far apart, like the targets 5, 10, 15 and 20."""
        low, high = self.ends
        return not self.has_ranges and 2 * len(self.rows) <= high - low and self.ends not in ((11, 66), (111, 666))

    @cached_property
    def ends(self) -> tuple[int, int]:
        """The lowest and highest numbers printed."""
        numbers = [number for row in self.rows for number in numbers_in(row.spans)]
        return min(numbers), max(numbers)

    @cached_property
    def open_ends(self) -> tuple[bool, bool]:
        spans = [span for row in self.rows for span in row.spans]
        return any(low is None for low, _ in spans), any(high is None for _, high in spans)

    @cached_property
    def has_ranges(self) -> bool:
        return any(low != high for row in self.rows for low, high in row.spans)

    @property
    def is_counted(self) -> bool:
        """Whether a row's number is its position, as in a list."""
        return self.keys in ("numbers", "none")

    @property
    def has_pool_bands(self) -> bool:
        """The bands of games that are Forged in the Dark, which read the highest of several dice."""
        return {row.spans for row in self.rows} == {((1, 3),), ((4, 5),), ((6, 6),)}

    @cached_property
    def texts(self) -> list[str]:
        return [printed.text for row in self.rows for cell in row.cells for printed in cell]

    @cached_property
    def is_wordy(self) -> bool:
        """Whether the results are words, where a chart's are figures."""
        openings = [cell[0].text[:12] for row in self.rows for cell in row.cells if cell]
        wordy = sum(sum(map(str.isalpha, text)) > sum(map(str.isdigit, text)) for text in openings)
        return 2 * wordy > len(openings)
