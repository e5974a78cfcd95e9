"""Starfaring d20: someone in a fight, and the conditions that wear them down."""

from typing import Literal, NamedTuple

from rollbook import Dice, RollbookError, Tables

from .attack import Attacker, Region, arsenal, attacker_of
from .character import FISTS, Starfarer, Weapon, state_at
from .rolls import roll_under

Condition = Literal[
    "Bleeding Out",
    "Burning",
    "Loss of Limb",
    "Panic",
    "Paralyzed",
    "Poisoned",
    "Rattled",
    "Stunned",
    "Suit Breach",
    "Unconscious",
]
HARMFUL = ("Bleeding Out", "Burning")
FRIGHTENING = ("Burning", "Loss of Limb", "Suit Breach")
HELPLESS = ("Flatline", "Unconscious", "Paralyzed", "Stunned")
FAST_HEALING_ROUNDS = 2


class Effect(NamedTuple):
    condition: Condition = "Stunned"
    rounds: int | None = None
    """None lasts until it is ended."""
    damage: int = 0
    """Each round, where the DM gives a figure."""

    def __str__(self) -> str:
        return self.condition + (f" ({self.rounds} left)" if self.rounds else "")


class Combatant(NamedTuple):
    name: str = ""
    max_hp: int = 1
    hp: int = 1
    defense: int = 0
    mental_resistance: int = 0
    stats: Attacker = Attacker()
    weapons: tuple[Weapon, ...] = (FISTS,)
    initiative: int = 0
    cover: int = 0
    has_reacted: bool = False
    called_hits: tuple[Region, ...] = ()
    effects: tuple[Effect, ...] = ()
    hero: Starfarer | None = None
    """For one of the crew, whose name, scores, weapons and HP are on their own sheet alone."""

    def with_sheet_read(self) -> "Combatant":
        if (hero := self.hero) is None:
            return self
        try:
            return self._replace(
                name=str(hero),
                max_hp=hero.max_hp,
                hp=hero.hp,
                defense=hero.defense,
                mental_resistance=hero.mental_resistance,
                stats=attacker_of(hero),
                weapons=tuple(arsenal(hero).values()),
            )
        except RollbookError as error:
            raise RollbookError(f"On the sheet of {hero}: {error}") from None

    def with_sheet_marked(self) -> "Combatant":
        """Wounds and Luck go on the sheet. The tracker keeps only what ends with the fight."""
        if self.hero is None:
            return self
        return Combatant(
            hero=self.hero.replace(wounds=self.max_hp - self.hp, luck=self.stats.luck),
            initiative=self.initiative,
            cover=self.cover,
            has_reacted=self.has_reacted,
            called_hits=self.called_hits,
            effects=self.effects,
        )

    @property
    def state(self) -> str:
        return state_at(self.hp, self.max_hp)

    def has(self, condition: str) -> bool:
        return condition == self.state or any(effect.condition == condition for effect in self.effects)

    def without(self, condition: str) -> "Combatant":
        return self._replace(effects=tuple(effect for effect in self.effects if effect.condition != condition))

    def hurt(self, damage: int) -> "Combatant":
        return self._replace(hp=max(self.hp - damage, -self.max_hp))

    @property
    def summary(self) -> str:
        notes = [f"{self.hp} of {self.max_hp} HP", *[self.state] * (self.state != "Standing")]
        if self.state != "Flatline":
            notes += [*map(str, self.effects), *[f"cover {self.cover} HP"] * bool(self.cover)]
            notes += ["has reacted"] * self.has_reacted
        return ", ".join(notes)


def afflict(dice: Dice, victim: Combatant, effect: Effect, log: list[str]) -> Combatant:
    """Starts a condition, with all that follows from it. `log` is told what happened."""
    if effect.rounds is None and effect.condition == "Panic":
        effect = effect._replace(rounds=int(dice.roll("1d6").total))
    if effect.rounds is None and effect.condition == "Bleeding Out" and "Fast healing" in victim.stats.traits:
        effect = effect._replace(rounds=FAST_HEALING_ROUNDS)
    victim = victim._replace(effects=(*victim.without(effect.condition).effects, effect))
    log.append(str(effect))
    if effect.condition == "Loss of Limb":
        victim = afflict(dice, victim, Effect("Bleeding Out"), log)
    if effect.condition in FRIGHTENING and victim.state == "Standing" and not victim.has("Panic"):
        kept_calm = roll_under(dice, victim.mental_resistance, swap_naturals=victim.stats.swap_naturals).passed
        log.append(f"{'passes' if kept_calm else 'fails'} the panic check (under {victim.mental_resistance})")
        if not kept_calm:
            victim = afflict(dice, victim, Effect("Panic"), log)
    return victim


def end_round(dice: Dice, tables: Tables, victim: Combatant, log: list[str]) -> Combatant:
    if victim.state == "Flatline":
        return victim
    lasting = []
    for effect in victim.effects:
        each_round = tables.look_up("Damage each round", effect.condition).text if effect.condition in HARMFUL else ""
        if damage := effect.damage + (int(dice.roll(each_round).total) if each_round else 0):
            victim = victim.hurt(damage)
            log.append(f"{damage} damage from {effect.condition}")
        if effect.rounds == 1:
            log.append(f"{effect.condition} ends")
        else:
            lasting.append(effect._replace(rounds=effect.rounds and effect.rounds - 1))
    victim = victim._replace(effects=tuple(lasting), has_reacted=False)
    is_exposed = victim.has("Burning") and "Combat suit" not in victim.stats.traits
    if is_exposed and victim.state == "Standing" and not victim.has("Panic"):
        victim = afflict(dice, victim, Effect("Panic"), log)
    return victim


def in_initiative_order(dice: Dice, combatants: list[Combatant]) -> list[Combatant]:
    """Goz first, then the rest, and last those who have Flatlined."""
    rolled = [one._replace(initiative=_d20(dice, one)) for one in combatants if one.state != "Flatline"]
    order = []
    for is_goz in (True, False):
        group = [one for one in rolled if is_goz == ("Goz" in one.stats.traits)]
        order += _highest_first(dice, [(one.initiative, one) for one in group])
    return order + [one._replace(initiative=0) for one in combatants if one.state == "Flatline"]


def _d20(dice: Dice, roller: Combatant) -> int:
    label = "".join(letter for letter in roller.name if letter.isalnum() or letter == " ").strip()[:30]
    return int(dice.roll(f"1d20[{label}]" if label else "1d20").total)


def _highest_first(dice: Dice, rolls: list[tuple[int, Combatant]]) -> list[Combatant]:
    order = []
    for face in sorted({face for face, _ in rolls}, reverse=True):
        tied = [one for rolled, one in rolls if rolled == face]
        order += tied if len(tied) == 1 else _highest_first(dice, [(_d20(dice, one), one) for one in tied])
    return order
