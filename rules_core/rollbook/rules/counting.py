"""The dice that a rule is played with."""

from collections.abc import Mapping, Sequence

from rollbook.dice import Dice, Roll
from rollbook.dice.variables import Variables
from rollbook.errors import RollbookError

MAX_ROLLS = 20_000


class CountingDice(Dice):
    """Keeps each roll, and stops a rule that would roll for ever."""

    def __init__(
        self,
        seed: int | str | None = None,
        faces: Sequence[int] | None = None,
        rerolls: Mapping[str, int] | None = None,
    ) -> None:
        super().__init__(seed, faces)
        self.rolls: list[Roll] = []
        self.parts: dict[str, Dice] = {}
        self._seed, self._rerolls = self._state, rerolls

    def part(self, name: str) -> Dice:
        """Only a play that can be rerolled needs streams. A reader's own dice are always used in the order rolled."""
        if self._rerolls is None or self._given:
            return self
        if name not in self.parts:
            stream = CountingDice(f"{self._seed} {self._rerolls.get(name, 0)} {name}", rerolls=self._rerolls)
            stream.rolls, stream.parts = self.rolls, self.parts
            self.parts[name] = stream
        return self.parts[name]

    @property
    def unused(self) -> list[int]:
        """The given faces that no die has taken."""
        return self._given.unused if self._given else []

    def roll(self, expr: str, variables: Variables | None = None) -> Roll:
        if len(self.rolls) == MAX_ROLLS:
            raise RollbookError(f"The rule was stopped after {MAX_ROLLS:,} rolls. Look for a loop that never ends.")
        self.rolls.append(super().roll(expr, variables))
        return self.rolls[-1]
