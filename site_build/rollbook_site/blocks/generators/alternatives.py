"""The lines of a "Roll all", in which a table waits for the result, or the chance, that calls for it."""

import re
from collections.abc import Iterator, Sequence

from rollbook.generators.model import Condition, Line, Piece
from rollbook.tables.model import Table, cell_text
from rollbook.text.names import name_words, variable_name
from rollbook_site.blocks.generators.sections import Section
from rollbook_site.detect.vocabulary import sentences
from rollbook_site.html.text import text_of
from rollbook_site.link.targets import table_key
from rollbook_site.link.words import CHANCE, IF, NOT
from rollbook_site.model.findings import FoundTable

_OR = re.compile(r",? or |, | ?/ ?")
_ARTICLE = re.compile(r"\Aan? ", re.IGNORECASE)
_CHANCE_OF = re.compile(
    rf"\b(?P<hits>\d\d?)(?:[- ]in[- ](?P<sides>\d\d?)| ?%) (?:{CHANCE.pattern})(?P<of>(?: \w+){{1,5}})[.:]?\Z", re.I
)
_LONGEST_NAMING = 80
_STEM = 4
# In a longer list of words, one that is also a table's name is chance.
MOST_ROWS_BESIDE_A_NAME = 12

Group = list[FoundTable]
"""The pieces of one long list, of which one is rolled."""


class Plan:
    """A line for each table. One that a row above it names waits for that row; a row below it rolls it again."""

    def __init__(self, section: Section, tables: Sequence[FoundTable]) -> None:
        self.groups, places = _grouped(tables)
        self.decided: set[int] = set()
        """The places of the groups for which a result or a chance says whether, or in which column, to roll."""
        self.by_column: set[str] = set()
        self.read: list[set[str]] = [set() for _ in self.groups]
        """Each group's results that were read as naming a table or a column."""
        lines: list[Line] = []
        for place, group in enumerate(self.groups):
            if place not in self.decided:
                lines += self._own_lines(section, place)
            for named, texts in _namings(group, place, places).items():
                self.decided.update(other for other in named if other > place)
                self.read[place].update(texts)
                comes_up = Condition("is", variable_name(group[0].table.title), tuple(texts))
                lines += _one_of([found for other in named for found in self.groups[other]], comes_up)
        self.lines = tuple(lines)

    def _own_lines(self, section: Section, place: int) -> list[Line]:
        group = self.groups[place]
        if lines := len(group) == 1 and self._column_lines(place):
            self.decided.add(place)
            return lines
        if chance := place and _chance_of(group[0], section):
            self.decided.add(place)
        return list(_one_of(group, chance or None))

    def _column_lines(self, place: int) -> list[Line]:
        """Where a table has a column for each result of one above it, that result picks the column."""
        table = self.groups[place][0].table
        columns = list(map(table_key, table.columns))
        for above in range(place):
            results = results_of(self.groups[above])
            if len(set(columns)) == len(columns) > 1 and set(map(table_key, results)) == set(columns):
                self.by_column.add(table.id)
                self.read[above].update(results)
                subject = variable_name(self.groups[above][0].table.title)
                return [
                    Line(
                        table.title,
                        (Piece("table", table.id, column=columns.index(table_key(text))),),
                        Condition("is", subject, (text,)),
                        otherwise=number > 0,
                    )
                    for number, text in enumerate(dict.fromkeys(results))
                ]
        return []


def results_of(group: Group) -> list[str]:
    return [cell_text(row.cells[0]) for found in group for row in found.table.rows]


def short_title(table: Table) -> str:
    """Without the heading that tells it from others, as "Spring: Weather" has."""
    return table.title.rpartition(": ")[2]


def stems(text: str) -> list[str]:
    """The start of each long word, which its other forms share in most languages."""
    return [word[:_STEM] for word in name_words(text) if len(word) >= _STEM]


def _chance_of(found: FoundTable, section: Section) -> Condition | None:
    """The one chance under a table's heading, if it is a chance of what the table gives: "1-in-6 chance of a curse"."""
    prose = [text for inner in section.around(found) if len(inner.tables) == 1 for text in inner.prose]
    said = [sentence for text in prose for sentence in sentences(text) if CHANCE.search(sentence)]
    if len(said) != 1 or IF.search(said[0]) or NOT.search(said[0]) or not (chance := _CHANCE_OF.search(said[0])):
        return None
    names = set(stems(f"{short_title(found.table)} {found.table.columns[0]}")) - set(stems(text_of(section.heading)))
    is_its_own = names.intersection(stems(chance["of"])[-1:])
    return Condition("formula", f"d{chance['sides'] or 100} <= {chance['hits']}") if is_its_own else None


def _grouped(tables: Sequence[FoundTable]) -> tuple[list[Group], dict[str, int]]:
    """The groups in order, and the place of each by the names that it alone has."""
    groups: dict[tuple[str, ...], Group] = {}
    owners: dict[str, set[int]] = {}
    for found in tables:
        table = found.table
        # Pieces have one header, which is also their only name, but for a number.
        is_piece = [re.sub(r"\W*\d+\W*\Z", "", short_title(table))] == list(table.columns)
        key = (found.heading, table.die, *table.columns) if is_piece else (table.id,)
        groups.setdefault(key, []).append(found)
        for name in (table.title, short_title(table), found.heading, *table.columns[: len(table.columns) == 1]):
            owners.setdefault(table_key(name), set()).add(list(groups).index(key))
    places = {name: min(owner) for name, owner in owners.items() if len(owner) == 1 and any(map(str.isalpha, name))}
    return list(groups.values()), places


def _namings(group: Group, place: int, places: dict[str, int]) -> dict[tuple[int, ...], list[str]]:
    """The results that are nothing but the names of other tables, under the places of those tables."""
    results = results_of(group)
    naming = [(named, text) for text in results if (named := _named_by(text, places)) and place not in named]
    if 2 * len(naming) < len(results):
        is_short = len(results) <= MOST_ROWS_BESIDE_A_NAME and len(group[0].table.columns) == 1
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


def _one_of(tables: Group, condition: Condition | None = None) -> Iterator[Line]:
    """Lines that roll one of the tables, each as likely: the first of three one time in three, then one in two."""
    if condition and len(tables) > 1:
        # A line has one test. Where this one is used, those that follow are not.
        yield Line("", (Piece("text", ""),), condition._replace(negated=True), hidden=True)
    for number, table in enumerate(found.table for found in tables):
        left = len(tables) - number
        test = condition if len(tables) == 1 else Condition("formula", f"d{left} = 1") if left > 1 else None
        follows = number > 0 or bool(condition and len(tables) > 1)
        yield Line(table.title, (Piece("table", table.id),), test, otherwise=follows)
