"""A pool whose size, dice and modifiers are all settled."""

from typing import NamedTuple

from rollbook.dice.die import Die
from rollbook.dice.modifiers import Explode, Keep, Step
from rollbook.probability.single import PLAIN, Sums, split
from rollbook.probability.tally import Tally, Work


class Source(NamedTuple):
    """Identical dice or totals, each of which starts with `values` and goes through `steps` by itself."""

    values: Tally
    number: int
    die: Die | None = None
    steps: tuple[Step, ...] = ()
    fresh: bool = False
    """Whether `values` are those of the die, newly thrown."""

    @property
    def grows(self) -> bool:
        """Whether one die can become several."""
        return any(isinstance(step, Explode) and not step.compounds for step in self.steps)

    def final_values(self, work: Work) -> Tally:
        """The value of one die that does not grow."""
        return Sums(PLAIN, work).follow(self.values, self.die, self.steps) if self.steps else self.values

    def chain_faces(self, work: Work, compounding: bool = False) -> tuple[Tally, Tally] | None:
        """If the first step is a plain explosion, the faces that explode and those that do not.

        Such dice end as `number` dice of the second kind, and a negative binomial number of the first.
        """
        step = self.steps[0] if self.fresh and self.steps else None
        if not isinstance(step, Explode) or step.once or step.penalty or step.compounds > compounding:
            return None
        hot, cold, _ = split(self.values, (step.test,), work)
        return (hot, cold) if hot.total else None


class Bag(NamedTuple):
    """The values of all its parts, which then go through `steps` together. Only one kind of die is rolled again."""

    parts: "list[Source | Bag]"
    steps: tuple[Step, ...]
    die: Die | None


def first_keep(steps: tuple[Step, ...]) -> int:
    for index, step in enumerate(steps):
        if type(step) is Keep:
            return index
    return len(steps)


def bag_of(parts: "list[Source | Bag]", steps: tuple[Step, ...], die: Die | None) -> Bag:
    """A bag whose steps start at the first keep. Earlier steps are handed to the parts, and plain bags are opened."""
    first = first_keep(steps)
    opened: list[Source | Bag] = []
    for part in parts:
        opened += part.parts if isinstance(part, Bag) and not part.steps else [part]
    if first:
        opened = [part._replace(steps=part.steps + steps[:first]) for part in opened]
    return Bag(opened, steps[first:], die)
