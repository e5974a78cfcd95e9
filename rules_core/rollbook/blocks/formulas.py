"""What `@names` mean in a sheet's block, and how its formulas are worked out. The language is the dice notation."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any

from rollbook.dice import Dice, parse
from rollbook.dice.arithmetic import Number
from rollbook.dice.tree import ROLLS
from rollbook.errors import RollbookError
from rollbook.forms.field import Field
from rollbook.sheets.layout import Worked
from rollbook.sheets.sheet import Sheet
from rollbook.tables.lookup_table import FoundCell, Key
from rollbook.text.labels import translate
from rollbook.text.names import variable_name
from rollbook.text.numbers import whole_number_in

_SIGNS = {" * ": " × ", " / ": " ÷ ", " - ": " − ", " <= ": " ≤ ", " >= ": " ≥ "}
_NO_DICE = Dice(seed=0, faces=())
Getter = Callable[[Sheet], Any]
Symbols = Mapping[str, Field | None]
"""Each name on the sheet: an input, or None for a derived value."""


class UnknownNameError(RollbookError):
    def __init__(self, name: str, known: list[str]) -> None:
        super().__init__(f"@{name} is not on this sheet.")
        self.name, self.known = f"@{name}", [f"@{other}" for other in known]


class FormulaSheet(Sheet):
    """A sheet from a block. `_formulas`, with the tops of tracks, are ordered so that each needs only those before."""

    _formulas: Mapping[str, Callable[[Sheet], Worked]]
    _checks: "tuple[Callable[[Sheet], str | None], ...]"

    def _worked(self, name: str) -> Worked:
        if "_results" not in vars(self):
            # All at once and in order, since a long chain worked backwards would overflow the stack.
            self._results: dict[str, Worked | RollbookError] = {}
            for other, formula in self._formulas.items():
                try:
                    self._results[other] = formula(self)
                except RollbookError as error:
                    self._results[other] = error
        if isinstance(result := self._results[name], RollbookError):
            raise result.with_traceback(None)
        return result

    def problems(self) -> list[str]:
        reasons = []
        for check in self._checks:
            try:
                reasons.append(check(self))
            except RollbookError:
                continue  # the value that it needs is marked already
        return list(filter(None, reasons))


class RowScope:
    """A sheet as the formulas in one row of a list see it, with that row's columns in front."""

    def __init__(self, sheet: FormulaSheet, columns: Mapping[str, Any]) -> None:
        self._value = lambda name: columns[name] if name in columns else sheet._value(name)
        self._most, self._worked = sheet._most, sheet._worked


def worked_value(name: str) -> Callable[[Sheet], Worked]:
    return lambda sheet: sheet._worked(name)  # type: ignore[attr-defined]


class Formula:
    """An expression whose names are bound to a sheet's values."""

    def __init__(self, text: str, symbols: Symbols, may_roll: bool = False) -> None:
        expression = parse(text := text.strip())
        self.text = text
        self.rolls = bool(expression.root.uses & ROLLS)
        if self.rolls and not may_roll:
            raise RollbookError(f"{text} rolls dice, and this value must hold still. Use `Label: roll ...`.")
        self._getters = {name: _getter(name, symbols) for name in expression.variables}
        self.needs = {name.casefold().partition(".")[0] for name in self._getters}
        self._last: tuple[dict[str, Number], Worked] | None = None

    def variables(self, sheet: Sheet) -> dict[str, Number]:
        return {name: getter(sheet) for name, getter in self._getters.items()}

    def __call__(self, sheet: Sheet) -> Worked:
        """Works the formula out. An edit changes few of a sheet's formulas, so the rest give their last answer."""
        variables = self.variables(sheet)
        if self._last is None or self._last[0] != variables:
            rolled = _NO_DICE.roll(self.text, variables)
            value = rolled.total if rolled.verdict is None else rolled.verdict
            self._last = variables, Worked(value, _in_print(rolled.working) if variables else "")
        return self._last[1]


def _in_print(working: str) -> str:
    """Arithmetic as a rulebook would print it."""
    for typed, printed in _SIGNS.items():
        working = working.replace(typed, printed)
    name, _, inner = working.removesuffix(")").partition("(")
    depths = accumulate((letter == "(") - (letter == ")") for letter in inner)
    if name not in ("ceil", "floor") or any(depth < 0 for depth in depths):
        return working
    if name == "ceil":
        return translate("{working}, rounded up", working=inner)
    return translate("{working}, rounded down", working=inner)


