"""Tells, before it is played, whether a rule makes characters."""

from collections.abc import Collection, Iterator
from types import CodeType, FunctionType
from typing import Any

from rollbook.rules.outcome import Outcome
from rollbook.sheets.sheet import Sheet


def makes_characters(function: FunctionType, returns: Any, given: Collection[type[Sheet]]) -> bool:
    """Says whether it returns a kind of character that it was not given, which it can only have made.

    An `Outcome` does not say what it holds, so then the kinds that the rule's code names are taken instead.
    """
    kinds = _named_by(function, set()) if returns in (Outcome, None) else [returns]
    return any(
        isinstance(kind, type) and issubclass(kind, Sheet) and not kind.shared and kind not in (Sheet, *given)
        for kind in kinds
    )


def _named_by(function: FunctionType, seen: set[FunctionType]) -> Iterator[object]:
    """Lists the globals that a function uses, and those of the functions in its file that it calls."""
    seen.add(function)
    for name in _names_in(function.__code__):
        yield (value := function.__globals__.get(name))
        if isinstance(value, FunctionType) and value not in seen and value.__globals__ is function.__globals__:
            yield from _named_by(value, seen)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
