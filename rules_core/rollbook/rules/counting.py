"""The dice that a rule is played with."""

from collections.abc import Sequence

from rollbook.dice import Dice, Roll
from rollbook.dice.variables import Variables
from rollbook.errors import RollbookError

MAX_ROLLS = 20_000


class CountingDice(Dice):
    """Keeps each roll, and stops a rule that would roll for ever."""

    def __init__(self, seed: int | str | None = None, faces: Sequence[int] | None = None) -> None:
        super().__init__(seed, faces)
        self.rolls: list[Roll] = []

    @property
    def unused(self) -> list[int]:
        """The given faces that no die has taken."""
        return self._given.unused if self._given else []

    def roll(self, expr: str, variables: Variables | None = None) -> Roll:
        if len(self.rolls) == MAX_ROLLS:
            raise RollbookError(f"The rule was stopped after {MAX_ROLLS:,} rolls. Look for a loop that never ends.")
        self.rolls.append(super().roll(expr, variables))
        return self.rolls[-1]
