"""What a random table is, and how it travels as JSON."""

from typing import Any, Literal, NamedTuple

Mode = Literal["row", "each", "pick"]
"""How several columns are played: one roll for the row, a fresh roll for each, or one chosen column."""
AGAIN = ("again", "other")
DRAWING = ("table", *AGAIN)
"""The kinds of part that draw on the same table, and those that draw at all."""


class CellPart(NamedTuple):
    """A run of a cell's text, and what a draw does with it.

    `text` does nothing. `link` leads to `target`, an address that only the host reads. `roll` rolls the
    expression `target`. `table` draws on the table whose id is `target`. `again` draws on the same table, and
    `other` does so while ignoring this row. `times` is the number of those draws, in dice notation.
    """

    text: str
    kind: Literal["text", "link", "roll", "table", "again", "other"] = "text"
    target: str = ""
    times: str = "1"
    style: Literal["", "strong", "em"] = ""


Cell = tuple[CellPart, ...]


class Row(NamedTuple):
    """A result. Each span is an inclusive range of totals; `None` is an open end, as in "12+"."""

    spans: tuple[tuple[int | None, int | None], ...]
    cells: tuple[Cell, ...]


class Table(NamedTuple):
    """Rows keyed by a roll. A check (a roll with outcome bands) is a table too."""

    id: str
    title: str
    die: str
    rows: tuple[Row, ...]
    columns: tuple[str, ...] = ("",)
    mode: Mode = "row"
    modifier: bool = False
    """The reader adds something to the roll, so rows beyond the die are no fault."""

    def links(self) -> set[str]:
        """The ids of the tables that this one's rows draw on."""
        return {part.target for row in self.rows for cell in row.cells for part in cell if part.kind == "table"}

    def to_json(self) -> dict[str, Any]:
        """A compact form for `from_json`: a part of plain text is a bare string."""
        rows = [
            [row.spans, [[part.text if part == CellPart(part.text) else part for part in cell] for cell in row.cells]]
            for row in self.rows
        ]
        return {**self._asdict(), "rows": rows}

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Table":
        rows = tuple(
            Row(
                tuple((low, high) for low, high in spans),
                tuple(
                    tuple(CellPart(part) if isinstance(part, str) else CellPart(*part) for part in cell)
                    for cell in cells
                ),
            )
            for spans, cells in data["rows"]
        )
        return Table(**{**data, "rows": rows, "columns": tuple(data["columns"])})


def cell_text(cell: Cell) -> str:
    return "".join(part.text for part in cell)
