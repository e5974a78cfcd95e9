"""Words that keep or drop some of the dice: "4d6 and drop the lowest", "the higher of 2d20"."""

import re

from rollbook_site.detect.words import any_of

_DICE = re.compile(r"(?P<dice>(?P<count>[2-9]|\d{2,3})d\d+)(?P<modifier>[-+]\d+)?")
_KEEP = any_of(
    """us(?:e|es|ing) tak(?:e|es|ing) keep* read* pick* choos* select* nimm nehm* behalt* gard* conserv* pren*
    qu[eé]da* mant[eé]n* tieni wybierz zachowaj остав* выбер* возьми*"""
)
_ADD = any_of("add* sum* total*")
_DROP = any_of(
    """drop* discard* remov* ignor* minus streich* retir* enl[eè]v* [ée]cart* descart* elimin* scart* odrzu* отбро*
    убер*"""
)
_HIGH = any_of(
    """highest higher high best better largest larger top höchste* höhere* beste* bessere* meilleur* haut* élevé*
    alt[oa]s? mayor(?:es)? mejor(?:es)? maior(?:es)? najwyższ* wyższ* наибольш* больш* лучш*"""
)
_LOW = any_of(
    """lowest lower low worst worse smallest smaller niedrig* schlechte* pire* bas faible* baj[oa]s? menor(?:es)?
    peor(?:es)? baix[oa]s? bass[oi] najniższ* niższ* наименьш* меньш* худш*"""
)
_COUNTS = {
    word: count
    for count, words in enumerate(
        ("1 one single", "2 two zwei beiden deux dos dwa два", "3 three drei trois tres trzy три", "4 four", "5 five"),
        1,
    )
    for word in words.split()
}
_FILLER = any_of("and then but only just the und nur den die das et puis le les plus y e el los o il más mais più i и")
_LEAD_IN = re.compile(r"(?:dice\b)? ?(?:(?P<repeats>\w+ times)|for each \w+(?: score)?)?[ ,.;:(–—-]*")
# What may follow "the highest". Any other word is what it describes, as in "the best weapon".
_ENDING = any_of(
    """die dice rolls? results? numbers? values? faces? ones? of~the(?:m|se|~two|~three|~four|~dice|~rolls)
    (?:and|or)(?!~(?:the~)?(?:high|low)) as for to from each then when if in on würfel* wurf ergebnis* und dés?
    résultats? et dados? resultados? y e wynik* kość kości i результат* кубик* и"""
)
_TOKEN = re.compile(r"\w+|\S")
_OF = re.compile(r"\b(high|low|best|worst|better|worse)(?:e(?:r|st))?\s(?:(\w+)\s)?of\s\Z", re.IGNORECASE)


def with_keep(expression: str, before: str, after: str) -> str:
    """The roll, as the words on either side of it change it."""
    if not (roll := _DICE.fullmatch(expression)):
        return expression
    if before[-3:-1] == "of" and (of := _OF.search(before, len(before) - 30)):
        action, count = "kh" if _HIGH.match(of[1]) else "kl", _COUNTS.get(of[2] or "", 1)
    else:
        action, count = _order(after)
    return f"{roll['dice']}{action}{count}{roll['modifier'] or ''}" if 0 < count < int(roll["count"]) else expression


def _order(after: str) -> tuple[str, int]:
    """Reads a verb, then "highest" or "lowest" with any count beside it. Without them, the count is 0."""
    after = " ".join(after.partition("\0")[0].lower().split())
    lead_in = _LEAD_IN.match(after)
    verb = end = ""
    count = 0
    for token in _TOKEN.finditer(after, lead_in.end() if lead_in else 0):
        word = token[0]
        if verb and not count and word in _COUNTS:
            count = _COUNTS[word]
        elif end:
            if word.isalnum() and not _ENDING.match(after, token.start()):
                return "", 0
            break
        elif not verb and any(verbs.fullmatch(word) for verbs in (_KEEP, _ADD, _DROP)):
            verb = word
        elif verb and (_HIGH.fullmatch(word) or _LOW.fullmatch(word)):
            end = "h" if _HIGH.fullmatch(word) else "l"
        elif not _FILLER.fullmatch(word):
            break
    action = "d" if _DROP.fullmatch(verb) else "k"
    # "Add the higher" is about a bonus, and "three times and keep the best" about whole rolls.
    needs_count = _ADD.fullmatch(verb) or (action == "k" and lead_in and lead_in["repeats"])
    return action + end, (count or int(not needs_count)) if end else 0
