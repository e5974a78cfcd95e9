"""Starfaring d20: an attack, from the roll to hit through damage, mishaps and suit breach."""

from enum import Enum
from typing import Annotated, Literal, NamedTuple

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, Tables, rule

from .character import FISTS, Starfarer, Trait, Weapon, hundreds
from .rolls import Edge, number_in, roll_high, roll_under, signed

Region = Literal["None", "Head", "Torso", "Left arm", "Right arm", "Left leg", "Right leg", "Other"]


class Blow(Enum):
    MISHAP = "Mishap"
    MISS = "Miss"
    HIT = "Hit"
    CRITICAL = "Critical hit"


class Approach(NamedTuple):
    """All that can differ from one attack to the next."""

    called_shot: Region = "None"
    pair: Annotated[Literal["No", "One-handed", "Two-handed", "Heavy"], "Dual wielding"] = "No"
    edge: Edge = "neither"
    modifier: Annotated[int, "Other modifier"] = 0
    extra_force: Annotated[int, Range(0, step=10), Once, "Limit Breaker Force"] = 0
    ally: Annotated[int | None, "Nearby ally's Defense"] = None
    flanking: bool = False
    rattled: bool = False
    cover: Annotated[bool, "Target in cover"] = False
    pierces: Annotated[bool, "Pierces cover"] = False
    reaction: Annotated[bool, Once] = False
    stealthed: Annotated[bool, Once, "Reacting to stealth"] = False
    split: Annotated[bool, "Pair on two targets"] = False

    @property
    def is_reaction(self) -> bool:
        return self.reaction or self.stealthed

    @property
    def meets_cover(self) -> bool:
        return self.cover and not (self.flanking or self.pierces)


PLAIN = Approach()
How = Annotated[Approach, "If any of these apply"]


class Attacker(NamedTuple):
    accuracy: int = 0
    psionic: int = 0
    force: int = 0
    melee_force: int = 0
    luck: int = 10
    traits: frozenset[Trait] = frozenset()
    swap_naturals: bool = False

    def force_with(self, weapon: Weapon, how: Approach) -> int:
        return (self.melee_force if weapon.is_melee else self.force) + how.extra_force


class Attack(NamedTuple):
    blow: Blow
    details: dict[str, object]
    damage: int = 0
    cover_damage: int = 0

    @property
    def landed(self) -> bool:
        return self.blow in (Blow.HIT, Blow.CRITICAL)


def attacker_of(hero: Starfarer) -> Attacker:
    forces = hero.physical_force, hero.melee_and_lifting
    return Attacker(hero.accuracy, hero.psionic, *forces, hero.luck, hero.traits, hero.swap_naturals)


def arsenal(hero: Starfarer) -> dict[str, Weapon]:
    weapons = {weapon.name: weapon for weapon in hero.weapons}
    weapons.setdefault(FISTS.name, FISTS)
    return weapons


def _pair_penalty(tables: Tables, attacker: Attacker, weapon: Weapon, how: Approach) -> int:
    penalty = usual = number_in(tables, "Attack modifiers", "Dual wielding")
    if how.pair != "One-handed":
        force = attacker.force_with(weapon, how)
        cell = tables.look_up("Force perks", force, f"{how.pair} pair")
        if cell.text == "No":
            raise RollbookError(f"Force {force} is too little for a pair of {how.pair.lower()} weapons.")
        penalty = usual if "Zax" in attacker.traits else int(cell.number)
    return 0 if penalty == usual and weapon.is_melee and "Weapon master" in attacker.traits else penalty


def _modifiers(tables: Tables, attacker: Attacker, weapon: Weapon, how: Approach) -> dict[str, int]:
    is_reaction_shot = how.is_reaction and not weapon.is_melee
    applies = {
        "Flanking": how.flanking,
        "Not proficient": not weapon.proficient,
        "Rattled": how.rattled and weapon.kind != "psionic",
        "Reaction shot": is_reaction_shot and not how.stealthed,
        "Reaction shot at a stealthed target": is_reaction_shot and how.stealthed,
        "Called shot": how.called_shot not in ("None", "Head"),
        "Head shot": how.called_shot == "Head",
    }
    modifiers = {"Psionic": attacker.psionic} if weapon.kind == "psionic" else {"Accuracy": attacker.accuracy}
    modifiers |= {row: number_in(tables, "Attack modifiers", row) for row in applies if applies[row]}
    if how.pair != "No":
        modifiers["Dual wielding"] = _pair_penalty(tables, attacker, weapon, how)
    return modifiers | ({"Other": how.modifier} if how.modifier else {})


