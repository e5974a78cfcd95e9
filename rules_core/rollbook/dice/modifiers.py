"""What can follow a die or a group: keep, reroll, explode, clamp, count and sort."""

from collections.abc import Mapping, Sequence
from itertools import compress, repeat
from typing import Any, NamedTuple

from rollbook.dice.arithmetic import COMPARISONS, End, Number, whole
from rollbook.dice.die import Die
from rollbook.errors import RollbookError

# An int, or the name of a variable until `Modifiers.settled` has put its value in.
Operand = Any
Scope = Mapping[str, Number]


class Test(NamedTuple):
    """The symbol is a comparison, or % for a remainder on division by 2."""

    symbol: str
    target: Operand

    def passes(self, value: Number) -> bool:
        symbol, target = self
        return bool(value % 2 == target) if symbol == "%" else COMPARISONS[symbol](value, target)

    def weight(self, weights: Mapping[Number, int]) -> int:
        """The summed weight of the values that pass."""
        symbol, target = self
        passing = map(self.passes, weights) if symbol == "%" else map(COMPARISONS[symbol], weights, repeat(target))
        return sum(compress(weights.values(), passing))


def any_passes(tests: Sequence[Test], value: Number) -> bool:
    return tests[0].passes(value) if len(tests) == 1 else any(test.passes(value) for test in tests)


class Keep(NamedTuple):
    drops: bool
    highest: bool
    amount: Operand

    def survivors(self, size: int) -> tuple[bool, int]:
        """Whether the survivors are the highest, and how many of `size` they are."""
        amount = min(self.amount, size)
        return (not self.highest, size - amount) if self.drops else (self.highest, amount)


class Reroll(NamedTuple):
    once: bool
    tests: tuple[Test, ...]


class Explode(NamedTuple):
    once: bool
    compounds: bool
    penalty: int
    """What each extra die loses: 1 when it penetrates."""
    test: Test


class Clamp(NamedTuple):
    raises: bool
    limit: Operand

    def apply(self, value: Number) -> Number:
        limit: int = self.limit
        return max(value, limit) if self.raises else min(value, limit)


class Count(NamedTuple):
    success: Test
    failures: tuple[Test, ...]
    written_at: tuple[int, int]
    """Where the test for success starts and ends in the text."""

    def score(self, value: Number) -> int:
        return self.success.passes(value) - any_passes(self.failures, value)


Step = Keep | Reroll | Explode | Clamp

# Targets that stand for a face of whichever die is rolled. No variable can have these names.
LOWEST, HIGHEST = "}lowest", "}highest"


class Modifiers:
    """Steps apply in order, then the count. `names` are the variables and faces that are still to be put in."""

    __slots__ = ("count", "names", "sort", "steps")

    def __init__(self, steps: tuple[Step, ...], count: Count | None, sort: str, names: tuple[str, ...]) -> None:
        self.steps = steps
        self.count = count
        self.sort = sort
        self.names = names

    def settled(self, die: Die | None, scope: Scope) -> "Modifiers":
        """These modifiers with numbers for names, checked to come to an end on this die."""
        settled = self
        if self.names:
            values = {name: _value(name, die, scope) for name in self.names}
            steps = tuple([_put_step(step, values) for step in self.steps])
            settled = Modifiers(steps, self.settled_count(scope), self.sort, ())
        if die is not None:
            for step in settled.steps:
                if type(step) is Reroll and not step.once and _all_pass(die, step.tests):
                    raise RollbookError("Every face is rerolled, so it would never end. Reroll once with ro.")
                if type(step) is Explode and not step.once and _all_pass(die, (step.test,)):
                    raise RollbookError("Every face explodes, so it would never end. Explode once with !o.")
        return settled

    def settled_count(self, scope: Scope) -> Count | None:
        count = self.count
        if count is None or not self.names:
            return count
        values = {name: _value(name, None, scope) for name in self.names if name not in (LOWEST, HIGHEST)}
        return Count(_put(count.success, values), _put_all(count.failures, values), count.written_at)


NO_MODIFIERS = Modifiers((), None, "", ())


def telling_values(low: End, high: End, tests: Sequence[Test]) -> list[Any]:
    """Whole numbers from `low` to `high` that between them meet every answer that the tests can give there."""
    near = [test.target + offset for test in tests for offset in (-1, 0, 1)]
    return [value for value in (low, low + 1, high, *near) if low <= value <= high]


def telling_faces(die: Die, tests: Sequence[Test]) -> Sequence[int]:
    faces = die.faces
    return telling_values(faces[0], faces[-1], tests) if isinstance(faces, range) else faces


def _all_pass(die: Die, tests: Sequence[Test]) -> bool:
    return any_passes(tests, die.faces[0]) and all(any_passes(tests, face) for face in telling_faces(die, tests))


def _value(name: str, die: Die | None, scope: Scope) -> int:
    if die is not None and name in (LOWEST, HIGHEST):
        return die.faces[0 if name == LOWEST else -1]
    return whole(scope[name], f"@{written(name)}")


def written(name: str) -> str:
    """A name without the suffix that tells one `let` from another."""
    return name.partition("}")[0]


def _put(test: Test, values: Mapping[str, int]) -> Test:
    return Test(test.symbol, values.get(test.target, test.target))


def _put_all(tests: tuple[Test, ...], values: Mapping[str, int]) -> tuple[Test, ...]:
    return tuple([_put(test, values) for test in tests])


def _put_step(step: Step, values: Mapping[str, int]) -> Step:
    if isinstance(step, Reroll):
        return Reroll(step.once, _put_all(step.tests, values))
    if isinstance(step, Explode):
        return Explode(step.once, step.compounds, step.penalty, _put(step.test, values))
    if isinstance(step, Clamp):
        return Clamp(step.raises, values.get(step.limit, step.limit))
    return Keep(step.drops, step.highest, whole(values.get(step.amount, step.amount), "The number to keep or drop", 0))
