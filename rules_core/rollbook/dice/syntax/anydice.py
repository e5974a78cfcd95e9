"""Recognises AnyDice's notation, so that an error can give ours in its place."""

import re

# After a value, square brackets are a label of ours.
_MARK = re.compile(
    r"^\s*output\b|(?:^|[-+*/(,]|\dd)\s*\[ ?(?:highest|lowest|middle|explode|count|absolute|maximum)\b", re.IGNORECASE
)
_SPELLINGS = (
    (r"^output ?| named \"[^\"]*\"$", ""),
    (r"\[ ?([hl])(?:ighest|owest) (\d+) of (\d*d\d+) ?\]", r"\3k\1\2"),
    (r"(?:(?<=\d)d)?\[ ?explode 1?(d\d+) ?\]", r"\1!"),
    (r"\[ ?highest of ([\w+!-]+) and ([\w+!-]+) ?\]", r"max(\1, \2)"),
    (r"\[ ?lowest of ([\w+!-]+) and ([\w+!-]+) ?\]", r"min(\1, \2)"),
)
# Tests, division and a d66, among others, mean something else there.
_SAME_MEANING = re.compile(r"(?!.*d66)(?:[\dd+*(), -]|k[hl]|max|min|(?<=\d)!)+")
_LONGEST = 200


def is_anydice(text: str) -> bool:
    return bool(_MARK.search(text))


def respelt(text: str) -> str:
    """The same roll in our notation, or nothing if it has more than the commonest functions."""
    if len(text) > _LONGEST:
        return ""
    text = " ".join(text.lower().split())
    for theirs, ours in _SPELLINGS:
        text = re.sub(theirs, ours, text)
    return text if _SAME_MEANING.fullmatch(text) else ""
