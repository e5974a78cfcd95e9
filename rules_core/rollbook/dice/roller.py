"""Rolls a tree."""

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import Any

from rollbook.dice.arithmetic import FUNCTIONS, OPERATORS, Number, checked, dice_count
from rollbook.dice.die import Die, numbered
from rollbook.dice.grouping import TEN, best_tens
from rollbook.dice.modifiers import NO_MODIFIERS, Clamp, Count, Explode, Keep, Modifiers, Reroll, any_passes
from rollbook.dice.trace import Item, Record, Trace, choice_key
from rollbook.dice.tree import Call, Constant, DiceTerm, If, Let, Mixed, Name, Node, Operation, Pool, TensCall, Totals
from rollbook.errors import FacesError, NotationError, RollbookError
from rollbook.limits import ROLL_WORK, Budget

Throw = Callable[[Die, int], list[int]]

_VALUE = attrgetter("value")
_STEP_WORK = 5
_EXTRA_DIE_WORK = 21
CHARACTER_WORK = 8


class Roller(Budget):
    """One roll, and the work that it may still do. `turned` names the dice that were kept or dropped by hand."""

    __slots__ = ("_scope", "_text", "_throw", "_turned", "trace")

    def __init__(self, text: str, scope: dict[str, Number], throw: Throw, turned: Collection[str] = ()) -> None:
        self.left = ROLL_WORK
        self._text = text
        self._scope = scope
        self._throw = throw
        self._turned = turned
        self.trace: Trace = []

    def total(self, node: Node) -> Number:
        try:
            return _TOTALS[type(node)](self, node)
        except (NotationError, FacesError):
            raise
        except RollbookError as error:
            raise NotationError(str(error), self._text, node.start) from None

    def _name(self, node: Name) -> Number:
        value = self._scope[node.name]
        self.trace.append(Record(node, value, None, []))
        return value

    def _operation(self, node: Operation) -> Number:
        value = self.total(node.first)
        for symbol, operand in node.rest:
            other = operand.value if type(operand) is Constant else self.total(operand)
            try:
                value = OPERATORS[symbol](value, other)
            except RollbookError as error:
                raise NotationError(str(error), self._text, operand.start) from None
        return value

    def _let(self, node: Let) -> Number:
        self._scope[node.name] = self.total(node.value)
        return self.total(node.body)

    def _dice(self, node: DiceTerm) -> Number:
        count, die = node.count, node.die
        if node.modifiers is not NO_MODIFIERS or type(count) is not int or type(die) is not Die or self._turned:
            return self._pool(node)
        self.spend(count * die.work)
        faces = self._throw(die, count)
        record = Record(node, checked(sum(faces)), None, [])
        record.plain = die, faces
        self.trace.append(record)
        return record.total

    def _pool(self, node: Pool) -> Number:
        outer, self.trace = self.trace, []
        items, kept, count = self._items(node)
        if self._turned:
            kept = _keep_by_hand(items, node, self._turned)
        total = _counted(kept, count) if count else _sum(kept)
        outer.append(Record(node, total, items, self.trace))
        self.trace = outer
        return total

    def _tens(self, node: TensCall) -> Number:
        outer, self.trace = self.trace, []
        items, kept, _ = self._items(node.pool)
        self.spend(300 + 20 * len(kept))
        grouped = best_tens(map(_VALUE, kept), self.total(node.target) if node.target else TEN, self)
        record = Record(node, len(grouped.groups), items, self.trace)
        record.grouped = grouped
        outer.append(record)
        self.trace = outer
        return record.total

    def _items(self, node: Pool) -> tuple[list[Item], list[Item], Count | None]:
        """All that is shown, what is kept of it, and how that is counted."""
        die = None
        if isinstance(node, DiceTerm):
            count = self._times(node.count)
            die = node.die if isinstance(node.die, Die) else numbered(self.total(node.die))
            self.spend(count * (die.work + _STEP_WORK))
            items = kept = [Item(face, die) for face in self._throw(die, count)]
        elif isinstance(node, Mixed):
            parts = [self._items(term) for term in node.terms]
            items, kept = [item for part in parts for item in part[0]], [item for part in parts for item in part[1]]
        elif isinstance(node, Totals):
            items = kept = [self._member(member) for times, member in node.items for _ in range(self._times(times))]
        modifiers = node.modifiers
        if modifiers.names or (isinstance(node, DiceTerm) and die is not node.die):
            self.spend(len(modifiers.steps) * (100 + (len(die.faces) if die and type(die.faces) is not range else 0)))
            modifiers = modifiers.settled(die, self._scope)
        return self._modified(items, kept, die, modifiers)

    def _times(self, count: int | Node) -> int:
        return count if isinstance(count, int) else dice_count(self.total(count))

    def _member(self, node: Node) -> Item:
        self.spend(CHARACTER_WORK * (node.end - node.start + 2))
        outer, self.trace = self.trace, []
        item = Item(self.total(node), None, (node, self.trace))
        self.trace = outer
        return item

    def _modified(
        self, items: list[Item], kept: list[Item], die: Die | None, modifiers: Modifiers
    ) -> tuple[list[Item], list[Item], Count | None]:
        for step in modifiers.steps:
            self.spend(len(items) * _STEP_WORK * (len(step.tests) if type(step) is Reroll else 1))
            if type(step) is Keep:
                kept = _keep(kept, step)
            elif type(step) is Clamp:
                _clamp(kept, step)
            elif die is not None:
                if type(step) is Reroll:
                    items = [new for item in items for new in self._rerolled(item, die, step)]
                elif type(step) is Explode:
                    items = [new for item in items for new in self._exploded(item, die, step)]
                kept = [item for item in items if not item.marks or item.kept]
        if modifiers.count:
            self.spend(len(kept) * _STEP_WORK * (1 + len(modifiers.count.failures)))
        if modifiers.sort:
            items = sorted(items, key=_VALUE, reverse=modifiers.sort == "descending")
        return items, kept, modifiers.count

    def _extra(self, die: Die) -> Item:
        self.spend(die.work + _EXTRA_DIE_WORK)
        return Item(self._throw(die, 1)[0], die)

    def _rerolled(self, item: Item, die: Die, step: Reroll) -> list[Item]:
        run = [item]
        while any_passes(step.tests, item.value) and item.kept:
            self.spend(len(step.tests) * _STEP_WORK)
            item.marks += ("rerolled",)
            run.append(item := self._extra(die))
            if step.once:
                break
        return run

    def _exploded(self, first: Item, die: Die, step: Explode) -> list[Item]:
        run = [item := first]
        tested = first.value
        while step.test.passes(tested) and item.kept:
            item.marks += ("exploded",)
            run.append(item := self._extra(die))
            tested = item.face
            item.value -= step.penalty
            if step.once:
                break
        if step.compounds and item is not first:
            first.value = _sum(run)
            first.extras += tuple(run[1:])
            return [first]
        return run


