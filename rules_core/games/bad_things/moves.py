"""Bad Things Happen In Space: moves, pools and the GM's tools."""

from collections.abc import Sequence
from enum import Enum
from typing import Annotated, Literal, TypeVar

from rollbook import Choices, Dice, Once, Outcome, Range, RollbookError, Tables, rule

from .sheets import BEST_SKILL, NEW_SKILL, Fugitive, Hook, MoveRulings, Skill, Stat, StolenShip

LESSON_OF_FAILURE = 5
UNTRAINED = "Untrained"

Item = TypeVar("Item")
Pool = Literal["health", "clarity", "sanity"]
UsedStat = Annotated[Stat, Choices(lambda hero: [(stat, f"{stat.value} {hero.stat(stat)}") for stat in Stat])]
KnownSkill = Annotated[
    str, Choices(lambda hero: [*((skill.name, f"{skill.name} {skill.rating}") for skill in hero.skills), UNTRAINED])
]
NewSkill = Annotated[str, Once, "If untrained, in what?"]
Points = Annotated[int, Range(1), Once]


class Degree(Enum):
    """In order of how many of the two numbers the roll is under."""

    FAILURE = "Failure"
    PARTIAL = "Partial success"
    SUCCESS = "Success"


WHAT_FOLLOWS = {
    Degree.SUCCESS: "The problem is dealt with.",
    Degree.PARTIAL: "It works, at a price: a hard choice, a consequence or a complication.",
    Degree.FAILURE: "The problem stands, and the GM makes a hard move.",
}


def judge(rolled: int, stat: int, skill: int, rulings: MoveRulings) -> tuple[Degree, bool]:
    """How the move went, and whether it teaches a skill that was missing."""

    def is_under(number: int) -> bool:
        return rolled < number + rulings.ties_count

    learns = not skill and is_under(NEW_SKILL)
    return list(Degree)[is_under(stat) + (is_under(skill) or (learns and rulings.learn_at_once))], learns


@rule(title="A move without a sheet")
def any_move(
    dice: Dice,
    rulings: MoveRulings,
    stat: Annotated[int, Range(1, 100)] = 50,
    skill: Annotated[int, Range(0, BEST_SKILL), "Skill (0 if none)"] = NEW_SKILL,
) -> Outcome:
    degree, learns = judge(int(dice.roll("1d100").total), stat, skill, rulings)
    lesson = {"Learned": f"The skill at {NEW_SKILL}, with a new hook."} if learns else {}
    return Outcome(degree, {"Now": WHAT_FOLLOWS[degree], **lesson})


def skill_in_use(hero: Fugitive, chosen: str, typed: str) -> Skill:
    """One that the fugitive lacks is rated 0."""
    if chosen != UNTRAINED and typed.strip().lower() not in ("", chosen.strip().lower()):
        raise RollbookError(
            f"You chose {chosen} but typed {typed.strip()}. Set Skill to {UNTRAINED}, or clear the text."
        )
    name = (typed if chosen == UNTRAINED else chosen).strip()
    if not name:
        return Skill(f"Unnamed skill {len(hero.skills) + 1}", 0)
    return hero.skill(name) or Skill(name, 0)


def with_rating(hero: Fugitive, used: Skill, rating: int) -> Fugitive:
    skills = hero.skills if used.rating else (*hero.skills, used)
    return hero.replace(skills=[skill._replace(rating=rating) if skill == used else skill for skill in skills])


