"""Starfaring d20: the encounter tracker."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, Sheet, Tables, rule

from .attack import PLAIN, Attacker, How, resolve, suit_breaches
from .character import FISTS, Count, Starfarer, Trait, Weapon, hp_after_luck
from .conditions import HELPLESS, Combatant, Condition, Effect, afflict, end_round, in_initiative_order

PISTOL = Weapon()
NOBODY = "Nobody else yet"


def _free_names(name: str, how_many: int, taken: Collection[str]) -> list[str]:
    numbered = [f"{name} {number}" for number in range(1, len(taken) + how_many + 1)]
    return [free for free in [name] * (how_many == 1) + numbered[name in taken :] if free not in taken][:how_many]


class Firefight(Sheet):
    """Encounter"""

    saved_as = "starfaring_encounter.Firefight"
    shared = True
    hidden = ("round", "combatants")
    round: Count = 0
    combatants: tuple[Combatant, ...] = ()

    @property
    def turn_order(self) -> str:
        if not self.combatants:
            return "Nobody is here yet. Add the crew and some foes."
        lines = [
            f"{one.name}{f' (rolled {one.initiative})' if one.initiative else ''}: {one.summary}"
            for one in self.everyone()
        ]
        return "\n".join([f"Round {self.round}" if self.round else "Initiative has not been rolled", *lines])

    @rule(title="Next round")
    def next_round(self, dice: Dice) -> Outcome:
        """Conditions deal their damage and run down, then everyone rolls initiative."""
        if not self.combatants:
            raise RollbookError("Add someone to the encounter first.")
        combatants, news = [], {}
        for one in self.everyone():
            log: list[str] = []
            combatants.append(end_round(dice, self.tables, one, log) if self.round else one)
            if log:
                news[one.name] = f"{', '.join(log)}. Now {combatants[-1].summary}."
        order = in_initiative_order(dice, combatants)
        return Outcome(f"Round {self.round + 1}", news, self.with_only(order).replace(round=self.round + 1))

    @rule(title="Clear the encounter")
    def clear(self) -> Outcome:
        return Outcome("Cleared", state=self.replace(round=0, combatants=()))

    def everyone(self) -> list[Combatant]:
        """The combatants as they stand now. One of the crew who has another's name is given a number."""
        taken = {one.name for one in self.combatants if one.hero is None}
        everyone = []
        for one in map(Combatant.with_sheet_read, self.combatants):
            everyone.append(one._replace(name=_free_names(one.name, 1, taken)[0]) if one.hero else one)
            taken.add(everyone[-1].name)
        return everyone

    def names(self) -> list[str]:
        return [one.name for one in self.everyone()]

    def targets(self) -> list[str]:
        """Last first, so that the first attacker is not offered as their own target."""
        return self.names()[::-1] if self.combatants[1:] else [NOBODY]

    def attacks(self) -> dict[str, tuple[Combatant, Weapon]]:
        return {f"{one.name}: {weapon.name}": (one, weapon) for one in self.everyone() for weapon in one.weapons}

    def named(self, name: str) -> Combatant:
        if name not in self.names():
            raise RollbookError(f"{name} is not in the encounter.")
        return self.everyone()[self.names().index(name)]

    def holding(self, *changed: Combatant) -> "Firefight":
        """Each takes the place of the combatant with that name, or else joins at the end."""
        return self.with_only({one.name: one for one in (*self.everyone(), *changed)}.values())

    def with_only(self, combatants: Iterable[Combatant]) -> "Firefight":
        return self.replace(combatants=[one.with_sheet_marked() for one in combatants])


Who = Annotated[str, Choices(Firefight.names)]


@rule(title="Add the crew", button="Join")
def join_firefight(fight: Firefight, crew: tuple[Starfarer, ...]) -> Outcome:
    """They fight from their own sheets, where their wounds and Luck are marked at once."""
    if not crew:
        raise RollbookError("Tick a saved character, or make one first.")
    joining = [hero for hero in crew if not any(hero.is_same_as(one.hero) for one in fight.combatants)]
    if not joining:
        return Outcome("Already in")
    joined = fight.replace(combatants=(*fight.combatants, *(Combatant(hero=hero) for hero in joining)))
    return Outcome("Joined", {one.name: one.summary for one in joined.everyone()[-len(joining) :]}, joined)


