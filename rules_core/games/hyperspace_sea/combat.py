"""The Hyperspace Sea: a whole fight in one round."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from rollbook import Dice, Outcome, Range, RollbookError, Sheet, Tables, odds, rule

from .actions import d20
from .characters import Modifier, UsedAttribute, UsedPossession, UsedSkill, Voyager
from .vehicles import OneWayScale, Scale, SeaVehicle, System, multiplier

Side = Literal["A", "B"]
Front = Literal["Main", "Melee", "Ranged", "Electronic", "Magical"]
SIDES: tuple[Side, Side] = ("A", "B")
ENEMY: dict[Side, Side] = {"A": "B", "B": "A"}


class Combatant(NamedTuple):
    name: str = "Raider"
    kind: Literal["NPC", "PC", "PC, two d20s"] = "NPC"
    score: int = 14
    number: Annotated[int, Range(1, 100), "How many"] = 1
    health: Annotated[int, Range(0), "Health or Hull"] = 10
    scale: Annotated[Scale, "Class"] = "On foot"
    front: Front = "Main"
    aim: Annotated[Scale | None, "Aims at"] = None

    @property
    def is_pc(self) -> bool:
        return self.kind != "NPC"

    def fights_on(self, front: Front) -> bool:
        return self.front == front and self.health > 0

    def dice(self, times: int | Fraction) -> str:
        """Each member of a group is scaled and rounded alone."""
        if self.is_pc and self.number > 1:
            raise RollbookError(f"{self.name} is a PC. Give each PC an entry of their own.")
        if isinstance(times, Fraction) and self.number > 1:
            return f"repeat({self.number}, {self._replace(number=1).dice(times)})"
        die = d20(self.kind != "PC") if self.is_pc else f"{self.number}d6"
        plain = f"{die}{self.number * self.score:+}"
        return plain if times == 1 else f"floor(({plain})*{times})"


class SeaBattle(Sheet):
    """The battle"""

    saved_as = "hyperspace_sea_combat.SeaBattle"
    shared = True
    side_a: Annotated[tuple[Combatant, ...], "A's combatants"] = ()
    side_b: Annotated[tuple[Combatant, ...], "B's combatants"] = (Combatant(),)
    targets_a: Annotated[str, "A's targets"] = ""
    targets_b: Annotated[str, "B's targets"] = ""
    one_way: OneWayScale = False

    sections = {  # noqa: RUF012
        "Side A": ("side_a",),
        "Side B": ("side_b",),
        "Targets and odds": ("targets_a", "targets_b", "one_way", "chances", "clear"),
    }

    @property
    def chances(self) -> str:
        fronts = self.fronts()
        return ". ".join((f"{front}: " if len(fronts) > 1 else "") + self._chances_on(front) for front in fronts)

    def _chances_on(self, front: Front) -> str:
        ours, theirs = ("+".join(dice for _, dice in self.rolls(self.tables, side, front)) for side in SIDES)
        lead, on_tie = odds(f"{ours}-({theirs})"), self.tie_winner(front)
        wins = lead.at_least(0 if on_tie == "A" else 1), lead.at_most(0 if on_tie == "B" else -1)
        return f"A wins {float(wins[0]):.1%}, B wins {float(wins[1]):.1%}" + (" (simulated)" if lead.samples else "")

    def roster(self, side: Side) -> tuple[Combatant, ...]:
        return self.side_a if side == "A" else self.side_b

    def with_roster(self, side: Side, roster: list[Combatant]) -> "SeaBattle":
        return self.replace(**{f"side_{side.lower()}": roster})

    def fronts(self) -> list[Front]:
        for side in SIDES:
            if not any(one.health for one in self.roster(side)):
                raise RollbookError(f"Side {side} has nobody to fight. Add someone to it.")
        return list(dict.fromkeys(one.front for one in self.side_a + self.side_b if one.health))

    def targets(self, side: Side, front: Front) -> list[int]:
        """Places in the enemy's roster, in the order that this side named them."""
        enemies = self.roster(ENEMY[side])
        names = [one.name.strip().casefold() for one in enemies]
        named: list[int] = []
        for name in filter(None, map(str.strip, (self.targets_a if side == "A" else self.targets_b).split(","))):
            if name.casefold() not in names:
                raise RollbookError(f"Side {side} targets {name}, but side {ENEMY[side]} has nobody of that name.")
            named += [place for place, other in enumerate(names) if other == name.casefold()]
        places = [place for place in dict.fromkeys(named or range(len(enemies))) if enemies[place].fights_on(front)]
        if not places:
            raise RollbookError(f"Side {side} has no target on the {front} front. Name one, or move someone there.")
        return places

    def rolls(self, tables: Tables, side: Side, front: Front) -> list[tuple[Combatant, str]]:
        first_target = self.roster(ENEMY[side])[self.targets(side, front)[0]]
        return [
            (one, one.dice(multiplier(tables, one.scale, one.aim or first_target.scale, self.one_way)))
            for one in self.roster(side)
            if one.fights_on(front)
        ]

    def tie_winner(self, front: Front) -> Side | None:
        with_pcs = [side for side in SIDES if any(one.is_pc and one.fights_on(front) for one in self.roster(side))]
        return with_pcs[0] if len(with_pcs) == 1 else None

    def updated(self, name: str, scale: Scale, health: int) -> "SeaBattle":
        """A sheet knows its own Health or Hull better than the roster does."""
        a, b = (
            [one._replace(health=health) if _is(one, name, scale) else one for one in self.roster(side)]
            for side in SIDES
        )
        return self.replace(side_a=a, side_b=b)

    def health_of(self, name: str, scale: Scale) -> int | None:
        return next((one.health for one in self.side_a + self.side_b if _is(one, name, scale)), None)

    @rule(title="Clear the battle")
    def clear(self) -> Outcome:
        """Empty both sides."""
        return Outcome("Cleared", state=self.replace(side_a=(), side_b=(), targets_a="", targets_b=""))


