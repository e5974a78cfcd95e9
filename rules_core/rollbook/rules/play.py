"""Runs a rule on a filled-in form, for a result or for its odds."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from fractions import Fraction
from typing import Any, NamedTuple

from rollbook.chart import percent
from rollbook.dice import Dice, Roll
from rollbook.errors import RollbookError
from rollbook.forms.field import Errors, Field, read_fields, to_raw
from rollbook.rules.branching import CountingDice, RuleOdds, odds_by_branching
from rollbook.rules.faults import blaming_rules
from rollbook.rules.rule import Outcome, Result, Rule, as_outcome, result_of
from rollbook.sheets.sheet import Sheet, layout_of
from rollbook.sheets.view import changes_between, shown
from rollbook.tables.shelf import Tables

_MOST_BARS = 20
_MOST_ROLLS_SHOWN = 50


class FormError(RollbookError):
    """Some fields are empty or invalid."""

    def __init__(self, errors: Errors) -> None:
        super().__init__(" ".join(errors.values()))
        self.errors = errors


class Played(NamedTuple):
    result: Result
    details: list[tuple[str, str]]
    rolls: Sequence[Roll]
    changes: dict[str, dict[str, Any]]
    """For each sheet parameter, the raw values that are new."""

    def __str__(self) -> str:
        return "\n".join([str(self.result), *(": ".join(detail) for detail in self.details), *map(str, self.rolls)])

    def to_json(self) -> dict[str, Any]:
        rolls = [roll.to_json() for roll in self.rolls]
        return {**self._asdict(), "result": str(self.result), "rolls": rolls, "text": str(self)}


def sheets_for(rule: Rule, raw: Mapping[str, Mapping[str, Any]], tables: Tables | None) -> dict[str, Sheet]:
    return {name: kind.from_raw(raw.get(name, {}), tables) for name, kind in rule.sheets.items()}


def form_of(rule: Rule, sheets: Mapping[str, Sheet]) -> tuple[Field, ...]:
    """The rule's fields, with the choices that these sheets give them."""
    return tuple([field.choosing(field.choices(*sheets.values())) if field.choices else field for field in rule.fields])


class Call:
    """A rule with its form's raw values, and the raw values of each sheet that it takes."""

    def __init__(
        self, rule: Rule, values: Mapping[str, Any], sheets: Mapping[str, Mapping[str, Any]], tables: Tables | None
    ) -> None:
        self._rule, self._raw, self._raw_sheets, self._tables = rule, values, sheets, tables
        # A rule may change a list or record that it is given, so each run needs its own.
        fields = [*rule.fields, *(field for kind in rule.sheets.values() for field in layout_of(kind).fields.values())]
        self._is_mutable = any(field.is_compound for field in fields)
        with blaming_rules():
            self._arguments = self._read()

    def _read(self) -> dict[str, Any]:
        errors: Errors = {}
        sheets = sheets_for(self._rule, self._raw_sheets, self._tables)
        arguments = read_fields(form_of(self._rule, sheets), self._raw, errors) | sheets
        if errors:
            raise FormError(errors)
        return arguments | ({self._rule.tables: self._tables} if self._rule.tables else {})

    def _fresh_arguments(self) -> dict[str, Any]:
        return self._read() if self._is_mutable else self._arguments

    def _run(self, dice: Dice, arguments: dict[str, Any]) -> Outcome:
        if self._rule.dice:
            arguments[self._rule.dice] = dice
        try:
            return as_outcome(self._rule.function(**arguments))
        finally:
            if self._tables and self._tables.missing:  # a bare `except:` in the rule may have swallowed it
                raise self._tables.missing

    def play(self, seed: int | str | None = None, faces: Sequence[int] | None = None) -> Played:
        dice = CountingDice(seed, faces)
        with blaming_rules():
            outcome = self._run(dice, arguments := self._fresh_arguments())
            if not isinstance(outcome.details, Mapping):
                raise RollbookError('An Outcome\'s details are a dict, as in Outcome("hit", {"Damage": 3}).')
            result = result_of(outcome.result)
            details = [(str(label), shown(value)) for label, value in outcome.details.items()]
            changes: dict[str, dict[str, Any]] = {}
            for new in outcome.state if isinstance(outcome.state, tuple | list) else filter(None, [outcome.state]):
                name = self._parameter_for(new, changes)
                _refuse_edits_in_place(self._arguments[name], arguments[name], new)
                changes[name], described = changes_between(self._arguments[name], new)
                details += described
        dice.finish()
        if len(dice.rolls) > _MOST_ROLLS_SHOWN:
            details.append(("Rolls shown", f"the first {_MOST_ROLLS_SHOWN} of {len(dice.rolls):,}"))
        return Played(result, details, dice.rolls[:_MOST_ROLLS_SHOWN], changes)

    def _parameter_for(self, sheet: Sheet, taken: Mapping[str, object]) -> str:
        for name, kind in self._rule.sheets.items():
            if type(sheet) is kind and name not in taken:
                return name
        raise RollbookError(
            f"The rule returned a {type(sheet).__name__} that it was not given. Take one as a parameter."
        )

    def odds(self) -> RuleOdds:
        with blaming_rules(), redirect_stdout(None):  # a print() would repeat for every run
            found = odds_by_branching(lambda dice: result_of(self._run(dice, self._fresh_arguments()).result))
        if not any(isinstance(result, str) for result in found.chances):
            return found._replace(chances=dict(sorted(found.chances.items())))
        chances: dict[Result, Fraction] = {}
        for result, chance in found.chances.items():
            same = str(result) if str(result) in found.chances else result  # 3 and "3" read alike
            chances[same] = chances.get(same, 0) + chance
        return found._replace(chances=chances)


