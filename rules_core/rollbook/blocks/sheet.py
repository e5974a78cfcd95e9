"""Compiles a `sheet` or `calculator` block to the same kind of class that an author could write in Python."""

import re
from collections.abc import Callable
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from math import floor
from typing import Any

from rollbook.author_faults import SourceError
from rollbook.blocks.entries import masked
from rollbook.blocks.formulas import Formula, FormulaSheet, LookUp, worked_value
from rollbook.blocks.inputs import read_input, with_earlier_names
from rollbook.blocks.lines import at_line, read_lines, split_list
from rollbook.blocks.lists import LIST, ListLine, read_list
from rollbook.dice import Dice
from rollbook.errors import RollbookError
from rollbook.forms.field import Field
from rollbook.forms.shown import shown
from rollbook.rules.outcome import Outcome
from rollbook.rules.rule import rule
from rollbook.sheets.layout import Action, Derived, Item, Layout, RollButton, Worked
from rollbook.sheets.lists import ListRules
from rollbook.sheets.sheet import Sheet
from rollbook.text.labels import translate
from rollbook.text.names import variable_name

MAX_LINES = 3000
_LINE = re.compile(r"([^:=]+)([:=])(.*)")
_REQUIRE = re.compile(r"require ([^:]+): ?(.+)", re.IGNORECASE)
_LOOK_UP = re.compile(r"look ?up (.+?) in (.+)", re.IGNORECASE)
_BUDGET = re.compile(r"budget (.+) of (.+)", re.IGNORECASE)
_WAS = re.compile(r"([^:=]+?) was ([^:=]+)", re.IGNORECASE)
_INPUT_AS_TITLE = re.compile(
    r"[^:]+: (?:(?:text|number|yes or no|\d+ to \d+|\d+ or more)(?:,|\Z)|track up to )|.+ = .*@"
)
_MARKUP = re.compile(r"\A[-*+] |\*\*")
_SET = re.compile(r"set (.+?) to (.+)", re.IGNORECASE)


@lru_cache(maxsize=64)
def compile_block(text: str) -> type[FormulaSheet]:
    """Compiles a block to a kind of sheet. Raises SourceError, whose line counts from the block's first."""
    return _Compiler(text).sheet


