"""Reads what stands in square brackets: a formula, or a draw on a table, a list or a generator."""

import re
from collections.abc import Callable, Iterator

from rollbook.dice import NotationError, parse
from rollbook.errors import RollbookError
from rollbook.generators.limits import MAX_TIMES
from rollbook.generators.model import Piece
from rollbook.tables.model import Table
from rollbook.text.names import position_of
from rollbook_site.blocks.generators.catalogue import Catalogue
from rollbook_site.blocks.generators.from_sets import draw_on_set
from rollbook_site.blocks.generators.places import Place
from rollbook_site.model.suggestions import did_you_mean

_LIST = re.compile(r"(?:^| )(?:[x×] different|[x×]|different) ", re.IGNORECASE)
_MORE = re.compile(r"more (different )?", re.IGNORECASE)
_ALL = re.compile(r"\Aall (?:of )?", re.IGNORECASE)
_WITH = re.compile("(.+) with (.+)", re.IGNORECASE)
_FORMULA_START = re.compile(r"[-(@{\d]|d[\d%({]|(?:let|if|min|max|floor|ceil|round|abs)\b", re.IGNORECASE)
_MOST_SPLITS = 8


class Brackets:
    """Reads one generator's brackets. `check` raises if a formula is faulty, or reads a line that it cannot."""

    def __init__(self, catalogue: Catalogue, asker: str, check: Callable[[str], None]) -> None:
        self._catalogue, self._asker, self._check = catalogue, asker, check

    def read(self, text: str) -> Piece:
        """Reads one pair of brackets. A name may hold words of the syntax, so each reading is tried in turn."""
        if is_formula(text):
            self._check(text)
            return Piece("roll", text)
        name = text
        for piece, column in _readings(text):
            name = piece.source
            wants_table = bool(piece.different or piece.die or column)
            if found := self._catalogue.find(name, self._asker, wants_table):
                return self._settled(piece._replace(source=found), column)
            if wants_table and self._catalogue.find(name, self._asker):
                raise RollbookError(
                    f'{name!r} is a generator, and "different", "with" and columns need a table. '
                    "To use one of its lines, give it a label and write @label.line."
                )
        for piece, column in _readings(text, may_quote=True):
            listed = None if column else self._catalogue.find_list(piece.source, self._asker)
            table = self._catalogue.find(piece.source, self._asker, wants_table=True) if piece.whole else None
            if found := listed or table:
                return self._settled(piece._replace(source=found), column)
        for piece, column in reversed([*_readings(text, may_quote=True)]):
            if drawn := draw_on_set(piece, self._catalogue, self._asker, self._check):
                return self._settled(drawn, column)
        raise RollbookError(self._unknown(text, _ALL.sub("", name)))

    def read_following(self, text: str, reference: str, places: dict[str, Place]) -> Piece:
        """Reads a draw on whichever of these places the line `reference` leads to. Each must have what is named."""

        def finds(reading: tuple[Piece, str]) -> dict[str, tuple[Table, int | None]]:
            piece = reading[0]
            return {row: found for row, place in places.items() if (found := place.find(piece.source, piece.whole))}

        piece, column = max(reversed([*_readings(text, may_quote=True)]), key=lambda reading: len(finds(reading)))
        found = finds((piece, column))
        if lacking := [place for row, place in places.items() if row not in found]:
            named = ", ".join(map(str, lacking[:3])) + f" and {len(lacking) - 3} more" * (len(lacking) > 3)
            raise RollbookError(
                f"@{reference} can lead to {named}, where there is no {piece.source!r}."
                f"{lacking[0].suggestion(piece.source)}"
            )
        settled = {
            row: self._settled(piece._replace(source=self._catalogue.adopt(table), column=own), column)
            for row, (table, own) in found.items()
        }
        return piece._replace(source=reference, branches=tuple((row, p.source, p.column) for row, p in settled.items()))

    def _unknown(self, text: str, name: str) -> str:
        count, _, rest = text.partition(" ")
        if is_formula(count) and self._catalogue.find(rest, self._asker):
            return f'A count is followed by "x": [{count} x {rest}].'
        if name.lower().startswith("one of "):
            return '"one of" takes two or more plain items, as in [one of Oak, Ash]. For a line, use (if ...).'
        if " where " in name:
            wanted, known = name.partition(" where ")[0], sorted(set(self._catalogue.set_names.titles.values()))
            hint = did_you_mean(wanted, known) or f" The book has: {', '.join(known[:12]) or 'none'}."
            return f"No set of entries is called {wanted!r}.{hint}"
        if "@" in name and not _FORMULA_START.match(name):
            return 'To draw on the page that an earlier line leads to, write "in", as in [Names in @background].'
        hint = self._catalogue.suggestion(name)
        if not hint and name == text and _FORMULA_START.match(text):
            self._check(text)
        return f"No table or generator is called {name!r}.{hint or _NO_HINT}"

    def _settled(self, piece: Piece, column: str) -> Piece:
        for formula in filter(None, (piece.times, piece.die)):
            self._check(formula)
        if piece.times.isdecimal() and int(piece.times) > MAX_TIMES:
            raise RollbookError(f"A list holds at most {MAX_TIMES} results, not {piece.times}.")
        if piece.source in self._catalogue.blocks:
            return piece._replace(kind="generator")
        table = self._catalogue.tables[piece.source]
        if piece.whole and len(table.rows) > MAX_TIMES:
            raise RollbookError(f"A list holds at most {MAX_TIMES} results, and {table.title} has {len(table.rows)}.")
        if not column:
            return piece
        names = table.columns
        if (position := position_of(column, names, may_omit_signs=True)) is not None:
            return piece._replace(column=position)
        if column.isdecimal() and 1 <= int(column) <= len(names):
            return piece._replace(column=int(column) - 1)
        hint = did_you_mean(column, table.columns) or f" Give its header, or its number from 1 to {len(names)}."
        raise RollbookError(f"{table.title} has no column {column!r}.{hint}")


_NO_HINT = " `rollbook play` lists the names. For a plain bracket, write \\[."


def is_formula(text: str) -> bool:
    try:
        parse(text)
    except NotationError:
        return False
    return True


def _readings(text: str, may_quote: bool = False) -> Iterator[tuple[Piece, str]]:
    """Each piece that the text could be, with its column's name. The last takes it apart the most."""
    quoted = [Piece("table", _ALL.sub("", text), whole=True)] if may_quote and _ALL.match(text) else []
    for listed in (*_lists(text), *quoted):
        pieces = [listed]
        if (split := _WITH.fullmatch(listed.source)) and _FORMULA_START.match(split[2]):
            pieces.append(listed._replace(source=split[1], die=split[2]))
        yield from ((piece, "") for piece in pieces)
        table, colon, column = pieces[-1].source.rpartition(":")
        if colon:
            yield pieces[-1]._replace(source=table.strip()), column.strip()


def _lists(text: str) -> Iterator[Piece]:
    yield Piece("table", text)
    if more := _MORE.match(text):
        yield Piece("table", text[more.end() :], more=True, different=bool(more[1]))
        return
    for match in list(_LIST.finditer(text))[:_MOST_SPLITS]:
        times, different = text[: match.start()], "different" in match[0].lower()
        if _FORMULA_START.match(times) or (different and not times):
            yield Piece("table", text[match.end() :], times, different=different)
