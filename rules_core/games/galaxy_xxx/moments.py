"""Galaxy XXX: Moments, Scenes, and work on gear."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, rule, tens

from .dice import (
    BANG,
    NOTHING,
    Bangs,
    Boost,
    GalaxyBangs,
    GalaxyRulings,
    Hand,
    Needed,
    OtherDice,
    Pool,
    SpecialtyUsed,
    pool_of,
    roll_bangs,
)
from .parts import NOBODY, Count, Gear, Improvement, Rating, Trait, counted, listed, named, names, swapped
from .voyeur import TRAITS, Voyeur

TINKER_STEP = 5
BIPEDAL_DIE = "Add the Bipedal die"

TraitUsed = Annotated[Trait, Choices(lambda hero: [(trait, f"{trait} {hero.trait(trait)}") for trait in TRAITS])]
GearUsed = Annotated[str, Choices(lambda hero: [NOTHING, *names(hero.gear)]), "Gear"]
OwnGear = Annotated[str, Choices(lambda hero: names(hero.gear)), "Gear"]


@rule(title="Roll for Bangs")
def quick_bangs(
    dice: Dice,
    d10s: Annotated[Rating, "Trait (d10s)"] = 3,
    d6s: Annotated[Count, "Bonus dice (d6s)"] = 1,
    needed: Needed = 1,
) -> Outcome:
    """Each group of dice that totals 10 or more is a Bang."""
    bangs, _ = roll_bangs(dice, Pool({"Trait": d10s}, {"Bonus": d6s}), needed)
    return Outcome(bangs.verdict, {"Bangs": bangs})


@rule(title="Roll against a TN")
def target_number_roll(
    dice: Dice,
    rulings: GalaxyRulings,
    d10s: Annotated[Rating, "Trait (d10s)"] = 3,
    d6s: Annotated[Count, "Bonus dice (d6s)"] = 1,
    target: Annotated[int, Range(BANG, 150, step=5), "TN"] = 15,
) -> Outcome:
    bangs, _ = roll_bangs(dice, Pool({"Trait": d10s}, {"Bonus": d6s}), 1, target, rulings.whole_bangs)
    return Outcome(bangs.verdict, {"Bangs": bangs})


def malfunctions(faces: Sequence[int]) -> bool:
    return faces.count(1) > max(faces.count(face) for face in range(2, 11))


@rule(title="Resolve a Moment")
def galaxy_moment(
    dice: Dice,
    hero: Voyeur,
    last: GalaxyBangs,
    trait: TraitUsed = "Action",
    needed: Needed = 1,
    specialty: SpecialtyUsed = NOTHING,
    tool: GearUsed = NOTHING,
    helping: Annotated[str, Choices(lambda hero: [NOBODY, *names(hero.heat)])] = NOBODY,
    other: OtherDice = 0,
    boost: Boost = False,
) -> Outcome:
    """Your Trait and the Benefits that always apply come from your sheet."""
    bonuses, improvements = {"Other": other}, tuple[str, ...]()
    if tool != NOTHING:
        item = named(hero.gear, tool)
        if item.is_broken:
            raise RollbookError(f"{tool} is broken. Repair it first.")
        bonuses[tool], improvements = item.bonus_dice, item.improvements
    if helping != NOBODY:
        bonuses[f"Heat for {helping}"] = named(hero.heat, helping).current
    pool = pool_of(hero, [trait], specialty, boost, bonuses)
    bangs, roll = roll_bangs(dice, pool, needed)

    def finish() -> Outcome:
        d10s, d6s = roll.faces[: hero.trait(trait)], roll.faces[hero.trait(trait) :]
        bipedal = trait == "Action" and "Bipedal" in hero.benefits
        hand = Hand(d10s, d6s, needed, tool, improvements.count("Reliability"), bipedal)
        speed = len(hero.benefits_giving("+1 Speed", trait)) + improvements.count("Speed")
        details = {"Pool": pool} | ({"Speed": speed} if speed else {})
        return _settle(hero.spending(boost), last, Hand(), hand, details)

    return Outcome.deferred(bangs.verdict, finish)


def _changes_open(hand: Hand) -> list[str]:
    dice = [(10, face) for face in hand.d10s] + [(6, face) for face in hand.d6s]
    rerolls = [f"Reroll a {face} on a d{sides}" for sides, face in sorted(dice, key=lambda die: die[1])]
    return [BIPEDAL_DIE] * (hand.bipedal and 10 in hand.d10s) + rerolls * (hand.rerolls > 0)


def _settle(hero: Voyeur, last: GalaxyBangs, before: Hand, hand: Hand, notes: Mapping[str, object]) -> Outcome:
    """Count the dice as they now lie. A malfunction that a reroll removes takes its mark with it."""
    bangs = Bangs(len(tens(hand.faces).groups), hand.needed)
    details = {"Bangs": bangs, **notes}
    if hand.gear != NOTHING and (marks := malfunctions(hand.faces) - malfunctions(before.faces)):
        item = named(hero.gear, hand.gear)
        marked = item._replace(marks=max(item.marks + marks, 0))
        hero = hero.replace(gear=swapped(hero.gear, item, marked))
        broken = f"{item.name} breaks. The GM names the damaged Component."
        details["Malfunction" if marks > 0 else "Malfunction averted"] = (
            broken if marked.is_broken else f"{item.name} has {marked.marks} of {marked.durability} marks"
        )
    owed = ["the Bipedal die"] * (BIPEDAL_DIE in _changes_open(hand))
    if owed := owed + [counted(hand.rerolls, "reroll")] * (hand.rerolls > 0):
        details["Still to take"] = f"{' and '.join(owed)}, under Second chances"
    return Outcome(bangs.verdict, details, (hero, last.replace(spare=bangs.spare, hand=hand)))


@rule(title="Second chances", odds=False)
def second_chance(
    dice: Dice,
    hero: Voyeur,
    last: GalaxyBangs,
    change: Annotated[str, Choices(lambda _, last: _changes_open(last.hand) or [NOTHING])],
) -> Outcome:
    """Change the Moment that you have just rolled, before you spend its Bangs."""
    before = last.hand
    if change not in _changes_open(before):
        raise RollbookError("Your last Moment has no Bipedal die or reroll to take.")
    if change == BIPEDAL_DIE:
        hand = before._replace(d6s=(*before.d6s, int(dice.roll("1d6").total)), bipedal=False)
    else:
        *_, face, _, _, die = change.split()
        old, new = int(face), int(dice.roll(f"1{die}").total)
        d10s = swapped(before.d10s, old, new) if die == "d10" else before.d10s
        d6s = swapped(before.d6s, old, new) if die == "d6" else before.d6s
        hand = before._replace(d10s=d10s, d6s=d6s, rerolls=before.rerolls - 1)
    groups = ["+".join(map(str, group)) for group in tens(hand.faces).groups]
    return _settle(hero, last, before, hand, {"Groups": groups})


class Teammate(NamedTuple):
    d10s: Annotated[int, Range(0, 25), "Their d10s"] = 3
    d6s: Annotated[Count, "Their d6s"] = 1


@rule(title="Resolve a Scene", fill=False)
def galaxy_scene(
    dice: Dice,
    hero: Voyeur,
    last: GalaxyBangs,
    moments: Annotated[str, "Moments, most urgent first"] = "Guards, Bomb, Fleeing villain",
    traits: Annotated[frozenset[Trait], "Your Traits"] = frozenset({"Action"}),
    specialty: SpecialtyUsed = NOTHING,
    other: OtherDice = 0,
    boost: Boost = False,
    teammates: tuple[Teammate, ...] = (),
) -> Outcome:
    """Put commas between the Moments. Count gear, Powers and Heat among the other bonus dice."""
    if not (tasks := listed(moments)):
        raise RollbookError("Name at least one Moment.")
    own = pool_of(hero, [trait for trait in TRAITS if trait in traits], specialty, boost, {"Other": other})
    pool = own
    if teammates:
        d10s, d6s = map(sum, zip(*teammates, strict=True))
        pool = Pool({**own.traits, "Teammates": d10s}, {**own.bonuses, "Teammates": d6s})
    bangs, _ = roll_bangs(dice, pool, len(tasks))
    details = {"Bangs": bangs, "Cleared": tasks[: bangs.made], "Consequences from": tasks[bangs.made :], "Pool": pool}
    result = "All cleared" if bangs.succeeds else f"{bangs.made} of {len(tasks)} cleared"
    return Outcome(result, details, (hero.spending(boost), last.after(bangs.spare)))


@rule(title="Malfunction check", button="Check")
def malfunction_check(faces: Annotated[str, "The faces rolled"] = "1 1 5 7") -> str:
    """For gear that helped any roll but a Moment. Add a mark on your sheet."""
    typed = faces.replace(",", " ").split()
    if not typed or not set(typed) <= {str(face) for face in range(1, 11)}:
        raise RollbookError("Type each face as a number from 1 to 10, with spaces between.")
    return "Malfunction" if malfunctions([int(face) for face in typed]) else "No malfunction"


@rule(title="Repair")
def repair_gear(
    dice: Dice,
    hero: Voyeur,
    last: GalaxyBangs,
    tool: OwnGear,
    donor: Annotated[GearUsed, Once, "Take a part from"] = NOTHING,
    needed: Needed = 1,
    specialty: SpecialtyUsed = NOTHING,
    other: OtherDice = 0,
    boost: Boost = False,
) -> Outcome:
    """A repair kit, or a part from somebody else's gear, goes under other bonus dice."""
    item, kit = named(hero.gear, tool), hero.gear
    if not item.marks:
        return Outcome("Nothing to repair")
    pool = pool_of(hero, ["Tech"], specialty, boost, {"Replacement": int(donor != NOTHING), "Other": other})
    details: dict[str, object] = {"Pool": pool}
    if donor != NOTHING:
        if (stripped := named(kit, donor)).is_broken or donor == tool:
            raise RollbookError("The part must come from another item, and one that works.")
        kit = swapped(kit, stripped, stripped._replace(marks=stripped.durability))
        details[donor] = "stops working"
    bangs, _ = roll_bangs(dice, pool, needed)
    if bangs.succeeds:
        kit, details[tool] = swapped(kit, item, item._replace(marks=0)), "repaired"
    state = (hero.spending(boost).replace(gear=kit), last.after(bangs.spare))
    return Outcome(bangs.verdict, {"Bangs": bangs, **details}, state)


