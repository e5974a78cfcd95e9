"""The names by which authors mark a box as the referee's alone."""

import re

_REFEREE = r"(?:[gd]m|referee|keeper|warden|judge|(?:game|dungeon)[ _-]?master)s?"
_SECRET = rf"(?:secrets?|private|{_REFEREE})"
_SUFFIX = r"(?:[ _-]?(?:only|notes?|secrets?|info|eyes))?"
_KIND = re.compile(rf"(?<![^\W_])(?:{_SECRET}|hidden){_SUFFIX}(?![^\W_])", re.IGNORECASE)
_CLASS = re.compile(rf"(?:^|[\s.]){_SECRET}{_SUFFIX}(?![\w-])", re.IGNORECASE)
_TITLE = re.compile(rf"\b{_REFEREE}(?:['’]s?)?(?: eyes)?[ -]only\b|^\W*(?:{_REFEREE} )?secrets?\W*$", re.IGNORECASE)


def is_secret_kind(kind: str) -> bool:
    """For the type of a callout, such as `gm` or `secret-door`."""
    return _KIND.search(kind) is not None


def is_secret_class(classes: str) -> bool:
    """Stricter, since styles and scripts have classes such as `hidden` and `gm-screen`."""
    return _CLASS.search(classes) is not None


def is_secret_title(title: str) -> bool:
    """For a box of any type that is headed "GM only" or "Secret"."""
    return _TITLE.search(title) is not None
