"""Galaxy XXX: the Hero Pool, Consequences, and what Hero Points buy."""

from collections.abc import Sequence
from typing import Annotated, Any, get_args

from rollbook import Choices, Once, Outcome, Range, RollbookError, Sheet, rule

from .parts import TOP_RANK, Gear, Improvement, Power, Specialty, Trait, counted, named, names, swapped
from .voyeur import ADEPT_POINTS, TRAITS, Voyeur


class GalaxyHeroPool(Sheet):
    """Hero Pool"""

    saved_as = "galaxy_xxx_advance.GalaxyHeroPool"
    shared = True
    points: Annotated[int, Range(0), "Hero Points"] = 0
    players: Annotated[int, Range(1)] = 4
    sections = {"End of the night": ("players", "split_the_pool")}  # noqa: RUF012

    def plus(self, points: int) -> "GalaxyHeroPool":
        return self.replace(points=self.points + points)

    @rule
    def heroic_act(self) -> Outcome:
        return Outcome("The pool grows", state=self.plus(1))

    @rule
    def unheroic_act(self) -> Outcome:
        if not self.points:
            raise RollbookError("The pool is empty, so nobody can pay for an unheroic act.")
        return Outcome("Paid: the act may go ahead", state=self.plus(-1))

    @rule
    def split_the_pool(self, team: Annotated[tuple[Voyeur, ...], "Add the share to"] = ()) -> Outcome:
        if len(team) > self.players:
            raise RollbookError(f"You have ticked {len(team)} Voyeurs for {counted(self.players, 'player')}.")
        share, banked = divmod(self.points, self.players)
        details: dict[str, object] = {"Banked for next time": banked}
        if len(team) < self.players:
            details["On other devices"] = counted(self.players - len(team), "share")
        paid = [hero.replace(hero_points=hero.hero_points + share) for hero in team]
        return Outcome(f"{counted(share, 'Hero Point')} each", details, (self.replace(points=banked), *paid))


@rule(title="Choose a Consequence", button="Take it")
def choose_consequence(
    hero: Voyeur, pool: GalaxyHeroPool, cost: Annotated[str, Once, "What it costs you"] = ""
) -> Outcome:
    """Succeed without rolling, at a price that you name."""
    if not cost.strip():
        raise RollbookError("Say what it costs you, such as a sprained ankle.")
    marked = hero.replace(consequences=(*hero.consequences, cost.strip()))
    return Outcome("You succeed", {"New Consequence": cost.strip()}, (marked, pool.plus(1)))


@rule(title="Invoke or drop a Consequence", button="Do it")
def use_consequence(
    hero: Voyeur,
    pool: GalaxyHeroPool,
    consequence: Annotated[str, Choices(lambda hero: [*hero.consequences] or ["None"])],
    drop: Annotated[bool, Once, "Drop it instead"] = False,
) -> Outcome:
    """Invoke it when it stops you from rolling or is turned against you."""
    if consequence not in hero.consequences:
        raise RollbookError("You have no Consequences.")
    if not drop:
        return Outcome(f"Invoked: {consequence}", state=pool.plus(1))
    kept = tuple(other for other in hero.consequences if other != consequence)
    return Outcome(f"Dropped: {consequence}", state=hero.replace(consequences=kept))


def _on_offer(hero: Voyeur) -> list[str]:
    ranks = {power.name: power.rank for power in hero.powers}
    benefits = hero.tables.rows("Benefits") if hero.any_benefit else hero.own_benefits()
    offers: dict[str, Sequence[str]] = {
        "Trait": [trait for trait in TRAITS if hero.trait(trait) < TOP_RANK],
        "Benefit": [benefit for benefit in benefits if benefit not in hero.benefits],
        "Specialty": [*names(hero.specialties), *(f"new, in {trait}" for trait in TRAITS)],
        "Power": [power for power in hero.tables.rows("Powers") if ranks.get(power, 0) < TOP_RANK],
        "Gear": [*(f"{item.name} + {gain}" for item in hero.gear for gain in get_args(Improvement)), "new"],
    }
    return [f"{kind}: {choice}" for kind, choices in offers.items() for choice in choices if choice]


@rule(title="Spend Hero Points", button="Buy")
def advance_voyeur(
    hero: Voyeur,
    purchase: Annotated[str, Choices(_on_offer)],
    new_name: Annotated[str, Once, "Name, if it is new"] = "",
) -> Outcome:
    """Buy one rank, or one Benefit."""
    if not hero.is_finished():
        raise RollbookError("Tick “Creation is finished” in step 8 of your sheet first, with no budget overspent.")
    if purchase not in _on_offer(hero):
        raise RollbookError(f"{purchase} is not open to you.")
    kind, _, choice = purchase.partition(": ")
    cost, changes = hero.cost(kind, "Hero Points"), _bought(hero, kind, choice, new_name.strip())
    if kind == "Power" and hero.free_power_ranks:
        cost, changes["free_power_ranks"] = 0, hero.free_power_ranks - 1
    if cost > hero.hero_points:
        raise RollbookError(f"That costs {cost} Hero Points, and you have {hero.hero_points}.")
    advanced = hero.growing().replace(hero_points=hero.hero_points - cost, **changes)
    return Outcome(f"Bought {purchase}", {"Cost": cost}, advanced)


def _bought(hero: Voyeur, kind: str, choice: Any, new_name: str) -> dict[str, Any]:
    if kind == "Trait":
        return {"raises": (*hero.raises, choice)}
    if kind == "Benefit":
        free_ranks = hero.free_power_ranks + ADEPT_POINTS * (choice == "Henta Adept")
        return {"benefits": (*hero.benefits, choice), "free_power_ranks": free_ranks}
    if kind == "Power":
        if choice not in names(hero.powers):
            return {"powers": (*hero.powers, Power(choice))}
        power = named(hero.powers, choice)
        return {"powers": swapped(hero.powers, power, power._replace(rank=power.rank + 1))}
    if kind == "Specialty" and choice in names(hero.specialties):
        skill = named(hero.specialties, choice)
        return {"specialties": swapped(hero.specialties, skill, skill._replace(rank=skill.rank + 1))}
    if kind == "Gear" and choice != "new":
        name, _, improvement = choice.rpartition(" + ")
        item = named(hero.gear, name)
        return {"gear": swapped(hero.gear, item, item.improved(improvement))}
    if not new_name or new_name in (*names(hero.gear), *names(hero.specialties)):
        raise RollbookError("Give it a name that is not on your sheet yet.")
    if kind == "Gear":
        return {"gear": (*hero.gear, Gear(new_name))}
    trait: Trait = choice.split()[-1]
    return {"specialties": (*hero.specialties, Specialty(new_name, trait))}
