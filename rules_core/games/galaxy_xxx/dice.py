"""Galaxy XXX: building a pool, counting its Bangs, and what can follow a roll."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

from rollbook import Choices, Dice, Once, Outcome, Range, Roll, RollbookError, Sheet, rule

from .advance import GalaxyHeroPool
from .parts import Count, Trait, counted, named, ranked
from .voyeur import Voyeur

BANG = 10
BOOST_DICE = 4
NOTHING = "None"

SpecialtyUsed = Annotated[str, Choices(lambda hero: [NOTHING, *ranked(hero.specialties)]), "Specialty"]
OtherDice = Annotated[Count, "Other bonus dice"]
Needed = Annotated[int, Range(1, 10), "Bangs needed"]
Boost = Annotated[bool, Once, f"Spend 1 Energy: +{BOOST_DICE}d6"]


class GalaxyRulings(Sheet):
    """Your table's ruling"""

    saved_as = "galaxy_xxx_dice.GalaxyRulings"
    shared = True
    whole_bangs: Annotated[bool, "Turn each TN into Bangs needed"] = False


class Pool(NamedTuple):
    """Where the d10s and the d6s come from."""

    traits: Mapping[str, int]
    bonuses: Mapping[str, int]

    @property
    def notation(self) -> str:
        d10s, d6s = sum(self.traits.values()), sum(self.bonuses.values())
        return " + ".join([f"{d10s}d10"] * (d10s > 0 or not d6s) + [f"{d6s}d6"] * (d6s > 0))

    def __str__(self) -> str:
        sources = [f"{name} {dice}d10" for name, dice in self.traits.items()]
        return ", ".join(sources + [f"{name} {dice}d6" for name, dice in self.bonuses.items() if dice])


def pool_of(hero: Voyeur, traits: Sequence[Trait], specialty: str, boost: bool, bonuses: Mapping[str, int]) -> Pool:
    if boost and not hero.energy:
        raise RollbookError("You have no Energy to spend.")
    sources = {benefit: 1 for trait in traits for benefit in hero.benefits_giving("Bonus die", trait)}
    if specialty != NOTHING:
        skill = named(hero.specialties, specialty)
        if skill.trait not in traits:
            raise RollbookError(f"{specialty} helps only with {skill.trait} rolls.")
        sources[f"{specialty} Specialty"] = skill.rank
    return Pool({trait: hero.trait(trait) for trait in traits}, {**sources, **bonuses, "Energy": BOOST_DICE * boost})


class Bangs(NamedTuple):
    made: int
    needed: int

    @property
    def succeeds(self) -> bool:
        return self.made >= self.needed

    @property
    def spare(self) -> int:
        return max(self.made - self.needed, 0)

    @property
    def verdict(self) -> str:
        if not self.succeeds:
            return "GM's Consequence"
        return f"Success, {self.spare} spare" if self.spare else "Success"

    def __str__(self) -> str:
        return f"{self.made} made, {self.needed} needed, {self.spare} spare"


def roll_bangs(
    dice: Dice, pool: Pool, needed: int = 1, target: int = BANG, whole_bangs: bool = False
) -> tuple[Bangs, Roll]:
    """One group must reach the target, unless the table turns targets into more Bangs."""
    if whole_bangs:
        needed, target = needed + (target - 1) // BANG, BANG
    roll = dice.roll(f"tens({pool.notation})" if target == BANG else f"tens({pool.notation}, {target})")
    return Bangs(int(roll.total), needed), roll


class Hand(NamedTuple):
    """A Moment's dice as they lie, for the rules that change them afterwards."""

    d10s: tuple[int, ...] = ()
    d6s: tuple[int, ...] = ()
    needed: int = 1
    gear: str = NOTHING
    rerolls: int = 0
    bipedal: bool = False

    @property
    def faces(self) -> tuple[int, ...]:
        return self.d10s + self.d6s


class GalaxyBangs(Sheet):
    """Spare Bangs"""

    saved_as = "galaxy_xxx_dice.GalaxyBangs"
    shared = True
    spare: Annotated[int, Range(0), "Left to spend"] = 0
    hand: Hand = Hand()
    hidden = ("hand",)

    def after(self, spare: int) -> "GalaxyBangs":
        return self.replace(spare=spare, hand=Hand())

    def _spend(self, bangs: int = 1) -> "GalaxyBangs":
        if not self.spare:
            raise RollbookError("There are no spare Bangs left.")
        return self.after(self.spare - bangs)

    @rule
    def more_effect(self) -> Outcome:
        return Outcome("Take the effect one step further", state=self._spend())

    @rule
    def add_a_detail(self) -> Outcome:
        return Outcome("Add one simple sentence to the story", state=self._spend())

    @rule(title="Offer as Heat")
    def offer_as_heat(self) -> Outcome:
        return Outcome("A willing witness gains 1 Heat for you", state=self._spend())

    @rule(title="Rest to the Hero Pool")
    def give_the_rest(self, pool: GalaxyHeroPool) -> Outcome:
        state = (self._spend(self.spare), pool.plus(self.spare))
        return Outcome(f"{counted(self.spare, 'Hero Point')} for the pool", state=state)
