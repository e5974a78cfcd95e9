"""Rolls that name no dice: "+5 to hit" and "a 2-in-6 chance"."""

import re
from collections.abc import Iterator

from rollbook.text.numbers import with_plain_minus
from rollbook_site.detect.dice.printed import MAX_TOTAL, Mention, flat_die
from rollbook_site.detect.vocabulary import any_of

_TO_HIT = re.compile(r"to\shit\b(?!\s(?:and|&|or|rolls?|bonus|points?)\b)")
_BONUS_BEFORE = re.compile(r"(?<![\w+-])([-+−–])\s?(\d{1,2})\s\Z")
_ATTACK_ROLL = re.compile(r"Attack Roll:\s(([-+−–])(\d{1,2}))\b")
_GRANTED = re.compile(
    r"\b(?:gain|get|grant|give|add|take|suffer|receive|confer|provide)s?\s(?:\w+\s){0,2}\Z|\b(?:an?|at|is|are|extra)\s\Z",
    re.IGNORECASE,
)
_IN = re.compile(r"in(?<=\d[-‑– ]in)[-‑– ](\d{1,4})\b")
_CHANCES_BEFORE = re.compile(r"(?<![\w.,/–-])(\d{1,3}).\Z")
_CHANCE = any_of("chances?")
_CHANCE_BEFORE = re.compile(r"\bchances?(?: is| are| of|(?: (?:of|to)(?: \w+){1,3})?:)?\s\(?\Z", re.IGNORECASE)


def may_be_in(text: str) -> bool:
    return bool(_TO_HIT.search(text) or _ATTACK_ROLL.search(text) or _IN.search(text))


def attacks(text: str) -> Iterator[Mention]:
    """A stat block's attack. A bonus that something grants is not a roll."""
    for phrase in _TO_HIT.finditer(text):
        bonus = _BONUS_BEFORE.search(text, max(0, phrase.start() - 6), phrase.start())
        if bonus and not _GRANTED.search(text, max(0, bonus.start() - 40), bonus.start()):
            yield Mention(bonus.start(), phrase.end(), _d20(bonus[1], bonus[2]), bonus.start())
    for phrase in _ATTACK_ROLL.finditer(text):
        if not text.startswith(" to hit", phrase.end()):
            yield Mention(phrase.start(1), phrase.end(), _d20(phrase[2], phrase[3]), phrase.start(1))


def _d20(sign: str, number: str) -> str:
    return f"1d20{with_plain_minus(sign)}{int(number)}"


def chances(text: str) -> Iterator[Mention]:
    for phrase in _IN.finditer(text):
        count = _CHANCES_BEFORE.search(text, max(0, phrase.start() - 4), phrase.start())
        if not count or not 0 < int(count[1]) < int(phrase[1]) <= MAX_TOTAL:
            continue
        start, sides = count.start(), int(phrase[1])
        if _CHANCE.match(text, phrase.end() + 1) or _CHANCE_BEFORE.search(text, max(0, start - 48), start):
            yield Mention(start, phrase.end(), f"{flat_die(sides)}<={int(count[1])}", start)
