"""Text that is spelled like dice but is an address, an id or a name."""

import re

from rollbook_site.detect.dice.words import PLACE, PRODUCT

_TOKEN_BEFORE = re.compile(r"(?:://|www\.|\w[@=])[!-~]*\Z|(?:#\w[\w/-]*/|[#@$]|\d[.,]|[A-Za-z]\d+-|[A-Za-z]\.)\Z")
_TOKEN_AFTER = re.compile(r"[\w-]{0,40}(?:@\w|\.(?:md|html?|png|jpe?g|gif|svg|pdf|com|org|net|io)\b)|-\w{1,12}-\w{4}")
_PLACE_BEFORE = re.compile(rf"\b{PLACE}\s\Z", re.IGNORECASE)
_MAKER_BEFORE = re.compile(r"\b(?:an?|my|his|her|our) [A-Z][a-z]+\s\Z")
_ROLL_AFTER = re.compile(r"\s(?:roll|test|check|save|table|die)", re.IGNORECASE)
_ORDER_BEFORE = re.compile(r"(?:\b(?:roll(?:s|ing)?|throw|an?)\s|[(+]\s?)\Z", re.IGNORECASE)
_PRODUCT_AFTER = re.compile(rf"[\s-]{PRODUCT}\b")
_NOT_SIDELESS = re.compile(
    r",?\s\d+\s?h\b|[\s-](?:(?:or|and)\s\dD|map|print|model|art|graphic|image|render|space|view|terrain|grid|game|holo|"
    r"display|movie|film|plane|shape|anim)",
    re.IGNORECASE,
)


def continues_a_token(before: str) -> bool:
    """Whether the dice go on from an address, a tag or a version number."""
    return before[-1:] != " " and bool(_TOKEN_BEFORE.search(before))


def starts_a_token(text: str, end: int) -> bool:
    """Whether the dice begin a file name, an email address or a serial number."""
    return bool(_TOKEN_AFTER.match(text, end))


def is_name(printed: str, before: str, after: str, has_ids: bool) -> bool:
    """Whether a die with no count is like "room D4", "the D20 System", "a Nikon D100" or "(level)d6"."""
    if before.endswith((")", "]")) or _PLACE_BEFORE.search(before[-12:]) or _PRODUCT_AFTER.match(after):
        return True
    if printed[0] != "D" or not printed[1:].isdecimal() or _ROLL_AFTER.match(after):
        return False
    # "A Dagger D6" is a weapon, but no weapon has a D20.
    is_model = int(printed[1:]) >= 20 and bool(_MAKER_BEFORE.search(before))
    return is_model or (has_ids and not _ORDER_BEFORE.search(before))


def is_dimensions_or_days(text: str, end: int) -> bool:
    """Whether dice without sides are like "3D printed" or "3D 12h"."""
    return bool(_NOT_SIDELESS.match(text, end))
