"""Fills in a template, line by line."""

from collections import defaultdict
from math import floor
from typing import NamedTuple

from rollbook.dice import Roll
from rollbook.errors import RollbookError, TooMuchWorkError
from rollbook.generators.digits import with_digits
from rollbook.generators.drawing import TableSource, roll_span
from rollbook.generators.limits import MAX_DEPTH, MAX_TIMES
from rollbook.generators.looking_up import looked_up
from rollbook.generators.made import (
    Made,
    chosen_row,
    is_random,
    listed_items,
    nested_card,
    rows_to_list,
    sentence,
    table_item,
)
from rollbook.generators.model import Condition, Line, Piece, Template
from rollbook.generators.no_repeats import Taken, draw_different
from rollbook.generators.result import Part, Parts, Span, text_of
from rollbook.generators.run import Effects, Run
from rollbook.generators.scope import Scope
from rollbook.generators.values import Value, items_between_commas
from rollbook.tables.entry_sets import narrowed
from rollbook.tables.lookup_table import Key
from rollbook.tables.store import TableStore
from rollbook.text.labels import translate
from rollbook.text.names import variable_name

_STEP_WORK = 12


class _PlacedError(RollbookError):
    """An error whose message already names its line."""


class Card(NamedTuple):
    """A nested generator as it was filled. While its `causes` stay the same, a tap elsewhere need not fill it again."""

    causes: object
    made: Made
    effects: Effects
    cards: "dict[str, Card]"