@rule(title="Add foes or allies", button="Add", fill=False)
def add_to_firefight(
    fight: Firefight,
    name: str = "Guard",
    how_many: Annotated[int, Range(1, 20)] = 1,
    hp: Annotated[int, Range(1), "HP"] = 12,
    accuracy: Annotated[int, "Accuracy or Psionic"] = 3,
    defense: int = 13,
    mental_resistance: Annotated[int, "Mental Resistance"] = 10,
    luck: int = 8,
    force: Annotated[int, Range(0, step=10), "Physical Force"] = 100,
    traits: frozenset[Trait] = frozenset(),
    weapon: Weapon = PISTOL,
) -> Outcome:
    """The starting numbers are only an example."""
    if not (name := name.strip()):
        raise RollbookError("Give them a name.")
    weapon.roll_damage(Dice(seed=0))  # raises the reason if the dice are mistyped
    names = _free_names(name, how_many, fight.names())
    stats = Attacker(accuracy, accuracy, force, force, luck, traits)
    added = [Combatant(each, hp, hp, defense, mental_resistance, stats, (weapon, FISTS)) for each in names]
    return Outcome(f"Added {', '.join(names)}", state=fight.holding(*added))


@rule(title="Attack in the encounter", button="Attack", odds=False)
def firefight_attack(
    dice: Dice,
    tables: Tables,
    fight: Firefight,
    attacker: Annotated[str, Choices(Firefight.attacks)],
    target: Annotated[str, Choices(Firefight.targets)],
    how: Annotated[How, Once] = PLAIN,
) -> Outcome:
    """Rattled, cover and earlier called hits are read from the tracker, and the damage is written to it."""
    if not fight.combatants[1:]:
        raise RollbookError("There is nobody to attack. Add a foe first.")
    (actor, weapon), victim = fight.attacks()[attacker], fight.named(target)
    if actor.name == victim.name:
        raise RollbookError("Choose a target other than the attacker.")
    if stopped := [condition for condition in HELPLESS if actor.has(condition)]:
        raise RollbookError(f"{actor.name} cannot act: {stopped[0]}.")
    if how.is_reaction:
        if actor.has_reacted:
            raise RollbookError(f"{actor.name} has already reacted this round.")
        actor = actor._replace(has_reacted=True)
    how = how._replace(rattled=how.rattled or actor.has("Rattled"), cover=how.cover or victim.cover > 0)
    defense = victim.mental_resistance if weapon.kind == "psionic" else victim.defense
    attack = resolve(dice, tables, actor.stats, weapon, defense, how)
    victim = victim.hurt(attack.damage)._replace(cover=max(victim.cover - attack.cover_damage, 0))
    if attack.landed and how.called_shot != "None":
        victim = victim._replace(called_hits=(*victim.called_hits, how.called_shot))
        hits = victim.called_hits.count(how.called_shot)
        log = [f"Called hit {hits}"]
        if "Combat suit" in victim.stats.traits and suit_breaches(dice, hits):
            victim = afflict(dice, victim, Effect("Suit Breach"), log)
        attack.details[how.called_shot] = ", ".join(log)
    return Outcome(
        attack.blow, {**attack.details, "Attacker": attacker, victim.name: victim.summary}, fight.holding(actor, victim)
    )


@rule(title="Damage, healing and cover", button="Apply")
def adjust_combatant(
    fight: Firefight,
    who: Who,
    change: Literal["Damage", "Heal", "Set cover HP", "Spend Luck", "Finish off", "Remove"] = "Damage",
    amount: Annotated[Count, Once] = 1,
) -> Outcome:
    """Finish off and Remove need no amount."""
    one = fight.named(who)
    if change == "Remove":
        return Outcome(f"{who} leaves", state=fight.with_only(c for c in fight.everyone() if c.name != who))
    if change == "Damage":
        one = one.hurt(amount)
    elif change == "Heal":
        one = one._replace(hp=min(one.hp + amount, one.max_hp))
    elif change == "Set cover HP":
        one = one._replace(cover=amount)
    elif change == "Spend Luck":
        hp = hp_after_luck(one.hp, one.max_hp, one.stats.luck, amount)
        one = one._replace(hp=hp, stats=one.stats._replace(luck=one.stats.luck - amount))
    elif one.has("Unconscious"):
        one = one._replace(hp=-one.max_hp)
    else:
        raise RollbookError(f"Only the Unconscious can be finished off, and {who} is not.")
    return Outcome(f"{who}: {one.summary}", state=fight.holding(one))


@rule(title="Start or end a condition", button="Apply", odds=False)
def set_combatant_condition(
    dice: Dice,
    fight: Firefight,
    who: Who,
    condition: Condition = "Bleeding Out",
    rounds: Annotated[int | None, Range(1), "Rounds (optional)"] = None,
    damage: Annotated[int, Range(0), "Added damage"] = 0,
    end: Annotated[bool, Once, "End it"] = False,
) -> Outcome:
    """Any panic check is rolled for you. Leave the rounds blank to follow the table. Added damage comes each round."""
    one = fight.named(who)
    if end:
        if one.without(condition) == one:
            raise RollbookError(f"There is no {condition} to end. {who}: {one.summary}.")
        one, log = one.without(condition), [f"{condition} ends"]
    else:
        log = []
        one = afflict(dice, one, Effect(condition, rounds, damage), log)
    return Outcome(", ".join(log), {who: one.summary}, fight.holding(one))
