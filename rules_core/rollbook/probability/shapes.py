"""Turns a pool's node into the bags that it can be. There are several if its size or its sides are rolled."""

from collections.abc import Callable
from itertools import product
from math import prod

from rollbook.dice.arithmetic import Number, dice_count
from rollbook.dice.die import Die, numbered
from rollbook.dice.modifiers import Count, Keep, Modifiers
from rollbook.dice.tree import DiceTerm, Mixed, Node, Pool, Totals
from rollbook.probability.bag import Bag, Source, bag_of, first_keep
from rollbook.probability.combine import ZERO, add, repeated
from rollbook.probability.pools import pool_sum, source_sum
from rollbook.probability.single import PLAIN, Scoring
from rollbook.probability.tally import UNKNOWN, Tally, Work, certain, mixture, of_die

Choices = list[tuple[int, Bag | Source | None]]
"""Each with its share. None stands for the sizes that an explosion's tail could give."""


class Shapes:
    """`tally` gives the odds of a node, and `scope` the values of the names that have one."""

    __slots__ = ("scope", "work")
    scope: dict[str, Number]
    work: Work

    def tally(self, node: Node) -> Tally:
        raise NotImplementedError

    def pool(self, node: Pool) -> Tally:
        work = self.work
        if isinstance(node, DiceTerm) and type(node.count) is int and type(node.die) is Die:
            modifiers = self._settled(node, node.die)
            return pool_sum(self._dice(node.count, node.die, modifiers), _scoring(modifiers.count), work)
        if isinstance(node, Mixed) or any(isinstance(step, Keep) for step in node.modifiers.steps):
            return self.over_bags(node, lambda bag, count: pool_sum(bag, _scoring(count), work))
        if isinstance(node, DiceTerm):
            counts = self._counts(node.count)
            dice = self._dies(node)
            return mixture(
                [(share, self._repeated(node, counts, die) if die else UNKNOWN) for share, die in dice], work
            )
        result, modifiers = ZERO, self._settled(node, None)
        for times, member in node.items if isinstance(node, Totals) else ():
            counts = self._counts(times)
            source = Source(self._member(counts, member), 1, None, modifiers.steps)
            result = add(result, repeated(counts, source_sum(source, _scoring(modifiers.count), work), work), work)
        return result

    def over_bags(self, node: Pool, odds: Callable[[Bag, Count | None], Tally]) -> Tally:
        count = node.modifiers.settled_count(self.scope)
        parts = [(share, odds(bag, count) if isinstance(bag, Bag) else UNKNOWN) for share, bag in self._bags(node)]
        return mixture(parts, self.work)

    def _repeated(self, node: DiceTerm, counts: Tally, die: Die) -> Tally:
        modifiers = self._settled(node, die)
        if len(counts.weights) == 1 and not counts.span:
            return pool_sum(
                self._dice(next(iter(counts.weights)), die, modifiers), _scoring(modifiers.count), self.work
            )
        source = Source(of_die(die, self.work), 1, die, modifiers.steps, True)
        return repeated(counts, source_sum(source, _scoring(modifiers.count), self.work), self.work)

    def _settled(self, node: Pool, die: Die | None) -> Modifiers:
        modifiers = node.modifiers
        if not modifiers.names and (not isinstance(node, DiceTerm) or die is node.die):
            return modifiers
        self.work.spend(100 * len(modifiers.steps))
        return modifiers.settled(die, self.scope)

    def _dice(self, count: int, die: Die, modifiers: Modifiers) -> Bag:
        steps, first = modifiers.steps, first_keep(modifiers.steps)
        return Bag([Source(of_die(die, self.work), count, die, steps[:first], True)], steps[first:], die)

    def _counts(self, count: int | Node) -> Tally:
        if isinstance(count, int):
            return certain(count)
        counts = self.tally(count)
        for value in counts.weights:
            dice_count(value)
        return counts

    def _member(self, counts: Tally, member: Node) -> Tally:
        """A member that is never rolled cannot fail."""
        return self.tally(member) if counts.span or any(counts.weights) else ZERO

    def _dies(self, node: DiceTerm) -> list[tuple[int, Die | None]]:
        if isinstance(node.die, Die):
            return [(1, node.die)]
        sides = self.tally(node.die)
        self.work.spend(20 * len(sides.weights))
        return [(share, None if size is None else numbered(size)) for share, size in _shares(sides)]

    def _bags(self, node: Pool) -> Choices:
        if isinstance(node, DiceTerm):
            counts, choices = _shares(self._counts(node.count)), Choices()
            for weight, die in self._dies(node):
                modifiers = die and self._settled(node, die)
                self.work.spend(30 * len(counts))
                for share, count in counts:
                    bag = self._dice(count, die, modifiers) if die and modifiers and count is not None else None
                    choices.append((weight * share, bag))
            return choices
        options = [self._bags(term) for term in node.terms] if isinstance(node, Mixed) else []
        for times, member in node.items if isinstance(node, Totals) else ():
            sizes = self._counts(times)
            values = self._member(sizes, member)
            options.append([(share, None if size is None else Source(values, size)) for share, size in _shares(sizes)])
        self.work.spend(prod(map(len, options)) * (30 + 10 * len(options)))
        steps, choices = self._settled(node, None).steps, []
        for choice in product(*options):
            parts = [part for _, part in choice if part is not None]
            bag = bag_of(parts, steps, None) if len(parts) == len(choice) else None
            choices.append((prod([share for share, _ in choice]), bag))
        return choices


def _shares(tally: Tally) -> list[tuple[int, int | None]]:
    listed: list[tuple[int, int | None]] = [(weight, value) for value, weight in tally.weights.items()]
    return [*listed, (tally.rest, None)] if tally.span else listed


def _scoring(count: Count | None) -> Scoring:
    return Scoring((), count) if count else PLAIN
