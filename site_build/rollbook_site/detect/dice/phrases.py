"""Rolls that are not printed as dice: "+5 to hit", "a 2-in-6 chance" and "four Fate dice"."""

import re
from collections.abc import Iterator

from rollbook.text.numbers import with_plain_minus
from rollbook_site.detect.dice.printed import MAX_TOTAL, Mention, flat_die
from rollbook_site.detect.dice.tokens import BREAK, Words, kinds_of, tokens_before
from rollbook_site.detect.vocabulary import COUNTS, any_of

_ATTACK = re.compile(
    r"(?P<sign>[-+−–])(?P<gap>\s?)(?P<bonus>\d{1,2})\b(?:\s(?:to[\s-]hit\b|(?:vs\.?|versus)\s(?P<defence>\w+)))?"
)
# Damage or reach, which an attack has and a bonus has not. Signed damage is a second bonus.
_EFFECT = re.compile(r"[^\0]{0,80}?(?:(?<![-+\w])(?:\d*d\d|\d+ (?:\w+ ){0,2}(?:damage|dmg))|\b(?:reach|range) \d)")
_IN = re.compile(r"in(?<=\d[-‑– ]in)[-‑– ](\d{1,4})\b")
_CHANCES_BEFORE = re.compile(r"(?<![\w.,/–-])(\d{1,3}).\Z")
_CHANCE = any_of("chances?")
_CHANCE_BEFORE = re.compile(r"\bchances?(?: is| are| of|(?: (?:of|to)(?: \w+){1,3})?:)?\s\(?\Z", re.IGNORECASE)
_DICE = re.compile(r"[Dd]ice\b")
_FACES = re.compile(
    r"\[[-+−–0 ]\](?: ?\[[-+−–0 ]\]){3,}|[⊞⊟⊡□☐](?: ?[⊞⊟⊡□☐]){3,}|(?<![^\s\0(])[-+−0]{4}(?![^\s\0).,])(?![.,]\d)"
)


def may_be_in(text: str) -> bool:
    return any(part in text for part in ("hit", "vs", "versus", "Attack Roll:")) or bool(_IN.search(text))


def attacks(text: str) -> Iterator[Mention]:
    """A stat block's attack. A bonus that something grants, or that holds only at times, is not a roll."""
    for phrase in _ATTACK.finditer(text):
        start, end = phrase.span()
        is_labelled = text.endswith("Attack Roll: ", 0, start)
        if is_labelled or (end > phrase.end("bonus") and _is_attack(text, phrase)):
            expression = f"1d20{with_plain_minus(phrase['sign'])}{int(phrase['bonus'])}"
            yield Mention(start, end, expression, start, "attack")


def _is_attack(text: str, phrase: re.Match[str]) -> bool:
    start, end = phrase.span()
    if start and (text[start - 1].isalnum() or text[start - 1] in "+-/"):
        return False
    before, after = tokens_before(text, start), Words(text, end)
    kinds = [kinds_of(token) for token in before[:3]]
    is_granted = "link" in kinds[0] or any("grant" in kind for kind in kinds)
    if is_granted or (after.at("plain", "link", "&") and after.token != "for" and text[end] != "\n"):
        return False
    if phrase["defence"]:
        # In "Attack: Strength + 2 vs. AC" the bonus is only part of the attack.
        return "defence" in kinds_of(phrase["defence"]) and not phrase["gap"] and before[1:3] != [":", "Attack"]
    is_named = "capital" in kinds[0] or (before[0] == ":" and before[1].lower() == "attack")
    is_alone = not before[0] and after.at("", BREAK)
    return is_named or is_alone or bool(_EFFECT.match(text, end))


def chances(text: str) -> Iterator[Mention]:
    for phrase in _IN.finditer(text):
        count = _CHANCES_BEFORE.search(text, max(0, phrase.start() - 4), phrase.start())
        if not count or not 0 < int(count[1]) < int(phrase[1]) <= MAX_TOTAL:
            continue
        start, sides = count.start(), int(phrase[1])
        if _CHANCE.match(text, phrase.end() + 1) or _CHANCE_BEFORE.search(text, max(0, start - 48), start):
            yield Mention(start, phrase.end(), f"{flat_die(sides)}<={int(count[1])}", start, "chance")


def fate_dice(text: str) -> Iterator[Mention]:
    """In a book that has them: "four Fate dice", "roll four dice", and a throw printed as its four faces."""
    for dice in _DICE.finditer(text):
        last, earlier, *_ = (token.lower() for token in tokens_before(text, dice.start()))
        is_named = "fate" in kinds_of(last)
        count = earlier if is_named else last
        if COUNTS.get(count) == 4 and (is_named or earlier in ("roll", "rolls", "rolling", "throw")):
            window = max(0, dice.start() - 60)
            start = window + text[window : dice.start()].lower().rindex(count)
            yield Mention(start, dice.end(), "4dF", start, "Fate dice")
    for faces in _FACES.finditer(text):
        signs = re.sub(r"\[(.)\] ?| ", r"\1", faces[0])
        if len(signs) == 4 and not re.fullmatch(r"-+|0+|[ □☐]+", signs):
            yield Mention(*faces.span(), "4dF", faces.start(), "Fate dice")
