"""BX Space: tests, saves, hazards and ship systems. Every roll succeeds on its number or higher."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, Tables, rule

from .sheets import Class, Level, RocketShip, ShipClass, SpaceOptions, Spacer, TableNumber, band_of, save_number

POINTS_A_PIP = 5
HAZARD_DIE = "d6"
ELSEWHERE = "Not ours"

Modifier = Annotated[int, Range(step=POINTS_A_PIP), "Modifier in %"]
Save = Annotated[str, Choices("Save columns")]


class Check(NamedTuple):
    """A roll to be made, on whichever die the table uses."""

    die: str
    needs: int
    bonus: int

    @staticmethod
    def of(tables: Tables, options: SpaceOptions, needs: int, modifier: int = 0) -> "Check":
        if options.die == "d100":
            return Check("d100", needs, modifier)
        if modifier % POINTS_A_PIP:
            raise RollbookError(f"On a d20, give the modifier in steps of {POINTS_A_PIP}%. Each is worth 1.")
        return Check("d20", int(tables.look_up("Conversion", needs).number), modifier // POINTS_A_PIP)

    def roll(self, dice: Dice) -> tuple[bool, str]:
        """Whether it succeeds, and why."""
        total = dice.roll(f"1{self.die}{self.bonus:+}" if self.bonus else f"1{self.die}").total
        return total >= self.needs, f"{total}, needing {self.needs} on {self.die}"


def roll_test(
    dice: Dice, tables: Tables, options: SpaceOptions, level: int, number: int, modifier: int
) -> tuple[bool, str]:
    band = band_of(level)
    column = "4+ smooth" if options.smoothed and band == "Level 4+" else band
    return Check.of(tables, options, int(tables.look_up("Test table", number, column).number), modifier).roll(dice)


def roll_save(
    dice: Dice, tables: Tables, options: SpaceOptions, character_class: str, save: Save, modifier: int = 0
) -> tuple[bool, str]:
    if character_class == "Robot" and save in ("Vacuum", "No air"):
        return True, "Robots are immune"
    needs = save_number(tables, character_class, save, options.shifted_saves)
    return Check.of(tables, options, needs, modifier).roll(dice)


@rule(title="Make a test")
def make_test(
    dice: Dice,
    tables: Tables,
    options: SpaceOptions,
    level: Level = 1,
    number: Annotated[TableNumber, "Number or AC"] = 4,
    modifier: Modifier = 0,
) -> Outcome:
    passed, how = roll_test(dice, tables, options, level, number, modifier)
    return Outcome("Success" if passed else "Failure", {"Total": how})


@rule(title="Make a saving throw")
def saving_throw(
    dice: Dice,
    tables: Tables,
    options: SpaceOptions,
    character_class: Class = "Fighter",
    save: Save = "Suit puncture",
    modifier: Modifier = 0,
) -> Outcome:
    saved, how = roll_save(dice, tables, options, character_class, save, modifier)
    return Outcome("Saved" if saved else "Failed", {"Save": how})


@rule(title="Does your suit hold?")
def suit_save(dice: Dice, tables: Tables, hero: Spacer, options: SpaceOptions, modifier: Modifier = 0) -> Outcome:
    if hero.punctured:
        raise RollbookError("Your suit is punctured already. Once it is patched, untick that on your sheet.")
    saved, how = roll_save(dice, tables, options, hero.character_class, "Suit puncture", modifier)
    return Outcome("It holds" if saved else "Punctured", {"Save": how}, hero.replace(punctured=not saved))


@rule(title="Endure a hazard", odds=False)
def endure(
    dice: Dice,
    tables: Tables,
    hero: Spacer,
    options: SpaceOptions,
    hazard: Literal["Vacuum", "No air", "Radiation"] = "Vacuum",
    intervals: Annotated[int, Range(1, 50), Once, "Rounds or turns"] = 1,
    may_save: Annotated[bool, "Save each time"] = True,
) -> Outcome:
    """Vacuum counts in rounds, and the others in turns. The damage comes off your hit points."""
    if (hero.character_class == "Robot" and hazard != "Radiation") or (hazard == "No air" and not hero.breathes):
        return Outcome("Immune")
    harmful, details = intervals, {}
    if may_save:
        check = Check.of(tables, options, save_number(tables, hero.character_class, hazard, options.shifted_saves))
        saves = int(dice.roll(f"{intervals}{check.die}>={check.needs}").total)
        harmful -= saves
        details["Saves made"] = f"{saves} of {intervals}, needing {check.needs} on {check.die}"
    damage = int(dice.roll(f"{harmful}{HAZARD_DIE}").total) if harmful else 0
    if hazard == "Vacuum":
        details["Time"] = f"{intervals * options.round_seconds} seconds"
        hero = hero.replace(rounds_exposed=hero.rounds_exposed + intervals)
    else:
        details["Time"] = f"{intervals * options.turn_minutes} minutes"
        hero = hero.replace(turns_exposed=hero.turns_exposed + intervals)
    return Outcome(f"{damage} damage", details, hero.replace(hit_points=hero.hit_points - damage))


@rule(title="Meet a virus")
def meet_virus(
    dice: Dice,
    tables: Tables,
    options: SpaceOptions,
    character_class: Class = "Fighter",
    virus: Literal["biological", "software"] = "biological",
    harm: Annotated[str, "Damage dice, if any"] = "",
    duration: Annotated[str, "How long it lasts"] = "",
) -> Outcome:
    if (character_class == "Robot") != (virus == "software"):
        return Outcome("Immune")
    saved, how = roll_save(dice, tables, options, character_class, "Virus")
    if saved:
        return Outcome("Resisted", {"Save": how})
    damage = {"Damage": dice.roll(harm).total} if harm.strip() else {}
    return Outcome("Infected", {"Save": how, **damage, "Lasts": duration.strip() or "As the Space Master decides"})


@rule(title="Any ship's save")
def ship_save(
    dice: Dice, tables: Tables, options: SpaceOptions, ship_class: ShipClass = "Pirate", modifier: Modifier = 0
) -> Outcome:
    saved, how = Check.of(tables, options, int(tables.look_up("Ship saves", ship_class).number), modifier).roll(dice)
    return Outcome("It survives" if saved else "Damaged", {"Save": how})


@rule(title="Save one of our systems")
def system_save(
    dice: Dice,
    tables: Tables,
    ship: RocketShip,
    options: SpaceOptions,
    system: Annotated[str, Choices(lambda ship: ship.named(damaged=False)), "Working system"] = "",
    modifier: Modifier = 0,
) -> Outcome:
    saved = ship_save(dice, tables, options, ship.ship_class, modifier)
    state = ship.with_system(system, damaged=True) if saved.result == "Damaged" else ship
    return Outcome(saved.result, {"System": system, **saved.details}, state)


@rule(title="Repair or salvage")
def work_on_system(
    dice: Dice,
    tables: Tables,
    ship: RocketShip,
    options: SpaceOptions,
    character_class: Class = "Fighter",
    job: Literal["Repair", "Salvage"] = "Repair",
    system: Annotated[str, Choices(lambda ship: [*ship.named(damaged=True), ELSEWHERE]), "System to repair"] = "",
    hours: Annotated[int, Range(1), "Normal time in hours"] = 4,
) -> Outcome:
    saved, how = roll_save(dice, tables, options, character_class, job)
    details = {"Save": how, "Hours": Fraction(hours, 2) if saved else hours}
    if job == "Repair" and system != ELSEWHERE:
        details["Working again"] = system
        ship = ship.with_system(system, damaged=False)
    return Outcome("Half the time" if saved else "Normal time", details, ship)
