"""An earlier result, as later lines read it: as words, as a number, or in a test."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rollbook.dice.arithmetic import Number
from rollbook.generators.model import Condition
from rollbook.generators.result import Span, text_of
from rollbook.text.names import name_key

_NUMBER = re.compile(r"(?:(?<!\w)[-−])?\d{1,30}(?:,\d{3}(?!\d)){0,10}(?:\.\d{1,30}|/[1-9]\d{0,29})?")
_RANGE = re.compile(r"(-?\d{1,30})(?: ?(?:[-–]|to) ?(-?\d{1,30}))?")


class Value(NamedTuple):
    spans: Sequence[Span] = ()
    members: Sequence[Callable[[], Iterable[str]]] = ()
    """These give the items, cells and rows in it, which few lines ever ask for."""
    field: "Callable[[str], Value | None] | None" = None
    """Gives what `@line.name` means."""

    def number(self) -> Number | None:
        """The first number in it."""
        for span in self.spans:
            if span.roll:
                return span.roll.total
            if match := _NUMBER.search(span.text):
                digits = match[0].replace(",", "").replace("−", "-")
                return int(digits) if digits.isdecimal() else Fraction(digits)
        return None

    def texts(self) -> set[str]:
        """A test that one of these passes is passed."""
        return {text_of(self.spans), *(text for member in self.members for text in member())}

    def passes(self, condition: Condition, texts: set[str]) -> bool:
        return any(self._matches(condition.test, option, texts) for option in condition.options) != condition.negated

    def _matches(self, test: str, option: str, texts: set[str]) -> bool:
        if test == "is" and (bounds := number_range(option)):
            return (number := self.number()) is not None and bounds[0] <= number <= bounds[1]
        return any(words_match(test, option, text) for text in texts)


def number_range(option: str) -> tuple[int, int] | None:
    match = _RANGE.fullmatch(option)
    return (int(match[1]), int(match[2] or match[1])) if match else None


def words_match(test: str, option: str, text: str) -> bool:
    """Case and punctuation do not matter, unless there is nothing else."""
    wanted, found = name_key(option), name_key(text)
    if not wanted:
        return option == text if test == "is" else option in text
    return wanted == found if test == "is" else f"-{wanted}-" in f"-{found}-"
