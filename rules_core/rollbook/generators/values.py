"""An earlier result, as later lines read it: as words, as a number, or in a test."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rollbook.dice.arithmetic import Number
from rollbook.generators.model import Condition
from rollbook.generators.result import Span, text_of
from rollbook.text.names import name_key
from rollbook.text.numbers import first_number, has_number, number_range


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
            if has_number(span.text):
                return first_number(span.text)
        return None

    def texts(self) -> set[str]:
        """Gives the whole text and each item, cell and row in it. A test may match any of them."""
        return {text_of(self.spans), *(text for member in self.members for text in member())}

    def passes(self, condition: Condition, texts: set[str]) -> bool:
        return any(self._matches(condition.test, option, texts) for option in condition.options) != condition.negated

    def _matches(self, test: str, option: str, texts: set[str]) -> bool:
        if test == "is" and (bounds := number_range(option)):
            return (number := self.number()) is not None and bounds[0] <= number <= bounds[1]
        return any(words_match(test, option, text) for text in texts)


def words_match(test: str, option: str, text: str) -> bool:
    """Says whether the text is the option or, for `has`, holds its words in a row."""
    wanted, found = name_key(option), name_key(text)
    if test == "is":
        return wanted == found
    return f" {wanted} " in f" {found} " if any(map(str.isalnum, option)) else option in text
