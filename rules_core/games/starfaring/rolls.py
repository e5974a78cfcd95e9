"""Starfaring d20: skill checks, which roll under a score, and contests, which roll high."""

from enum import Enum, StrEnum
from typing import Annotated, Literal

from rollbook import Dice, Outcome, Tables, rule

Edge = Literal["neither", "advantage", "disadvantage"]
SwapNaturals = Annotated[bool, "Variant: 1 is the best skill roll"]


class Check(Enum):
    """From worst to best."""

    DISASTER = "Failure, AND worse"
    FAILURE = "Failure"
    SUCCESS = "Success"
    TRIUMPH = "Success, AND a boon"

    @property
    def passed(self) -> bool:
        return self in (Check.SUCCESS, Check.TRIUMPH)


class Contest(StrEnum):
    DISASTER = Check.DISASTER.value
    FAILURE = Check.FAILURE.value
    CONSOLED = "Failure, BUT a boon"
    SNAGGED = "Success, BUT a snag"
    SUCCESS = Check.SUCCESS.value
    TRIUMPH = Check.TRIUMPH.value


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def number_in(tables: Tables, table: str, row: str | int, column: str | None = None) -> int:
    return int(tables.look_up(table, row, column).number)


def roll_high(dice: Dice, edge: Edge = "neither") -> int:
    return int(dice.roll({"neither": "1d20", "advantage": "2d20kh1", "disadvantage": "2d20kl1"}[edge]).total)


def roll_under(dice: Dice, score: int, edge: Edge = "neither", swap_naturals: bool = False) -> Check:
    best, worst = (1, 20) if swap_naturals else (20, 1)

    def read(face: int) -> Check:
        if face in (best, worst):
            return Check.TRIUMPH if face == best else Check.DISASTER
        return Check.SUCCESS if face < score else Check.FAILURE

    if edge == "neither":
        return read(roll_high(dice))
    keep = max if edge == "advantage" else min
    return keep(map(read, dice.roll("2d20").sorted_faces), key=list(Check).index)


@rule(title="Skill check")
def check_a_score(
    dice: Dice,
    score: int = 12,
    edge: Edge = "neither",
    take_ten: Annotated[bool, "Take 10"] = False,
    swap_naturals: SwapNaturals = False,
) -> Outcome:
    """Roll a d20 under the score."""
    if take_ten:
        return Outcome(Check.SUCCESS if score > 10 else Check.FAILURE, {"Took 10, needing under": score})
    return Outcome(roll_under(dice, score, edge, swap_naturals), {"Needed under": score})


def contest(face: int, bonus: int, against: int) -> Outcome:
    """The totals decide who wins, and a natural 1 or 20 adds a twist."""
    if face + bonus > against:
        result = {20: Contest.TRIUMPH, 1: Contest.SNAGGED}.get(face, Contest.SUCCESS)
    else:
        result = {20: Contest.CONSOLED, 1: Contest.DISASTER}.get(face, Contest.FAILURE)
    return Outcome(result, {"Totals": f"{face + bonus} against {against}"})


@rule(title="Opposed roll")
def oppose_scores(dice: Dice, your_score: int = 10, their_score: int = 10, edge: Edge = "neither") -> Outcome:
    """Each side adds a d20. You are the one acting, so you lose a tie."""
    face, their_face = roll_high(dice, edge), roll_high(dice)
    outcome = contest(face, your_score, their_face + their_score)
    if their_face not in (1, 20):
        return outcome
    twist = "a boon" if their_face == 20 else "bad luck"
    return outcome._replace(details={**outcome.details, f"Their natural {their_face}": f"brings them {twist}"})


@rule(title="Charm")
def charm_someone(
    dice: Dice,
    persona: int = 10,
    roleplay: Annotated[int, "Roleplay modifier"] = 0,
    their_resistance: Annotated[int, "Their Mental Res."] = 20,
    their_libido: Annotated[int, "Their Libido"] = 0,
    edge: Edge = "neither",
) -> Outcome:
    """Beat their Mental Resistance, less their Libido."""
    return contest(roll_high(dice, edge), persona + roleplay, max(their_resistance - their_libido, 0))
