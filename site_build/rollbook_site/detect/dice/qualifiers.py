"""Words that change the dice beside them: "4d6 and drop the lowest", "the higher of 2d20", "d8, rerolling 1s"."""

import re
from typing import NamedTuple

from rollbook_site.detect.dice.words import ADD, AFTER_HIGHEST, DROP, FILLER, HIGH, KEEP, LOW
from rollbook_site.detect.vocabulary import COUNTS

_DICE = re.compile(r"(?P<dice>(?P<count>\d{1,3})d(?P<sides>\d+))(?P<modifier>[-+]\d+)?")
_VERB = re.compile("|".join(verbs.pattern for verbs in (KEEP, ADD, DROP)))
_LEAD_IN = re.compile(
    r"(?:s\b)? ?(?:dice\b)? ?(?:(?P<repeats>twice|thrice|\w+(?= times))(?: times)?"
    r"|for each \w+(?: score)?)?[ ,.;:(–—-]*"
)
_BOTH_USED = re.compile(r"[^.;]{0,40} and the (?:high|low|other)")
_TOKEN = re.compile(r"\w+|\S")
_OF = re.compile(r"\b(high|low|best|worst|better|worse)(?:e(?:r|st))?\s(?:(\w+)\s)?of\s\Z", re.IGNORECASE)
_REROLL = re.compile(
    r"[ ,(]{1,3}(?:and )?re-?roll(?:ing)? (?:any |all )?(?:1['’]?s|ones)(?P<twos> (?:and|or|&) (?:2['’]?s|twos))?"
    r"(?P<once> once)?(?=[.,;)]| to | for |\s*(?:\0|\Z))",
    re.IGNORECASE,
)
_EXPLODING_AFTER = re.compile(r" \(explod(?:es|ing)\)|, exploding[.,]", re.IGNORECASE)


class _Order(NamedTuple):
    action: str = ""
    """In the core's notation: `kh`, `kl`, `dh` or `dl`."""
    number: int = 0
    repeats: int = 0
    """Where it is about whole rolls, how many are made."""


def qualified(expression: str, before: str, after: str) -> str:
    """The roll, as the words on either side of it change it."""
    if not (roll := _DICE.fullmatch(expression)):
        return expression
    dice, modifier = roll["dice"], roll["modifier"] or ""
    if before.endswith((" an exploding ", "An exploding ", "oll exploding ")) or _EXPLODING_AFTER.match(after):
        return f"{dice}!{modifier}"
    if int(roll["sides"]) > 2 and (reroll := _REROLL.match(after)):
        dice += ("ro" if reroll["once"] else "rr") + ("<=2" if reroll["twos"] else "1")
        after = after[reroll.end() :]
    action, count, repeats = _order_before(before) or _order_after(after)
    if not 0 < count < (repeats or int(roll["count"])):
        return dice + modifier
    if not repeats:
        return f"{dice}{action}{count}{modifier}"
    if roll["count"] == "1":
        return f"{repeats}{dice[1:]}{action}{count}{modifier}"
    return f"{{{','.join([dice] * repeats)}}}{action}{count}{modifier}"


def _order_before(before: str) -> _Order | None:
    of = _OF.search(before, len(before) - 30) if before[-3:-1] == "of" else None
    return of and _Order("kh" if HIGH.match(of[1]) else "kl", COUNTS.get(of[2] or "", 1))


def _order_after(after: str) -> _Order:
    """Reads a verb, then "highest" or "lowest" with any count beside it."""
    after = " ".join(after.partition("\0")[0].lower().split())
    lead_in = _LEAD_IN.match(after)
    verb = end = ""
    count = 0
    for token in _TOKEN.finditer(after, lead_in.end() if lead_in else 0):
        word = token[0]
        if verb and not count and word in COUNTS:
            count = COUNTS[word]
        elif end:
            if word.isalnum() and (
                not AFTER_HIGHEST.match(after, token.start()) or _BOTH_USED.match(after, token.start())
            ):
                return _Order()
            break
        elif not verb and _VERB.fullmatch(word):
            verb = word
        elif verb and (HIGH.fullmatch(word) or LOW.fullmatch(word)):
            end = "h" if HIGH.fullmatch(word) else "l"
        elif not FILLER.fullmatch(word):
            break
    if not end or (ADD.fullmatch(verb) and not count):
        return _Order()  # "Add the higher" is about a bonus.
    if DROP.fullmatch(verb):
        return _Order("d" + end, count or 1)
    if not (lead_in and lead_in["repeats"]) or count > 1:
        return _Order("k" + end, count or 1)  # "4d6 six times, and keep the best three" is about each roll's dice.
    repeats = COUNTS.get(lead_in["repeats"])
    return _Order("k" + end, 1, repeats) if repeats else _Order()
