"""Compares a table's keys with what dice can show."""

import re
from functools import lru_cache
from math import prod

from rollbook.errors import RollbookError
from rollbook.probability import odds
from rollbook_site.detect.dice.printed import MAX_TOTAL, flat_die
from rollbook_site.detect.keys import numbers_in
from rollbook_site.detect.proposal import Proposal

_MOST_DICE = 100
_TERM = re.compile(r"(\d{1,9})d(\d{1,9})")
_RIVALS = re.compile(r"\{(1d\d+(?:,1d\d+)+)\}kh1")
_USUAL = {(1, sides): f"1d{sides}" for sides in (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)}
_USUAL |= {(count, count * sides): f"{count}d{sides}" for count in (2, 3, 4) for sides in (4, 6, 8, 10, 12, 20)}
_USUAL |= {(0, 99): "1d100-1", (-4, 4): "4dF"}
_AS_DIGITS = {"1d6": "d66", "2d6": "d66", "3d6": "d666", "2d10": "1d100"}


@lru_cache(maxsize=1024)
def limits(die: str) -> tuple[int, int] | None:
    """The lowest and highest totals, for a roll that has them and whose odds the core can give."""
    terms = [(int(count), int(sides)) for count, sides in _TERM.findall(die)]
    sizes = [count * sides for count, sides in terms]
    if (prod(sizes) if "*" in die else sum(sizes)) > MAX_TOTAL or any(count > _MOST_DICE for count, _ in terms):
        return None  # No table is that long, and the odds would be slow.
    try:
        distribution = odds(die)
    except RollbookError:
        return None
    totals = list(distribution.weights)
    is_whole = distribution.max is not None and all(isinstance(total, int) for total in totals)
    return (int(min(totals)), int(max(totals))) if is_whole else None


def fitted(die: str, proposal: Proposal) -> str | None:
    """The roll, if the keys run from its lowest total to its highest. Faces that start at 0 take one off."""
    if not (shown := limits(die)) or (die != _as_printed(die) and die_per_column(die, proposal)):
        return None
    (low, high), (open_low, open_high) = proposal.ends, proposal.open_ends
    if (low == shown[0] or (open_low and low > shown[0])) and (high == shown[1] or (open_high and high < shown[1])):
        return die
    return f"{die}-1" if die in ("1d10", "1d100") and (low, high) == (0, shown[1] - 1) else None


def reread(die: str, proposal: Proposal) -> str | None:
    """What an author means by dice whose sum the keys do not fit: digits, a tens die, or one die for each column."""
    if die in _AS_DIGITS and implied_die(proposal) == _AS_DIGITS[die]:
        return _AS_DIGITS[die]
    if die in ("d66", "d666") and proposal.ends == (1, int(die[1:])):
        return flat_die(int(die[1:]))
    if die == "1d100" and proposal.is_sparse and len(proposal.rows) == 10:
        return {(10, 100): "1d10*10", (0, 90): "1d10*10-10"}.get(proposal.ends)
    printed = _as_printed(die)
    return (printed != die and fitted(printed, proposal)) or die_per_column(die, proposal)


def meant(die: str, proposal: Proposal) -> str:
    """The die as these keys show that it is rolled, or else as it is printed."""
    return fitted(die, proposal) or reread(die, proposal) or die


def _as_printed(die: str) -> str:
    """The dice as a sum. Where "d6+d6" keeps the higher die, a table's keys may still show that it is one."""
    return rivals[1].replace(",", "+") if (rivals := _RIVALS.fullmatch(die)) else die


def die_per_column(die: str, proposal: Proposal) -> str | None:
    """The one die that is meant by "2d6" or "d6+d6" over two columns whose keys run from 1 to 6."""
    one, count = f"1d{proposal.ends[1]}", len(proposal.columns)
    is_shared = _as_printed(die) in (f"{count}{one[1:]}", "+".join([one] * count))
    return one if is_shared and count > 1 and proposal.ends[0] == 1 and not any(proposal.open_ends) else None


def nearly_fits(die: str, proposal: Proposal) -> bool:
    """Whether the keys are the die's but for a slip at the end: one row, or a tenth of a long table."""
    low, high = limits(die) or (0, 0)
    return high > 4 and proposal.ends[0] == low and abs(proposal.ends[1] - high) <= max(1, high // 10)


def overlaps(die: str, proposal: Proposal) -> bool:
    return (shown := limits(die)) is not None and proposal.ends[0] <= shown[1] and proposal.ends[1] >= shown[0]


def exceeds(die: str, proposal: Proposal) -> bool:
    return (shown := limits(die)) is not None and (proposal.ends[0] < shown[0] or proposal.ends[1] > shown[1])


def implied_die(proposal: Proposal, any_size: bool = False) -> str | None:
    """The dice that the keys alone point to. `any_size` allows dice that nobody makes, such as a d7."""
    low, high = proposal.ends
    if proposal.open_ends[0] and low > 1:
        return "2d6" if 2 <= low <= 6 and 9 <= high <= 12 else None
    if (low, high) in ((11, 66), (111, 666)):
        digits = {digit for row in proposal.rows for number in numbers_in(row.spans) for digit in str(number)}
        return f"d{high}" if digits <= set("123456") else None
    if any_size and low == 1 < high <= MAX_TOTAL and (low, high) not in _USUAL:
        return flat_die(high)
    return _USUAL.get((low, high))
