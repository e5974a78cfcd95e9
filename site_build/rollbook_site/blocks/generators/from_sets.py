"""Reads a draw on a set of entries, as in `[Monsters where Challenge <= 1]`."""

import re
from collections.abc import Callable

from rollbook.errors import RollbookError
from rollbook.generators.model import Piece
from rollbook.generators.state import checksum
from rollbook.tables.entry_sets import narrowed, read_tests
from rollbook.text.names import page_of
from rollbook_site.blocks.generators.catalogue import Catalogue

_WHERE = re.compile(" where ", re.IGNORECASE)


def draw_on_set(piece: Piece, catalogue: Catalogue, asker: str, check: Callable[[str], None]) -> Piece | None:
    """None if the piece names no set. `check` raises if a formula reads a line that it cannot.

    The asker's page gets a table of its own, with only the entries that it can draw, unless that hangs on a roll.
    """
    name, *condition = _WHERE.split(piece.source, maxsplit=1)
    if not (found := catalogue.set_names.find(name, page_of(asker))):
        return None
    table, where = catalogue.sets[found], "".join(condition)
    earlier = [test.wanted for test in read_tests(table, where) if "@" in test.wanted] if where else []
    for reference in earlier:
        if not re.fullmatch(r"@[\w.]+", reference):
            raise RollbookError(f"A test reads one earlier line. Work out {reference!r} on a hidden line first.")
        check(reference)
    if where and not earlier:
        table, where = narrowed(table, where), ""
    key = f"{page_of(asker)}#*set-{checksum(found + ('' if earlier else ''.join(condition)))}"
    return piece._replace(source=catalogue.adopt(table._replace(id=key)), column=0, where=where)
