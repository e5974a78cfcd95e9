"""Reads what an item's text says of it, as in "Sling (d6, petty, 3 uses)". The text itself is never changed."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rollbook.dice import parse
from rollbook.errors import RollbookError
from rollbook.text.numbers import with_plain_minus

_MOST_ROLLS = 3
_LONGEST_READ = 500
_DIE = r"\d{0,3}[dwk](?:\d{1,3}|%)(?:k[hl]\d?|!)?"
_DICE = re.compile(rf"(?<![\w.+*×-]){_DIE}(?: ?[-+*×x] ?(?:{_DIE}|\d{{1,6}}))*", re.IGNORECASE)
# More of the sum, which cannot be read: "d8 + STR", "d6/2", "d6s".
_GOES_ON = re.compile(r"[\w<>=-]| ?[+*×]|[.,]\d|/\d+(?![\ddwk])| - ?(?-i:[A-Z]{3}\b|@)", re.IGNORECASE)
_ENDS_A_SUM = re.compile(r"[+*×] \Z")
_ANOTHER_BONUS = re.compile(r" [-+]\d+\Z")
_BARE_DICE = re.compile(r"d\d+(?: ?\+ ?d\d+)+")
_NOTES = re.compile(r"[(\[,;:]| - ")


@lru_cache(maxsize=2048)
def dice_in(text: str) -> tuple[str, ...]:
    """Finds the rolls in an item. One that cannot be read whole is left out."""
    text = with_plain_minus(text[:_LONGEST_READ])
    rolls: list[str] = []
    for found in _DICE.finditer(text):
        dice, before, after = found[0], text[: found.start()], text[found.end() :]
        if _GOES_ON.match(after) or _ENDS_A_SUM.search(before):
            continue
        # "Vitamin D3" and "K9 unit" are names.
        if not re.match(r"\d*d|\d+D", dice) and not _NOTES.search(before) and dice != text.strip():
            continue
        # In "d6 +1 Armor" the bonus may belong to the next word.
        if _ANOTHER_BONUS.search(dice) and re.match(r" \w", after):
            continue
        dice = re.sub(r"[wk](?=[\d%])", "d", re.sub("[x×]", "*", dice.lower()))
        # Some games add `d6+d6` and others keep the higher, so each die is offered by itself.
        rolls += re.findall(r"d\d+", dice) if _BARE_DICE.fullmatch(dice) else [dice]
    return tuple(filter(_is_notation, dict.fromkeys(rolls)))[:_MOST_ROLLS]


def _is_notation(dice: str) -> bool:
    try:
        parse(dice)
    except RollbookError:
        return False
    return True


@lru_cache(maxsize=2048)
def number_of(label: str, text: str, may_be_bonus: bool = False) -> int | None:
    """Finds "3 uses" or "uses: 3" as a whole note of an item. "+4 slots" and "holds 4 slots" say something else."""
    number = r"([-+]?\d{1,6})" if may_be_bonus else r"(\d{1,6})"
    word = re.escape(label.removesuffix("s")) + "s?"
    note = rf"[(\[,;] ?(?:{number} {word}|{word}:? {number}) ?(?:[)\],;]|\Z)"
    found = re.search(note, with_plain_minus(text[:_LONGEST_READ]), re.IGNORECASE)
    return int(found[1] or found[2]) if found else None


@lru_cache(maxsize=2048)
def is_tagged(tag: str, text: str) -> bool:
    """Whether an item's notes have a word, or it is only that word. "Petty cash" is not petty."""
    notes = _NOTES.split(text[:_LONGEST_READ], maxsplit=1)
    if len(notes) == 1:
        return text.strip().casefold() == tag.casefold()
    return bool(re.search(rf"(?<![^\W_])(?<!not )(?<!non-){re.escape(tag)}(?![^\W_])", notes[1], re.IGNORECASE))


def parts_of(item: Any) -> Mapping[str, Any]:
    """A record's values by name. Any other item has none."""
    if hasattr(item, "_fields") or hasattr(item, "__dataclass_fields__"):
        return {name: getattr(item, name) for name in getattr(item, "_fields", None) or item.__dataclass_fields__}
    return item if isinstance(item, dict) else {}


def text_of(item: object) -> str:
    """What an item is called: itself if it is text, or else its first value that is."""
    return next((part for part in (item, *parts_of(item).values()) if isinstance(part, str)), "")