def _is(one: Combatant, name: str, scale: Scale) -> bool:
    return one.is_pc and bool(name) and (one.name, one.scale) == (name, scale)


def _enlist(battle: SeaBattle, side: Side, recruit: Combatant, advantage: bool, working: str) -> Outcome:
    """Joining again replaces the earlier entry."""
    if not recruit.name:
        raise RollbookError("Write a name on the sheet first, so that the enemy can target it.")
    for each in SIDES:
        others = [one for one in battle.roster(each) if not _is(one, recruit.name, recruit.scale)]
        battle = battle.with_roster(each, others)
    recruit = recruit._replace(kind="PC, two d20s" if advantage else "PC")
    joined = battle.with_roster(side, [*battle.roster(side), recruit])
    return Outcome(f"{recruit.name} joins side {side}", {"Proficiency": working}, joined)


@rule(title="Join the battle on foot", button="Join")
def sea_join_on_foot(
    hero: Voyager,
    battle: SeaBattle,
    attribute: UsedAttribute = "Strength",
    skill: UsedSkill = "None",
    possession: UsedPossession = "None",
    modifier: Modifier = 0,
    side: Side = "A",
) -> Outcome:
    """Puts your character on the roster, with Proficiency worked out."""
    hero.require_alive()
    bonus = hero.proficiency(attribute, skill, possession, modifier)
    recruit = Combatant(hero.name, score=bonus.total, health=hero.health)
    return _enlist(battle, side, recruit, bonus.advantage, bonus.working)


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
) -> Outcome:
    """Puts your vehicle on the roster, with your character at the controls."""
    hero.require_alive()
    craft.require_intact()
    bonus = hero.proficiency(attribute, skill, possession, modifier)
    recruit = Combatant(craft.name, score=bonus.total + craft.bonus(system), health=craft.hull, scale=craft.scale)
    return _enlist(battle, side, recruit, bonus.advantage, f"{bonus.working}, and {system} {craft.bonus(system):+}")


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
    totals, naturals = dict.fromkeys(SIDES, 0), []
    for side in SIDES:
        for one, expression in battle.rolls(tables, side, front):
            rolled = dice.roll(expression)
            totals[side] += int(rolled.total)
            naturals += [(side, one.name, max(rolled.faces))] if one.is_pc else []
    lead = totals["A"] - totals["B"]
    winner: Side | None = "A" if lead > 0 else "B" if lead < 0 else battle.tie_winner(front)
    details = {"Totals": f"A {totals['A']}, B {totals['B']}"}
    if winner is None:
        return battle, "Stalemate", details
    battle, details["Damage"] = _deal_damage(battle, winner, front, abs(lead))
    if twists := " ".join(_twists(naturals, winner)):
        details["Twist"] = twists
    return battle, f"Side {winner} wins", details


@rule(title="Fight the battle", button="Fight", odds=False)
def sea_fight(dice: Dice, tables: Tables, battle: SeaBattle, hero: Voyager, craft: SeaVehicle) -> Outcome:
    """Rolls for everyone on the rosters and marks the damage. Type your own dice in roster order, side A first."""
    battle = battle.updated(hero.name, "On foot", hero.health).updated(craft.name, craft.scale, craft.hull)
    fronts = battle.fronts()
    verdicts, details = [], dict[str, str]()
    for front in fronts:
        battle, verdict, report = _fight_on(dice, tables, battle, front)
        prefix = f"{front}: " if len(fronts) > 1 else ""
        verdicts.append(prefix + verdict)
        details |= {prefix + label: words for label, words in report.items()}
    sheets: list[Sheet] = [battle]
    if (health := battle.health_of(hero.name, "On foot")) is not None:
        sheets.append(hero.replace(health=health))
    if (hull := battle.health_of(craft.name, craft.scale)) is not None:
        sheets.append(craft.replace(hull=hull))
    return Outcome(". ".join(verdicts), details, tuple(sheets))