def _with_part(item: Gear, component: str) -> Gear:
    return item._replace(components=", ".join(listed(f"{item.components}, {component}")))


@rule(title="Tinker")
def tinker_with_gear(
    dice: Dice,
    hero: Voyeur,
    last: GalaxyBangs,
    rulings: GalaxyRulings,
    tool: OwnGear,
    improvement: Improvement = "Accuracy",
    specialty: SpecialtyUsed = NOTHING,
    other: OtherDice = 0,
    boost: Boost = False,
) -> Outcome:
    """Success adds a rank and an Improvement, and rolls for the new Component."""
    item = named(hero.gear, tool)
    if len(item.improvements) >= hero.trait("Tech"):
        raise RollbookError(f"Your Tech of {hero.trait('Tech')} cannot improve {tool} any further.")
    target = BANG + TINKER_STEP * len(item.improvements)
    pool = pool_of(hero, ["Tech"], specialty, boost, {"Other": other})
    bangs, _ = roll_bangs(dice, pool, 1, target, rulings.whole_bangs)
    details, kit = {"TN": target, "Bangs": bangs, "Pool": pool}, hero.gear
    if bangs.succeeds:
        component = hero.tables.draw("Components", dice).text
        kit = swapped(kit, item, _with_part(item.improved(improvement), component))
        details[tool] = f"rank {item.rank + 1}, gains {improvement} and a new {component}"
        hero = hero.growing()
    return Outcome(bangs.verdict, details, (hero.spending(boost).replace(gear=kit), last.after(bangs.spare)))


@rule(title="Sabotage")
def sabotage_gear(
    dice: Dice,
    hero: Voyeur,
    needed: Needed = 1,
    specialty: SpecialtyUsed = NOTHING,
    other: OtherDice = 0,
    boost: Boost = False,
) -> Outcome:
    pool = pool_of(hero, ["Tech"], specialty, boost, {"Other": other})
    bangs, _ = roll_bangs(dice, pool, needed)
    result = f"{counted(1 + bangs.spare, 'Component')} disabled" if bangs.succeeds else bangs.verdict
    return Outcome(result, {"Bangs": bangs, "Pool": pool}, hero.spending(boost))
