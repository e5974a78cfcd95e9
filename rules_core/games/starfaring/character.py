"""Starfaring d20: the character sheet."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, Sheet, rule

from .rolls import SwapNaturals, number_in, signed

Count = Annotated[int, Range(0)]
Trait = Literal["Goz", "Zax", "Weapon master", "Combat suit", "Fast healing"]


class Weapon(NamedTuple):
    name: str = "Pistol"
    kind: Literal["gun", "melee", "thrown", "psionic", "unarmed"] = "gun"
    damage: Annotated[str, "Damage dice"] = "1d8"
    critical: Annotated[int, Range(2, 20), "Critical from"] = 20
    proficient: bool = True

    @property
    def is_melee(self) -> bool:
        return self.kind in ("melee", "unarmed")

    def roll_damage(self, dice: Dice) -> int:
        try:
            return int(dice.roll(self.damage).total)
        except RollbookError as error:
            raise RollbookError(f"The damage dice of {self.name or 'a weapon'}: {error}") from None


FISTS = Weapon("Unarmed", "unarmed", "1d4")


class Build(NamedTuple):
    racial_force: Annotated[int, "Racial base Force"] = 10
    genes: Literal["Ordinary", "Enhanced", "Weakened"] = "Ordinary"
    past: Annotated[Literal["Never served", "Military training", "Service injury"], "Military past"] = "Never served"
    exercise: Literal["No exercise", "Strict regimen", "Normal regimen", "Lazy"] = "No exercise"
    health: Literal["Normal health", "Healthy", "Unhealthy"] = "Normal health"
    limbs: Annotated[int, Range(0), "Cybernetic limbs"] = 0
    trained: Annotated[int, Range(0), "Points trained"] = 0
    android: bool = False
    coiled_muscle: Annotated[bool, "Coiled Muscle"] = False
    martial_training: bool = False
    steroids: bool = False
    rage: bool = False


def hundreds(amount: int) -> int:
    return amount // 100


def throwing_distance(force: int) -> int:
    return 3 + hundreds(force)


def state_at(hp: int, max_hp: int) -> str:
    return "Flatline" if hp <= -max_hp else "Unconscious" if hp <= 0 else "Standing"


def hp_after_luck(hp: int, max_hp: int, luck: int, price: int) -> int:
    """Luck leaves a character one point short of a Flatline."""
    if state_at(hp, max_hp) != "Flatline":
        raise RollbookError(f"Luck is spent to avert a Flatline, which comes at {signed(-max_hp)} HP.")
    if not 0 < price <= luck:
        raise RollbookError(f"The price must be at least 1, and there is {luck} Luck to spend.")
    return 1 - max_hp


class Starfarer(Sheet):
    """Starfarer"""

    saved_as = "starfaring_character.Starfarer"
    name: str = ""
    race: str = ""
    role: Annotated[str, Choices("Classes"), "Class"] = "Outlaw"
    service: Literal["mercenary", "military"] = "mercenary"
    traits: frozenset[Trait] = frozenset()

    accuracy: int = 5
    defense: int = 15
    mental_resistance: Annotated[int, "Mental Resistance"] = 12
    persona: int = 10
    tech: int = 10
    luck: int = 10
    libido: int = 0
    max_hp: Annotated[int, Range(1), "Maximum HP"] = 20
    wounds: Annotated[int, Range(0), "Damage taken"] = 0

    build: Build = Build()

    psionic_class: Literal["None", "Novice", "Average", "Master", "Omega"] = "None"
    psionic: Annotated[int, "Psionic stat"] = 0

    racial_iq: Annotated[int, Range(0), "Racial base IQ"] = 60
    other_iq: Annotated[int | None, Range(0), "Second base (hybrids)"] = None
    starting_iq: Annotated[int, Range(0), "Starting IQ"] = 0
    studied: Annotated[int, Range(0), "Points studied"] = 0
    skills: Annotated[str, "Skills and psionic abilities"] = ""

    weapons: tuple[Weapon, ...] = (Weapon(),)
    armour: Literal["light", "medium", "heavy"] = "light"
    load: Annotated[int, Range(0), "Load carried (lb)"] = 0
    climbing_bonus: Annotated[int, "Racial climbing bonus"] = 0
    carbonite_bones: Annotated[bool, "Carbonite Bones"] = False
    gear: Annotated[str, "Gear, credits and notes"] = ""

    missions: Count = 0
    points: Annotated[int, Range(0), "Points to spend"] = 0
    swap_naturals: SwapNaturals = False

    hidden = ("hp", "lasting_force")
    sections = {  # noqa: RUF012
        "Stats": ("accuracy", "defense", "mental_resistance", "persona", "tech", "luck", "libido", "max_hp"),
        "Health": ("wounds", "hit_points", "avert_flatline"),
        "Physical Force": (
            *("build", "force_modifiers", "physical_force", "force_cap", "melee_and_lifting", "melee_damage"),
            *("throw", "perks"),
        ),
        "Psionics": ("psionic_class", "psionic", "psionic_force", "psionic_throw"),
        "IQ and skills": ("racial_iq", "other_iq", "starting_iq", "roll_iq", "studied", "iq", "extra_skills", "skills"),
        "Equipment": ("weapons", "armour", "load", "climbing_bonus", "carbonite_bones", "climbing", "gear"),
        "Career": ("missions", "points", "swap_naturals"),
    }

    @property
    def hp(self) -> int:
        return self.max_hp - self.wounds

    @property
    def hit_points(self) -> str:
        state = state_at(self.hp, self.max_hp)
        return f"{self.hp} of {self.max_hp}" + ("" if state == "Standing" else f", {state}")

    @rule(title="Spend Luck to avert a Flatline")
    def avert_flatline(self, price: Annotated[int, Range(1), Once, "Luck that the DM asks"] = 1) -> Outcome:
        hp = hp_after_luck(self.hp, self.max_hp, self.luck, price)
        return Outcome("Alive, just", state=self.replace(wounds=self.max_hp - hp, luck=self.luck - price))

    def _modifiers(self, applies: dict[str, int]) -> dict[str, int]:
        return {row: times * number_in(self.tables, "Force modifiers", row) for row, times in applies.items() if times}

    def _lasting_modifiers(self) -> dict[str, int]:
        build = self.build
        applies: dict[str, int] = {
            f"{build.genes} genes": not build.android,
            **dict.fromkeys((build.past, build.exercise, build.health), 1),
            "Cybernetic limbs": max(build.limbs, 4) if build.android else build.limbs,
            "Coiled Muscle": build.coiled_muscle,
            "Martial training": build.martial_training,
        }
        own = {"Race": build.racial_force, self.role: number_in(self.tables, "Classes", self.role, "Force")}
        return own | self._modifiers(applies) | {"Trained": build.trained}

    def _temporary_modifiers(self) -> dict[str, int]:
        return self._modifiers({"Steroids": self.build.steroids, "Rage": self.build.rage})

    @property
    def force_modifiers(self) -> str:
        modifiers = self._lasting_modifiers() | self._temporary_modifiers()
        listed = ", ".join(f"{name} {signed(points)}" for name, points in modifiers.items() if points)
        return f"{listed or 'None'}, for a total of {sum(modifiers.values())}"

    @property
    def lasting_force(self) -> int:
        force = 10 * sum(self._lasting_modifiers().values())
        return force if self.force_cap is None else min(force, self.force_cap)

    @property
    def force_cap(self) -> int | None:
        cap = self.tables.look_up("Force caps", self.build.racial_force)
        return None if cap.text == "None" else int(cap.number)

    @property
    def physical_force(self) -> Annotated[int, "Physical Force"]:
        """10 × the total, within the cap"""
        return max(self.lasting_force + 10 * sum(self._temporary_modifiers().values()), 0)

    @property
    def melee_and_lifting(self) -> int:
        """Force, with armour's help"""
        return self.physical_force + number_in(self.tables, "Armour", self.armour, "Melee and lifting Force")

    @property
    def melee_damage(self) -> str:
        """+1 per 100 Force"""
        return signed(hundreds(self.melee_and_lifting))

    @property
    def throw(self) -> str:
        """3, and 1 per 100 Force"""
        return f"{throwing_distance(self.physical_force)} spaces"

    @property
    def perks(self) -> str:
        columns = ("Two-handed pair", "Heavy pair", "Ignores blast knockback")
        cells = {column: self.tables.look_up("Force perks", self.physical_force, column).text for column in columns}
        if "Zax" in self.traits and cells["Heavy pair"] != "No":
            cells["Heavy pair"] = cells["Two-handed pair"]
        perks = [perk if cell == "Yes" else f"{perk} at {cell}" for perk, cell in cells.items() if cell != "No"]
        return "\n".join(perks) or "None yet"

    @property
    def psionic_force(self) -> Annotated[int | None, "Psionic Force"]:
        if self.psionic_class == "None":
            return None
        base, each = (number_in(self.tables, "Psionic classes", self.psionic_class, c) for c in ("Base", "Per point"))
        return base + each * self.psionic

    @property
    def psionic_throw(self) -> str | None:
        return None if self.psionic_force is None else f"{throwing_distance(self.psionic_force)} spaces"

    def rolled_iq(self, dice: Dice) -> int:
        base = self.racial_iq if self.other_iq is None else (self.racial_iq + self.other_iq) // 2
        return int(dice.roll(f"{base} + {self.tables.look_up('Classes', self.role, 'IQ dice').text} + 6d20").total)

    @rule(title="Roll starting IQ")
    def roll_iq(self, dice: Dice) -> Outcome:
        if self.starting_iq:
            raise RollbookError("You have a Starting IQ already. Set it to 0 to roll again.")
        iq = self.rolled_iq(dice)
        return Outcome(f"IQ {iq}", {"Extra starting skills": hundreds(iq)}, self.replace(starting_iq=iq))

    @property
    def iq(self) -> Annotated[int, "IQ"]:
        """With points studied"""
        return self.starting_iq + self.studied

    @property
    def extra_skills(self) -> int:
        """1 per 100 Starting IQ"""
        return hundreds(self.starting_iq)

    @property
    def climbing(self) -> int:
        """Luck + Force ÷ 100 − load ÷ 100"""
        return self.luck + hundreds(self.physical_force) - hundreds(self.load) + self.climbing_bonus

    def problems(self) -> Iterator[str]:
        if self.load > self.melee_and_lifting:
            yield f"Your load of {self.load} lb is more than the {self.melee_and_lifting} lb that you can lift."
        if self.build.android and self.build.genes != "Ordinary":
            yield "An android has no genes to alter, so that modifier is left out."
        if len({weapon.name.strip() for weapon in self.weapons} - {""}) < len(self.weapons):
            yield "Give each weapon a name of its own, so that you can choose it for an attack."
        for weapon in self.weapons:
            weapon.roll_damage(Dice(seed=0))  # raises the reason if the dice are mistyped
