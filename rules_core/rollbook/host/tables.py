"""Answers requests about random tables."""

from rollbook.dice import Dice
from rollbook.host.dice import adjustments, typed_number
from rollbook.messages import ChancesJson, DrawAnswer, DrawRequest, Empty, LoadRequest, ReachRequest
from rollbook.probability.chart import percent
from rollbook.tables.draw import draw, read_column_choice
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
        dice = Dice(request.get("seed"), whole_numbers(request.get("faces", ""), "Each face") or None)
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
        dice.finish()
        return {**result.to_json(), "text": str(result), "summary": result.summary()}

    def chances(self, request: DrawRequest) -> ChancesJson:
        chances = self._store.table_roll(request["table"], *adjustments(request)).chances()
        return {"chances": list(map(percent, chances))}
