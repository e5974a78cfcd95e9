"""Starfaring d20: the opt-in rules for consenting adult characters."""

from typing import Annotated, Literal, NamedTuple

from rollbook import Choices, Dice, Outcome, Range, RollbookError, Sheet, Tables, rule

from .rolls import number_in, roll_high

DEPLETIONS_TO_LOSE = 3
Factor = Annotated[str, Choices("Fertility modifiers")]


class Partner(NamedTuple):
    prowess: int = 10
    resistance: int = 10
    endurance: Annotated[int, Range(1), "Full Endurance"] = 10
    lost: Annotated[int, Range(0), "Endurance lost"] = 0
    depletions: Annotated[int, Range(0)] = 0

    def tired_by(self, loss: int) -> "Partner":
        if self.lost + loss < self.endurance:
            return self._replace(lost=self.lost + loss)
        return self._replace(lost=0, depletions=self.depletions + 1)


class EnduranceContest(Sheet):
    """Endurance contest"""

    saved_as = "starfaring_adult.EnduranceContest"
    shared = True
    first: Annotated[Partner, "First partner"] = Partner()
    second: Annotated[Partner, "Second partner"] = Partner()
    active: Annotated[Literal["first", "second"], "Active partner"] = "first"
    fixed_roles: Annotated[bool, "Roles stay fixed"] = False
    agreed: Annotated[bool, "Both are adults, and agree"] = False

    @rule(title="Play a round")
    def play_round(self, dice: Dice) -> Outcome:
        if not self.agreed:
            raise RollbookError("The contest is played only while both are adults and both agree. Tick that box first.")
        if max(self.first.depletions, self.second.depletions) >= DEPLETIONS_TO_LOSE:
            raise RollbookError("This contest is over. Stop and reset to play another.")
        side = "second" if self.active == "first" else "first"
        active, other = (self.first, self.second) if self.active == "first" else (self.second, self.first)
        total, against = roll_high(dice) + active.prowess, roll_high(dice) + other.resistance
        result = "No change"
        if total > against:
            loss = int(dice.roll("1d8" if active.prowess >= 20 else "1d6").total)
            other = other.tired_by(loss)
            is_over = other.depletions >= DEPLETIONS_TO_LOSE
            result = f"The {self.active} partner wins" if is_over else f"The {side} partner loses {loss} Endurance"
        pool = f"Endurance {other.endurance - other.lost} of {other.endurance}, depletions {other.depletions}"
        after = self.replace(**{side: other}, active=self.active if self.fixed_roles else side)
        return Outcome(result, {"Totals": f"{total} against {against}", f"{side.title()} partner": pool}, after)

    @rule(title="Stop and reset")
    def stop(self) -> Outcome:
        first, second = (partner._replace(lost=0, depletions=0) for partner in (self.first, self.second))
        return Outcome("Stopped", state=self.replace(first=first, second=second, active="first", agreed=False))


@rule(title="Fertility check")
def starfaring_fertility(
    dice: Dice,
    tables: Tables,
    luck: int = 10,
    fertility: Annotated[int, "Racial Fertility"] = 0,
    species: Literal["Same species", "Matching hybrid", "Enabling augment", "Incompatible"] = "Same species",
    special: Annotated[Literal["None", "Cannot conceive", "Ruled certain"], "Zasarian or Bulor"] = "None",
    factors: frozenset[Factor] = frozenset(),
) -> Outcome:
    """Under the target there is no conception."""
    if special == "Ruled certain":
        return Outcome("Conception", {"No roll": "the table has agreed that it is certain"})
    if species == "Incompatible" or (special == "Cannot conceive" and species != "Enabling augment"):
        return Outcome("No conception", {"No roll": "it would take an enabling augment"})
    target = min(luck + fertility + sum(number_in(tables, "Fertility modifiers", factor) for factor in factors), 20)
    face = dice.roll(f"1d20rr{target}" if 1 <= target < 20 else "1d20").total
    return Outcome("Conception" if face > target or face == 20 else "No conception", {"Target": target})
