"""Compares a table's keys with what dice can show."""

import re
from functools import lru_cache

from rollbook.errors import RollbookError
from rollbook.probability import odds
from rollbook_site.detect.draft import Draft
from rollbook_site.detect.keys import numbers_in
from rollbook_site.detect.notation import MAX_TOTAL

_USUAL = {(1, sides): f"1d{sides}" for sides in (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)}
_USUAL |= {(count, count * sides): f"{count}d{sides}" for count in (2, 3, 4) for sides in (4, 6, 8, 10, 12, 20)}
_USUAL |= {(0, 99): "1d100-1", (-4, 4): "4dF"}


@lru_cache(maxsize=1024)
def limits(die: str) -> tuple[int, int] | None:
    """The lowest and highest totals, for a roll whose odds the core can give."""
    if any(int(count) * int(sides) > MAX_TOTAL for count, sides in re.findall(r"(\d{1,9})d(\d{1,9})", die)):
        return None  # No table is that long, and the odds would be slow.
    try:
        distribution = odds(die)
    except RollbookError:
        return None
    totals = list(distribution.weights)
    return (int(min(totals)), int(max(totals))) if all(isinstance(total, int) for total in totals) else None


def fitted(die: str, draft: Draft) -> str | None:
    """The roll, if the keys run from its lowest total to its highest. Faces that start at 0 take one off."""
    if not (shown := limits(die)):
        return None
    (low, high), (open_low, open_high) = draft.ends, draft.open_ends
    if (low == shown[0] or (open_low and low > shown[0])) and (high == shown[1] or (open_high and high < shown[1])):
        return die
    return f"{die}-1" if die in ("1d10", "1d100") and (low, high) == (0, shown[1] - 1) else None


def nearly_fits(die: str, draft: Draft) -> bool:
    """Whether the keys are the die's but for a slip at the end: one row, or a tenth of a long table."""
    low, high = limits(die) or (0, 0)
    return high > 4 and draft.ends[0] == low and abs(draft.ends[1] - high) <= max(1, high // 10)


def overlaps(die: str, draft: Draft) -> bool:
    return (shown := limits(die)) is not None and draft.ends[0] <= shown[1] and draft.ends[1] >= shown[0]


def exceeds(die: str, draft: Draft) -> bool:
    return (shown := limits(die)) is not None and (draft.ends[0] < shown[0] or draft.ends[1] > shown[1])


def implied_die(draft: Draft, any_size: bool = False) -> str | None:
    """The dice that the keys alone point to. `any_size` allows dice that nobody makes, such as a d7."""
    low, high = draft.ends
    if draft.open_ends[0] and low > 1:
        return "2d6" if 2 <= low <= 6 and 9 <= high <= 12 else None
    if (low, high) in ((11, 66), (111, 666)):
        digits = {digit for entry in draft.entries for number in numbers_in(entry.spans) for digit in str(number)}
        return f"d{high}" if digits <= set("123456") else None
    if any_size and low == 1 < high <= MAX_TOTAL and (low, high) not in _USUAL:
        return f"1d({high})" if high in (66, 666) else f"1d{high}"
    return _USUAL.get((low, high))
