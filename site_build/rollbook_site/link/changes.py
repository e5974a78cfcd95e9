"""Reads how an order changes the roll on a table, as in "roll 1d2 on this table" and "roll on Reaction +1"."""

import re
from typing import NamedTuple

from rollbook import RollbookError, odds
from rollbook_site.detect.dice.page_style import Reading
from rollbook_site.detect.page import DetectedTable
from rollbook_site.link.wording import times_in
from rollbook_site.link.words import ADDING, ADVANTAGE, BUT, MODIFIER, OUTCOMES, SUBTRACTING, THEN, WITH

_SIGN = rf"(?:(?P<minus>(?<!\w)[-−–‑]|\b{SUBTRACTING}\s)|\+|\b{ADDING}\s)"
# A number that goes on to other words, as in "+1 to hit", is about something else.
_MODIFIER = re.compile(
    rf"{_SIGN}\s?(?P<size>\d{{1,3}})(?=\s*(?:\Z|[.,;!)]|(?:{MODIFIER}|{THEN}(?<!to)|on|table)\b))", re.IGNORECASE
)
_UNKNOWN_MODIFIER = re.compile(rf"{_SIGN}\s?(?!{OUTCOMES}\b)(?=[^\W\d]|\d+d|\d+\s(?:per|for)\b)", re.IGNORECASE)
_CLAUSE_END = re.compile(
    rf"(?:[.;:!,]|\s{THEN}(?<!to)\b)(?!\s?(?:{BUT}\s)?(?:(?:{ADDING}|{SUBTRACTING}|{WITH})\b|[-−–+]\d))", re.I
)
_WITH = re.compile(rf"\b{WITH}\s(?:\w{{1,5}}\s)?\Z", re.IGNORECASE)
_LONGEST_CLAUSE = 60


class Change(NamedTuple):
    die: str = ""
    modifier: int = 0
    dice_at: int | None = None
    """Where the text prints the die, which is then not rolled for its own sake."""


def change_in(text: str, start: int, name: tuple[int, int], table: DetectedTable, reading: Reading) -> Change | None:
    """Reads the order that begins at `start` and has a table's name at `name`. None, if it cannot be wholly read."""
    stop = _CLAUSE_END.search(text, name[1], name[1] + _LONGEST_CLAUSE)
    end = stop.start() if stop else name[1] + _LONGEST_CLAUSE
    order = text[start : name[0]] + " " * (name[1] - name[0]) + text[name[1] : end]
    change = Change()
    for dice in reading.notation.find(order):
        count = times_in(order, dice.start, len(order), reading)
        is_count = count is not None and count.start < dice.end
        is_after = start + dice.start >= name[1]
        follows = is_after and not order[name[1] - start : dice.start].strip(" (")
        if not is_count and (not is_after or follows or _WITH.search(order[: dice.start])):
            if change.dice_at is not None or not _suits(dice.expression, table):
                return None
            change = Change("" if _is_own(dice.expression, table) else dice.expression, 0, start + dice.start)
        elif not is_count and _UNKNOWN_MODIFIER.search(order[: dice.end]):
            return None
        order = order[: dice.start] + "_" * (dice.end - dice.start) + order[dice.end :]
    modifiers = list(_MODIFIER.finditer(order))
    if len(modifiers) > 1 or _UNKNOWN_MODIFIER.search(order) or ADVANTAGE.search(order):
        return None
    return change._replace(modifier=sum(int(each["size"]) * (-1 if each["minus"] else 1) for each in modifiers))


def _is_own(die: str, table: DetectedTable) -> bool:
    """Keys from 00 to 99 roll `1d100-1`, which the book calls a d100."""
    return table.table.die in (die, f"{die}-1")


def _suits(die: str, table: DetectedTable) -> bool:
    """Whether the die is one for this table. "Roll 3d20 on" a d20 table may mean three draws."""
    if table.table.modifier or _is_own(die, table) or re.match(rf"{re.escape(table.table.die)}[+-]\d+\Z", die):
        return True
    try:
        totals = odds(die)
    except RollbookError:
        return False
    (low, high), (is_open_below, is_open_above) = table.proposal.ends, table.proposal.open_ends
    if totals.min is None or totals.max is None:
        return False
    return (is_open_below or totals.min >= low) and (is_open_above or totals.max <= high)
