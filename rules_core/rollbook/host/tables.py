"""Answers requests about random tables."""

from rollbook.dice import Dice
from rollbook.host.dice import adjustments, typed_number
from rollbook.messages import (
    ChancesJson,
    DrawAnswer,
    DrawRequest,
    Empty,
    LoadRequest,
    ReachRequest,
    RollOptions,
    SpanRequest,
)
from rollbook.probability.chart import percent
from rollbook.tables.draw import draw, follow, read_column_choice
from rollbook.tables.model import CellPart
from rollbook.tables.result import Draw
from rollbook.tables.store import TableStore
from rollbook.text.numbers import whole_numbers

_PREFETCH_DEPTH = 3


class TableRequests:
    def __init__(self, store: TableStore) -> None:
        self._store = store

    def load(self, request: LoadRequest) -> Empty:
        for record in request["tables"]:
            self._store.load(record)
        return {}

    def reach(self, request: ReachRequest) -> Empty:
        """Asks ahead of a tap for the tables that these lead to."""
        self._store.require(request["tables"], _PREFETCH_DEPTH)
        return {}

    def draw(self, request: DrawRequest) -> DrawAnswer:
        modifier, advantage = adjustments(request)
        mode, column = read_column_choice(request.get("column", ""))
        dice = _dice(request)
        result = draw(
            self._store,
            request["table"],
            dice,
            count=typed_number(request.get("count"), "count", 1),
            repeats=not request.get("unique"),
            modifier=modifier,
            advantage=advantage,
            mode=mode,
            column=column,
        )
        return _answer(result, dice)

    def draw_span(self, request: SpanRequest) -> DrawAnswer:
        """Draws on a table that a sentence names."""
        dice = _dice(request)
        return _answer(follow(self._store, CellPart.from_json(request["part"]), dice), dice)

    def chances(self, request: DrawRequest) -> ChancesJson:
        chances = self._store.table_roll(request["table"], *adjustments(request)).chances()
        return {"chances": list(map(percent, chances))}


def _dice(request: RollOptions) -> Dice:
    return Dice(request.get("seed"), whole_numbers(request.get("faces", ""), "Each face") or None)


def _answer(result: Draw, dice: Dice) -> DrawAnswer:
    dice.finish()
    return {**result.to_json(), "text": str(result), "summary": result.summary()}
