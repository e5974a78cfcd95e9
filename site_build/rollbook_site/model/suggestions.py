"""Suggestions for a name that was mistyped."""

from collections.abc import Iterable
from difflib import get_close_matches


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(get_close_matches(name, list(known), n=1, cutoff=cutoff)), None)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    return f" Did you mean {match!r}?" if (match := closest(name, known)) else ""
