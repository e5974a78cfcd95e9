"""Words that change the dice beside them: "4d6 and drop the lowest", "the higher of 2d20", "d8, rerolling 1s"."""

import re
from typing import NamedTuple

from rollbook_site.detect.vocabulary import COUNTS, any_of

_DICE = re.compile(r"(?P<dice>(?P<count>\d{1,3})d(?P<sides>\d+))(?P<modifier>[-+]\d+)?")
_KEEP = any_of(
    """us(?:e|es|ing) tak(?:e|es|ing) keep* read* pick* choos* select* nimm nehm* behalt* gard* conserv* pren*
    qu[eé]da* mant[eé]n* tieni wybierz zachowaj остав* выбер* возьми*"""
)
_ADD = any_of("add* sum* total*")
_DROP = any_of(
    """drop* discard* remov* ignor* minus streich* retir* enl[eè]v* [ée]cart* descart* elimin* scart* odrzu* отбро*
    убер*"""
)
_VERB = re.compile("|".join(verbs.pattern for verbs in (_KEEP, _ADD, _DROP)))
_HIGH = any_of(
    """highest higher high best better largest larger top höchste* höhere* beste* bessere* meilleur* haut* élevé*
    alt[oa]s? mayor(?:es)? mejor(?:es)? maior(?:es)? najwyższ* wyższ* наибольш* больш* лучш*"""
)
_LOW = any_of(
    """lowest lower low worst worse smallest smaller niedrig* schlechte* pire* bas faible* baj[oa]s? menor(?:es)?
    peor(?:es)? baix[oa]s? bass[oi] najniższ* niższ* наименьш* меньш* худш*"""
)
_FILLER = any_of("and then but only just the und nur den die das et puis le les plus y e el los o il más mais più i и")
_LEAD_IN = re.compile(
    r"(?:s\b)? ?(?:dice\b)? ?(?:(?P<repeats>twice|thrice|\w+(?= times))(?: times)?"
    r"|for each \w+(?: score)?)?[ ,.;:(–—-]*"
)
# What may follow "the highest". Any other word is what it describes, as in "the best weapon".
_ENDING = any_of(
    """die dice rolls? results? numbers? values? faces? ones? totals? of~the(?:m|se|~two|~three|~four|~dice|~rolls)
    (?:and|or)(?!~(?:the~)?(?:high|low)) as for to from each then when if in on würfel* wurf ergebnis* und dés?
    résultats? et dados? resultados? y e wynik* kość kości i результат* кубик* и"""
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
    return of and _Order("kh" if _HIGH.match(of[1]) else "kl", COUNTS.get(of[2] or "", 1))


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
            if word.isalnum() and (not _ENDING.match(after, token.start()) or _BOTH_USED.match(after, token.start())):
                return _Order()
            break
        elif not verb and _VERB.fullmatch(word):
            verb = word
        elif verb and (_HIGH.fullmatch(word) or _LOW.fullmatch(word)):
            end = "h" if _HIGH.fullmatch(word) else "l"
        elif not _FILLER.fullmatch(word):
            break
    if not end or (_ADD.fullmatch(verb) and not count):
        return _Order()  # "Add the higher" is about a bonus.
    if _DROP.fullmatch(verb):
        return _Order("d" + end, count or 1)
    if not (lead_in and lead_in["repeats"]) or count > 1:
        return _Order("k" + end, count or 1)  # "4d6 six times, and keep the best three" is about each roll's dice.
    repeats = COUNTS.get(lead_in["repeats"])
    return _Order("k" + end, 1, repeats) if repeats else _Order()