def _refuse_edits_in_place(old: Sheet, given: Sheet, new: Sheet) -> None:
    """`hero.gear.append(...)` alone would be lost, since only what is given to `replace` is saved."""
    for name, value in given._values.items():
        field = given._layout.fields[name]
        is_replaced = new._raw.get(name) != old._raw.get(name)
        if field.is_compound and not is_replaced and to_raw(field, value) != to_raw(field, old._values[name]):
            raise RollbookError(f"A sheet never changes. Return sheet.replace({name}=...) to keep the new {name}.")


def rule_odds(function: Callable[..., object], **arguments: Any) -> RuleOdds:
    """The odds of a rule's results, given every argument but its dice."""
    rule = Rule.of(function)
    fields = {field.name: field for field in rule.fields}
    if unknown := arguments.keys() - {*fields, *rule.sheets, rule.tables}:
        raise RollbookError(f"{rule.name} has no parameter {min(unknown)}.")
    values = {name: to_raw(fields[name], value) for name, value in arguments.items() if name in fields}
    sheets = {name: value._raw for name, value in arguments.items() if name in rule.sheets}
    books = [arguments.get(rule.tables or ""), *(arguments[name]._tables for name in sheets)]
    return Call(rule, values, sheets, next(filter(None, books), None)).odds()


def odds_json(found: RuleOdds) -> dict[str, Any]:
    """Bars ready to draw, and a note on anything that a reader should know about them."""
    bars = _bars(found.chances)
    tallest = max(chance for _, chance in bars)
    numbers = [(result, chance) for result, chance in found.chances.items() if not isinstance(result, str)]
    notes = []
    if len(numbers) == len(found.chances) > 1:
        notes.append(f"Mean {shown(round(sum((result * chance for result, chance in numbers), Fraction(0)), 2))}.")
    return {
        "bars": [(label, percent(chance), float(chance / tallest)) for label, chance in bars],
        "note": " ".join([*notes, found.caveat]).strip(),
    }


def _bars(chances: dict[Result, Fraction]) -> list[tuple[str, Fraction]]:
    """Too many numbers are grouped into ranges. Of too many texts, the likeliest are kept."""
    items = [(str(result), chance) for result, chance in chances.items()]
    if len(items) <= _MOST_BARS:
        return items
    if any(isinstance(result, str) for result in chances):
        items.sort(key=lambda item: -item[1])
        rest = items[_MOST_BARS - 1 :]
        return [*items[: _MOST_BARS - 1], (f"{len(rest)} others", sum((chance for _, chance in rest), Fraction(0)))]
    size = -(-len(items) // _MOST_BARS)
    groups = (items[first : first + size] for first in range(0, len(items), size))
    return [
        (" to ".join(dict.fromkeys((group[0][0], group[-1][0]))), sum((chance for _, chance in group), Fraction(0)))
        for group in groups
    ]
