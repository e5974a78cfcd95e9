"""Dice that were found in running text."""

from dataclasses import dataclass
from typing import Literal

from lxml.html import HtmlElement

Advantage = Literal["", "low", "high"]
"""Which roll the book's "advantage" keeps, if it says."""


@dataclass(frozen=True)
class FoundRoll:
    """Dice printed at `[start:end]` of an element's text, or of its tail."""

    expression: str
    element: HtmlElement
    in_tail: bool
    start: int
    end: int
    in_table: bool = False
    rule: str = ""
    """The name of the rule that read it."""
