"""BX Space: a character, the party's rocket ship, and the Space Master's options."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from rollbook import Choices, Outcome, Range, RollbookError, Sheet, Tables, Track, rule

Class = Annotated[str, Choices("Character saves"), "Class"]
Level = Annotated[int, Range(0)]
ShipClass = Annotated[str, Choices("Ship saves")]
WeaponName = Literal[
    "Blaster", "Stunner", "Firearm", "Bow", "Crossbow", "Hand weapon",
    "Robot buzz saw", "Robot claw", "Robot drill", "Robot electrical discharge",
]  # fmt: skip
BOWS = ("Bow", "Crossbow")
GUNS = ("Blaster", "Stunner", "Firearm")
TEST_NUMBERS = range(9, -4, -1)
TableNumber = Annotated[int, Range(TEST_NUMBERS[-1], TEST_NUMBERS[0])]


class SpaceOptions(Sheet):
    """Space Master's options"""

    saved_as = "bx_space_sheets.SpaceOptions"
    shared = True
    die: Annotated[Literal["d100", "d20"], "Roll everything on"] = "d100"
    variable_damage: bool = True
    rapid_bows: Annotated[bool, "Bows may use rate of fire"] = False
    smoothed: Annotated[bool, "Smooth the numbers for level 4+"] = False
    shifted_saves: Annotated[bool, "Use the shifted save columns"] = False
    cannon_blasts_ships: Annotated[bool, "A cannon's blast dice hit ships too"] = False
    round_seconds: Annotated[int, Range(1), "Seconds in a round"] = 10
    turn_minutes: Annotated[int, Range(1), "Minutes in a turn"] = 10


def band_of(level: int) -> str:
    return "Normal Man" if level == 0 else "Level 1–3" if level <= 3 else "Level 4+"


def save_number(tables: Tables, character_class: str, save: str, is_shifted: bool = False) -> int:
    column = tables.look_up("Save columns", save, "Shifted" if is_shifted else "Column").text
    return int(tables.look_up("Character saves", character_class, column).number)


class Carried(NamedTuple):
    weapon: WeaponName = "Blaster"
    form: Annotated[str, Choices("Ranges"), "Range form"] = "Personal"
    ammo: Annotated[int, Range(0), "Ammunition"] = 20
    bullets: Annotated[Literal[1, 5, 10, 20, 30] | None, "Load, if a firearm"] = None

    def load(self, tables: Tables) -> int | None:
        """What it holds when full, if that is known."""
        if self.weapon == "Firearm":
            return self.bullets
        return int(tables.look_up("Weapons", self.weapon, "Load").number) if self.weapon in GUNS else None


