"""What a rule returns."""

from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from functools import cache
from math import isfinite
from typing import Any, NamedTuple

from rollbook.dice import Roll
from rollbook.errors import RollbookError
from rollbook.forms.shown import shown
from rollbook.sheets.sheet import Sheet
from rollbook.tables.lookup_table import FoundCell
from rollbook.tables.result import Draw
from rollbook.text.labels import translate
from rollbook.text.words import label_of

Result = str | int | Fraction
_FINEST = 10**9


class Outcome(NamedTuple):
    """A rule's `result`, whose odds are given, with its details and the new `state` of each sheet that it changes."""

    result: object
    details: Mapping[str, object] = {}
    state: Sheet | tuple[Sheet, ...] = ()

    @staticmethod
    def deferred(result: object, finish: "Callable[[], Outcome]") -> "Outcome":
        """Puts off the details until a real play. Odds never call `finish`, so its rolls cost them nothing."""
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

    def _replace(self, /, **changes: Any) -> Any:
        return Outcome(self.result, self.details, self.state)._replace(**changes)


def as_outcome(returned: object) -> Outcome:
    if isinstance(returned, Outcome):
        return returned
    if not isinstance(returned, Sheet):
        return Outcome(returned)
    is_new = returned._origin.is_constructed and not returned.shared
    return Outcome(str(returned) if is_new else translate("Done"), {}, returned)


def result_of(result: object) -> Result:
    if isinstance(result, Enum | bool | Draw | FoundCell):
        return shown(result)
    if isinstance(result, str | int | Fraction):
        return result
    if isinstance(result, float) and isfinite(result):
        return Fraction(result).limit_denominator(_FINEST)  # so that 0.1 + 0.2 and 0.3 are one result
    if isinstance(result, Roll):
        return result_of(result.total if result.verdict is None else result.verdict)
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
