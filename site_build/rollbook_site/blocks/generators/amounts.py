"""Tells which dice in a list of gear say how many there are."""

import re

from rollbook_site.link.words import PERIOD, RATE

_COINS = r"[gsce]?p|coins?|gold|silver|copper|credits?|cr"
_USES = re.compile(rf"\s(?:{PERIOD}|uses|charges|doses|shots|left|{_COINS})\)", re.IGNORECASE)
_EFFECT = re.compile(rf"\s?(?:[\w-]+\s)?(?:damage|dmg|hp|hit points|dice|die|armou?r|{RATE})\b", re.IGNORECASE)
_OPENING = re.compile(r"(?:\A|\b(?:of|with|and|holding|containing|worth)\s)\Z", re.IGNORECASE)
_TIMES = re.compile(r"(?:\s[x×]\s?|\b(?:" + _COINS + r"|money|pieces):\s)\Z", re.IGNORECASE)
_WEAPON_DIE = re.compile(r"1?d(?:4|6|8|10|12)", re.IGNORECASE)
_COUNTED = re.compile(rf"\s?(?:{_COINS}|feet|ft)\b|(?:\s[\w'’-]+){{0,2}}\s[\w-]*[^\Ws]s\b", re.IGNORECASE)


def is_amount(before: str, dice: str, after: str) -> bool:
    """True for "3d6 coins" and "Oil (d4 uses)". False for "Knife (d6)", "d8 sword" and "Salve: heals d4 wounds"."""
    if before.count("(") > before.count(")"):
        return before.endswith("(") and bool(_USES.match(after))
    if _TIMES.search(before):
        return True
    if not _OPENING.search(before) or _EFFECT.match(after) or not re.match(r"\s?[^\W\d]", after):
        return False
    return not _WEAPON_DIE.fullmatch(dice) or bool(_COUNTED.match(after))
