"""Fills in a template, line by line."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple

from rollbook.dice import Roll, parse
from rollbook.dice.scanner import NAME
from rollbook.errors import RollbookError, TooMuchWorkError
from rollbook.generators.different import draw_different
from rollbook.generators.digits import with_digits
from rollbook.generators.drawing import Key, Source, draws_in, is_simple, result_keys, roll_span
from rollbook.generators.limits import MAX_DEPTH, MAX_TIMES
from rollbook.generators.model import Condition, Line, Piece, Template, variable_name
from rollbook.generators.result import Part, Span, joined, text_of
from rollbook.generators.run import Run
from rollbook.generators.values import Value
from rollbook.tables.result import Draw

_VARIABLE = re.compile(NAME, re.IGNORECASE)


class _PlacedError(RollbookError):
    """Already names its line."""


class _Made(NamedTuple):
    """What a piece gave."""

    value: Value
    part: Part
    """How it is shown when it has a line or an item to itself."""
    is_inline: bool = True
    """Whether its words say it all. A card's are only those of its first line."""


class Filling:
    """One use of a template. `frame` holds the paths that decided that it is used at all.

    Each method that reads an earlier line or rolls for a decision adds the paths behind it to a set of `needs`. A lock
    holds those too, so a locked part never changes and never contradicts the rest.
    """

    def __init__(
        self,
        run: Run,
        template: Template,
        path: str = "",
        frame: set[str] | None = None,
        outer: "Filling | None" = None,
    ) -> None:
        self._run, self._template, self._path, self._outer = run, template, path, outer
        self._depth: int = outer._depth + 1 if outer else 1
        self._frame = frame or set()
        self._is_in_map = False
        self._values: dict[str, Value] = {}
        self._needs: dict[str, set[str]] = {}
        self._taken: dict[str, tuple[set[Key], set[str]]] = {}
        """For each table, what has been drawn on it and the paths behind that."""

    def parts(self, first_only: bool = False) -> list[Part]:
        parts: list[Part] = []
        decided, deciding = False, set[str]()
        for number, line in enumerate(self._template.lines):
            if first_only and parts and parts[0].label:
                break
            if not line.otherwise:
                decided, deciding = False, set()
            if decided or (line.inherited and self._inherit(variable_name(line.label))):
                continue
            try:
                decided = not line.condition or self._holds(line.condition, f"{self._path}.c{number}", deciding)
                self._needs[variable_name(line.label)] = needs = set(deciding)
                if decided:
                    part = self._line(line, f"{self._path}.{number}", needs)
                    parts += [] if line.hidden else [part]
            except (_PlacedError, TooMuchWorkError):
                raise
            except RollbookError as error:
                raise _PlacedError(f"{self._template.title}, {line.label or f'line {number + 2}'}: {error}") from None
        return parts

    def _inherit(self, name: str) -> bool:
        """Takes over the line of this name from the nearest generator around this one, if any has it."""
        outer = self._outer
        while outer and name not in outer._values:
            outer = outer._outer
        if outer:
            self._values[name], self._needs[name] = outer._values[name], outer._needs[name]
        return outer is not None

    def _holds(self, condition: Condition, path: str, needs: set[str]) -> bool:
        if condition.test == "formula":
            needs.add(path)
            return bool(self._roll(condition.subject, path, needs).total)
        return self._earlier(condition.subject, needs).passes(condition)

    def _line(self, line: Line, path: str, needs: set[str]) -> Part:
        if line.on_demand and path not in self._run.choices.opened:
            self._run.add_part(path, needs | self._frame)
            return Part(path, line.label, closed=True)
        deciding, self._is_in_map = set(needs), line.as_map
        made = [self._piece(piece, f"{path}.{n}", deciding, needs) for n, piece in enumerate(line.pieces)]
        self._run.add_part(path, needs | self._frame)
        needs.add(path)
        spans = [span for item in made for span in item.value.spans]
        self._run.spend("characters", sum(len(span.text) + 1 for span in spans))
        fields = [item.value.field for item in made if item.value.field]
        members = list(dict.fromkeys(member for item in made for member in item.value.members))
        self._values[variable_name(line.label)] = Value(spans, members, fields[0] if fields else None)
        part = made[0].part if len(made) == 1 else _sentence(made)
        random = any(map(_is_random, line.pieces, made))
        return part._replace(path=path, label=line.label, random=random, map=line.as_map)

    def _piece(self, piece: Piece, path: str, deciding: set[str], needs: set[str]) -> _Made:
        if piece.kind in ("table", "generator"):
            own = set(deciding)
            made = self._draws(piece, path, own)
            needs |= own
            return made
        if piece.kind == "earlier":
            value = self._earlier(piece.source, needs)
        elif piece.kind == "digits":
            words = self._earlier(piece.source[1:], needs).spans if piece.source[0] == "@" else [Span(piece.source)]
            value = Value([*with_digits(words, self._run.dice(path))])
        else:
            is_roll = piece.kind == "roll"
            value = Value([roll_span(self._roll(piece.source, path, needs)) if is_roll else Span(piece.source)])
        return _Made(value, Part(path, spans=value.spans))

    def _draws(self, piece: Piece, path: str, needs: set[str]) -> _Made:
        count = self._count(piece, path, needs)
        paths = [f"{path}.{number}" for number in range(count)]
        if piece.kind == "table":
            items = self._table_items(piece, paths, needs)
        else:
            items = [self._nested(piece.source, item, needs) for item in paths]
        for item in items if piece.times or piece.more or piece.kind == "generator" else ():
            self._run.add_part(item.part.path, needs | self._frame)
        note = "No different results are left." if len(items) < count else ""
        if not (piece.times or piece.more):
            return items[0] if items else _Made(Value(), Part(path, note=note))
        parts = [
            item.part._replace(label=item.part.label and f"{item.part.label} {n}") for n, item in enumerate(items, 1)
        ]
        texts = [text_of(item.value.spans) for item in items]
        spans = joined((item.value.spans for item in items), "; " if any("," in text for text in texts) else ", ")
        members = [*texts, *(member for item in items for member in item.value.members)]
        value = Value(spans, members, {"count": Value([Span(str(len(items)))])}.get)
        more = f"{path}.{count}" if piece.more and count < MAX_TIMES and not note else ""
        empty = [] if items or more or note else [Span("—")]
        is_inline = all(item.is_inline for item in items)
        return _Made(value, Part(path, "", empty, parts, more=more, note=note), is_inline)

    def _count(self, piece: Piece, path: str, needs: set[str]) -> int:
        if piece.more:
            added = [number for number in range(MAX_TIMES) if f"{path}.{number}" in self._run.choices.opened]
            return max(added, default=-1) + 1
        if not piece.times:
            return 1
        needs.add(f"{path}.n0")
        count = floor(self._roll(piece.times, f"{path}.n0", needs).total)
        if count > MAX_TIMES:
            raise RollbookError(f"A list holds at most {MAX_TIMES} results, but {piece.times} gave {count}.")
        return max(count, 0)

    def _nested(self, generator_id: str, path: str, needs: set[str]) -> _Made:
        template = self._run.templates[generator_id]
        if self._depth == MAX_DEPTH:
            return _Made(Value(), Part(path, note=f"Stopped: generators nest at most {MAX_DEPTH} deep."))
        inner = Filling(self._run, template, path, needs | self._frame, self)
        parts = inner.parts(first_only=self._run.glance and self._is_in_map)
        if not any(part.label or part.closed or part.more or part.parts for part in parts):
            spans = joined((part.spans for part in parts), " ")
            note = " ".join(part.note for part in parts if part.note)
            return _Made(Value(spans, (), inner._values.get), Part(path, spans=spans, note=note))
        value = Value(parts[0].spans or [Span(template.title)], (), inner._values.get)
        return _Made(value, Part(path, template.title, parts=parts), is_inline=False)

    def _table_items(self, piece: Piece, paths: list[str], needs: set[str]) -> list[_Made]:
        source = Source(self._run.book, piece.source, self._with_numbers(piece.die, needs), piece.column)
        taken, behind = self._taken.setdefault(piece.source, (set(), set()))
        if piece.different:
            needs |= behind
            draws = draw_different(self._run, source, paths, taken)
        else:
            draws = {path: source.draw(self._run.dice(path)) for path in paths}
            taken.update(key for drawn in draws.values() for key in result_keys(drawn))
        behind.update(needs, (path.rpartition(".")[0] for path in paths))
        return [self._table_item(source, path, draws[path]) for path in paths if path in draws]

    def _table_item(self, source: Source, path: str, drawn: Draw) -> _Made:
        self._run.spend("parts", sum(len(inner.rows) for inner in draws_in(drawn)))
        value = source.value(drawn, lambda column: self._run.dice(f"{path}.f{column}"))
        return _Made(value, Part(path, spans=value.spans, draw=None if is_simple(drawn) else drawn))

    def _earlier(self, reference: str, needs: set[str]) -> Value:
        """Empty for a line that was left out."""
        name, _, field = map(variable_name, reference.partition("."))
        needs |= self._needs.get(name, set())
        value = self._values.get(name, Value())
        return (value.field and value.field(field)) or Value() if field else value

    def _numbers(self, formula: str, needs: set[str]) -> dict[str, Fraction]:
        numbers = {}
        for name in parse(formula).variables:
            value = self._earlier(name, needs)
            if (number := value.number()) is None:
                raise RollbookError(f"@{name} must hold a number, but it gave {text_of(value.spans)[:60]!r}.")
            numbers[name] = number
        return numbers

    def _roll(self, formula: str, path: str, needs: set[str]) -> Roll:
        return self._run.dice(path).roll(formula, self._numbers(formula, needs))

    def _with_numbers(self, formula: str, needs: set[str]) -> str:
        """A table's die can have no variables."""
        numbers = {variable_name(name): n for name, n in self._numbers(formula, needs).items()} if formula else {}
        return _VARIABLE.sub(
            lambda name: f"({numbers[key]})" if (key := variable_name(name[0])) in numbers else name[0], formula
        )


def _is_random(piece: Piece, made: _Made) -> bool:
    if piece.kind == "digits":
        return any(span.working for span in made.value.spans)
    return piece.kind not in ("text", "earlier") and not _is_sum(piece)


@lru_cache(maxsize=1024)
def _is_sum(piece: Piece) -> bool:
    """A formula with no dice in it."""
    return piece.kind == "roll" and not re.search(r"(?i)(?<![a-z])d *[\d%f({@]", _VARIABLE.sub("@", piece.source))


def _sentence(made: Sequence[_Made]) -> Part:
    """Words run on. Cards are also given in full beneath them."""
    spans = [span for item in made for span in item.value.spans]
    blocks = [item.part for item in made if not item.is_inline]
    parts = [part for block in blocks for part in ([block] if block.label else block.parts)]
    note = " ".join(item.part.note for item in made if item.part.note)
    return Part("", "", spans, parts, note=note)
