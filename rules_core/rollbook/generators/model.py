"""What a generator is, and how it travels as JSON."""

from typing import Any, Literal, NamedTuple


class Piece(NamedTuple):
    """A run of a line.

    `text` is its `source`. `roll` rolls the formula `source`. `earlier` repeats the line of that name. `table` and
    `generator` draw on the one whose id it is. `digits` reads dice as digits: those of `source`, or if that starts with
    an `@`, those in the words of that line. `lookup` reads the table `source` by its `keys`.
    """

    kind: Literal["text", "roll", "earlier", "table", "generator", "digits", "lookup"]
    source: str
    times: str = ""
    """A formula for the number of draws, which are then a list."""
    more: bool = False
    """A list that starts empty, and that the reader adds to."""
    different: bool = False
    column: int | None = None
    die: str = ""
    """A formula to roll in place of the table's own die."""
    whole: bool = False
    """Every row is listed in order, and none is drawn."""
    branches: tuple[tuple[str, str, int | None], ...] = ()
    """If there are any, `source` is an earlier line. For each row that it can give: its name, a table and a column."""
    keys: tuple[str, ...] = ()
    """Each is `@` and an earlier line, `=` and a formula, or `"` and plain words."""
    where: str = ""
    """The tests that a set's entries must pass, if they hang on earlier lines."""

    @property
    def is_list(self) -> bool:
        return bool(self.times or self.more or self.whole)

    def table_columns(self) -> list[tuple[str, int | None]]:
        """Each table that it could draw on, with the column."""
        own = [(self.source, self.column)] if self.kind == "table" else []
        return [(table, column) for _, table, column in self.branches] or own


class Condition(NamedTuple):
    """A line's test. `subject` is the name of an earlier line, or for `formula` the formula itself."""

    test: Literal["formula", "is", "has"]
    subject: str
    options: tuple[str, ...] = ()
    negated: bool = False


class Line(NamedTuple):
    label: str
    pieces: tuple[Piece, ...]
    condition: Condition | None = None
    otherwise: bool = False
    """It is an alternative to the line before, and is left out if that or an earlier alternative is used."""
    hidden: bool = False
    on_demand: bool = False
    as_map: bool = False
    inherited: bool = False
    """It stands for the line of its name in a generator around this one, and is rolled only if there is none."""
    editable: bool = False
    """The reader can type words in place of what it rolls."""
    selectable: bool = False
    """The reader can choose the row of its one table."""
    is_items: bool = False
    """It fills a list, so its commas part items and an empty one is dropped."""


class Template(NamedTuple):
    """One block."""

    title: str
    lines: tuple[Line, ...]

    def sources(self, kind: str) -> list[str]:
        return [piece.source for line in self.lines for piece in line.pieces if piece.kind == kind]


class Generator(NamedTuple):
    """A template with all those that it nests, by id."""

    id: str
    templates: dict[str, Template]

    @property
    def title(self) -> str:
        return self.templates[self.id].title

    def has_map(self) -> bool:
        return any(line.as_map for template in self.templates.values() for line in template.lines)

    def pieces(self) -> list[Piece]:
        return [piece for template in self.templates.values() for line in template.lines for piece in line.pieces]

    def tables(self) -> set[str]:
        """The random tables that it names. Those behind a rolled link are loaded only when that comes up."""
        return {piece.source for piece in self.pieces() if piece.kind == "table" and not piece.branches}

    def all_tables(self) -> set[str]:
        drawn = {table for piece in self.pieces() for table, _ in piece.table_columns()}
        return drawn | {piece.source for piece in self.pieces() if piece.kind == "lookup"}

    def to_json(self) -> list[Any]:
        """A compact form for `from_json`, with this generator's own template first."""
        return [
            [key, template.title, [_line_json(line) for line in template.lines]]
            for key, template in sorted(self.templates.items(), key=lambda item: item[0] != self.id)
        ]

    @staticmethod
    def from_json(data: list[Any]) -> "Generator":
        templates = {key: Template(title, tuple(_line(*line) for line in lines)) for key, title, lines in data}
        return Generator(data[0][0], templates)


def _line_json(line: Line) -> list[Any]:
    return [line.label, [_without_defaults(piece) for piece in line.pieces], *_without_defaults(line)[2:]]


def _without_defaults(record: Piece | Line) -> list[Any]:
    values: list[Any] = list(record)
    while len(values) > 2 and values[-1] == record._field_defaults[record._fields[len(values) - 1]]:
        values.pop()
    return values


def _line(label: str, pieces: list[list[Any]], test: list[Any] | None = None, *flags: bool) -> Line:
    condition = Condition(test[0], test[1], tuple(test[2]), test[3]) if test else None
    return Line(label, tuple(Piece(*piece) for piece in pieces), condition, *flags)
