"""What a result's own words ask for: which dice a draw rolls, how many further rolls, and on what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rollbook_site.detect.dice.page_style import Reading
from rollbook_site.detect.dice.printed import Mention
from rollbook_site.detect.vocabulary import CONDITION, COUNTS, TABLE, sentence_around
from rollbook_site.link.words import (
    AGAIN,
    CHANCE,
    CHOOSING,
    GEAR_COLUMN,
    IGNORING,
    INSTEAD,
    LATER,
    MAY,
    NOT,
    ON,
    ON_OUTCOME,
    OR,
    OTHER_ROLL,
    PERIOD,
    PICKING,
    RATE,
    SEE,
    STAT_LINE,
    SUFFERED,
    THEN,
    THIS_TABLE,
    WITH,
)

_TIMES = re.compile(
    r"\b(?P<word>once|twice|thrice|(?:ein|zwei|drei|vier)mal|dwukrotnie|дважды|трижды)\b"
    r"|(?<![\w+-])(?P<count>[^\s,(]{1,12}?)(?: more| additional| further| extra)?"
    r"(?:[ -](?:times|rolls|mal|fois|veces|vezes|volte|razy|раза?)\b| ?[x×](?!\s?\d)\b|回|次)",
    re.IGNORECASE,
)
SEVERAL_TIMES = re.compile(rf"(?!once|einmal)(?:{_TIMES.pattern})", re.IGNORECASE)
_ELSEWHERE = re.compile(
    r"\b(?:on|for|to|against|auf|sur|en|na|по)\s(?!(?:this|the same|dieser|cette|esta|tej|этой)\b)", re.I
)
_SOMEONE = re.compile(r"\b(?:to|next|per|cannot|never|not|no)\b|n['’]t\b", re.IGNORECASE)
_NOUN = re.compile(r"\b(?:an?|the) (?:(?!and|then)\w+ )?\Z", re.IGNORECASE)
_LIKENESS = re.compile(r"\b(?:cf|per|as|like)\b[\s.:]*(?:\w+\s){0,3}\Z", re.IGNORECASE)

_OR_BEFORE = re.compile(rf"\s{OR}\s(?:\w{{1,3}}\s){{0,2}}\Z", re.IGNORECASE)
_OR_AFTER = re.compile(rf"(?:\s(?:{TABLE.pattern}))?,?\s{OR}\s", re.IGNORECASE)

_DAMAGE = re.compile(
    r"\s?(?:[\w-]+\s){0,2}(?:damage|dmg|schaden|dégâts|daño|dano|урон|blast)|\s?/|\s(?:weapon|die|dice)\b", re.I
)
_DURATION = re.compile(rf"\s{PERIOD}\b", re.IGNORECASE)
_RATE = re.compile(rf"\s(?:\w+\s){{0,2}}{RATE}\b", re.IGNORECASE)
_BEFORE_THROWN = re.compile(rf"\b{ON}\s(?:\w{{1,5}}\s)?\Z", re.IGNORECASE)
_AFTER_THROWN = re.compile(rf"\s?:\s?\(?\d|\s(?:{THEN}(?<!to)|{ON})\s", re.IGNORECASE)
_WITH = re.compile(rf"\b{WITH}\s\Z", re.IGNORECASE)
_A_DIE = re.compile(r"(?:\b(?:an?|the|your|to|uses?)\s|[/+])\Z", re.IGNORECASE)


class Times(NamedTuple):
    expression: str
    start: int
    end: int


def times_in(text: str, start: int, end: int, reading: Reading) -> Times | None:
    """ "twice", "three times" or "1d4 times", within `[start:end]`."""
    for match in _TIMES.finditer(text, start, end):
        word = (match["word"] or match["count"]).lower()
        digits = re.search(r"(?<![\w+-])\d{1,2}\Z|(?<=[^\x00-\u2e7f])\d{1,2}\Z", word)
        if count := COUNTS.get(word) or reading.notation.read(word) or (digits and int(digits[0])):
            return Times(str(count), match.start(), match.end())
    return None


class Again(NamedTuple):
    start: int
    end: int
    times: str
    ignores_itself: bool


def again_in(text: str, reading: Reading) -> Again | None:
    """The first order to roll on the same table. "Roll twice and take the higher" is about some other roll."""
    for cue in reading.cue.finditer(text):
        before, after = sentence_around(text, cue.start(), cue.end())
        start, end = cue.start() - min(len(before), 16), cue.end() + min(len(after), 32)
        times = times_in(text, start, end, reading)
        again, here = AGAIN.search(text, start, end), THIS_TABLE.search(after[:40])
        if times and times.start < cue.start() and text[times.start : times.end].lower() == "once":
            times = None  # "Once mended, roll..."
        if not (times or again or here) or is_conditional(before) or CHOOSING.search(after) or ", or " in after:
            continue
        order = re.split(r"[,(]| and ", after, maxsplit=1)[0]
        if not here and (_ELSEWHERE.search(order) or OTHER_ROLL.search(before + order) or CONDITION.search(order)):
            continue
        is_description = _NOUN.search(before) or cue[0].lower().endswith(("ed", "lls"))
        if is_description or LATER.search(order) or _SOMEONE.search(before[-24:]) or _SOMEONE.search(order):
            continue
        marks = [cue.span(), *([times[1:]] if times else []), *([again.span()] if again else [])]
        ignoring = IGNORING.search(text, cue.end(), cue.end() + 160)
        # "You can ignore one of the results" bars no row.
        ignores_itself = bool(ignoring and not MAY.search(text, ignoring.start() - 8, ignoring.start()))
        return Again(min(marks)[0], max(end for _, end in marks), times.expression if times else "1", ignores_itself)
    return None


def dice_on_this_table(text: str, mentions: Sequence[Mention]) -> Again | None:
    for dice in mentions:
        here = THIS_TABLE.match(text, dice.end + 1)
        if here and not CONDITION.search(sentence_around(text, dice.start, dice.end)[0]):
            return Again(dice.start, here.end(), "1", False)
    return None


def is_ordered_by_name(text: str, start: int, reading: Reading) -> bool:
    """Whether what stands at `start` is a table's name in an order, as after "roll on", and not a blank."""
    before, _ = sentence_around(text, start, start, reach=32)
    return bool(_BEFORE_THROWN.search(before) and reading.cue.search(before))


