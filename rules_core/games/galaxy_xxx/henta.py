"""Galaxy XXX: Heat, regaining Energy, and the Henta Powers."""

from typing import Annotated

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, rule

from .dice import (
    BANG,
    NOTHING,
    Bangs,
    Boost,
    GalaxyBangs,
    GalaxyRulings,
    Needed,
    OtherDice,
    Pool,
    SpecialtyUsed,
    pool_of,
    roll_bangs,
)
from .parts import NOBODY, Count, Heat, Rating, listed, named, names, ranked, swapped
from .voyeur import HEAT_PLACES, Voyeur

ENCOUNTER_TN = 20
SHIELD_STEP = 5
HURRIED_BANGS = 2
STRANGER = "Someone else"

Person = Annotated[str, Choices(lambda hero: names(hero.heat) or [NOBODY])]
Teammate = Annotated[Voyeur | None, "Saved teammate"]


@rule(title="Heat Check", button="Check")
def heat_check(
    hero: Voyeur,
    their_name: str = "",
    their_sex: Annotated[Rating, "Their Sex"] = 3,
    their_details: Annotated[str, "Their Details, with commas"] = "",
    replacing: Annotated[str, Choices(lambda hero: [NOBODY, *names(hero.heat)]), Once, "In place of"] = NOBODY,
    teammate: Teammate = None,
) -> Outcome:
    """Compares their Details with your Kinks, word for word, and adds them to your sheet."""
    if teammate:
        their_name, their_sex, their_details = teammate.name, teammate.trait("Sex"), teammate.details
    name, kept = their_name.strip(), tuple(heat for heat in hero.heat if heat.name != replacing)
    if not name or name in names(kept):
        raise RollbookError("Give the name of someone who is not on your sheet yet.")
    if len(kept) >= HEAT_PLACES:
        raise RollbookError(f"You have Heat for {HEAT_PLACES} people already. Choose whose place {name} takes.")
    theirs = listed(their_details.casefold())
    matches = [kink for kink in listed(hero.kinks) if kink.casefold() in theirs]
    heat = Heat(name, their_sex, len(matches), len(matches))
    return Outcome(f"Heat {heat.current} for {name}", {"Matches": matches}, hero.replace(heat=(*kept, heat)))


@rule(title="Change your Heat", button="Change")
def change_heat(hero: Voyeur, person: Person, change: Annotated[int, Range(-9, 9), Once] = 1) -> Outcome:
    """Use this when you accept another player's Bangs."""
    if not hero.heat:
        raise RollbookError("Make a Heat Check first, to put someone on your sheet.")
    old = named(hero.heat, person)
    new = old.changed_by(change)
    details = {"Was": old.current, "Limits": f"{new.minimum} to {new.cap}"}
    return Outcome(
        f"Heat {new.current} for {person}", details, hero.growing().replace(heat=swapped(hero.heat, old, new))
    )


@rule(title="Encounter")
def heat_encounter(
    dice: Dice,
    hero: Voyeur,
    rulings: GalaxyRulings,
    person: Annotated[Person, "With"],
    matched: Annotated[Rating, "Their Kinks that you match"] = 0,
    specialty: SpecialtyUsed = NOTHING,
    other: OtherDice = 0,
    their_other: Annotated[Count, "Their other bonus dice"] = 0,
    boost: Boost = False,
    teammate: Teammate = None,
) -> Outcome:
    """Rolls for you, then for them. Their dice come from your sheet. A saved teammate's Heat for you is marked too."""
    if not hero.heat:
        return Outcome("Make a Heat Check first")
    old = named(hero.heat, teammate.name.strip() if teammate else person)
    their_sex = teammate.trait("Sex") if teammate else old.their_sex
    pools = (
        pool_of(hero, ["Sex"], specialty, boost, {"Kinks": matched, "Other": other}),
        Pool({"Sex": their_sex}, {"Kinks": max(old.minimum - old.been_together, 0), "Other": their_other}),
    )
    mine, theirs = (roll_bangs(dice, pool, 1, ENCOUNTER_TN, rulings.whole_bangs)[0].succeeds for pool in pools)
    new = old.changed_by(1 if theirs else -1)
    result = [["Neither succeeds", "Only they succeed"], ["Only you succeed", "Both succeed"]][mine][theirs]
    details = {
        "Their Heat for you": f"{'rises' if mine else 'falls'} by 1, within its limits",
        "Your Heat for them": f"{old.current} → {new.current}",
        "Your pool": pools[0],
        "Their pool": pools[1],
    }
    state = [hero.growing().spending(boost).replace(heat=swapped(hero.heat, old, new))]
    if teammate and hero.name.strip() in names(teammate.heat):
        felt = named(teammate.heat, hero.name.strip())
        moved = felt.changed_by(1 if mine else -1)
        details["Their Heat for you"] = f"{felt.current} → {moved.current}"
        state.append(teammate.growing().replace(heat=swapped(teammate.heat, felt, moved)))
    return Outcome(result, details, tuple(state) if teammate else state[0])


