"""The Hyperspace Sea: a whole fight in one round."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import floor
from typing import Annotated, Literal, NamedTuple

from rollbook import Dice, Outcome, Range, Roll, RollbookError, Sheet, Tables, odds, rule

from .actions import d20
from .characters import NOTHING, Modifier, Proficiency, UsedAttribute, UsedPossession, UsedSkill, Voyager
from .vehicles import OneWayScale, Scale, SeaVehicle, System, multiplier

Kind = Literal["NPC", "PC", "PC, two d20s"]
Side = Literal["A", "B"]
Front = Literal["Main", "Melee", "Ranged", "Electronic", "Magical"]
Aim = Annotated[Scale | None, "Aims at"]
SIDES: tuple[Side, Side] = ("A", "B")
ENEMY: dict[Side, Side] = {"A": "B", "B": "A"}


class Combatant(NamedTuple):
    name: str = "Raider"
    kind: Kind = "NPC"
    score: int = 14
    number: Annotated[int, Range(1, 100), "How many"] = 1
    health: Annotated[int, Range(0), "Health or Hull"] = 10
    scale: Annotated[Scale, "Class"] = "On foot"
    front: Front = "Main"
    aim: Aim = None

    @property
    def is_pc(self) -> bool:
        return self.kind != "NPC"

    def fights_on(self, front: Front) -> bool:
        return self.front == front and self.health > 0

    def dice(self, times: int | Fraction = 1) -> str:
        """Each member of a group is scaled and rounded alone."""
        if self.is_pc and self.number > 1:
            raise RollbookError(f"{self.name} is a PC. Give each PC an entry of their own.")
        if isinstance(times, Fraction) and self.number > 1:
            return f"repeat({self.number}, {self._replace(number=1).dice(times)})"
        die = d20(self.kind != "PC") if self.is_pc else f"{self.number}d6"
        plain = f"{die}{self.number * self.score:+}"
        return plain if times == 1 else f"floor(({plain})*{times})"

    def scaled(self, rolled: Roll, times: int | Fraction) -> int:
        """What their roll counts for. The reader is shown the plain roll, which is the one made at the table."""
        if isinstance(times, Fraction) and self.number > 1:
            return sum(floor((face + self.score) * times) for face in rolled.sorted_faces)
        return floor(rolled.total * times)


class Member(NamedTuple):
    """A saved character in the battle. Their name, Proficiency and Health or Hull are read from their own sheets."""

    hero: Voyager
    side: Side = "A"
    attribute: str = NOTHING
    skill: str = NOTHING
    possession: str = NOTHING
    modifier: int = 0
    front: Front = "Main"
    aim: Scale | None = None
    craft: SeaVehicle | None = None
    system: System = "Arsenal"

    def proficiency(self) -> Proficiency:
        own = self.hero.proficiency(self.attribute, self.skill, self.possession, self.modifier)
        if self.craft is None:
            return own
        bonus = self.craft.bonus(self.system)
        return own._replace(total=own.total + bonus, working=f"{own.working}, and {self.system} {bonus:+}")

    def combatant(self) -> Combatant:
        bonus = self.proficiency()
        kind: Kind = "PC, two d20s" if bonus.advantage else "PC"
        on_foot = Combatant(str(self.hero), kind, bonus.total, 1, self.hero.health, "On foot", self.front, self.aim)
        if self.craft is None:
            return on_foot
        name = str(self.craft) if self.craft.name.strip() else f"{self.hero}'s vehicle"
        return on_foot._replace(name=name, health=self.craft.hull if self.hero.health else 0, scale=self.craft.scale)

    def left_with(self, health: int) -> "Member":
        """A pilot dies with their vehicle."""
        if health == self.combatant().health:
            return self
        if self.craft is None:
            return self._replace(hero=self.hero.replace(health=health))
        pilot = self.hero if health else self.hero.replace(health=0)
        return self._replace(hero=pilot, craft=self.craft.replace(hull=health))

    def __str__(self) -> str:
        one = self.combatant()
        pool = f"Hull {self.craft.hull}, pilot {self.hero}" if self.craft else f"Health {one.health}"
        front = f", {self.front} front" * (self.front != "Main")
        return f"{one.name}, side {self.side}{front}: {one.score:+}, {pool}" + " (dead)" * (not self.hero.health)


class SeaBattle(Sheet):
    """The battle"""

    saved_as = "hyperspace_sea_combat.SeaBattle"
    shared = True
    members: tuple[Member, ...] = ()
    side_a: Annotated[tuple[Combatant, ...], "A's combatants"] = ()
    side_b: Annotated[tuple[Combatant, ...], "B's combatants"] = (Combatant(),)
    targets_a: Annotated[str, "A's targets"] = ""
    targets_b: Annotated[str, "B's targets"] = ""
    one_way: OneWayScale = False

    hidden = ("members",)
    sections = {  # noqa: RUF012
        "Side A": ("side_a",),
        "Side B": ("side_b",),
        "Targets and odds": ("targets_a", "targets_b", "one_way", "chances", "clear"),
    }

    @property
    def saved_characters(self) -> str:
        return "\n".join(map(str, self.members)) or "None has joined."

    @property
    def chances(self) -> str:
        fronts = self.fronts()
        return ". ".join((f"{front}: " if len(fronts) > 1 else "") + self._chances_on(front) for front in fronts)

    def _chances_on(self, front: Front) -> str:
        ours, theirs = (
            "+".join(one.dice(times) for one, times in self.fighters(self.tables, side, front)) for side in SIDES
        )
        lead, on_tie = odds(f"{ours}-({theirs})"), self.tie_winner(front)
        wins = lead.at_least(0 if on_tie == "A" else 1), lead.at_most(0 if on_tie == "B" else -1)
        return f"A wins {float(wins[0]):.1%}, B wins {float(wins[1]):.1%}" + (" (simulated)" if lead.samples else "")

    def roster(self, side: Side) -> tuple[Combatant, ...]:
        """Saved characters come first, and then those who are written in."""
        saved = (member.combatant() for member in self.members if member.side == side)
        return (*saved, *(self.side_a if side == "A" else self.side_b))

    def with_roster(self, side: Side, roster: list[Combatant]) -> "SeaBattle":
        entries = iter(roster)
        members = [one.left_with(next(entries).health) if one.side == side else one for one in self.members]
        return self.replace(members=members, **{f"side_{side.lower()}": list(entries)})

    def fronts(self) -> list[Front]:
        for side in SIDES:
            if not any(one.health for one in self.roster(side)):
                raise RollbookError(f"Side {side} has nobody to fight. Add someone to it.")
        return list(dict.fromkeys(one.front for side in SIDES for one in self.roster(side) if one.health))

    def targets(self, side: Side, front: Front) -> list[int]:
        """Places in the enemy's roster, in the order that this side named them."""
        enemies = self.roster(ENEMY[side])
        names = [_key(_pieces(one.name)) for one in enemies]
        named: list[int] = []
        pieces = _pieces(self.targets_a if side == "A" else self.targets_b)
        while pieces:
            # A name may have commas of its own, so the longest that fits is meant.
            longest = min(len(pieces), 1 + max((name.count(",") for name in names), default=0))
            length = next((length for length in range(longest, 0, -1) if _key(pieces[:length]) in names), 0)
            if not length:
                raise RollbookError(f"Side {side} targets {pieces[0]}, but side {ENEMY[side]} has nobody of that name.")
            named += [place for place, name in enumerate(names) if name == _key(pieces[:length])]
            pieces = pieces[length:]
        places = [place for place in dict.fromkeys(named or range(len(enemies))) if enemies[place].fights_on(front)]
        if not places:
            raise RollbookError(f"Side {side} has no target on the {front} front. Name one, or move someone there.")
        return places

    def fighters(self, tables: Tables, side: Side, front: Front) -> list[tuple[Combatant, int | Fraction]]:
        """Each with the multiplier for their scale."""
        first_target = self.roster(ENEMY[side])[self.targets(side, front)[0]]
        return [
            (one, multiplier(tables, one.scale, one.aim or first_target.scale, self.one_way))
            for one in self.roster(side)
            if one.fights_on(front)
        ]

    def tie_winner(self, front: Front) -> Side | None:
        with_pcs = [side for side in SIDES if any(one.is_pc and one.fights_on(front) for one in self.roster(side))]
        return with_pcs[0] if len(with_pcs) == 1 else None

    @rule(title="Clear the battle")
    def clear(self) -> Outcome:
        """Empty both sides."""
        return Outcome("Cleared", state=self.replace(members=(), side_a=(), side_b=(), targets_a="", targets_b=""))

    def without(self, hero: Voyager, craft: SeaVehicle | None = None) -> list[Member]:
        return [
            one for one in self.members if not (hero.is_same_as(one.hero) or (craft and craft.is_same_as(one.craft)))
        ]


