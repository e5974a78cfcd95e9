"""The Hyperspace Sea: action rolls and confrontations."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from rollbook import Choices, Dice, Outcome, Range, RollbookError, Sheet, Tables, Track, rule

from .characters import Attribute, Modifier, Pool, UsedAttribute, UsedPossession, UsedSkill, Voyager

Difficulty = Annotated[str, Choices("actions#Difficulty", "DS")]
OtherScore = Annotated[int | None, "Or another DS"]


class SeaNpc(Sheet):
    """NPC"""

    saved_as = "hyperspace_sea_actions.SeaNpc"
    name: str = "Stranger"
    strength: Annotated[int, Range(0)] = 14
    dexterity: Annotated[int, Range(0)] = 14
    willpower: Annotated[int, Range(0)] = 14
    max_health: Annotated[int, Range(1), "Max Health"] = 10
    health: Annotated[int, Track("max_health")]


class Attempt(NamedTuple):
    face: int
    total: int
    ds: int

    @property
    def succeeds(self) -> bool:
        return self.face == 20 or (self.face != 1 and self.total >= self.ds)

    @property
    def margin(self) -> int:
        """Whatever the total, a failure costs something and a success costs nothing."""
        return max(self.total - self.ds, 0) if self.succeeds else min(self.total - self.ds, -1)

    def __str__(self) -> str:
        natural = f", on a natural {self.face}" if self.face in (1, 20) else ""
        return f"{self.total} against DS {self.ds}{natural}"


def d20(advantage: bool) -> str:
    return "2d20kh1" if advantage else "1d20"


def difficulty_score(tables: Tables, difficulty: Difficulty, other: int | None) -> int:
    return int(tables.look_up("actions#Difficulty", difficulty, "DS").number) if other is None else other


def _attempt(dice: Dice, bonus: int, advantage: bool, ds: int) -> Attempt:
    face = int(dice.roll(d20(advantage)).total)
    return Attempt(face, face + bonus, ds)


def _settle(hero: Voyager, attempt: Attempt, risk: Pool, proficiency: str) -> Outcome:
    """The margin comes off the pool at risk, or goes back into it. Only sleep restores Health."""
    after = hero if attempt.succeeds and risk == "Health" else hero.changed(risk, attempt.margin)
    details = {"Total": str(attempt), "Proficiency": proficiency}
    if troubles := ", ".join(after.troubles()):
        details["You are"] = troubles
    return Outcome("Success" if attempt.succeeds else "Failure" if after.health else "Fatal failure", details, after)


@rule(title="Action roll")
def sea_action(
    dice: Dice,
    tables: Tables,
    hero: Voyager,
    attribute: UsedAttribute = "Strength",
    skill: UsedSkill = "None",
    possession: UsedPossession = "None",
    modifier: Modifier = 0,
    difficulty: Difficulty = "Average",
    ds: OtherScore = None,
    risk: Annotated[Pool, "Pool at risk"] = "Health",
) -> Outcome:
    """Whatever you lose or regain goes straight onto your sheet."""
    hero.require_alive()
    bonus = hero.proficiency(attribute, skill, possession, modifier)
    attempt = _attempt(dice, bonus.total, bonus.advantage, difficulty_score(tables, difficulty, ds))
    return _settle(hero, attempt, risk, bonus.working)


@rule(title="Confront the NPC")
def sea_confrontation(
    dice: Dice,
    hero: Voyager,
    npc: SeaNpc,
    attribute: Annotated[UsedAttribute, "Your attribute"] = "Willpower",
    skill: UsedSkill = "None",
    possession: UsedPossession = "None",
    modifier: Modifier = 0,
    against: Annotated[Attribute, "Their attribute"] = "Willpower",
    risk: Annotated[Pool, "Pool at risk"] = "Health",
) -> Outcome:
    """Your character against the NPC above. The loser's sheet takes the difference."""
    hero.require_alive()
    if not npc.health:
        raise RollbookError("This NPC is dead. Choose another on the NPC sheet.")
    bonus = hero.proficiency(attribute, skill, possession, modifier)
    attempt = _attempt(dice, bonus.total, bonus.advantage, getattr(npc, against.lower()))
    outcome = _settle(hero, attempt, risk, bonus.working)
    if not attempt.succeeds or risk != "Health":
        return outcome
    hurt = npc.replace(health=npc.health - attempt.margin)
    loss = f"loses {attempt.margin} Health" + ("" if hurt.health else " and dies")
    return Outcome(outcome.result, {**outcome.details, npc.name or "The NPC": loss}, hurt)


class Rivalry(StrEnum):
    LOST = "You lose"
    TIED = "Stalemate"
    WON = "You win"


@rule(title="Player against player")
def sea_rivalry(
    dice: Dice,
    hero: Voyager,
    yours: Annotated[int, "Your Proficiency"] = 3,
    theirs: Annotated[int, "Their Proficiency"] = 3,
    risk: Annotated[Pool, "Pool at risk"] = "Health",
    rival: Annotated[Voyager | None, "Saved rival"] = None,
) -> Outcome:
    """The loser's sheet takes the difference."""
    lead = int(dice.roll(f"1d20{yours:+}").total - dice.roll(f"1d20{theirs:+}").total)
    if lead < 0:
        return Outcome(Rivalry.LOST, state=hero.changed(risk, lead))
    if lead > 0:
        return Outcome(Rivalry.WON, {"They lose": f"{lead} {risk}"}, rival.changed(risk, -lead) if rival else ())
    return Outcome(Rivalry.TIED)
