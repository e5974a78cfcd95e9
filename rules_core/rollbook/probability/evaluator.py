"""Works out the tally of a tree. Two parts of it are independent unless they read the same `let`."""

from collections.abc import Callable
from typing import Any

from rollbook.dice.arithmetic import FUNCTIONS, OPERATORS, Number
from rollbook.dice.die import Die
from rollbook.dice.grouping import TEN, first_target
from rollbook.dice.modifiers import NO_MODIFIERS
from rollbook.dice.tree import (
    ROLLS,
    Call,
    Constant,
    DiceTerm,
    If,
    Let,
    Mixed,
    Name,
    Node,
    Operation,
    Pool,
    TensCall,
    Totals,
)
from rollbook.errors import NotationError, RollbookError, TooMuchWorkError
from rollbook.probability.columns import Cases, Column
from rollbook.probability.combine import ZERO, add, call, combine
from rollbook.probability.interval import hull
from rollbook.probability.polynomial import plain_dice
from rollbook.probability.shapes import Shapes
from rollbook.probability.tally import UNKNOWN, Tally, Weights, Work, ascending, certain, merged, mixture
from rollbook.probability.tens_odds import tens_odds

Value = Number | Tally
Parts = list[tuple[int, Value]]
_NODE_WORK = 8


class Evaluator(Shapes):
    """Works out a tree's odds. A name bound to an explosion's tail is in `_vague`, as a tally, not in the scope."""

    __slots__ = ("_bound", "_known", "_text", "_vague")

    def __init__(self, text: str, scope: dict[str, Number], work: Work) -> None:
        self.scope = scope
        self.work = work
        self._text = text
        self._bound: dict[int, Value] = {}
        self._vague: dict[str, Tally] = {}
        self._known: dict[object, Value] = {}

    def tally(self, node: Node) -> Tally:
        return _tally(self.value(node))

    def value(self, node: Node) -> Value:
        """Give a node's odds. Within a `let`, that is done once for each value of the names that it reads."""
        key = None
        if self._bound:
            self.work.spend(_NODE_WORK)
            if node.uses & ROLLS:
                key = (node, *[value for bit, value in self._bound.items() if node.uses & bit])
                if key in self._known:
                    return self._known[key]
        try:
            value = _VALUES[type(node)](self, node)
        except (NotationError, TooMuchWorkError):
            raise
        except RollbookError as error:
            raise NotationError(str(error), self._text, node.start) from None
        if key:
            self._known[key] = value
        return value

    def _name(self, node: Name) -> Value:
        return self._vague.get(node.name) or self.scope[node.name]

    def _call(self, node: Call) -> Value:
        inner = node.argument
        if node.function == "floor" and isinstance(inner, Operation) and inner.rest[-1][0] == "/":
            # The same as //, which needs no fractions.
            rest = [*inner.rest[:-1], ("//", inner.rest[-1][1])]
            return self._operation(Operation(inner.start, inner.end, inner.uses, inner.first, rest))
        value = self.value(inner)
        return call(node.function, value, self.work) if isinstance(value, Tally) else FUNCTIONS[node.function](value)

    def _operation(self, node: Operation) -> Value:
        if node.uses & ROLLS and node.rest[0][0] in ("+", "-"):
            return self._sum([("+", node.first), *node.rest])
        value = self.value(node.first)
        for symbol, operand in node.rest:
            other = self.value(operand)
            if isinstance(value, Tally) or isinstance(other, Tally):
                value = combine(symbol, _tally(value), _tally(other), self.work)
            else:
                value = OPERATORS[symbol](value, other)
        return value

    def _sum(self, terms: list[tuple[str, Node]]) -> Tally:
        """All plain dice and whole numbers are added in one go."""
        dice: dict[int, int] = {}
        low, others = 0, ZERO
        for symbol, node in terms:
            if type(node) is DiceTerm and node.modifiers is NO_MODIFIERS:
                count, die = node.count, node.die
                if type(count) is int and type(die) is Die and type(die.faces) is range:
                    dice[die.size] = dice.get(die.size, 0) + count
                    low += count * (die.faces.start if symbol == "+" else 1 - die.faces.stop)
                    continue
            value = node.value if type(node) is Constant else self.value(node)
            if isinstance(value, int):
                low += value if symbol == "+" else -value
            else:
                others = combine(symbol, others, _tally(value), self.work)
        if not dice:
            return add(others, certain(low), self.work) if low else others
        return add(others, Tally(*plain_dice(dice, low, self.work)), self.work)

    def _dice_term(self, node: DiceTerm) -> Tally:
        count, die = node.count, node.die
        if node.modifiers is NO_MODIFIERS and type(count) is int and type(die) is Die and type(die.faces) is range:
            return Tally(*plain_dice({die.size: count}, count * die.faces.start, self.work))
        return self._pool(node)

    def _pool(self, node: Pool) -> Tally:
        return UNKNOWN if self._vague and self._has_vague_modifier(node) else self.pool(node)

    def _has_vague_modifier(self, node: Pool) -> bool:
        terms = node.terms if isinstance(node, Mixed) else []
        return any(name in self._vague for name in node.modifiers.names) or any(map(self._has_vague_modifier, terms))

    def _tens(self, node: TensCall) -> Tally:
        if self._has_vague_modifier(node.pool):
            return UNKNOWN
        targets = self.tally(node.target) if node.target else certain(TEN)
        parts = [(share, self._tens_to(node.pool, first_target(target))) for target, share in targets.weights.items()]
        return mixture([*parts, (targets.rest, UNKNOWN)] if targets.span else parts, self.work)

    def _tens_to(self, pool: Pool, target: int) -> Tally:
        return self.over_bags(pool, lambda bag, _: tens_odds(bag, target, self.work))

    def _if(self, node: If) -> Value:
        condition = self.value(node.condition)
        if not isinstance(condition, Tally):
            return self.value(node.then if condition else node.otherwise)
        answers = combine("<>", condition, certain(0), self.work)
        parts: Parts = [
            (share, self.value(node.then if yes else node.otherwise)) for yes, share in answers.weights.items()
        ]
        if answers.span:
            either = hull(self.tally(branch).extent() for branch in (node.then, node.otherwise))
            parts.append((answers.rest, Tally({}, 1, either)))
        return self._one_of(parts)

    def _let(self, node: Let) -> Value:
        return (isinstance(node.body, Let) and self._all_cases(node)) or self._case_by_case(node)

    def _all_cases(self, node: Node) -> Tally | None:
        """For a run of lets whose rolls are independent, followed by arithmetic."""
        lets, bits = [], 0
        while isinstance(node, Let):
            if node.value.uses & ROLLS and node.value.uses & bits:
                return None
            lets.append(node)
            bits |= node.bit
            node = node.body
        if node.uses & ROLLS or isinstance(node, If):
            return None
        cases = Cases(self.scope, self.work)
        for let in lets:
            if not let.value.uses & bits:
                if not cases.has_room_for(values := self.tally(let.value)):
                    return None
                cases.add(let.name, values.weights, values.total)
            elif column := cases.column(let.value):
                cases.columns[let.name] = column
            else:
                return None
        column = cases.column(node)
        return cases.tally(column) if column else None

    def _case_by_case(self, node: Let) -> Value:
        values = self.tally(node.value)
        parts: Parts = []
        self._spread(node, node.body, values.weights, parts)
        if values.span:
            self.scope.pop(node.name, None)
            self._bound[node.bit] = self._vague[node.name] = Tally({}, 1, values.span)
            parts.append((values.rest, self.value(node.body)))
            del self._vague[node.name]
        self._bound.pop(node.bit, None)
        return self._one_of(parts)

    def _spread(self, let: Let, node: Node, weights: Weights, parts: Parts) -> None:
        """Add what `node` gives for each value of the name. Values that reach the same branch share its odds."""
        if not weights:
            return
        if not node.uses & let.bit:
            self._bound.setdefault(let.bit, 0)
            parts.append((sum(weights.values()), self.value(node)))
        elif isinstance(node, If) and (answers := self._column(let, node.condition, weights)) is not None:
            sides: tuple[Weights, Weights] = {}, {}
            for answer, (value, weight) in zip(answers, weights.items(), strict=True):
                sides[not answer][value] = weight
            self._spread(let, node.then, sides[0], parts)
            self._spread(let, node.otherwise, sides[1], parts)
        elif column := self._column(let, node, weights):
            parts += zip(weights.values(), column, strict=True)
        else:
            for value, weight in weights.items():
                self._bound[let.bit] = self.scope[let.name] = value
                parts.append((weight, self.value(node)))

    def _column(self, let: Let, node: Node, weights: Weights) -> Column | None:
        if node.uses & ROLLS:
            return None
        cases = Cases(self.scope, self.work)
        cases.add(let.name, weights, 1)
        return cases.column(node)

    def _one_of(self, parts: Parts) -> Tally:
        shares = merged([(value, share) for share, value in parts])
        tallies = [(share, value) for value, share in shares.items() if isinstance(value, Tally)]
        if numbers := {value: share for value, share in shares.items() if not isinstance(value, Tally)}:
            total = sum(numbers.values())
            tallies.append((total, Tally(ascending(numbers), total)))
        return mixture(tallies, self.work)


def _tally(value: Value) -> Tally:
    return value if isinstance(value, Tally) else certain(value)


_VALUES: dict[type[Node], Callable[[Evaluator, Any], Value]] = {
    Constant: lambda _, node: node.value,
    Name: Evaluator._name,
    Operation: Evaluator._operation,
    Call: Evaluator._call,
    If: Evaluator._if,
    Let: Evaluator._let,
    DiceTerm: Evaluator._dice_term,
    Mixed: Evaluator._pool,
    Totals: Evaluator._pool,
    TensCall: Evaluator._tens,
}
