"""An earlier result, as later lines read it: as words, as a number, or in a test."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rollbook.generators.model import Condition
from rollbook.generators.result import Span, text_of
from rollbook.names import name_key

_NUMBER = re.compile(r"(?:(?<!\w)[-−])?\d{1,30}(?:,\d{3}(?!\d)){0,10}(?:\.\d{1,30}|/[1-9]\d{0,29})?")
_RANGE = re.compile(r"(-?\d{1,30})(?: ?(?:[-–]|to) ?(-?\d{1,30}))?")


class Value(NamedTuple):
    spans: Sequence[Span] = ()
    members: Sequence[str] = ()
    """The items, cells and rows in it. A test that one of them passes is passed."""
    field: "Callable[[str], Value | None] | None" = None
    """Gives what `@line.name` means."""

    def number(self) -> Fraction | None:
        """The first number in it."""
        for span in self.spans:
            if span.roll:
                return Fraction(span.roll.total)
            if match := _NUMBER.search(span.text):
                return Fraction(match[0].replace(",", "").replace("−", "-"))
        return None

    def passes(self, condition: Condition) -> bool:
        return any(self._matches(condition.test, option) for option in condition.options) != condition.negated

    def _matches(self, test: str, option: str) -> bool:
        if test == "is" and (bounds := number_range(option)):
            return (number := self.number()) is not None and bounds[0] <= number <= bounds[1]
        return any(words_match(test, option, text) for text in (text_of(self.spans), *self.members))


def number_range(option: str) -> tuple[int, int] | None:
    match = _RANGE.fullmatch(option)
    return (int(match[1]), int(match[2] or match[1])) if match else None


def words_match(test: str, option: str, text: str) -> bool:
    """Case and punctuation do not matter, unless there is nothing else."""
    wanted, found = name_key(option), name_key(text)
    if not wanted:
        return option == text if test == "is" else option in text
    return wanted == found if test == "is" else f"-{wanted}-" in f"-{found}-"
