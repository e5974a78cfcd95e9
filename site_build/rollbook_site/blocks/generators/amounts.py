"""Tells the dice that say how much a character has from those that are rolled later, in play."""

import re

from rollbook.tables.model import ROLLING, Cell, CellPart, Table, cell_text
from rollbook_site.link.words import PERIOD, RATE

_COINS = r"[gsce]?p|coins?|gold|silver|copper|credits?|cr"
_USES = re.compile(rf"\s(?:{PERIOD}|uses|charges|doses|shots|left|{_COINS})\)", re.IGNORECASE)
_EFFECT = re.compile(rf"\s?(?:[\w-]+\s)?(?:damage|dmg|hp|hit points|dice|die|armou?r|{RATE})\b", re.IGNORECASE)
_OPENING = re.compile(r"(?:\A|\b(?:of|with|and|holding|containing|worth)\s)\Z", re.IGNORECASE)
_TIMES = re.compile(r"(?:\s[x×]\s?|\b(?:" + _COINS + r"|money|pieces):\s)\Z", re.IGNORECASE)
_WEAPON_DIE = re.compile(r"1?d(?:4|6|8|10|12)", re.IGNORECASE)
_COUNTED = re.compile(rf"\s?(?:{_COINS}|feet|ft)\b|(?:\s[\w'’-]+){{0,2}}\s[\w-]*[^\Ws]s\b", re.IGNORECASE)
_HEALING = re.compile(r"\b(?:cur|heal|restor|regain|recover|deal|inflict)\w{0,3}\s(?:\w+\s){0,2}\Z", re.IGNORECASE)


def is_amount(before: str, dice: str, after: str) -> bool:
    """True for "3d6 coins" and "Oil (d4 uses)". False for "Knife (d6)", "d8 sword" and "Salve: heals d4 wounds"."""
    if before.count("(") > before.count(")"):
        return before.endswith("(") and bool(_USES.match(after))
    if _TIMES.search(before):
        return True
    if not _OPENING.search(before) or _EFFECT.match(after) or not re.match(r"\s?[^\W\d]", after):
        return False
    return not _WEAPON_DIE.fullmatch(dice) or bool(_COUNTED.match(after))


def with_effects_unrolled(table: Table) -> Table:
    """A copy for a sheet, where "cures 1d6 STR" and "claws (d8+d8)" say what happens at each use."""
    rows = tuple(row._replace(cells=tuple(map(_effects_unrolled, row.cells))) for row in table.rows)
    return table if rows == table.rows else table._replace(id=f"{table.id}+", rows=rows, lookup=None)


def _effects_unrolled(cell: Cell) -> Cell:
    def is_effect(place: int) -> bool:
        before, after = cell_text(cell[:place]), cell_text(cell[place + 1 :])
        is_noted = before.count("(") > before.count(")") and not is_amount(before, cell[place].text, after)
        return is_noted or bool(_HEALING.search(before))

    return tuple(
        CellPart(part.text, style=part.style) if part.kind in ROLLING and is_effect(place) else part
        for place, part in enumerate(cell)
    )
