"""Text that is spelled like dice but is an address, an id or a name."""

import re

from rollbook_site.detect.dice.tokens import Words, kinds_of, tokens_before
from rollbook_site.detect.vocabulary import DIE, TABLE, roll_words

_TOKEN_BEFORE = re.compile(r"(?:://|www\.|\w[@=])[!-~]*\Z|(?:#\w[\w/-]*/|[#@$]|\d[.,]|[A-Za-z]\d+-|[A-Za-z]\.)\Z")
_TOKEN_AFTER = re.compile(
    r"[\w-]{0,40}(?:@\w|\.(?:md|html?|png|jpe?g|gif|svg|pdf|com|org|net|io)\b)|-\w{1,12}-\w{4}|-(?i:based|system)"
)
_ROLL_AFTER = re.compile(r"\s(?:roll|test|check|save|table|die)", re.IGNORECASE)
_ORDER_BEFORE = re.compile(r"(?:\b(?:roll(?:s|ing)?|throw|an?)\s|[(+]\s?)\Z", re.IGNORECASE)
_COMPOUND = re.compile(r"-([^\W\d]{3,})")
_CODE = r"\b([^\W\d_]{1,2})\d{1,2}\+?(?!\w)"
_GAP = r"(?:[\s\0,/;|·•]{1,12}(?:(?:and|or)\s)?)"
_CODES_BEFORE = re.compile(rf"(?:{_CODE}{_GAP}){{1,2}}\Z")
_CODES_AFTER = re.compile(rf"\+?(?:{_GAP}{_CODE}){{1,2}}")
_NOT_SIDELESS = re.compile(
    r",?\s\d+\s?h\b|[\s-](?:(?:or|and)\s\dD|map|print|model|art|graphic|image|render|space|view|terrain|grid|game|holo|"
    r"display|movie|film|plane|shape|anim)",
    re.IGNORECASE,
)


def continues_a_token(before: str) -> bool:
    """Whether the dice go on from an address, a tag or a version number."""
    return before[-1:] != " " and bool(_TOKEN_BEFORE.search(before))


def starts_a_token(text: str, end: int) -> bool:
    """Whether the dice begin a file name, an email address, a serial number or "2d6-based"."""
    return bool(_TOKEN_AFTER.match(text, end))


def is_name(text: str, start: int, end: int, has_ids: bool) -> bool:
    """Whether a die with no count is like "room D4", "the D20 System" or "d20-based"."""
    printed, before = text[start:end], text[max(0, start - 40) : start]
    if compound := _COMPOUND.match(text, end):
        return not any(words.match(compound[1]) for words in (DIE, TABLE, roll_words(())))
    is_place = printed[0].isupper() and "place" in kinds_of(tokens_before(text, start)[0])
    if is_place or Words(text, end).at("product") or _is_one_of_several_codes(text, start, end):
        return True
    is_id = has_ids and printed[0] == "D" and printed[1:].isdecimal()
    return is_id and not _ROLL_AFTER.match(text, end) and not _ORDER_BEFORE.search(before)


def _is_one_of_several_codes(text: str, start: int, end: int) -> bool:
    """Whether it stands in a run of other letters with numbers, like the saves "D12 W13 P14" or "rooms C3 and D4"."""
    runs = (_CODES_BEFORE.search(text, max(0, start - 40), start), _CODES_AFTER.match(text, end))
    beside = " ".join(run[0] for run in runs if run)
    others = [letter for letter in re.findall(_CODE, beside) if letter.lower() not in (text[start].lower(), "x")]
    # One is enough only where both are printed alike, in the same block.
    return len(others) > 1 or (bool(others) and (others[0] + text[start]).isupper() and "\0" not in beside)


def is_dimensions_or_days(text: str, end: int) -> bool:
    """Whether dice without sides are like "3D printed" or "3D 12h"."""
    return bool(_NOT_SIDELESS.match(text, end))