class Evaluation:
    """One use of a template. `deciders` holds the paths that decided that it is used at all.

    `old_cards` are the `cards` of the last filling at this path.
    """

    def __init__(
        self, run: Run, template: Template, path: str, deciders: set[str], earlier: Scope, old_cards: dict[str, Card]
    ) -> None:
        self._run, self._template, self._path, self._deciders, self._scope = run, template, path, deciders, earlier
        self._old_cards = old_cards
        self.cards: dict[str, Card] = {}
        self._is_in_map = False
        self._choice: str | None = None
        """On a selectable line, the row that the reader has chosen, if any."""
        self._taken: defaultdict[str, Taken] = defaultdict(Taken)

    def parts(self, first_only: bool = False) -> Parts:
        parts: list[Part] = []
        decided, deciding = False, set[str]()
        self._run.spend(work=sum([_STEP_WORK + len(line.pieces) for line in self._template.lines]))
        for number, line in enumerate(self._template.lines):
            if first_only and parts and parts[0].label:
                break
            if not line.otherwise:
                decided, deciding = False, set()
            if decided or (line.inherited and self._scope.inherit(variable_name(line.label), deciding)):
                self._leave_out(line, deciding)
                continue
            try:
                decided = not line.condition or self._holds(line.condition, f"{self._path}.c{number}", deciding)
                self._scope.needs[variable_name(line.label)] = needs = set(deciding)
                if decided:
                    part = self._line(line, f"{self._path}.{number}", needs)
                    parts += [] if line.hidden else [part]
                else:
                    self._leave_out(line, deciding)
            except (_PlacedError, TooMuchWorkError):
                raise
            except RollbookError as error:
                raise _PlacedError(f"{self._template.title}, {line.label or f'line {number + 2}'}: {error}") from None
        return Parts(parts)

    def _leave_out(self, line: Line, deciding: set[str]) -> None:
        """Notes why a line is unused, since a later `different` draw could change if it came to be used."""
        for piece in line.pieces:
            for table, _ in piece.table_columns():
                self._taken[table].paths |= deciding

    def _holds(self, condition: Condition, path: str, needs: set[str]) -> bool:
        if condition.test == "formula":
            needs.add(path)
            return bool(self._roll(condition.subject, path, needs).total)
        value = self._scope.read(condition.subject, needs)
        texts = value.texts()
        reading = sum([_STEP_WORK + len(text) // 4 for text in texts])
        self._run.spend(work=_STEP_WORK * len(value.members) + reading * len(condition.options))
        return value.passes(condition, texts)

    def _line(self, line: Line, path: str, needs: set[str]) -> Part:
        if line.on_demand and path not in self._run.state.opened:
            self._run.add_part(path, needs, self._deciders)
            return Part(path, line.label, closed=True)
        typed = line.editable and self._run.state.locked.get(path)
        pieces = (Piece("text", typed),) if typed else line.pieces
        deciding, self._is_in_map = set(needs), line.as_map
        self._choice = self._run.state.locked.get(path, "") if line.selectable else None
        made = [self._piece(piece, f"{path}.{n}", deciding, needs) for n, piece in enumerate(pieces)]
        self._run.add_part(path, needs, self._deciders)
        needs.add(path)
        value, part, *_ = made[0] if len(made) == 1 else sentence(pieces, made, line.is_items)
        if typed:
            self._scope.typed[variable_name(line.label)] = path
        if line.as_map:
            part = part._replace(parts=Parts(sorted(part.parts, key=lambda cell: self._run.state.place(cell.path))))
        self._run.spend(characters=sum([len(span.text) + 1 for span in value.spans]), work=_STEP_WORK * len(made))
        self._scope.values[variable_name(line.label)] = value
        random = any(piece.kind != "text" for piece in line.pieces) if typed else any(map(is_random, pieces, made))
        return part._replace(path=path, label=line.label, random=random, map=line.as_map, editable=line.editable)

    def _piece(self, piece: Piece, path: str, deciding: set[str], needs: set[str]) -> Made:
        if piece.kind in ("table", "generator"):
            own = set(deciding)
            drawn = self._scope.branch(piece, own) if piece.branches else piece
            made = self._draws(drawn, path, own) if drawn else Made(Value(), Part(path))
            needs |= own
            return made
        if piece.kind == "earlier":
            value = self._scope.read(piece.source, needs)
        elif piece.kind == "lookup":
            keys = [self._key(key, f"{path}.k{n}", needs) for n, key in enumerate(piece.keys)]
            value = Value() if "" in keys else looked_up(self._run.store.lookup_table(piece.source), keys)
        elif piece.kind == "digits":
            is_name = piece.source[0] == "@"
            words = self._scope.read(piece.source[1:], needs).spans if is_name else [Span(piece.source)]
            value = Value([*with_digits(words, self._run.dice(path))])
        elif piece.kind == "roll":
            value = Value([roll_span(self._roll(piece.source, path, needs))])
        else:
            text = Value([Span(piece.source)])
            value = text._replace(parted=lambda: items_between_commas([(text, True)]))
        return Made(value, Part(path, spans=value.spans))

    def _key(self, key: str, path: str, needs: set[str]) -> Key:
        if key[0] == "=":
            return self._roll(key[1:], path, needs).total
        return text_of(self._scope.read(key[1:], needs).spans) if key[0] == "@" else key[1:]

    def _draws(self, piece: Piece, path: str, needs: set[str]) -> Made:
        count, is_list = self._count(piece, path, needs), piece.is_list
        paths = [f"{path}.{number}" for number in range(count)]
        if piece.kind == "table":
            items = self._table_items(piece, paths, needs)
        else:
            items = [self._card(piece.source, item, needs | self._deciders) for item in paths]
        for item in items if is_list or piece.kind == "generator" else ():
            self._run.add_part(item.part.path, needs, self._deciders, item.inherits)
        needs.update(*[item.inherits for item in items])
        note = translate("No different results are left.") if len(items) < count else ""
        if not is_list:
            return items[0] if items else Made(Value(), Part(path, note=note))
        return listed_items(
            path, items, f"{path}.{count}" if piece.more and count < MAX_TIMES and not note else "", note
        )

    def _count(self, piece: Piece, path: str, needs: set[str]) -> int:
        if piece.more:
            return self._run.length_added(path)
        if piece.whole:
            return len(rows_to_list(self._run.store.table_roll(piece.source).table, piece.column))
        if not piece.times:
            return 1
        needs.add(f"{path}.n0")
        count = floor(self._roll(piece.times, f"{path}.n0", needs).total)
        self._scope.note_count(piece.times)
        if count > MAX_TIMES:
            raise RollbookError(f"A list holds at most {MAX_TIMES} results, but {piece.times} gave {count}.")
        return max(count, 0)

    def _card(self, generator_id: str, path: str, deciders: set[str]) -> Made:
        run, old = self._run, self._old_cards.get(path)
        if self._scope.depth == MAX_DEPTH:
            return Made(Value(), Part(path, note=f"Stopped: generators nest at most {MAX_DEPTH} deep."))
        causes = generator_id, deciders, run.chosen_for(path)
        if old and old.causes == causes:
            run.repeat(old.effects)
            self.cards[path] = old
            return old.made
        template, earlier = run.templates[generator_id], Scope(run, self._scope)
        mark, retries = run.mark(), run.retries
        inner = Evaluation(run, template, path, deciders, earlier, old.cards if old else {})
        made = nested_card(
            path, template.title, inner.parts(first_only=run.outline and self._is_in_map), earlier.values
        )
        made = made._replace(inherits=earlier.outside_needs)
        is_settled = retries == run.retries and not earlier.looks_outside
        self.cards[path] = Card(causes if is_settled else None, made, run.effects_since(mark), inner.cards)
        return made

    def _table_items(self, piece: Piece, paths: list[str], needs: set[str]) -> list[Made]:
        die = piece.die and self._scope.with_numbers(piece.die, needs)
        store = self._narrowed(piece, needs) if piece.where else self._run.store
        source = TableSource(store, piece.source, die, piece.column)
        taken = self._taken[piece.source]
        choices = {} if self._choice is None else source.choices()
        if piece.whole or self._choice:
            rows = [chosen_row(choices, self._choice)] if self._choice else rows_to_list(source.table, piece.column)
            draws = {path: source.at_row(row).draw(self._run.dice(path)) for path, row in zip(paths, rows, strict=True)}
            taken.draws += draws.values()
        elif piece.different:
            needs |= taken.paths
            draws = draw_different(self._run, source, paths, taken.keys())
        else:
            draws = {path: source.draw(self._run.dice(path)) for path in paths}
            taken.draws += draws.values()
        taken.paths.update(needs, [path.rpartition(".")[0] for path in paths[:1]])
        return [table_item(self._run, source, piece, path, draws[path], choices) for path in paths if path in draws]

    def _narrowed(self, piece: Piece, needs: set[str]) -> TableStore:
        def value_of(wanted: str) -> str:
            return text_of(self._scope.read(wanted[1:], needs).spans) if wanted[0] == "@" else wanted

        whole = self._run.store.table_roll(piece.source).table
        self._run.spend(work=len(whole.rows))
        return TableStore([narrowed(whole, piece.where, value_of)])

    def _roll(self, formula: str, path: str, needs: set[str]) -> Roll:
        return self._run.dice(path).roll(formula, self._scope.numbers(formula, needs))
