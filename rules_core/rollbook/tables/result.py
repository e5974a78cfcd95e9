"""What a draw gives: a tree of rows, with the rolls and draws inside them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rollbook.dice import Roll
from rollbook.tables.model import Part, Table

_LONE_DIE = re.compile(r"1?d\d+")


class DrawnPart(NamedTuple):
    part: Part
    roll: Roll | None = None

    def __str__(self) -> str:
        return f"{_outcome(self.roll)} ({self.part.text})" if self.roll else self.part.text

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.part.text,
            "style": self.part.style,
            "link": self.part.target if self.part.kind == "link" else "",
            "roll": self.roll and {"outcome": _outcome(self.roll), "text": str(self.roll)},
        }


class DrawnCell(NamedTuple):
    name: str
    """The column's name, where the table has several."""
    parts: tuple[DrawnPart, ...]

    def text(self) -> str:
        return "".join(map(str, self.parts))

    def __str__(self) -> str:
        return f"{self.name}: {self.text()}" if self.name else self.text()

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "parts": [part.to_json() for part in self.parts]}


class DrawnRow(NamedTuple):
    total: str
    """Empty where the row was picked from those left rather than rolled."""
    roll: Roll | None
    row: int | None
    columns: tuple[int, ...] = ()
    """The columns that this roll reads."""
    cells: tuple[DrawnCell, ...] = ()
    draws: "tuple[Draw, ...]" = ()
    note: str = ""

    def text(self) -> str:
        own = ", ".join(cell.text() for cell in self.cells) or self.note
        return own + "".join(f" ({draw.text})" for draw in self.draws)

    def to_json(self) -> dict[str, Any]:
        return {
            **self._asdict(),
            # A lone die's working would only repeat the total.
            "roll": self.roll.to_json() if self.roll and not _LONE_DIE.fullmatch(self.roll.expression) else None,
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
        """What the rows say, with what they led to in brackets."""
        return "; ".join(row.text() for row in self.rows) or self.note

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

    def to_json(self) -> dict[str, Any]:
        rows = [row.to_json() for row in self.rows]
        return {"table": self.table.id, "title": self.table.title, "rows": rows, "note": self.note}


def _outcome(roll: Roll) -> str:
    return str(roll.total) if roll.verdict is None else "yes" if roll.verdict else "no"
