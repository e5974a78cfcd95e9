"""Starfaring d20: what a character does outside a fight, and how they improve."""

from typing import Annotated, Literal, get_args

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, Tables, rule

from .character import Starfarer, hundreds, throwing_distance
from .rolls import Edge, check_a_score, number_in, oppose_scores, roll_high, roll_under, signed

LIMIT_BREAKER_DAMAGE = 5
HIGHEST_STUDIED_IQ = 300
Points = Annotated[int, Range(1), Once, "Points"]
Record = Annotated[bool, Once, "Put damage on my sheet"]
Training = Literal[
    "Accuracy", "Defense", "Mental Resistance", "Psionic", "Persona", "Tech", "Luck", "Libido", "HP", "IQ", "Force"
]
Score = Literal["Persona", "Tech", "Luck", "Climbing", "Mental Resistance"]


def _field_for(stat: str) -> str:
    return {"HP": "max_hp", "IQ": "studied"}.get(stat, stat.lower().replace(" ", "_"))


def _hurting(outcome: Outcome, hero: Starfarer, damage: int, record: bool) -> Outcome:
    hurt = hero.replace(wounds=hero.wounds + damage)
    return Outcome(outcome.result, {**outcome.details, "HP": hurt.hit_points}, hurt) if record else outcome


def _scores(hero: Starfarer) -> list[tuple[str, str]]:
    return [(score, f"{score} {getattr(hero, _field_for(score))}") for score in get_args(Score)]


@rule(title="Check from your sheet")
def starfarer_check(
    dice: Dice,
    hero: Starfarer,
    score: Annotated[Score, Choices(_scores)] = "Persona",
    modifier: Annotated[int, "Modifier to the score"] = 0,
    edge: Edge = "neither",
    take_ten: Annotated[bool, "Take 10"] = False,
) -> Outcome:
    """Roll a d20 under one of your scores."""
    return check_a_score(dice, getattr(hero, _field_for(score)) + modifier, edge, take_ten, hero.swap_naturals)


@rule(title="Requisition", button="Ask")
def ask_quartermaster(dice: Dice, hero: Starfarer, score: Literal["Persona", "Luck"] = "Persona") -> Outcome:
    """On a success, the quartermaster issues what you asked for."""
    if hero.service != "military":
        return Outcome("Military only", {"Why": "Your sheet's Service is Mercenary, so you buy your own gear."})
    return starfarer_check(dice, hero, score)


@rule(title="Stealth", button="Sneak")
def starfarer_sneak(
    dice: Dice,
    tables: Tables,
    hero: Starfarer,
    score: Literal["Tech", "Luck"] = "Tech",
    searcher: Annotated[int | None, "Searcher's score"] = None,
    modifier: Annotated[int, "Modifier to the score"] = 0,
    edge: Edge = "neither",
) -> Outcome:
    """Your armour is counted. Leave the searcher blank if nobody is looking for you."""
    stealth = getattr(hero, _field_for(score)) + number_in(tables, "Armour", hero.armour, "Stealth") + modifier
    if searcher is None:
        return check_a_score(dice, stealth, edge, swap_naturals=hero.swap_naturals)
    return oppose_scores(dice, stealth, searcher, edge)


@rule(title="Fall", button="Fall")
def starfarer_fall(
    dice: Dice,
    tables: Tables,
    hero: Starfarer,
    spaces: Annotated[int, Range(1), "Spaces fallen"] = 7,
    record: Record = False,
) -> Outcome:
    """Your Luck and Carbonite Bones come from your sheet."""
    damage = 3 * (spaces - 1)
    risks_bones = tables.look_up("Range bands", spaces).text in ("Long", "Extreme") and not hero.carbonite_bones
    breaks = risks_bones and not roll_under(dice, hero.luck, swap_naturals=hero.swap_naturals).passed
    details = {"Luck check": f"under {hero.luck}"} if risks_bones else {}
    return _hurting(Outcome(f"{damage} damage" + ", broken bones" * breaks, details), hero, damage, record)


@rule(title="Limit Breaker", button="Push", odds=False)
def break_limit(
    dice: Dice,
    hero: Starfarer,
    effort: Literal["Melee or lift", "Other physical", "Psionic"] = "Melee or lift",
    record: Record = False,
) -> Outcome:
    """Extra Force for one effort."""
    forces = {"Melee or lift": hero.melee_and_lifting, "Other physical": hero.physical_force}
    if (force := forces.get(effort, hero.psionic_force)) is None:
        raise RollbookError("You have no Psionic Force. Choose a psionic class on your sheet.")
    extra = int(dice.roll("1d10 * 10").total)
    throws_with = force if effort == "Psionic" else hero.physical_force  # armour is no help in a throw
    details = {"Extra Force": extra, "Throw": f"{throwing_distance(throws_with + extra)} spaces"}
    if effort != "Psionic":
        details["Damage bonus"] = signed(hundreds(force + extra))
    details["It costs you"] = f"{LIMIT_BREAKER_DAMAGE} damage"
    return _hurting(Outcome(f"Force {force + extra}", details), hero, LIMIT_BREAKER_DAMAGE, record)


@rule(title="Finish a mission", odds=False)
def finish_starfaring_mission(dice: Dice, hero: Starfarer) -> Outcome:
    """Roll for your training points."""
    if hero.points:
        raise RollbookError(f"Spend what is left from the last mission first: {hero.points}.")
    points = int(dice.roll("1d6").total)
    trained = hero.replace(points=points, missions=hero.missions + 1)
    return Outcome(f"{points} to spend", {"Also": "write one new skill on your sheet"}, trained)


def _spend(hero: Starfarer, points: int) -> Starfarer:
    if points > hero.points:
        raise RollbookError(f"You have {hero.points} to spend, not {points}. Each finished mission earns more.")
    return hero.replace(points=hero.points - points)


@rule(title="Spend points", button="Train")
def train_starfarer(hero: Starfarer, improve: Training = "Accuracy", spend: Points = 1) -> Outcome:
    """Raise a stat, study, or build Physical Force."""
    field, trained = _field_for(improve), _spend(hero, spend)
    if improve == "Force":
        trained = trained.replace(build=hero.build._replace(trained=hero.build.trained + spend))
        if trained.lasting_force < hero.lasting_force + 10 * spend:
            raise RollbookError(f"Your Force is capped at {hero.force_cap}, and stands at {hero.lasting_force}.")
        return Outcome(f"Force {trained.physical_force}", state=trained)
    trained = trained.replace(**{field: getattr(hero, field) + spend})
    if improve == "IQ" and trained.iq > HIGHEST_STUDIED_IQ:
        raise RollbookError(f"Study stops at IQ {HIGHEST_STUDIED_IQ}, and yours is {hero.iq}.")
    return Outcome(f"{improve} {trained.iq if improve == 'IQ' else getattr(trained, field)}", state=trained)


@rule(title="Mental training", button="Meditate", odds=False)
def starfarer_meditate(
    dice: Dice, hero: Starfarer, spend: Points = 1, difficulty: Annotated[int, "The DM's number"] = 15
) -> Outcome:
    """Add the points to a d20 and beat the number. They are spent either way."""
    spent = _spend(hero, spend)
    total = roll_high(dice) + spend
    result = "A new psionic ability" if total > difficulty else "No breakthrough"
    return Outcome(result, {"Total": f"{total} against {difficulty}"}, spent)
