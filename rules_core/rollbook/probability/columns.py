"""Works out a formula for many values of its names at once. A column has one number for each case."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from rollbook.dice.arithmetic import FUNCTIONS, OPERATORS, Number
from rollbook.dice.tree import Call, Constant, Name, Node, Operation
from rollbook.probability.tally import Tally, Work, ascending, merged

Column = list[Number]
_MOST_CASES = 20_000


class Cases:
    """Every way for some independent names to come out, each with its share of `total`."""

    def __init__(self, scope: Mapping[str, Number], work: Work) -> None:
        self.columns: dict[str, Column] = {}
        self._shares, self._total = [1], 1
        self._scope, self._work = scope, work

    def add(self, name: str, weights: Mapping[Number, int], total: int) -> None:
        size = len(self._shares)
        self._work.products(size * len(weights) * (1 + len(self.columns)), self._total.bit_length(), total.bit_length())
        self.columns = {other: column * len(weights) for other, column in self.columns.items()}
        self.columns[name] = [value for value in weights for _ in range(size)]
        self._shares = [share * weight for weight in weights.values() for share in self._shares]
        self._total *= total

    def has_room_for(self, values: Tally) -> bool:
        return not values.span and len(self._shares) * len(values.weights) <= _MOST_CASES

    def tally(self, column: Column) -> Tally:
        return Tally(ascending(merged(zip(column, self._shares, strict=True))), self._total)

    def column(self, node: Node) -> Column | None:
        """Work a node out for every case at once. None unless it is arithmetic on names that are known."""
        if isinstance(node, Constant):
            return [node.value] * len(self._shares)
        if isinstance(node, Name):
            value = self._scope.get(node.name)
            return self.columns.get(node.name) or (None if value is None else [value] * len(self._shares))
        if isinstance(node, Call):
            column = self.column(node.argument)
            return column if node.function == "(" else column and self._mapped(FUNCTIONS[node.function], column)
        if not isinstance(node, Operation):
            return None
        column = self.column(node.first)
        for symbol, operand in node.rest:
            if column is None or (other := self.column(operand)) is None:
                return None
            column = self._mapped(OPERATORS[symbol], column, other)
        return column

    def _mapped(self, function: Callable[..., Number], *columns: Column) -> Column:
        is_slow = function in _SLOW or any(Fraction in map(type, column) for column in columns)
        self._work.spend(10 + len(self._shares) * (35 if is_slow else 4))
        return list(map(function, *columns))


_SLOW = (OPERATORS["/"], OPERATORS["^"])