def _sum(items: list[Item]) -> Number:
    if items and items[0].die is not None and items[-1].die is not None:
        return checked(sum(map(_VALUE, items)))
    total: Number = 0
    for item in items:  # a sum of fractions can outgrow the limit long before its end
        total = checked(total + item.value)
    return total


def _keep(items: list[Item], step: Keep) -> list[Item]:
    highest, amount = step.survivors(len(items))
    for item in sorted(items, key=_VALUE, reverse=highest)[amount:]:
        item.marks += ("dropped",)
    return [item for item in items if "dropped" not in item.marks]


def _keep_by_hand(items: list[Item], node: Pool, turned: Collection[str]) -> list[Item]:
    for place, item in enumerate(items):
        if choice_key(node, place) in turned:
            others = tuple(mark for mark in item.marks if mark != "dropped")
            item.marks = others if "dropped" in item.marks else (*others, "dropped")
    return [item for item in items if item.kept]


def _clamp(items: list[Item], step: Clamp) -> None:
    for item in items:
        if step.apply(item.value) != item.value:
            item.value = step.limit
            item.marks += ("clamped",)


def _counted(items: list[Item], count: Count) -> int:
    total = 0
    passes, failures = count.success.passes, count.failures
    for item in items:
        if passes(item.value):
            item.marks += ("success",)
            total += 1
        if failures and any_passes(failures, item.value):
            item.marks += ("failure",)
            total -= 1
    return total


_TOTALS: dict[type[Node], Callable[[Roller, Any], Number]] = {
    Constant: lambda _, node: node.value,
    Name: Roller._name,
    Operation: Roller._operation,
    Call: lambda roller, node: FUNCTIONS[node.function](roller.total(node.argument)),
    If: lambda roller, node: roller.total(node.then if roller.total(node.condition) else node.otherwise),
    Let: Roller._let,
    DiceTerm: Roller._dice,
    Mixed: Roller._pool,
    Totals: Roller._pool,
    TensCall: Roller._tens,
}
