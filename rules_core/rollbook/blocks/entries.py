"""Splits the lists in a block's line: options, columns and starting items. What could mean two things is refused."""

import re
from collections import Counter

from rollbook.errors import RollbookError

_QUOTED = r'"[^"]+"|“[^”]+”'
# Among names with capitals: "containing Rope", "up to 2".
_INSTRUCTION = re.compile(r"(?!and |or )[a-z][a-z. ]* [A-Z\d][^(]*\Z")
_TOKEN = re.compile(rf"(?:^|(?<=[ ,]))(?:{_QUOTED})(?=$|[ ,])|.")


def masked(text: str) -> str:
    """The text at the same length, with all that is in brackets or quotation marks blanked out."""
    parts, depth = [], 0
    for token in _TOKEN.findall(text):
        depth -= token in ")]}" and depth > 0
        parts.append("_" * len(token) if depth or len(token) > 1 else token)
        depth += token in "([{"
    if depth:
        raise RollbookError("A bracket is opened and never closed.")
    return "".join(parts)


def split_at(pattern: str, text: str) -> list[str]:
    """Splits wherever a pattern is found outside brackets and quotation marks."""
    edges = [0, *(edge for found in re.finditer(pattern, masked(text)) for edge in found.span()), len(text)]
    return [part for start, end in zip(edges[::2], edges[1::2], strict=True) if (part := text[start:end].strip())]


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text


def entries(text: str, conjunction: str) -> list[str]:
    """Splits `A, B, C`, or `A, B or C`, or `A / B / C`. An entry keeps any quotation marks."""
    outside = masked(text)
    # In "1,000 coins, Rope" the first comma is the number's.
    comma = r",(?!\d{3}\b)|(?<!\d)," if ", " in outside or re.search(r"\d,000\b", outside) else ","
    parts = split_at(comma if "," in outside else r"[;|]| / ", text)
    if not parts:
        return []
    *others, last = parts
    for part in parts[1:] if parts[0][0].isupper() else ():
        if _INSTRUCTION.match(masked(part)):
            raise RollbookError(f'{part!r} is no instruction that a sheet knows. If it is a name, write "{part}".')
    if others and (joined := re.fullmatch(r"(?:and|or) (.+)", last)):
        return [*others, joined[1]]
    pair = split_at(f" {conjunction} ", last)
    # "Bow and arrows" is one thing, since its second half is not written as the first is.
    if len(pair) < 2 or pair[0][0].isupper() != pair[-1][0].isupper():
        return parts
    if conjunction == "or":
        return [*others, *pair]
    raise RollbookError(f'Is {last} one thing or two? Write "{last}" in quotation marks, or use a comma.')


def refuse_repeats(names: list[str]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise RollbookError(f"{repeated[0]} is listed twice. Give one of them another name.")
