"""Finds the values of an expression's variables."""

from collections.abc import Mapping
from fractions import Fraction
from math import isfinite

from rollbook.dice.arithmetic import Number, checked
from rollbook.dice.tree import Expression
from rollbook.errors import NotationError, RollbookError

Variables = Mapping[str, object]


def scope_of(expression: Expression, variables: Variables | None) -> dict[str, Number]:
    """Find every variable's value, even in a branch that this roll will not take."""
    scope = {}
    for name, position in expression.variables.items():
        try:
            scope[name] = _number(name, variables or {})
        except RollbookError as error:
            raise NotationError(str(error), expression.text, position) from None
    return scope


def _number(name: str, variables: Variables) -> Number:
    value = _find(name, variables)
    if isinstance(value, int | Fraction):
        return checked(value)
    if isinstance(value, float) and isfinite(value):
        return checked(Fraction(str(value)))  # 0.1 means a tenth, as it does in the notation
    if value is None:
        known = ", ".join(f"@{key}" for key in list(variables)[:12])
        raise RollbookError(f"@{name} has no value. " + (f"These do: {known}." if known else "Put a number there."))
    raise RollbookError(f"@{name} must be a finite number, but it is this {type(value).__name__}.")


def _find(name: str, variables: Variables) -> object:
    """Look a name up. An exact match wins over another case, and a key with dots over nested mappings."""
    if name in variables:
        return variables[name]
    lowered = name.lower()
    for key, value in variables.items():
        key = str(key).lower()
        if key == lowered:
            return value
        if isinstance(value, Mapping) and lowered.startswith(key + "."):
            return _find(name[len(key) + 1 :], value)
    return None
