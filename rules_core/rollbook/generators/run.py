"""What all the parts of one result share: their dice, the limits, and what the locks hold."""

from rollbook.dice import Dice
from rollbook.dice.die import Die
from rollbook.errors import TooMuchWorkError
from rollbook.generators.choices import SEEDS, Choices, outwards
from rollbook.generators.limits import MAX_CHARACTERS, MAX_DICE, MAX_PARTS
from rollbook.generators.model import Generator
from rollbook.tables.book import Book

_LIMITS = {"parts": MAX_PARTS, "dice": MAX_DICE, "characters": MAX_CHARACTERS}


class Run:
    """`physical` dice stand for all the seeded ones. `fresh` is the seed of what the reader has just rerolled.

    A `glance` takes each cell of a map no further than its first line.
    """

    def __init__(
        self, generator: Generator, book: Book, choices: Choices, fresh: int, physical: Dice | None, glance: bool
    ) -> None:
        self.templates = generator.templates
        self.book = book
        self.choices = choices._replace(seeds=dict(choices.seeds))
        self.fresh = fresh
        self.glance = glance
        self.paths = {""}
        self.held: set[str] = set()
        self.ran_out = False
        self._physical = physical
        self._left = dict(_LIMITS)

    def spend(self, what: str, amount: int = 1) -> None:
        self._left[what] -= amount
        if self._left[what] < 0:
            raise TooMuchWorkError(
                f"A result can take at most {_LIMITS[what]:,} {what}. Repeat less, or mark some lines (on demand)."
            )

    def visit(self, path: str) -> None:
        for outer in outwards(path):
            if outer in self.paths:
                break
            self.paths.add(outer)

    def dice(self, path: str, seed: int | None = None) -> Dice:
        self.visit(path)
        return self._physical or _Counted(f"{self.choices.seed(path) if seed is None else seed}{path}", self)

    def another_seed(self, path: str, attempt: int) -> int:
        return Dice(f"{self.choices.seed(path)}{path} {attempt}").face(SEEDS)

    def add_part(self, path: str, needs: set[str]) -> None:
        """`needs` are the paths without which this part would change or vanish."""
        self.spend("parts")
        self.visit(path)
        if path in self.choices.locked:
            self.held |= {path, *needs}


class _Counted(Dice):
    def __init__(self, seed: str, run: Run) -> None:
        super().__init__(seed)
        self._run = run

    def throw(self, die: Die, count: int) -> list[int]:
        self._run.spend("dice", count)
        return super().throw(die, count)
