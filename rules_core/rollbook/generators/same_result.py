"""Tells whether a state still gives the result that it was made for, whatever its generators are now called.

A state's checksum leaves titles out. In one made by 0.1.0 it covers them, so the old title has to be found: a kept
result has it in its text, and a link has it as a name without its capitals and punctuation.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice, product

from rollbook.generators.result import Generated
from rollbook.generators.state import PRIME, checksum
from rollbook.tables.model import Cell, Table
from rollbook.tables.store import TableStore
from rollbook.tables.table_roll import TableRoll

# Each guess has one chance in four billion of matching a result that has changed.
_MOST_GUESSES = 10_000
_LONGEST_NAME = 200
_APOSTROPHE = re.compile(r"-(?=[st]\b)")
_GAPS = (" ", "-", "'", "’", ", ", ": ", " & ", "/", " / ", ". ", " (", ") ", " - ", " – ", " — ", "' ", "’ ")
_ENDINGS = ("", "?", "!", ")", ".")


class FirstWording(TableStore):
    """The book as 0.1.0 worded its results, which is what its checksums cover. The same dice give the same rows."""

    def __init__(self, store: TableStore) -> None:
        self._store = store
        self._reworded: dict[str, Table] = {}

    def table_roll(self, table_id: str, modifier: int = 0, advantage: int = 0, die: str = "") -> TableRoll:
        now = self._store.table_roll(table_id)
        if table_id not in self._reworded:
            rows = (row._replace(cells=tuple(map(_first_worded, row.cells))) for row in now.table.rows)
            self._reworded[table_id] = now.table._replace(rows=tuple(rows))
        return TableRoll(self._reworded[table_id], now.index, modifier, advantage, die)


def _first_worded(cell: Cell) -> Cell:
    """Every roll took its dice's place, and a blank was drawn beneath its sentence."""
    parts = []
    first_shared = next((part for part in cell if part.kind == "shared"), None)
    for part in cell:
        if part.kind == "blank":
            part = part._replace(kind="table")
        elif part.kind == "shared":
            part = part._replace(kind="table" if part is first_shared else "text", columns=())
        parts.append(part._replace(kind="roll") if part.kind == "throw" else part)
    return tuple(parts)


def is_same_result(result: Generated, check: str, kept_text: str, link_name: str) -> bool:
    if check in (checksum(result.parts.untitled), checksum(str(result))):
        return True
    if kept_text:
        return check == checksum(kept_text) and _differs_only_in_titles(result, kept_text)
    return 0 < len(link_name) <= _LONGEST_NAME and _fits_a_title(result, check, link_name)


def _differs_only_in_titles(result: Generated, text: str) -> bool:
    rows, old_rows = result.parts.untitled.split("\n"), text.split("\n")
    return len(rows) == len(old_rows) and all(
        row == old or not row.strip() for row, old in zip(rows, old_rows, strict=True)
    )


def _fits_a_title(result: Generated, check: str, name: str) -> bool:
    """Tries each guess at the old title. A checksum is the text as one number, so the rest is summed once."""
    rest = result.parts.text.encode(errors="replace")
    shift, remainder = pow(256, len(rest), PRIME), int.from_bytes(rest) % PRIME
    return (int(check, 16) - remainder) * pow(shift, -1, PRIME) % PRIME in _title_checksums(name)


@lru_cache(maxsize=1)
def _title_checksums(name: str) -> set[int]:
    """Sums each title that a name could stand for. It is cached, since a link is tried on each generator."""
    titles = (title for words in _readings(name) for title in islice(_titles(words), _MOST_GUESSES))
    return {int(checksum(title), 16) for title in titles}


def _readings(name: str) -> Iterator[list[str]]:
    """Lists the words that a name could stand for. "Roll all" adds "all", and a name that was taken a number."""
    for spelling in {_APOSTROPHE.sub(mark, name) for mark in "-'’"}:
        words = spelling.split("-")
        for start in range(1 + (words[0] == "all")):
            yield words[start:]
            if words[-1].isdecimal():
                yield words[start:-1]


def _titles(words: list[str]) -> Iterator[str]:
    """The usual ways to write these words, and then those that depart from them in one place, in two, and so on."""
    places: list[tuple[str, ...]] = [
        options for word in words for options in ((word, word.capitalize(), word.upper()), _GAPS)
    ]
    places[-1:] = [_ENDINGS]
    capitals = [word.capitalize() for word in words]
    styles = (capitals[:1] + words[1:], capitals, words, [word.upper() for word in words])
    usual = [[*re.split("( )", " ".join(style)), ""] for style in styles]
    for count in range(len(places) + 1):
        for changed in combinations(range(len(places)), count):
            for pieces, options in product(usual, product(*[places[place] for place in changed])):
                swaps = dict(zip(changed, options, strict=True))
                yield "".join([swaps.get(place, piece) for place, piece in enumerate(pieces)])
