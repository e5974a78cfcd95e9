"""What `@rule` marks, and what a rule returns."""

from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from functools import cache
from math import isfinite
from typing import Any, NamedTuple, TypeVar, get_type_hints, overload

from rollbook.dice import Dice, Roll
from rollbook.errors import RollbookError
from rollbook.forms.annotations import NO_DEFAULT, enum_label, field_of, unwrapped
from rollbook.forms.field import Field, label_of
from rollbook.sheets.sheet import Sheet
from rollbook.tables.grid import Entry
from rollbook.tables.result import Draw
from rollbook.tables.shelf import Tables

Function = TypeVar("Function", bound=Callable[..., object])
Result = str | int | Fraction
_VARIADIC = 0x04 | 0x08
_FINEST = 10**9


@overload
def rule(function: Function, /) -> Function: ...
@overload
def rule(*, title: str = "", button: str = "", odds: bool = True) -> Callable[[Function], Function]: ...
def rule(function: Any = None, /, *, title: str = "", button: str = "", odds: bool = True) -> Any:
    """Marks a typed function as a rule. It stays an ordinary function, so a test can call it with `Dice(faces=...)`."""

    def mark(marked: Function) -> Function:
        vars(marked)["rule_options"] = title, button, odds
        return marked

    if function is not None and not hasattr(function, "__code__") and not hasattr(function, "__wrapped__"):
        raise RollbookError('Put `@rule`, or `@rule(title="...")`, just above a `def`.')
    return mark(function) if function else mark


def is_rule(value: object) -> bool:
    return callable(value) and isinstance(getattr(value, "rule_options", None), tuple)


class Outcome(NamedTuple):
    """Odds are given for `result`. `state` is the new value of each sheet that the rule changes."""

    result: object
    details: Mapping[str, object] = {}
    state: Sheet | tuple[Sheet, ...] = ()

    @staticmethod
    def deferred(result: object, finish: "Callable[[], Outcome]") -> "Outcome":
        """Odds never call `finish`, so it can roll damage or read every face at no cost to them."""
        outcome = _Deferred(result)
        outcome.finish = cache(finish)
        return outcome


class _Deferred(Outcome):
    finish: Callable[[], Outcome]

    @property
    def details(self) -> Mapping[str, object]:
        return self.finish().details

    @property
    def state(self) -> Sheet | tuple[Sheet, ...]:
        return self.finish().state


def as_outcome(returned: object) -> Outcome:
    if isinstance(returned, Outcome):
        return returned
    return Outcome("Done", state=returned) if isinstance(returned, Sheet) else Outcome(returned)


def result_of(result: object) -> Result:
    if isinstance(result, Enum):
        return enum_label(result)
    if isinstance(result, bool):
        return "yes" if result else "no"
    if isinstance(result, str | int | Fraction):
        return result
    if isinstance(result, float) and isfinite(result):
        return Fraction(result).limit_denominator(_FINEST)  # so that 0.1 + 0.2 and 0.3 are one result
    if isinstance(result, Roll):
        return result_of(result.total if result.verdict is None else result.verdict)
    if isinstance(result, Draw | Entry):
        return result.text
    if isinstance(result, tuple) and hasattr(result, "_asdict"):
        result = result._asdict()
    elif hasattr(result, "__dataclass_fields__"):
        result = {name: getattr(result, name) for name in result.__dataclass_fields__}
    if isinstance(result, dict):
        return (
            ", ".join(f"{label_of(str(result_of(key)))}: {result_of(part)}" for key, part in result.items()) or "none"
        )
    if isinstance(result, tuple | list):
        return ", ".join(str(result_of(part)) for part in result) or "none"
    raise RollbookError(
        f"The rule returned {type(result).__name__}. Return text, a number, a bool, an Enum or a sheet, "
        "or Outcome(result, details, state) for a result together with a sheet."
    )


class Rule(NamedTuple):
    """A function, and what each of its parameters is given."""

    name: str
    title: str
    help: str
    function: Callable[..., object]
    fields: tuple[Field, ...] = ()
    sheets: Mapping[str, type[Sheet]] = {}
    dice: str | None = None
    tables: str | None = None
    button: str = ""
    shows_odds: bool = True

    @staticmethod
    def of(function: Callable[..., object], owner: type[Sheet] | None = None) -> "Rule":
        """`owner` is the sheet whose method this is."""
        inner: Any = function
        while hasattr(inner, "__wrapped__"):
            inner = inner.__wrapped__
        code = inner.__code__
        if code.co_flags & _VARIADIC or code.co_posonlyargcount:
            raise RollbookError("A rule's parameters must each have a name: no *args, **kwargs or /.")
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        defaults = dict(zip(reversed(names[: code.co_argcount]), reversed(inner.__defaults__ or ()), strict=False))
        defaults |= inner.__kwdefaults__ or {}
        hints = get_type_hints(inner, include_extras=True) | (dict.fromkeys(names[:1], owner) if owner else {})
        if untyped := [name for name in names if name not in hints]:
            raise RollbookError(f"{untyped[0]} has no type. Write, for example, `{untyped[0]}: int`.")
        sheets = {name: hints[name] for name in names if _is_sheet(hints[name])}
        if Sheet in sheets.values():
            raise RollbookError("Name your own subclass of Sheet as the parameter's type.")
        dice, tables = (
            next((name for name in names if unwrapped(hints[name]) in (kind, kind | None)), None)
            for kind in (Dice, Tables)
        )
        asked = [name for name in names if name not in (*sheets, dice, tables)]
        fields = tuple(field_of(name, hints[name], defaults.get(name, NO_DEFAULT)) for name in asked)
        summary = " ".join((inner.__doc__ or "").strip().partition("\n\n")[0].split())
        if not sheets and any(field.choices for field in fields):
            raise RollbookError("Choices come from a sheet, so the rule must take one.")
        title, button, odds = getattr(function, "rule_options", ("", "", True))
        title = title or label_of(inner.__name__)
        return Rule(inner.__name__, title, summary, function, fields, sheets, dice, tables, button, odds)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "title": self.title,
            "help": self.help,
            "fields": [field.to_json() for field in self.fields],
            "button": self.button or ("Roll" if self.dice else "Go"),
            "rolls": bool(self.dice),
            "shows_odds": bool(self.dice) and self.shows_odds,
        }


def _is_sheet(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Sheet)