@rule(title="Restore a partner's Energy")
def restore_energy(
    dice: Dice,
    hero: Voyeur,
    last: GalaxyBangs,
    partner: Annotated[str, Choices(lambda hero: [STRANGER, *names(hero.heat)])] = STRANGER,
    missing: Annotated[Rating, "Energy that they lack"] = 2,
    specialty: SpecialtyUsed = NOTHING,
    other: OtherDice = 0,
    hurried: bool = False,
    boost: Boost = False,
    teammate: Teammate = None,
) -> Outcome:
    """Each partner rolls once. A saved teammate's sheet is read and marked, and anyone else marks their own."""
    if teammate:
        partner = teammate.name if teammate.name in names(hero.heat) else STRANGER
        missing = teammate.trait("Sex") - teammate.energy
    bonuses, heats, details = {"Other": other}, hero.heat, dict[str, object]()
    if partner != STRANGER:
        old = named(heats, partner)
        new = old.blown_off()
        bonuses["Heat"], heats = old.current, swapped(heats, old, new)
        details[f"Heat for {partner}"] = f"{old.current} → {new.current}, Minimum {new.minimum}"
    pool = pool_of(hero, ["Sex"], specialty, boost, bonuses)
    bangs, _ = roll_bangs(dice, pool, HURRIED_BANGS if hurried else 1)
    gained = min(1 + bangs.spare, missing) * bangs.succeeds
    state = [hero.spending(boost).replace(heat=heats), last.after(bangs.spare - max(gained - 1, 0))]
    state += [teammate.replace(energy=teammate.energy + gained)] if teammate else []
    result = f"Partner regains {gained}" if bangs.succeeds else bangs.verdict
    return Outcome(result, {"Bangs": bangs, "Pool": pool, **details}, tuple(state))


@rule(title="Use a Power")
def henta_power(
    dice: Dice,
    hero: Voyeur,
    last: GalaxyBangs,
    rulings: GalaxyRulings,
    power: Annotated[str, Choices(lambda hero: ranked(hero.powers))] = "Overwhelm",
    specialty: SpecialtyUsed = NOTHING,
    their_heat: Annotated[Count, "Target's Heat for you"] = 0,
    other: OtherDice = 0,
    needed: Needed = 1,
    harder: Annotated[int, Range(0, 120), "Added to the TN"] = 0,
    covered: Annotated[Count, "Others in a Shield"] = 0,
    paid: Annotated[Rating, Once, "Energy put in"] = 0,
    touching: Annotated[bool, "Touching, for Telepathy"] = False,
    boost: Boost = False,
    teammate: Annotated[Teammate, "Saved teammate, for Arouse"] = None,
) -> Outcome:
    """“Energy put in” is what Arouse offers, more rounds of Lift or Resist, or 1 to move with a Shield."""
    cost = {"Quickness": 1, "Arouse": max(paid, 1), "Lift": paid, "Resist": paid, "Shield": min(paid, 1)}.get(power, 0)
    if cost + boost > hero.energy:
        raise RollbookError(f"That takes {cost + boost} Energy, and you have {hero.energy}.")
    uses_heat = hero.tables.look_up("Powers", power, "Heat").text == "Yes"
    bonuses = {power: named(hero.powers, power).rank, "Heat": their_heat * uses_heat, "Other": other}
    pool = pool_of(hero, ["Sex"], specialty, boost, bonuses)
    target = BANG + harder + SHIELD_STEP * covered * (power == "Shield")
    rolled, roll = roll_bangs(dice, pool, needed, target, rulings.whole_bangs)
    meets_target = rolled.made > 0 or target == BANG or rulings.whole_bangs
    bangs = Bangs(rolled.made + (touching and power == "Telepathy" and meets_target), rolled.needed)

    def finish() -> Outcome:
        details: dict[str, object] = {}
        energy, spare = hero.energy - boost, bangs.spare
        others = []
        if power == "Arouse":
            given = min(cost, 1 + spare) * bangs.succeeds
            if teammate:
                given = min(given, teammate.trait("Sex") - teammate.energy)
                others.append(teammate.replace(energy=teammate.energy + given))
            energy, spare, details["Energy given"] = energy - given, spare - max(given - 1, 0), given
        elif bangs.succeeds:
            details = _effect(hero, power, spare, paid * (power in ("Lift", "Resist")))
            energy += (power == "Absorb") - cost
            if power == "Resist":
                details["Added to TNs against you"] = sum(roll.faces)
        elif power == "Quickness":
            energy -= cost
        details |= {"Bangs": bangs, "Pool": pool} | ({"TN": target} if target != BANG else {})
        return Outcome(bangs.verdict, details, (hero.replace(energy=energy), last.after(spare), *others))

    return Outcome.deferred(bangs.verdict, finish)


def _effect(hero: Voyeur, power: str, spare: int, extra_rounds: int) -> dict[str, object]:
    measure, _, step = hero.tables.look_up("Powers", power, "Each step").text.rpartition(": ")
    effect: dict[str, object] = {measure: int(step) * (1 + extra_rounds)}
    if spare:
        effect["With every spare Bang"] = int(step) * (1 + extra_rounds + spare)
    return effect