def _blow(face: int, bonus: int, defense: int, critical_from: int) -> Blow:
    if face in (1, 20):
        return Blow.MISHAP if face == 1 else Blow.CRITICAL
    if face + bonus <= defense:
        return Blow.MISS
    return Blow.CRITICAL if face >= critical_from else Blow.HIT


def _damage(dice: Dice, attacker: Attacker, weapon: Weapon, how: Approach, blow: Blow) -> tuple[int, str]:
    """The damage, and how it was reached."""
    rolled = weapon.roll_damage(dice)
    bonus = hundreds(attacker.force_with(weapon, how)) if weapon.is_melee or weapon.kind == "thrown" else 0
    is_paired = how.pair != "No" and not how.split
    doublings = ["doubled for the critical"] * (blow is Blow.CRITICAL) + ["doubled for the pair"] * is_paired
    damage = max(rolled + bonus, 0) << len(doublings)
    steps = [f"{signed(bonus)} for Force"] * bool(bonus) + doublings
    return damage, f"{damage} (rolled {rolled}, {', '.join(steps)})" if steps else str(damage)


def _mishap(dice: Dice, attacker: Attacker, weapon: Weapon, how: Approach, bonus: int) -> str:
    if weapon.kind == "gun":
        return "The gun jams, and takes a round to clear."
    if weapon.is_melee and how.ally is not None:
        blow = _blow(roll_high(dice), bonus, how.ally, weapon.critical)
        if blow in (Blow.MISHAP, Blow.MISS):
            return "You swing at your ally, and miss."
        return f"You hit your ally. Their damage is {_damage(dice, attacker, weapon, how, blow)[1]}."
    if weapon.kind != "melee":
        return "The attack misses, and nothing worse happens."
    if roll_under(dice, attacker.luck, swap_naturals=attacker.swap_naturals).passed:
        return "You fumble, but pass the Luck check and keep your weapon."
    return "You fumble, fail the Luck check and drop your weapon."


def resolve(dice: Dice, tables: Tables, attacker: Attacker, weapon: Weapon, defense: int, how: Approach) -> Attack:
    modifiers = _modifiers(tables, attacker, weapon, how)
    bonus, edge = sum(modifiers.values()), how.edge
    if how.meets_cover:
        edge = "neither" if edge == "advantage" else "disadvantage"
    face = roll_high(dice, edge)
    blow = _blow(face, bonus, defense, weapon.critical - 5 * (how.called_shot == "Head"))
    working = ", ".join(f"{name} {signed(value)}" for name, value in modifiers.items())
    details: dict[str, object] = {"To hit": f"{face + bonus} against {defense} (rolled {face}, {working})"}
    if blow is Blow.MISHAP:
        return Attack(blow, details | {"Natural 1": _mishap(dice, attacker, weapon, how, bonus)})
    if blow is Blow.MISS and not how.meets_cover:
        return Attack(blow, details)
    damage, described = _damage(dice, attacker, weapon, how, blow)
    if blow is Blow.MISS:
        return Attack(blow, details | {"Damage to the cover": described}, cover_damage=damage)
    return Attack(blow, {"Damage": described} | details, damage)


def suit_breaches(dice: Dice, called_hits: int) -> bool:
    """Each called hit on the region, counting this one, adds 20%."""
    return bool(dice.roll(f"1d10 <= {min(2 * called_hits, 10)}").total)


@rule(title="Attack", button="Attack")
def starfarer_attack(
    dice: Dice,
    tables: Tables,
    hero: Starfarer,
    weapon: Annotated[str, Choices(arsenal)],
    against: Annotated[int, "Target's Defense"] = 15,
    how: How = PLAIN,
    earlier_hits: Annotated[int, Range(0), "Called hits so far"] = 0,
) -> Outcome:
    """Weapons and scores come from your sheet. For a psionic attack, enter Mental Resistance as the Defense."""
    attack = resolve(dice, tables, attacker_of(hero), arsenal(hero)[weapon], against, how)
    if attack.landed and how.called_shot != "None":
        suit = "is breached: panic check" if suit_breaches(dice, earlier_hits + 1) else "holds"
        attack.details[how.called_shot] = f"Called hit {earlier_hits + 1}. A suit {suit}."
    return Outcome(attack.blow, attack.details)
