"""What a block's lines can come to, as far as that can be told without rolling them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product

from rollbook.dice import parse
from rollbook.errors import RollbookError
from rollbook.generators.drawing import row_name
from rollbook.generators.model import Line, Piece
from rollbook.probability import odds
from rollbook.tables.model import DRAWING, ROLLING, Cell, Row, Table
from rollbook.text.names import page_of, variable_name
from rollbook_site.blocks.generators.catalogue import Catalogue
from rollbook_site.blocks.generators.places import Place

_MOST_TOTALS = 100
_MOST_TEXTS = 1000


class Outcomes:
    """`earlier` has each name's alternatives. None is one that could not be read."""

    def __init__(self, catalogue: Catalogue, earlier: Mapping[str, Sequence[Line | None]]) -> None:
        self._catalogue, self._earlier = catalogue, earlier

    def places(self, reference: str) -> dict[str, Place]:
        """Where a line can lead, by the name of the row that leads there."""
        places: dict[str, Place] = {}
        for table, row, column in self._rows(reference):
            name, place = row_name(row, column), self._catalogue.places.behind(row, column, page_of(table.id))
            if places.setdefault(name, place) != place:
                raise RollbookError(f"Two rows are called {name!r}, and lead to {places[name]} and {place}.")
        return places

    def _rows(self, reference: str) -> Iterator[tuple[Table, Row, int | None]]:
        name, _, field = map(variable_name, reference.partition("."))
        for line in filter(None, self._earlier[name]):
            piece, *others = line.pieces or (Piece("text", ""),)
            if others or piece.is_list or piece.kind not in ("table", "earlier"):
                raise RollbookError(f"@{name} leads to no page. It must be one draw on a table, and no other words.")
            if piece.kind == "earlier":
                yield from self._rows(f"{piece.source}.{field}" if field else piece.source)
            for table, row, column in self._catalogue.rows_reached(piece):
                names = list(map(variable_name, table.columns))
                yield table, row, names.index(field) if field and field in names else column

    def of(self, line: Line) -> list[str]:
        """Some texts that a line can surely give, extremes included. It may give others too."""
        quotes = any(piece.kind == "earlier" for piece in line.pieces)
        if quotes and (line.condition or line.otherwise or len(line.pieces) > 1):
            return []  # a test may bar some of what that line gives, and two quotations go together
        return _sentences([self.of_piece(piece) for piece in line.pieces]) if line.pieces else []

    def of_piece(self, piece: Piece) -> list[str]:
        if piece.kind == "text":
            return [piece.source]
        if piece.kind == "roll":
            return totals_of(piece.source)
        if piece.kind == "earlier":
            lines = () if "." in piece.source else self._earlier[variable_name(piece.source)]
            return [text for line in lines if line and not line.inherited for text in self.of(line)]
        if piece.die and parse(piece.die).variables:
            return []
        rows = self._catalogue.rows_reached(piece)
        cells = (row.cells if column is None else [row.cells[column]] for _, row, column in rows)
        return [text for cell, *others in cells if not others and cell for text in _cell_texts(cell)]


def totals_of(formula: str) -> list[str]:
    """A roll's totals, or only its ends if they are many. There are none if it reads another line."""
    try:
        totals = [] if parse(formula).variables else sorted(odds(formula).weights)
    except RollbookError:  # it fails on some rolls, and says so then
        return []
    return list(map(str, totals if len(totals) <= _MOST_TOTALS else [totals[0], totals[-1]]))


def _cell_texts(cell: Cell) -> list[str]:
    if any(part.kind in DRAWING for part in cell):
        return []
    return _sentences([totals_of(part.target) if part.kind in ROLLING else [part.text] for part in cell])


def _sentences(choices: Sequence[Sequence[str]]) -> list[str]:
    return ["".join(texts) for texts in islice(product(*choices), _MOST_TEXTS)]
