"""What a draw gives: a tree of rows, with the rolls and draws inside them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rollbook.dice import Roll
from rollbook.messages import CellJson, DrawJson, PartJson, RowJson
from rollbook.tables.model import AGAIN, DRAWING, CellPart, Table
from rollbook.text.names import name_slug

_LONE_DIE = re.compile(r"1?d([1-9]\d*|%)")
# What may stand beside "Roll twice" and ask for nothing that the draw has not done.
_IDLE_WORDS = {"and", "combine", "combining", "use", "keep", "both", "them", "the", "results", "on", "this", "table"}


class DrawnPart(NamedTuple):
    part: CellPart
    roll: Roll | None = None

    def __str__(self) -> str:
        return f"{outcome_of(self.roll)} ({self.part.text})" if self.roll else self.part.text

    def to_json(self) -> PartJson:
        return {
            "text": self.part.text,
            "style": self.part.style,
            "link": self.part.target if self.part.kind == "link" else "",
            "roll": {"outcome": outcome_of(self.roll), "text": str(self.roll)} if self.roll else None,
        }


class DrawnCell(NamedTuple):
    name: str
    """The column's name, where the table has several."""
    parts: tuple[DrawnPart, ...]
    draws: "tuple[Draw, ...]" = ()

    def text(self) -> str:
        return "".join(map(str, self.parts))

    def only_points(self) -> bool:
        """Whether it says nothing but where to roll next, as "Roll twice" does. It then gives way to its draws."""
        said = [part.text for part, _ in self.parts if part.kind not in DRAWING]
        words = set(name_slug(" ".join(said)).split("-")) - {""}
        is_again = any(part.kind in AGAIN for part, _ in self.parts)
        return words <= _IDLE_WORDS if is_again else len(said) < len(self.parts) and not words

    def answer(self) -> str:
        further = "; ".join(draw.text for draw in self.draws)
        return further if self.only_points() else self.text() + (further and f" ({further})")

    def __str__(self) -> str:
        return f"{self.name}: {self.text()}" if self.name else self.text()

    def to_json(self) -> CellJson:
        return {"name": self.name, "parts": [part.to_json() for part in self.parts]}


class DrawnRow(NamedTuple):
    total: str
    """Empty where the row was picked from those left rather than rolled."""
    roll: Roll | None
    row: int | None
    columns: tuple[int, ...] = ()
    """The columns that this roll reads."""
    cells: tuple[DrawnCell, ...] = ()
    note: str = ""

    @property
    def draws(self) -> "list[Draw]":
        return [draw for cell in self.cells for draw in cell.draws]

    def text(self) -> str:
        return ", ".join(filter(None, (cell.answer() for cell in self.cells))) or self.note

    def to_json(self) -> RowJson:
        """Describes the row for a page. A lone die's working would only repeat the total, so its `sides` are given."""
        lone = self.roll and _LONE_DIE.fullmatch(self.roll.expression)
        return {
            "total": self.total,
            "row": self.row,
            "columns": list(self.columns),
            "note": self.note,
            "roll": self.roll.to_json() if self.roll and not lone else None,
            "sides": lone[1].replace("%", "100") if lone else "",
            "cells": [cell.to_json() for cell in self.cells],
            "draws": [draw.to_json() for draw in self.draws],
        }


class Draw(NamedTuple):
    table: Table
    rows: tuple[DrawnRow, ...]
    note: str = ""
    """Why there are fewer rows than were asked for."""

    @property
    def text(self) -> str:
        """What the rows say, with what they led to in brackets, or in place of words such as "Roll twice"."""
        return "; ".join(row.text() for row in self.rows) or self.note

    @property
    def results(self) -> list[str]:
        """As `text`, but one by one and of the first column alone. "Roll twice" gives two."""
        results = []
        for cell in (row.cells[0] for row in self.rows if row.cells):
            results += [one for draw in cell.draws for one in draw.results] if cell.only_points() else [cell.answer()]
        return results

    def summary(self) -> str:
        """The top rows on one line."""
        texts = (text for row in self.rows for text in [cell.text() for cell in row.cells] or [row.note])
        return " · ".join(texts) or self.note

    def __str__(self) -> str:
        return "\n".join(self._lines(""))

    def _lines(self, indent: str) -> Iterator[str]:
        for row in self.rows:
            label = f"{self.table.title} [{row.total}]" if row.total else self.table.title
            remark = f" ({row.note})" if row.cells and row.note else ""
            yield f"{indent}{label.strip()}: {'; '.join(map(str, row.cells)) or row.note}{remark}"
            for draw in row.draws:
                yield from draw._lines(indent + "  ")
        if self.note:
            yield indent + self.note

    def to_json(self) -> DrawJson:
        rows = [row.to_json() for row in self.rows]
        return {"table": self.table.id, "title": self.table.title, "rows": rows, "note": self.note}


def outcome_of(roll: Roll) -> str:
    return str(roll.total) if roll.verdict is None else "yes" if roll.verdict else "no"