class LookUp:
    """`look up ROW, COLUMN in TABLE`. A key is a word, a formula, or the name of a choice or text."""

    def __init__(self, keys: list[str], table: str, symbols: Symbols) -> None:
        if len(keys) > 2:
            raise RollbookError("A lookup takes a row, or a row and a column.")
        self.table = table
        self.needs: set[str] = set()
        self._keys = [self._key(key.strip(), symbols) for key in keys]

    def _key(self, text: str, symbols: Symbols) -> Callable[[Sheet], Key]:
        if "@" not in text:
            return lambda _: text
        name = text.removeprefix("@").casefold()
        if (field := symbols.get(name)) and field.kind in ("choice", "text"):
            return lambda sheet: sheet._value(name)
        formula = Formula(text, symbols)
        self.needs |= formula.needs
        if name in symbols and field is None:
            return lambda sheet: _as_key(worked_value(name)(sheet).value)
        return lambda sheet: formula(sheet).value

    def __call__(self, sheet: Sheet) -> Worked:
        entry = sheet.tables.look_up(self.table, *(key(sheet) for key in self._keys))
        return Worked(entry, translate("From {table}", table=self.table.rpartition("#")[2]))


def _as_key(value: Any) -> Any:
    return value.text if isinstance(value, FoundCell) else value


def _getter(variable: str, symbols: Symbols) -> Getter:
    name, _, part = variable.casefold().partition(".")
    if name not in symbols:
        raise UnknownNameError(variable, list(symbols))
    field = symbols[name]
    getters = _parts(field) if field else {"": lambda sheet: _number(worked_value(name)(sheet).value)}
    if part not in getters:
        if part or getters:
            raise UnknownNameError(variable, [f"{name}.{other}".rstrip(".") for other in getters])
        raise RollbookError(f"@{name} is text, and a formula needs a number.")
    return getters[part]


def _number(value: Any) -> Any:
    return value.number if isinstance(value, FoundCell) else int(value) if isinstance(value, bool) else value


def _parts(field: Field) -> dict[str, Getter]:
    """The numbers that an input offers: its own under "", and others after a dot."""
    name = field.name

    def value(sheet: Sheet) -> Any:
        return sheet._value(name)

    def has(key: str) -> Getter:
        return lambda sheet: int(key == value(sheet) if field.kind == "choice" else key in value(sheet))

    def total(part: str) -> Getter:
        return _of_items(value, lambda items: sum(item[part] for item in items))

    # `A+` and `A-` would share a name, so neither has one.
    names = Counter(variable_name(option.key) for option in field.options)
    parts = {part: has(o.key) for o in field.options if (part := variable_name(o.key)) and names[part] == 1}
    if field.kind in ("number", "toggle", "track"):
        parts[""] = lambda sheet: int(value(sheet))
    if field.kind == "track":
        parts["max"] = lambda sheet: sheet._most(name)
    if field.kind in ("list", "flags"):
        parts[""] = lambda sheet: len(value(sheet))
    if field.kind == "list":
        counted = (part for part in field.fields[0].fields if part.kind in ("number", "toggle", "track"))
        parts |= {part.name: total(part.name) for part in counted}
    if slots := field.slots:
        parts["slots"] = _of_items(value, slots.used_by)
    if field.kind == "choice" and (numbers := option_numbers(field)):
        parts[""] = lambda sheet: numbers[value(sheet)]
    return parts


def _of_items(items_of: Getter, count: Callable[[Any], int]) -> Getter:
    """Keeps the last count of a list, since each of its rows may ask for it."""
    last: tuple[Any, int] = None, 0

    def counted(sheet: Sheet) -> int:
        nonlocal last
        if (items := items_of(sheet)) is not last[0]:
            last = items, count(items)
        return last[1]

    return counted


def option_numbers(field: Field) -> dict[str, int]:
    """Gives each option's number, as in `Easy (12), Hard (20)` or `4, 6, 8`. Empty unless all have one."""
    printed = {option.key: option.label.rpartition("(")[2].removesuffix(")") for option in field.options}
    numbers = {key: number for key, text in printed.items() if (number := whole_number_in(text)) is not None}
    return numbers if len(numbers) == len(printed) else {}