@rule(title="Make a move")
def make_move(
    dice: Dice,
    hero: Fugitive,
    rulings: MoveRulings,
    stat: UsedStat = Stat.BRAWN,
    skill: KnownSkill = "",
    new_skill: NewSkill = "",
    choose_to_fail: Annotated[bool, Once] = False,
) -> Outcome:
    """Skills grow on your sheet as you roll."""
    used = skill_in_use(hero, skill, new_skill)
    if choose_to_fail:
        degree, learns, how = Degree.FAILURE, False, {}
    else:
        rolled = int(dice.roll("1d100").total)
        degree, learns = judge(rolled, hero.stat(stat), used.rating, rulings)
        trained = f"{used.name} {used.rating}" if used.rating else "no skill"
        how = {"Rolled": f"{rolled} against {stat.value} {hero.stat(stat)} and {trained}"}
    details = {**how, "Now": WHAT_FOLLOWS[degree]}
    if not hero.skills:
        details["Only a trial"] = "Skills grow once you have a fugitive with a first skill."
    elif learns:
        details["Learned"] = f"{used.name} {NEW_SKILL}. Describe its new hook on your sheet."
        hero = with_rating(hero, used, NEW_SKILL).replace(hooks=(*hero.hooks, Hook(skill=used.name)))
    elif degree is Degree.FAILURE and (choose_to_fail or not rulings.only_chosen_failures):
        rating = min(used.rating + LESSON_OF_FAILURE, BEST_SKILL)
        details[used.name] = f"{used.rating} → {rating}"
        hero = with_rating(hero, used, rating)
    return Outcome(degree, details, hero)


@rule(title="Spend from a pool", button="Spend")
def spend(hero: Fugitive, pool: Pool = "health", points: Points = 1) -> Outcome:
    if (left := getattr(hero, pool)) < points:
        raise RollbookError(f"You have {left} {pool.title()}, so you cannot buy this off.")
    return Outcome("You hold on", state=hero.replace(**{pool: left - points}))


@rule(title="Make a move to recover")
def recover(
    dice: Dice,
    hero: Fugitive,
    rulings: MoveRulings,
    pool: Pool = "health",
    points: Annotated[Points, "Points on a success"] = 1,
    stat: UsedStat = Stat.INTELLECT,
    skill: KnownSkill = "",
    new_skill: NewSkill = "",
    patient: Annotated[Fugitive | None, "Patient, if not you"] = None,
) -> Outcome:
    moved = make_move(dice, hero, rulings, stat, skill, new_skill)
    assert isinstance(moved.state, Fugitive)
    regained = points if moved.result is Degree.SUCCESS else int(moved.result is Degree.PARTIAL)
    treated = patient or moved.state
    treated = treated.replace(**{pool: getattr(treated, pool) + regained})
    return moved._replace(state=(moved.state, treated) if patient else treated)


def one_of(dice: Dice, items: Sequence[Item], if_none: str = "") -> Item:
    if not items:
        raise RollbookError(if_none)
    return items[int(dice.roll(f"1d({len(items)})").total) - 1]


@rule(title="Pull on a hook", button="Pick one", odds=False)
def pull_hook(dice: Dice, hero: Fugitive) -> Outcome:
    """Picks one of the active fugitive's unresolved hooks."""
    hooks = [hook for hook in hero.hooks if hook.trouble.strip() and not hook.resolved]
    hook = one_of(dice, hooks, "This fugitive has no unresolved hook on their sheet.")
    return Outcome(hook.trouble, {"Who shows up": hook.character or "Someone new"})


@rule(title="Open a session", button="Open", odds=False)
def open_session(
    dice: Dice, tables: Tables, ship: StolenShip, start_with: Literal["new trouble", "an old Threat"] = "new trouble"
) -> Outcome:
    if start_with == "new trouble":
        return Outcome(tables.draw("Openers", dice).text)
    threats = [threat for threat in ship.threats if threat.who.strip()]
    threat = one_of(dice, threats, "No Threat is listed on the ship's sheet yet.")
    return Outcome(threat.who, {"Unfinished business": threat.grudge} if threat.grudge else {})


@rule(title="Buy or sell", button="Strike the deal")
def strike_deal(
    tables: Tables,
    ship: StolenShip,
    deal: Literal["buy", "sell"] = "buy",
    goods: Annotated[str, Choices("Prices", "Trade")] = "A month's food",
    price: Annotated[int | None, Range(0), Once, "Or any goods, at this price"] = None,
) -> Outcome:
    if price is None:
        price = int(tables.look_up("Prices", goods).number)
    if deal == "sell":
        return Outcome(f"Sold for {price} Trade", state=ship.replace(trade=ship.trade + price))
    if price > ship.trade:
        raise RollbookError(f"That costs {price} Trade, and the crew has {ship.trade}.")
    return Outcome(f"Bought for {price} Trade", state=ship.replace(trade=ship.trade - price))