def _pieces(names: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, names.split(","))))


def _key(pieces: Iterable[str]) -> str:
    return ",".join(pieces).casefold()


def _enlist(battle: SeaBattle, member: Member) -> Outcome:
    """Joining again replaces the earlier entry, and a vehicle has one pilot."""
    joined = battle.replace(members=[*battle.without(member.hero, member.craft), member])
    details = {"Proficiency": member.proficiency().working}
    return Outcome(f"{member.combatant().name} joins side {member.side}", details, joined)


@rule(title="Join the battle on foot", button="Join")
def sea_join_on_foot(
    hero: Voyager,
    battle: SeaBattle,
    attribute: UsedAttribute = "Strength",
    skill: UsedSkill = "None",
    possession: UsedPossession = "None",
    modifier: Modifier = 0,
    side: Side = "A",
    front: Front = "Main",
    aim: Aim = None,
) -> Outcome:
    """Puts your character on the roster, with Proficiency worked out."""
    hero.require_alive()
    return _enlist(battle, Member(hero, side, attribute, skill, possession, modifier, front, aim))


@rule(title="Join the battle as a pilot", button="Join")
def sea_join_as_pilot(
    hero: Voyager,
    craft: SeaVehicle,
    battle: SeaBattle,
    system: Annotated[System, "Vehicle attribute"] = "Arsenal",
    attribute: Annotated[UsedAttribute, "Your attribute"] = "Dexterity",
    skill: UsedSkill = "None",
    possession: UsedPossession = "None",
    modifier: Modifier = 0,
    side: Side = "A",
    front: Front = "Main",
    aim: Aim = None,
) -> Outcome:
    """Puts your vehicle on the roster, with your character at the controls."""
    hero.require_alive()
    craft.require_intact()
    return _enlist(battle, Member(hero, side, attribute, skill, possession, modifier, front, aim, craft, system))


