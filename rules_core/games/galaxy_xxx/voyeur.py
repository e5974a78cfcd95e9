"""Galaxy XXX: the character sheet, with the eight steps of creation."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from rollbook import Dice, Outcome, Range, Sheet, Track, rule

from .parts import (
    TOP_RANK,
    Benefit,
    Gear,
    Heat,
    Orientation,
    Power,
    Specialty,
    Species,
    Trait,
    counted,
    listed,
    names,
)

TRAITS: tuple[Trait, ...] = get_args(Trait)
TRAIT_POINTS = 10
STARTING_RANK = 3
DETAILS = KINKS = 5
POWER_POINTS = ADEPT_POINTS = 3
BONUS_POINTS = 5
HEAT_PLACES = 7
PERSONAL_ITEMS = 2
ISSUED = (Gear("Stun pistol"), Gear("Special weapon"), Gear("Team interface"))
TEAM_GEAR = {"scanner", "repair kit", "ship"}

Points = Annotated[int, Range(0, STARTING_RANK)]


class Voyeur(Sheet):
    """Voyeur"""

    saved_as = "galaxy_xxx_voyeur.Voyeur"
    name: str = ""
    species: Species = "Human"
    species_bonus: Literal["Focused", "Split"] = "Focused"
    benefits: tuple[Benefit, ...] = ("Adaptable",)
    any_benefit: Annotated[bool, "GM allows any Benefit"] = False
    presentation: Literal["Masculine", "Feminine", "Androgynous"] = "Androgynous"
    body: Literal["Male", "Female", "Androgynous", "Hermaphrodite"] = "Androgynous"
    orientation: Orientation = "Pansexual"
    details: Annotated[str, "Details, with commas"] = ""
    kinks: Annotated[str, "Kinks, with commas"] = ""
    action: Points = 2
    sex: Points = 2
    sneak: Points = 2
    talk: Points = 2
    tech: Points = 2
    specialties: tuple[Specialty, ...] = ()
    gear: tuple[Gear, ...] = ISSUED
    powers: tuple[Power, ...] = (Power("Overwhelm"),)
    energy: Annotated[int, Track("sex_trait")]
    heat: tuple[Heat, ...] = ()
    consequences: tuple[str, ...] = ()
    raises: Annotated[tuple[Trait, ...], "Traits raised by 1"] = ()
    finished: Annotated[bool, "Creation is finished"] = False
    grown: Annotated[bool, "Has grown in play"] = False
    hero_points: Annotated[int, Range(0), "Hero Points"] = 0
    three_things_true: str = ""
    notes: Annotated[str, "Bliss and other notes"] = ""
    free_power_ranks: int = 0

    hidden = ("sex_trait", "free_power_ranks")
    sections = {  # noqa: RUF012
        "1. Species": ("species", "species_bonus", "species_gives", "benefits", "any_benefit"),
        "2. Gender and orientation": ("presentation", "body", "orientation"),
        "3. Details and Kinks": ("details", "kinks"),
        "4. Traits and Specialties": (
            *("action", "sex", "sneak", "talk", "tech", "trait_points_left", "traits"),
            *("specialties", "free_specialties_left"),
        ),
        "5. Gear": ("gear", "roll_missing_components", "gear_in_play"),
        "6. Henta Powers": ("powers", "power_points_left"),
        "7. Energy, Heat and Consequences": ("energy", "heat", "consequences"),
        "8. Bonus points": ("raises", "bonus_points", "finished", "grown"),
        "Between missions": ("hero_points", "three_things_true", "notes"),
    }

    def bonus_of_species(self) -> str:
        return self.tables.look_up("Species bonuses", self.species, self.species_bonus).text

    def own_benefits(self) -> list[str]:
        return listed(self.tables.look_up("Species bonuses", self.species, "Benefits").text)

    def spending(self, energy: int) -> "Voyeur":
        return self.replace(energy=self.energy - energy)

    def trait(self, trait: Trait) -> int:
        bonuses = dict(bonus.split() for bonus in listed(self.bonus_of_species()))
        points: int = getattr(self, trait.lower())
        return points + int(bonuses.get(trait, 0)) + self.raises.count(trait)

    def benefits_giving(self, effect: str, trait: Trait) -> list[str]:
        """Those whose line in the book reads, for example, "Bonus die: Action"."""
        wanted = f"{effect}: {trait}"
        return [name for name in self.benefits if self.tables.look_up("Benefits", name).text == wanted]

    def cost(self, purchase: str, currency: str = "Bonus points") -> int:
        return int(self.tables.look_up("Costs", purchase, currency).number)

    def specialty_slots(self, trait: Trait) -> int:
        rank = self.trait(trait)
        return (rank > 0) + (rank >= TOP_RANK) + len(self.benefits_giving("Extra Specialty", trait))

    def open_slots(self, trait: Trait) -> int:
        return max(self.specialty_slots(trait) - sum(each.trait == trait for each in self.specialties), 0)

    def _power_points(self) -> int:
        return POWER_POINTS + ADEPT_POINTS * ("Henta Adept" in self.benefits)

    def _free_ranks_taken(self) -> int:
        """Overwhelm's first rank, and the points of step 6, which cannot take a Power past the starting rank."""
        return min(sum(min(power.rank, STARTING_RANK) for power in self.powers), 1 + self._power_points())

    def purchases(self) -> dict[str, int]:
        """The bonus points that pay for all that the first seven steps do not give."""
        slots_used = sum(self.specialty_slots(trait) - self.open_slots(trait) for trait in TRAITS)
        team_items = len(TEAM_GEAR & {name.strip().lower() for name in names(self.gear)})
        free_items = min(len(self.gear), len(ISSUED) + PERSONAL_ITEMS + team_items)
        bought = {
            "Trait": len(self.raises),
            "Benefit": len(self.benefits[1:]),
            "Specialty": sum(each.rank for each in self.specialties) - slots_used,
            "Power": sum(power.rank for power in self.powers) - self._free_ranks_taken(),
            "Gear": sum(item.rank for item in self.gear) - free_items,
            "Heat": sum(max(heat.current - heat.minimum, 0) for heat in self.heat),
        }
        return {purchase: number * self.cost(purchase) for purchase, number in bought.items() if number}

    def budget(self) -> int:
        return BONUS_POINTS + int(self.tables.look_up("Orientations", self.orientation).number)

    def is_finished(self) -> bool:
        """A tick does not close a budget that is overspent."""
        return self.finished and (self.grown or not any(self._overspending()))

    def growing(self) -> "Voyeur":
        """What play adds from here on is not charged to the budgets of creation."""
        return self.replace(grown=self.grown or self.is_finished())

    @property
    def sex_trait(self) -> int:
        return self.trait("Sex")

    @property
    def species_gives(self) -> str:
        return f"{self.bonus_of_species()}. Benefits on offer: {', '.join(self.own_benefits())}"

    @property
    def trait_points_left(self) -> int:
        """Of 10, before bonuses"""
        return TRAIT_POINTS - self.action - self.sex - self.sneak - self.talk - self.tech

    @property
    def traits(self) -> str:
        """With your species bonus and raises"""
        return ", ".join(f"{trait} {self.trait(trait)}" for trait in TRAITS)

    @property
    def free_specialties_left(self) -> Annotated[list[str], "Free Specialties left"]:
        return [trait for trait in TRAITS for _ in range(self.open_slots(trait))]

    @property
    def gear_in_play(self) -> str:
        states = [(item, "broken" if item.is_broken else f"+{item.bonus_dice}d6") for item in self.gear]
        return "\n".join(f"{item.name}: rank {item.rank}, {state}" for item, state in states) or "none"

    @property
    def power_points_left(self) -> int:
        return self.free_power_ranks if self.finished else 1 + self._power_points() - self._free_ranks_taken()

    @property
    def bonus_points(self) -> str:
        if self.is_finished():
            return "Closed"
        spent = self.purchases()
        parts = ", ".join(f"{purchase} {points}" for purchase, points in spent.items())
        return f"{sum(spent.values())} of {self.budget()} bonus points spent" + f": {parts}" * bool(parts)

    @rule(title="Roll missing Components")
    def roll_missing_components(self, dice: Dice) -> Outcome:
        """Gear has one Component for each rank."""
        gear = tuple(self.with_components(item, dice) for item in self.gear)
        fitted = {new.name: new.components for old, new in zip(self.gear, gear, strict=True) if new != old}
        return Outcome("Components fitted" if fitted else "None is missing", fitted, self.replace(gear=gear))

    def heat_for(self, name: str) -> int:
        return next((heat.current for heat in self.heat if heat.name == name.strip()), 0)

    def with_components(self, item: Gear, dice: Dice) -> Gear:
        parts = listed(item.components)
        rolled = [self.tables.draw("Components", dice).text for _ in range(item.rank - len(parts))]
        return item._replace(components=", ".join(parts + rolled)) if rolled else item

    def problems(self) -> Iterator[str]:
        yield from self._broken_limits()
        if not self.finished:
            yield from self._unfinished_steps()
        if not self.is_finished():
            yield from self._overspending()
        if self.finished and not self.is_finished():
            yield "Creation cannot finish overspent. If you gained the rest later, tick “Has grown in play”."

    def _broken_limits(self) -> Iterator[str]:
        for trait in TRAITS:
            if self.trait(trait) > TOP_RANK:
                yield f"{trait} is {self.trait(trait)}, but Traits stop at {TOP_RANK}."
        for benefit in self.benefits:
            if not self.any_benefit and benefit not in self.own_benefits():
                yield f"{benefit} is not among the {self.species} Benefits. Change it, or ask the GM."
        for entries in (self.benefits, names(self.specialties), names(self.gear), names(self.powers), names(self.heat)):
            for name in sorted({name for name in entries if name and entries.count(name) > 1}):
                yield f"{name} is listed twice."
        if len(self.heat) > HEAT_PLACES:
            yield f"You can have Heat for {HEAT_PLACES} people at most."
        for heat in self.heat:
            if heat != heat.changed_by(0):
                yield f"Current Heat for {heat.name} must be from {heat.minimum} to {heat.cap}."

    def _unfinished_steps(self) -> Iterator[str]:
        if not self.benefits:
            yield "Step 1: choose a Benefit."
        for label, text, wanted in (("Details", self.details, DETAILS), ("Kinks", self.kinks, KINKS)):
            if len(listed(text)) != wanted:
                yield f"Step 3: list {wanted} {label}. You have {len(listed(text))}."
        if self.trait_points_left > 0:
            yield f"Step 4: spend {TRAIT_POINTS} points on Traits. You have {TRAIT_POINTS - self.trait_points_left}."
        if self.free_specialties_left:
            yield f"Step 4: add a free Specialty for {', '.join(self.free_specialties_left)}."
        if "Overwhelm" not in names(self.powers):
            yield "Step 6: everyone has Overwhelm."
        if self.power_points_left:
            yield f"Step 6: spend {counted(self.power_points_left, 'more point')} on Powers."

    def _overspending(self) -> Iterator[str]:
        if self.trait_points_left < 0:
            yield f"Step 4: spend {TRAIT_POINTS} points on Traits. You have {TRAIT_POINTS - self.trait_points_left}."
        if (spent := sum(self.purchases().values())) > self.budget():
            yield f"Step 8: you have spent {spent} bonus points, and have only {self.budget()}."
