"""Words that change which dice count: "4d6 and drop the lowest", "the higher of 2d20", "d8, rerolling 1s"."""

import re
from typing import NamedTuple

from rollbook_site.detect.dice.tokens import BREAK, ENDS, Words, kinds_of, speaks_of_an_end, tokens_before
from rollbook_site.detect.vocabulary import COUNTS

_DICE = re.compile(r"(?P<dice>(?P<count>\d{1,3})d(?P<sides>\d+))(?P<modifier>[-+]\d+)?")
_REACH = 200
# The rest of a sentence and the start of the next, which may open the next paragraph. Other dice end it.
_CLAUSE = re.compile(
    r"(?P<other>\b\d*[dDWk]\d|[.!?]\s*\0\s*\0\s*\0)|(?P<sentence>[.!?。:](?:\s*\0){0,2})|\0|[,;(、，–—]|\s(?=\w{1,4}\s)"
)
_REROLL = re.compile(
    r"[ ,(]{1,3}(?:and )?re-?roll(?:ing)? (?:any |all )?(?:1['’]?s|ones)(?P<twos> (?:and|or|&) (?:2['’]?s|twos))?"
    r"(?P<once> once)?(?=[.,;)]| to | for |\s*(?:\0|\Z))",
    re.IGNORECASE,
)
_EXPLODING = re.compile(r" \(explod(?:es|ing)\)|, exploding(?=[.,])", re.IGNORECASE)


class Qualified(NamedTuple):
    expression: str
    read_to: int
    """Where the words that were read end."""
    omits: str = ""
    """Words that keep or drop dice, but not surely these."""


class _Order(NamedTuple):
    action: str
    """In the core's notation: `kh`, `kl`, `dh` or `dl`. It is empty if the words were not wholly understood."""
    number: int = 1
    names_dice: bool = False
    start: int = 0
    end: int = 0


def qualified(expression: str, text: str, start: int, end: int) -> Qualified:
    """The roll at `[start:end]`, as the words on either side of it change it."""
    roll = _DICE.fullmatch(expression)
    dice, modifier = (roll["dice"], roll["modifier"] or "") if roll else (expression, "")
    exploding = _EXPLODING.match(text, end)
    if roll and (exploding or text.endswith((" an exploding ", "An exploding ", "oll exploding "), 0, start)):
        return Qualified(f"{dice}!{modifier}", exploding.end() if exploding else end)
    if roll and int(roll["sides"]) > 2 and (reroll := _REROLL.match(text, end)):
        dice += ("ro" if reroll["once"] else "rr") + ("<=2" if reroll["twos"] else "1")
        end = reroll.end()
    count = int(roll["count"]) if roll else 0
    if text.endswith(" of ", 0, start) and (order := _order_before(text, start)) and order.number < count:
        return Qualified(f"{dice}{order.action}{order.number}{modifier}", end)
    if "k" in dice or not speaks_of_an_end(text[end : end + _REACH]):
        return Qualified(dice + modifier, end)
    words = Words(text, end)
    words.take("die")
    repeats = COUNTS[words.advance().lower()] if words.at("count") and _is_repeat(words) else 0
    words.take("times")
    words.skip(",", ".", ";", ":", "(", "dash", "—", "and")
    near = _order(words)
    is_for_other_dice = count == 1 and not repeats and text.startswith(".", end)
    if is_for_other_dice or not (order := near or _later_order(text, end, count)):
        return Qualified(dice + modifier, end)
    kept = f"{order.action}{order.number}{modifier}"
    if roll and near and repeats > 1 and order.action[:1] == "k" and order.number == 1:
        whole_rolls = f"{repeats}{dice[1:]}" if count == 1 else f"{{{','.join([dice] * repeats)}}}"
        return Qualified(whole_rolls + kept, order.end)
    # In "2d6 for each side, and take the highest", the highest is one of the totals.
    is_about_dice = (
        order.names_dice or order.number > 1 or (order.action == "dl" and count > 3) or (near and not repeats)
    )
    if order.action and order.number < count and (is_about_dice or dice == "2d20"):
        return Qualified(dice + kept, order.end if near else end)
    return Qualified(dice + modifier, end, " ".join(text[order.start : order.end].split()))


def _is_repeat(words: Words) -> bool:
    """Whether a count is like "twice" or "three times", and not like the start of "three highest"."""
    return not Words(words.text, words.end).at(*ENDS, "filler")


def _order_before(text: str, start: int) -> _Order | None:
    """Reads "the higher of" and "the best two of"."""
    _, *before = tokens_before(text, start)
    number = COUNTS[before.pop(0)] if before[0] in COUNTS else 1
    return _Order("k" + end, number) if (end := _end(kinds_of(before[0]))) else None


def _end(kinds: frozenset[str]) -> str:
    return "h" if kinds & {"high", "best"} else "l" if kinds & {"low", "worst"} else ""


def _later_order(text: str, end: int, count: int) -> _Order | None:
    """An order that opens a later clause of the sentence or, for several dice, the next sentence."""
    for clause in _CLAUSE.finditer(text, end, end + _REACH):
        words = Words(text, clause.end())
        if clause["other"] or clause[0] == BREAK or (clause["sentence"] and count < 2):
            break
        if (words.skip("and") or not clause[0].isspace()) and (order := _order(words)):
            lead = text[end : clause.start()].split()
            is_sure = not any("condition" in kinds_of(word) and word.lower() not in ("each", "every") for word in lead)
            is_sure = is_sure and not Words(text, order.end).at("condition")
            return order if is_sure else order._replace(action="")
        if clause["sentence"] and clause[0] != ":":
            break
    return None


def _order(words: Words) -> _Order | None:
    """Reads a verb, "highest" or "lowest", and a count, in whichever order the language has them."""
    start, kinds, number = words.start, frozenset[str](), 0
    while words.position < start + 80 and not (_end(kinds) and words.at("and", "of")):
        if words.at("count") and not number:
            number = COUNTS[words.token.lower()]
        elif not words.at("keep", "drop", "add", "sum", "die", "result", "filler", "unspaced", *ENDS):
            break
        kinds |= words.kinds
        words.advance()
    # "Add the higher" is about a bonus, and "the best three" needs no verb.
    has_verb = not kinds.isdisjoint(("keep", "drop"))
    if kinds.isdisjoint(ENDS) or not (has_verb or number or words.at(")")) or words.at("number"):
        return None
    has_of = words.take("of")
    is_of_dice = has_of and words.skip("filler", "count", "die", "result")
    if words.at("plain") and not words.at("and", "purpose"):
        return None  # "The best weapon" is not about dice.
    end = words.position
    rest = re.split(r"[.;,()。\0]", words.text[end : end + 60])[0]
    is_mixed = _end(kinds - {"high", "best"}) and _end(kinds - {"low", "worst"})
    if not _end(kinds) or is_mixed or (has_of and not is_of_dice) or speaks_of_an_end(rest):
        return _Order("", start=start, end=end + len(rest))
    names_dice = "die" in kinds or ("unspaced" in kinds and "drop" in kinds)
    return _Order(("d" if "drop" in kinds else "k") + _end(kinds), number or 1, names_dice, start, end)
