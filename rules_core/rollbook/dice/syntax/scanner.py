"""A cursor over an expression's text, which reads its numbers and names."""

import re
from fractions import Fraction
from typing import NoReturn

from rollbook.dice.arithmetic import TOO_LARGE, Number, checked
from rollbook.errors import NotationError
from rollbook.limits import MAX_DIGITS

END = "\0"
SYMBOLS = {"==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=", "**": "^", "x": "*"}
NAME = r"@(?:\{[^{}\0]+\}|[^\W\d]\w*(?:\.\w+)*)"

# One character for one, so that positions hold.
_PLAIN = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ×✕÷−–\u00a0\u2009\u202f\ufeff", "abcdefghijklmnopqrstuvwxyz**/--    ")
_GAP = re.compile(r"(?:\s+|#[^\n\0]*|\[[^\[\]\0]*\])*+").match
GAP_STARTS = frozenset(" \t\r\n#[")


class Scanner:
    """A place in an expression. `plain` is the text in lower case with ASCII operators, followed by END."""

    __slots__ = ("at", "depth", "lets", "plain", "text", "variables")

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = (text.lower() if text.isascii() else text.translate(_PLAIN)) + END
        self.at = self.depth = 0
        self.lets: dict[str, tuple[str, int]] = {}
        self.variables: dict[str, int] = {}

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        raise NotationError(message, self.text, self.at if at is None else at)

    def peek(self) -> str:
        """Pass spaces, [labels] and comments, and give the next character."""
        character = self.plain[self.at]
        if character in GAP_STARTS and (gap := _GAP(self.plain, self.at)):
            self.at = gap.end()
            return self.plain[self.at]
        return character

    def number(self, digits: str, at: int) -> Number:
        if len(digits) > MAX_DIGITS:
            self.fail(TOO_LARGE, at)
        return checked(Fraction(digits)) if "." in digits else int(digits)

    def integer(self, digits: str, at: int) -> int:
        return int(digits) if len(digits) <= MAX_DIGITS else self.fail(TOO_LARGE, at)

    def spelling(self, start: int, end: int) -> str:
        """The name in a match of NAME."""
        return self.text[start + 2 : end - 1].strip() if self.text[start + 1] == "{" else self.text[start + 1 : end]

    def name(self, start: int, end: int) -> tuple[str, int]:
        """The key in the scope for a match of NAME, and the bit of the `let` that binds it, if any does."""
        name = self.spelling(start, end)
        if bound := self.lets.get(name.lower()):
            return bound
        self.variables.setdefault(name, start)
        return name, 0