def is_aside(before: str, after: str) -> bool:
    """Whether a link only compares, as in "as per Confusion", is one of a choice, or hangs on a condition."""
    is_one_way = _OR_BEFORE.search(before) or _OR_AFTER.match(after) or PICKING.search(before[-24:])
    is_denied = NOT.fullmatch(before.rstrip().rpartition(" ")[2])
    is_unsure = is_conditional(before) or after.startswith(" if ")
    return bool(_LIKENESS.search(before[-60:]) or is_one_way or is_denied or is_unsure)


def is_conditional(before: str) -> bool:
    """Whether what follows these words of a sentence depends on something, or is only one way to go on."""
    return any(words.search(before) for words in (CONDITION, INSTEAD, CHANCE, ON_OUTCOME))


def is_cross_reference(text: str, start: int) -> bool:
    """Whether a link at `start` is in a remark after the result, as in "Wolves. (See Reactions.)"."""
    remark = re.search(r"[.!?] \((\w+) \Z", text[max(start - 16, 0) : start])
    return bool(remark and SEE.fullmatch(remark[1]))


def is_thrown(mention: Mention, text: str, reading: Reading) -> bool:
    """Whether the sentence speaks of the dice, as in "roll a d8" and "1 on 1d6", and not of an amount."""
    before, after = sentence_around(text, mention.start, mention.end)
    clause = re.split(r"[,:(]", before)[-1]
    words = [*clause.split()[-3:], *after.split()[:1]]
    is_ordered = any(reading.cue.search(word) for word in words) and not SUFFERED.search(clause[-16:])
    is_named = (
        _BEFORE_THROWN.search(before) or _A_DIE.search(before) or (_WITH.search(before) and not after[1:2].isalpha())
    )
    return bool(is_ordered or is_named or _AFTER_THROWN.match(after))


def is_rolled_now(mention: Mention, text: str, column: str, reading: Reading) -> bool:
    """Whether a draw rolls these dice: it does for amounts and durations, but not for a weapon or after an "if"."""
    before, after = sentence_around(text, mention.start, mention.end)
    printed = text[mention.start : mention.end]
    if GEAR_COLUMN.search(column) or CONDITION.search(before) or _RATE.match(after):
        return False
    if reading.cue.search(before[-16:]):
        return True
    if _DAMAGE.match(after):
        return bool(SUFFERED.search(before[-30:])) and not re.search(r"\bor\b|sav(?:e|ing)", before + after)
    if re.search(r"\b(?:deal(?:s|ing)?|does|doing)\s\Z", before, re.IGNORECASE):
        return False
    if _DURATION.match(after):
        return True
    is_single = not printed[0].isdecimal() and not re.search(r"[x×*]", printed)
    depth = before.count("(") - before.count(")")
    if depth > 1 or (depth and is_single):
        return bool(re.match(r" [^\W\d]", after)) and before.endswith("(") and not STAT_LINE.search(before + after)
    if re.search(r"\d \(\Z", before) or re.search(r"(?:damage|dmg|attack|hd):?\s\(?\Z", before, re.IGNORECASE):
        return False
    return not (_A_DIE.search(before) and (is_single or before.endswith("+")))