class Spacer(Sheet):
    """Spacer"""

    saved_as = "bx_space_sheets.Spacer"
    name: str = ""
    character_class: Class = "Fighter"
    level: Level = 1
    armour_class: Annotated[TableNumber, "Armour Class"] = 9
    most_hit_points: Annotated[int, Range(1), "Maximum hit points"] = 6
    hit_points: Annotated[int, Track("most_hit_points")]
    breathes: Annotated[bool, "Needs air"] = True
    punctured: Annotated[bool, "Suit punctured"] = False
    paralysis: Annotated[int, Range(0), "Turns paralysed"] = 0
    rounds_exposed: Annotated[int, Range(0)] = 0
    turns_exposed: Annotated[int, Range(0)] = 0
    weapons: tuple[Carried, ...] = (Carried(),)
    notes: Annotated[str, "Abilities, spells, gear and XP"] = ""

    sections = {  # noqa: RUF012
        "Condition": ("hit_points", "breathes", "punctured"),
        "Paralysis": ("paralysis", "paralysed_turn_passes", "end_paralysis"),
        "Exposure": ("rounds_exposed", "turns_exposed", "reach_safety"),
        "Saves on d100": (
            *("puncture_or_salvage", "gadget_or_blast", "vacuum_or_repair"),
            *("radiation_or_window", "virus_or_no_air"),
        ),
        "Tests and attacks on d100": ("level_band", "test_row"),
        "Equipment": ("weapons", "notes"),
    }

    @property
    def level_band(self) -> str:
        return band_of(self.level)

    @property
    def test_row(self) -> Annotated[str, "Against a number or AC of"]:
        cells = ((number, self.tables.look_up("Test table", number, self.level_band)) for number in TEST_NUMBERS)
        return "\n".join(f"{number}, roll {cell} or more".replace("-", "−") for number, cell in cells)

    @property
    def puncture_or_salvage(self) -> int:
        """Column A. If shifted, Blast too"""
        return save_number(self.tables, self.character_class, "Suit puncture")

    @property
    def gadget_or_blast(self) -> int:
        """Column B. If shifted, Gadget or Repair"""
        return save_number(self.tables, self.character_class, "Blast")

    @property
    def vacuum_or_repair(self) -> int:
        """Column C. If shifted, Vacuum or Window"""
        return save_number(self.tables, self.character_class, "Repair")

    @property
    def radiation_or_window(self) -> int:
        """Column D. If shifted, Radiation or No air"""
        return save_number(self.tables, self.character_class, "Radiation")

    @property
    def virus_or_no_air(self) -> int:
        """Column E. If shifted, Virus alone"""
        return save_number(self.tables, self.character_class, "Virus")

    @rule(title="Count off paralysis")
    def paralysed_turn_passes(self) -> Outcome:
        left = max(self.paralysis - 1, 0)
        return Outcome("Still paralysed" if left else "Free to move", state=self.replace(paralysis=left))

    @rule(title="Cure paralysis")
    def end_paralysis(self) -> Outcome:
        return Outcome("Free to move", state=self.replace(paralysis=0))

    @rule(title="End exposure")
    def reach_safety(self) -> "Spacer":
        return self.replace(rounds_exposed=0, turns_exposed=0)

    def armoury(self) -> dict[str, int]:
        """Each weapon's place, by a name that tells two of a kind apart."""
        return {f"{place + 1}. {carried.weapon}": place for place, carried in enumerate(self.weapons)}

    def with_ammo(self, place: int, ammo: int) -> "Spacer":
        weapons = list(self.weapons)
        weapons[place] = weapons[place]._replace(ammo=ammo)
        return self.replace(weapons=weapons)

    def problems(self) -> Iterator[str]:
        if (self.character_class == "Normal Man") != (self.level == 0):
            yield "A Normal Man is level 0, and every other class starts at level 1."
        for carried in self.weapons:
            if (load := carried.load(self.tables)) and carried.ammo > load:
                yield f"The {carried.weapon} holds only {load}."
            if carried.weapon == "Firearm" and not load:
                yield "Choose a load for the Firearm."


class ShipSystem(NamedTuple):
    name: Annotated[str, "System"] = ""
    damaged: bool = False


class RocketShip(Sheet):
    """Our rocket ship"""

    saved_as = "bx_space_sheets.RocketShip"
    shared = True
    ship_name: str = ""
    ship_class: ShipClass = "Player"
    ship_armour: Annotated[TableNumber, "Armour Class"] = 9
    damage_taken: Annotated[int, Range(0)] = 0
    cannon_loaded: bool = True
    systems: tuple[ShipSystem, ...] = (ShipSystem("Rockets"), ShipSystem("Life support"), ShipSystem("Computer"))

    def named(self, damaged: bool) -> list[str]:
        return [system.name for system in self.systems if system.damaged == damaged]

    def with_system(self, name: str, damaged: bool) -> "RocketShip":
        """Of two systems with one name, only the first changes."""
        systems = list(self.systems)
        if (before := ShipSystem(name, not damaged)) not in systems:
            raise RollbookError(f"The ship has no {'working' if damaged else 'damaged'} system called {name}.")
        systems[systems.index(before)] = ShipSystem(name, damaged)
        return self.replace(systems=systems)