@rule(title="Leave the battle", button="Leave")
def sea_leave(hero: Voyager, battle: SeaBattle) -> Outcome:
    """Takes your character out, with any vehicle that they pilot."""
    if len(others := battle.without(hero)) == len(battle.members):
        raise RollbookError(f"{hero} is not in the battle.")
    return Outcome(f"{hero} leaves", state=battle.replace(members=others))


def _strike(target: Combatant, damage: int) -> tuple[list[Combatant], str]:
    """A group falls one by one, and a wounded member gets an entry of their own."""
    fallen, wound = divmod(damage, target.health)
    fate = "dead" if target.scale == "On foot" else "destroyed with all aboard"
    if fallen == target.number:
        return [target._replace(health=0)], fate if fallen == 1 else f"all {fallen} {fate}"
    unhurt, left = target.number - fallen - bool(wound), target.health - wound
    entries = [target._replace(number=1, health=left)] * bool(wound) + [target._replace(number=unhurt)] * bool(unhurt)
    if target.number == 1:
        return entries, f"down to {left}"
    fates = {f"{fallen} {fate}": fallen, f"1 down to {left}": wound, f"{unhurt} unhurt": unhurt}
    return entries, ", ".join(words for words, happened in fates.items() if happened)


def _deal_damage(battle: SeaBattle, winner: Side, front: Front, damage: int) -> tuple[SeaBattle, str]:
    entries = [[one] for one in battle.roster(ENEMY[winner])]
    fates = []
    for place in battle.targets(winner, front):
        target = entries[place][0]
        if taken := min(damage, target.health * target.number):
            entries[place], fate = _strike(target, taken)
            fates.append(f"{target.name} takes {taken}: {fate}.")
            damage -= taken
    fates += [f"{damage} wasted."] if damage else []
    return battle.with_roster(ENEMY[winner], [one for entry in entries for one in entry]), " ".join(fates) or "None"


def _twists(naturals: list[tuple[Side, str, int]], winner: Side) -> Iterator[str]:
    for side, name, face in naturals:
        if side != winner and face == 20:
            yield f"{name} rolled a 20, and survives against all odds or does something worth the telling."
        if side == winner and face == 1:
            yield f"{name} rolled a 1, and comes away badly hurt or in some other trouble."


def _fight_on(dice: Dice, tables: Tables, battle: SeaBattle, front: Front) -> tuple[SeaBattle, str, dict[str, str]]:
    totals, naturals, scaling = dict.fromkeys(SIDES, 0), [], []
    for side in SIDES:
        for one, times in battle.fighters(tables, side, front):
            rolled = dice.roll(one.dice())
            totals[side] += (counted := one.scaled(rolled, times))
            scaling += [f"{one.name}: {rolled.total} × {times} counts as {counted}."] * (times != 1)
            naturals += [(side, one.name, max(rolled.faces))] if one.is_pc else []
    lead = totals["A"] - totals["B"]
    winner: Side | None = "A" if lead > 0 else "B" if lead < 0 else battle.tie_winner(front)
    details = {"Totals": f"A {totals['A']}, B {totals['B']}"}
    if scaling:
        details["Scale"] = " ".join(scaling)
    if winner is None:
        return battle, "Stalemate", details
    battle, details["Damage"] = _deal_damage(battle, winner, front, abs(lead))
    if twists := " ".join(_twists(naturals, winner)):
        details["Twist"] = twists
    return battle, f"Side {winner} wins", details


@rule(title="Fight the battle", button="Fight", odds=False)
def sea_fight(dice: Dice, tables: Tables, battle: SeaBattle) -> Outcome:
    """Rolls for everyone on the rosters and marks the damage. Type your own dice in roster order, side A first."""
    fronts = battle.fronts()
    verdicts, details = [], dict[str, str]()
    for front in fronts:
        battle, verdict, report = _fight_on(dice, tables, battle, front)
        prefix = f"{front}: " if len(fronts) > 1 else ""
        verdicts.append(prefix + verdict)
        details |= {prefix + label: words for label, words in report.items()}
    return Outcome(". ".join(verdicts), details, battle)
