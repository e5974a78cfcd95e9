"""The lines of a "Roll all", in which tables that stand in for one another are not all rolled."""

import re
from collections.abc import Iterator, Sequence

from rollbook.generators.model import Condition, Line, Piece
from rollbook.tables.model import Table, cell_text
from rollbook.text.names import variable_name
from rollbook_site.link.targets import table_key
from rollbook_site.model.findings import FoundTable

_OR = re.compile(r",? or |, | ?/ ?")
_ARTICLE = re.compile(r"\Aan? ", re.IGNORECASE)
_LONGEST_NAMING = 80
# In a longer list of words, one that is also a table's name is chance.
_MOST_ROWS_BESIDE_A_NAME = 12

Group = list[Table]
"""Tables of one name, of which one is rolled."""


def lines_for(tables: Sequence[FoundTable]) -> tuple[Line, ...]:
    """A line for each table. One that a row above it names waits for that row; a row below it rolls it again."""
    groups, places = _grouped(tables)
    lines: list[Line] = []
    waiting: set[int] = set()
    for place, group in enumerate(groups):
        if place not in waiting:
            lines += _one_of(group)
        for named, texts in _namings(group, place, places).items():
            waiting.update(named)
            comes_up = Condition("is", variable_name(group[0].title), tuple(texts))
            lines += _one_of([table for other in named for table in groups[other]], comes_up)
    return tuple(lines)


def _grouped(tables: Sequence[FoundTable]) -> tuple[list[Group], dict[str, int]]:
    """The groups in order, and the place of each by the names that it alone has."""
    groups: dict[tuple[str, tuple[str, ...]], Group] = {}
    owners: dict[str, set[int]] = {}
    for found in tables:
        table = found.table
        # With no header, a table only borrows its title from the heading above it.
        key = table.title, table.columns if any(table.columns) else (table.id,)
        groups.setdefault(key, []).append(table)
        for name in (table.title, table.title.rpartition(": ")[2], found.heading):
            owners.setdefault(table_key(name), set()).add(list(groups).index(key))
    places = {name: min(owner) for name, owner in owners.items() if len(owner) == 1 and any(map(str.isalpha, name))}
    return list(groups.values()), places


def _namings(group: Group, place: int, places: dict[str, int]) -> dict[tuple[int, ...], list[str]]:
    """The results that are nothing but the names of other tables, under the places of those tables."""
    results = [cell_text(row.cells[0]) for table in group for row in table.rows]
    naming = [(named, text) for text in results if (named := _named_by(text, places)) and place not in named]
    if 2 * len(naming) < len(results):
        is_short = len(results) <= _MOST_ROWS_BESIDE_A_NAME and len(group[0].columns) == 1
        naming = [(named, text) for named, text in naming if is_short and min(named) > place]
    else:
        naming += _loose_namings([text for text in results if not _named_by(text, places)], place, places)
    texts: dict[tuple[int, ...], list[str]] = {}
    for named, text in dict.fromkeys(naming):
        texts.setdefault(named, []).append(text)
    return texts


def _loose_namings(results: list[str], place: int, places: dict[str, int]) -> Iterator[tuple[tuple[int, ...], str]]:
    """The results that are the start of a later table's name, as "Empty" is of "Empty rooms"."""
    for text in results:
        opening = f"{table_key(text)} "
        if len(named := {other for name, other in places.items() if other > place and name.startswith(opening)}) == 1:
            yield tuple(named), text


def _named_by(text: str, places: dict[str, int]) -> tuple[int, ...]:
    for names in ([text], _OR.split(text)) if len(text) <= _LONGEST_NAMING else ():
        keys = [table_key(_ARTICLE.sub("", name)) for name in names]
        if all(key in places for key in keys):
            return tuple(dict.fromkeys(places[key] for key in keys))
    return ()


def _one_of(tables: Sequence[Table], condition: Condition | None = None) -> Iterator[Line]:
    """Lines that roll one of the tables, each as likely: the first of three one time in three, then one in two."""
    if condition and len(tables) > 1:
        # A line has one test. Where this one is used, those that follow are not.
        yield Line("", (Piece("text", ""),), condition._replace(negated=True), hidden=True)
    for number, table in enumerate(tables):
        left = len(tables) - number
        test = condition if len(tables) == 1 else Condition("formula", f"d{left} = 1") if left > 1 else None
        follows = number > 0 or bool(condition and len(tables) > 1)
        yield Line(table.title, (Piece("table", table.id),), test, otherwise=follows)