class _Compiler:
    def __init__(self, text: str) -> None:
        lines = read_lines(text, MAX_LINES)
        if len(lines) < 2:
            raise SourceError("", 1, "Write a title, and then a line for each value, such as `Might: 1 to 6`.")
        if _INPUT_AS_TITLE.match(lines[0][1]):
            raise SourceError("", lines[0][0], "The first line is the title. Write one above this line.")
        self._symbols: dict[str, Field | None] = {}
        self._lines: dict[str, int] = {}
        self._needs: dict[str, set[str]] = {}
        self._formulas: dict[str, Callable[[Sheet], Worked]] = {}
        self._maximums: dict[str, Callable[[Sheet], int]] = {}
        self._lists: dict[str, ListRules] = {}
        self._checks: list[Callable[[Sheet], str | None]] = []
        self._lookups: list[tuple[int, str]] = []
        self._settings: dict[str, str] = {}
        self._renamings: list[tuple[int, str, str]] = []
        # A formula may use a later line, so every name is declared before any formula is read.
        pending = []
        for number, line in lines[1:]:
            with at_line(number):
                pending.append((number, self._declare(number, line)))
        items: list[Item | None] = []
        for number, finish in pending:
            with at_line(number):
                items.append(finish())
        if isinstance(last := items[-1], str):
            raise SourceError("", lines[-1][0], f"Nothing is under this heading. For a blank, write `{last}: text`.")
        for number, label, earlier in self._renamings:
            with at_line(number):
                items = with_earlier_names(items, label, earlier)
        layout = Layout(lines[0][1], (item for item in items if item is not None))
        layout.maximums, layout.lists, layout.lookups = self._maximums, self._lists, self._lookups
        layout.lines = self._lines
        layout.saved_as = self._settings.get("saved as")
        members: dict[str, Any] = {
            "_read_layout": layout,
            "_formulas": {name: self._formulas[name] for name in self._order() if name in self._formulas},
            "_checks": tuple(self._checks),
            "shared": "shared" in self._settings,
        }
        self.sheet: type[FormulaSheet] = type("BlockSheet", (FormulaSheet,), members)

    def _declare(self, number: int, line: str) -> "Callable[[], Item | None]":
        if line.lower() == "shared" or line.lower().startswith("saved as "):
            self._settings[line[:8].lower()] = line[9:]
            return lambda: None
        if renaming := _WAS.fullmatch(line):
            self._renamings.append((number, renaming[1], renaming[2]))
            return lambda: None
        if required := _REQUIRE.fullmatch(line):
            return lambda: self._require(required[1], required[2])
        if not (parts := _LINE.fullmatch(line)) or not variable_name(parts[1]):
            raise RollbookError("Write `Label: kind` for an input, `Label = formula`, or `Heading:`.")
        label, sign, rest = (part.strip() for part in parts.groups())
        if label.startswith("**") and rest.startswith("**"):
            rest = rest[2:].strip()
        label, name, words = _MARKUP.sub("", label), variable_name(label), rest.lower()
        if sign == ":" and not rest:
            return lambda: label
        if sign == ":" and words.startswith("roll "):
            return lambda: self._roll_button(number, label, rest[5:])
        if sign == ":" and words.startswith("set "):
            return lambda: self._action(number, label, rest)
        if name in self._lines:
            raise RollbookError(f"There is a {label} above already. Give one of them another label.")
        self._lines[name] = number
        if sign == "=" or words.startswith("budget "):
            self._symbols[name] = None
            return lambda: self._derived(name, label, rest) if sign == "=" else self._budget(name, label, rest)
        if re.search(r" (?:#|//) ", masked(rest)):
            raise RollbookError("A comment takes a line of its own, which starts with #.")
        if opening := LIST.match(rest):
            listed = read_list(label, rest[opening.end() :])
            self._symbols[name] = listed.field
            return lambda: self._list(listed)
        field, maximum = read_input(label, rest)
        self._symbols[name] = field
        return lambda: self._track(field, maximum) if maximum else field

    def _list(self, line: ListLine) -> Field:
        self._lists[line.field.name], self._needs[line.field.name] = line.rules(self._symbols)
        return line.field

    def _track(self, field: Field, maximum: str) -> Field:
        formula = Formula(maximum, self._symbols)
        self._formulas[field.name], self._needs[field.name] = formula, formula.needs
        self._maximums[field.name] = lambda sheet: floor(worked_value(field.name)(sheet).value)
        return field

    def _derived(self, name: str, label: str, text: str) -> Derived:
        formula: Formula | LookUp
        if lookup := _LOOK_UP.fullmatch(text):
            formula = LookUp(split_list(lookup[1]), lookup[2], self._symbols)
            self._lookups.append((self._lines[name], formula.table))
        else:
            formula = Formula(text, self._symbols)
        self._formulas[name], self._needs[name] = formula, formula.needs
        return Derived(name, label, worked_value(name))

    def _budget(self, name: str, label: str, text: str) -> Derived:
        if not (budget := _BUDGET.fullmatch(text)):
            raise RollbookError("Write `budget SPENT of LIMIT`, as in `budget @might + @wits of 7`.")
        spent, limit = Formula(budget[1], self._symbols), Formula(budget[2], self._symbols)
        self._formulas[name], self._needs[name] = spent, spent.needs | limit.needs

        def described(sheet: Sheet) -> Worked:
            used, most = shown(spent(sheet).value), shown(limit(sheet).value)
            return Worked(translate("{number} of {most}", number=used, most=most), spent(sheet).working)

        def overspent(sheet: Sheet) -> str | None:
            excess = spent(sheet).value - limit(sheet).value
            return translate("{name}: {number} too many.", name=label, number=shown(excess)) if excess > 0 else None

        self._checks.append(overspent)
        return Derived(name, label, described)

    def _require(self, text: str, reason: str) -> None:
        formula = Formula(text, self._symbols)
        self._checks.append(lambda sheet: None if formula(sheet).value else reason)

    def _roll_button(self, number: int, label: str, text: str) -> RollButton:
        formula = Formula(text, self._symbols, may_roll=True)
        return RollButton(f"line_{number}", label, formula.text, formula.variables)

    def _action(self, number: int, label: str, text: str) -> Action:
        """Compiles `set A to ...; set B to ...`. The steps run in order, so a later one sees an earlier one."""
        steps = []
        # A `let` has semicolons of its own.
        for step in re.split(r"; ?(?=set )", text.rstrip(";"), flags=re.IGNORECASE):
            parts = _SET.fullmatch(step)
            field = self._symbols.get(variable_name(parts[1])) if parts else None
            if not parts or not field or field.kind not in ("number", "track", "toggle"):
                raise RollbookError(f"In {step!r}, write `set LABEL to FORMULA`, for a number, track or yes-or-no.")
            value = {"yes": "1", "no": "0"}.get(parts[2].lower(), parts[2])
            steps.append((field, Formula(value, self._symbols, may_roll=True)))

        def act(sheet: Sheet, dice: Dice | None) -> Outcome:
            for field, formula in steps:
                rolled = dice.roll(formula.text, formula.variables(sheet)) if dice and formula.rolls else None
                total = floor(rolled.total if rolled else formula(sheet).value)
                sheet = sheet.replace(**{field.name: bool(total) if field.kind == "toggle" else total})
            return Outcome(label, state=sheet)

        def act_without_dice(sheet: Sheet) -> Outcome:
            return act(sheet, None)

        rolls = any(formula.rolls for _, formula in steps)
        return Action(f"line_{number}", rule(title=label)(act if rolls else act_without_dice))

    def _order(self) -> list[str]:
        try:
            return list(TopologicalSorter(self._needs).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            steps = " needs ".join(f"@{name}" for name in cycle)
            raise SourceError("", self._lines[cycle[0]], f"A cycle: {steps}. Make one of them an input.") from None
