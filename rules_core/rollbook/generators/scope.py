"""The lines of a card so far, as later lines read them.

Each method that reads a line adds the paths behind it to a set of `needs`. A lock holds those too, so a locked part
never changes and never contradicts the rest.
"""

import re

from rollbook.dice import parse
from rollbook.dice.arithmetic import Number
from rollbook.dice.syntax.scanner import NAME
from rollbook.errors import RollbookError
from rollbook.generators.model import Piece
from rollbook.generators.result import text_of
from rollbook.generators.run import Run
from rollbook.generators.values import Value
from rollbook.text.names import name_key, variable_name

_VARIABLE = re.compile(NAME, re.IGNORECASE)


class Scope:
    def __init__(self, run: Run, outer: "Scope | None" = None) -> None:
        self.values: dict[str, Value] = {}
        self.needs: dict[str, set[str]] = {}
        self.typed: dict[str, str] = {}
        """The path of each line that the reader has typed."""
        self.depth: int = outer.depth + 1 if outer else 1
        self.looks_outside = False
        """Whether it, or a card within it, has looked further out for a line to inherit."""
        self.outside_needs: set[str] = set()
        """The paths behind what it found there."""
        self._run, self._outer = run, outer

    def inherit(self, name: str, needs: set[str]) -> bool:
        """Takes over the line of this name from the nearest card around this one, if any has it."""
        inner, passed = self, []
        while name not in self.values and (outer := inner._outer):
            passed.append(inner)
            needs.update(outer.needs.get(name, ()))  # also what left such a line out
            if name in outer.values:
                self.values[name], self.needs[name] = outer.values[name], needs
            inner = outer
        for card in passed:
            card.looks_outside = True
            card.outside_needs |= needs
        return name in self.values

    def read(self, reference: str, needs: set[str]) -> Value:
        """Reads `@line` or `@line.field`. A line that was left out is empty."""
        name, _, field = reference.partition(".")
        name = variable_name(name)
        needs.update(self.needs.get(name, ()))
        value = self.values.get(name) or Value()
        return (value.field and value.field(variable_name(field))) or Value() if field else value

    def numbers(self, formula: str, needs: set[str]) -> dict[str, Number]:
        numbers = {}
        for name in parse(formula).variables:
            value = self.read(name, needs)
            self._run.spend(work=sum([4 + len(span.text) // 2 for span in value.spans]))
            if (number := value.number()) is None:
                raise RollbookError(f"@{name} must hold a number, but it gave {text_of(value.spans)[:60]!r}.")
            numbers[name] = number
        return numbers

    def note_count(self, formula: str) -> None:
        """Notes a typed line that is the length of a list, and is no such number."""
        name = variable_name(formula)
        if _VARIABLE.fullmatch(formula) and name in self.typed:
            number = self.values[name].number()
            if number is not None and (number < 0 or number % 1):
                self._run.bad_counts.add(self.typed[name])

    def branch(self, piece: Piece, needs: set[str]) -> Piece | None:
        """The piece as it draws on the page that its earlier line leads to. None if that line was left out."""
        texts = self.read(piece.source, needs).texts_in_order()
        branches = {name_key(name): (table, column) for name, table, column in piece.branches}
        self._run.spend(work=len(branches))
        if found := next((branches[key] for key in map(name_key, texts) if key in branches), None):
            return piece._replace(source=found[0], column=found[1])
        if texts[0]:
            raise RollbookError(f"@{piece.source} gave {texts[0][:60]!r}, which leads to no page.")
        return None

    def with_numbers(self, formula: str, needs: set[str]) -> str:
        """Writes each variable's number into a formula, since a table's die can have no variables."""
        numbers = {variable_name(name): number for name, number in self.numbers(formula, needs).items()}
        return _VARIABLE.sub(
            lambda name: f"({numbers[key]})" if (key := variable_name(name[0])) in numbers else name[0], formula
        )
