"""The dice that a rule is played with."""

from collections.abc import Sequence

from rollbook.dice import Dice, Roll
from rollbook.dice.die import Die
from rollbook.dice.variables import Variables
from rollbook.errors import NotationError, RollbookError
from rollbook.text.labels import translate

MAX_ROLLS = 20_000


class CountingDice(Dice):
    """Keeps each roll, and stops a rule that would roll for ever."""

    def __init__(self, seed: int | str | None = None, faces: Sequence[int] | None = None) -> None:
        super().__init__(seed, faces)
        self.rolls: list[Roll] = []
        self._short_by = 0
        self._wanted = ""

    @property
    def unused(self) -> list[int]:
        """The given faces that no die has taken."""
        return (self._given or [])[self._used :]

    def throw(self, die: Die, count: int) -> list[int]:
        self._short_by = self._used + count - len(self._given or ())
        return super().throw(die, count)

    def _take(self, given: list[int], die: Die) -> int:
        if self._used == len(given):
            self._wanted = f"{max(self._short_by, 1)}d{die.name}"
        return super()._take(given, die)

    def roll(self, expr: str, variables: Variables | None = None) -> Roll:
        if len(self.rolls) == MAX_ROLLS:
            raise RollbookError(f"The rule was stopped after {MAX_ROLLS:,} rolls. Look for a loop that never ends.")
        try:
            self.rolls.append(super().roll(expr, variables))
        except NotationError:
            # A player cannot see which dice a rule will ask for, and did not write its notation.
            if self._wanted:
                faces = " ".join(map(str, self._given or ()))
                words = translate("Now roll {dice}, and type it after {faces}.", dice=self._wanted, faces=faces)
                raise RollbookError(words) from None
            raise
        return self.rolls[-1]
