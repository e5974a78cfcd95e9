"""The Hyperspace Sea: vehicles, piloting and scale."""

from fractions import Fraction
from math import floor
from typing import Annotated, Literal

from rollbook import Dice, Outcome, Range, RollbookError, Sheet, Tables, Track, rule

from .actions import Attempt, Difficulty, OtherScore, d20, difficulty_score
from .characters import Modifier, UsedAttribute, UsedPossession, UsedSkill, Voyager

Scale = Literal["On foot", "Terra", "Space"]
System = Literal["Comms", "Engines", "Arsenal"]
OneWayScale = Annotated[bool, "Variant: gentler scale"]


class SeaVehicle(Sheet):
    """Vehicle"""

    saved_as = "hyperspace_sea_vehicles.SeaVehicle"
    name: str = ""
    scale: Annotated[Literal["Terra", "Space"], "Class"] = "Space"
    comms: Annotated[int, Range(0)] = 12
    engines: Annotated[int, Range(0)] = 20
    arsenal: Annotated[int, Range(0)] = 15
    max_hull: Annotated[int, Range(1), "Max Hull"] = 10
    hull: Annotated[int, Track("max_hull")]

    @property
    def piloting_bonuses(self) -> str:
        """(attribute − 10) ÷ 3, rounded down"""
        return f"Comms {self.bonus('Comms'):+}, Engines {self.bonus('Engines'):+}, Arsenal {self.bonus('Arsenal'):+}"

    def bonus(self, system: System) -> int:
        return (int(getattr(self, system.lower())) - 10) // 3

    def require_intact(self) -> None:
        if not self.hull:
            raise RollbookError(f"{self.name or 'This vehicle'} is destroyed. Choose another, or correct its Hull.")


def multiplier(tables: Tables, own: Scale, against: Scale, one_way: bool) -> int | Fraction:
    printed = tables.look_up("vehicles#Scale", own, against).number
    return max(printed, 1) if one_way else printed


@rule(title="Piloting roll")
def sea_piloting(
    dice: Dice,
    tables: Tables,
    hero: Voyager,
    craft: SeaVehicle,
    system: Annotated[System, "Vehicle attribute"] = "Engines",
    attribute: Annotated[UsedAttribute, "Your attribute"] = "Dexterity",
    skill: UsedSkill = "None",
    possession: UsedPossession = "None",
    modifier: Modifier = 0,
    opponent: Annotated[Scale | None, "Opponent, if any"] = None,
    difficulty: Difficulty = "Average",
    ds: Annotated[OtherScore, "Or their attribute"] = None,
    one_way: OneWayScale = False,
) -> Outcome:
    """Your character at the controls of the vehicle above. A failure comes off its Hull."""
    hero.require_alive()
    craft.require_intact()
    bonus = hero.proficiency(attribute, skill, possession, modifier)
    other = opponent or craft.scale
    ours, theirs = multiplier(tables, craft.scale, other, one_way), multiplier(tables, other, craft.scale, one_way)
    face = int(dice.roll(d20(bonus.advantage)).total)
    total = floor((face + craft.bonus(system) + bonus.total) * ours)
    attempt = Attempt(face, total, floor(difficulty_score(tables, difficulty, ds) * theirs))
    details = {"Total": str(attempt), "Proficiency": bonus.working, system: f"{craft.bonus(system):+}"}
    if other != craft.scale:
        details["Scale"] = f"yours × {ours}, theirs × {theirs}"
    if attempt.succeeds:
        return Outcome("Success", details | ({"Opponent loses": str(attempt.margin)} if opponent else {}))
    damaged = craft.replace(hull=craft.hull + attempt.margin)
    if damaged.hull:
        return Outcome("Failure", details, damaged)
    return Outcome("Lost with all aboard", details, (hero.replace(health=0), damaged))
