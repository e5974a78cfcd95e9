"""What a piece of a line gave, and how pieces join into a list, a sentence or a card."""

from collections.abc import Callable, Iterable, Sequence, Set
from typing import NamedTuple

from rollbook.dice import parse
from rollbook.dice.tree import ROLLS
from rollbook.errors import RollbookError
from rollbook.generators.drawing import TableSource, draws_in, has_columns, is_result, row_name
from rollbook.generators.model import Piece
from rollbook.generators.result import Part, Parts, Span, joined, text_of
from rollbook.generators.run import Run
from rollbook.generators.values import Value, items_between_commas
from rollbook.tables.model import Row, Table
from rollbook.tables.result import Draw
from rollbook.text.names import position_of


class Made(NamedTuple):
    """What a piece gave."""

    value: Value
    part: Part
    """How it is shown when it has a line or an item to itself."""
    is_inline: bool = True
    """Whether its words say it all. A card's are only those of its first line."""
    inherits: Set[str] = frozenset()
    """The paths behind the lines that a card took from those around it."""


def rows_to_list(table: Table, column: int | None) -> list[Row]:
    return [row for row in table.rows if is_result(row) and row_name(row, column)]


def chosen_row(choices: dict[str, Row], name: str) -> Row:
    names = list(choices)
    if (position := position_of(name, names)) is None:
        raise RollbookError(f"{name[:60]!r} is not one of {', '.join(names[:12])}{', …' * (len(names) > 12)}.")
    return choices[names[position]]


def table_item(run: Run, source: TableSource, piece: Piece, path: str, drawn: Draw, choices: dict[str, Row]) -> Made:
    run.spend(parts=sum(len(inner.rows) for inner in draws_in(drawn)))
    value = source.value(drawn, lambda column: run.dice(f"{path}.f{column}"))
    if piece.branches and source.table.title.endswith("?"):
        # Each page asks its own question, and the answer makes no sense without it.
        value = value._replace(spans=[Span(f"{source.table.title} ", "em"), *value.spans])
    part = Part(path, spans=value.spans, draw=drawn if has_columns(drawn) else None)
    if piece.whole:
        part = part._replace(random=any(span.roll for span in value.spans))
    if choices:
        row = drawn.rows[0].row
        name = "" if row is None else row_name(source.table.rows[row], piece.column)
        part = part._replace(options=list(choices), chosen=name if name in choices else "")
    return Made(value, part)


def nested_card(path: str, title: str, parts: Parts, values: dict[str, Value]) -> Made:
    """A card, or a sentence if it has nothing but words."""
    if any(part.label or part.closed or part.more or part.parts for part in parts):
        value = Value(parts[0].spans or [Span(title)], field=values.get, card=parts)
        return Made(value, Part(path, title, parts=parts), False)
    spans = joined((part.spans for part in parts), " ")
    note = " ".join(part.note for part in parts if part.note)
    return Made(Value(spans, field=values.get), Part(path, spans=spans, note=note))


def listed_items(path: str, items: Sequence[Made], more: str, note: str) -> Made:
    parts = [item.part._replace(label=item.part.label and f"{item.part.label} {n}") for n, item in enumerate(items, 1)]
    texts = [text_of(item.value.spans) for item in items]
    spans = joined((item.value.spans for item in items), "; " if any("," in text for text in texts) else ", ")
    fields = {"count": Value([Span(str(len(items)))])}
    value = Value(spans, [lambda: texts, *_members(items)], fields.get, lambda: [item.value for item in items])
    empty = [] if items or more or note else [Span("—")]
    return Made(value, Part(path, "", empty, Parts(parts), more=more, note=note), all(i.is_inline for i in items))


def sentence(pieces: Sequence[Piece], made: Sequence[Made], is_items: bool) -> Made:
    """Joins a line's pieces, with any cards in full beneath. Its fields are those of its first draw."""
    paired = list(zip(pieces, made, strict=True))

    def items() -> list[Value]:
        return items_between_commas((item.value, piece.kind == "text") for piece, item in paired)

    whole = [span for item in made for span in item.value.spans]
    spans = joined((item.spans for item in items()), ", ") if is_items else whole
    draws = [item for piece, item in paired if piece.kind in ("table", "generator", "lookup")]
    value = Value(spans, _members(made), draws[0].value.field if draws else None, items)
    blocks = [item.part for item in made if not item.is_inline]
    parts = Parts(part for block in blocks for part in ([block] if block.label else block.parts))
    return Made(value, Part("", "", spans, parts, note=" ".join(item.part.note for item in made if item.part.note)))


def _members(made: Sequence[Made]) -> list[Callable[[], Iterable[str]]]:
    return list({member for item in made for member in item.value.members})


def is_random(piece: Piece, made: Made) -> bool:
    if piece.kind == "digits":
        return any(span.working for span in made.value.spans)
    if piece.kind == "lookup":
        return any(key[0] == "=" and parse(key[1:]).root.uses & ROLLS for key in piece.keys)
    if piece.whole:
        return any(part.random for part in made.part.parts)
    if piece.kind == "roll":
        return bool(parse(piece.source).root.uses & ROLLS)
    return piece.kind in ("table", "generator")
