"""An earlier result, as later lines read it: as words, as a number, or in a test."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rollbook.dice.arithmetic import Number
from rollbook.generators.model import Condition
from rollbook.generators.result import Parts, Span, text_of
from rollbook.text.names import name_key
from rollbook.text.numbers import first_number, has_number, number_range

_BRACKET_OR_COMMA = re.compile(r"([()]|(?<!\d),|,(?!\d))")


class Value(NamedTuple):
    spans: Sequence[Span] = ()
    members: Sequence[Callable[[], Iterable[str]]] = ()
    """These give the items, cells and rows in it, which few lines ever ask for."""
    field: "Callable[[str], Value | None] | None" = None
    """Gives what `@line.name` means."""
    parted: "Callable[[], Sequence[Value]] | None" = None
    """Gives the items of a list, or of a sentence with commas."""
    card: Parts | None = None
    """All the lines of a nested card."""

    def items(self) -> "Sequence[Value]":
        return self.parted() if self.parted else [self] if text_of(self.spans) else []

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
        return set(self.texts_in_order())

    def texts_in_order(self) -> list[str]:
        return [text_of(self.spans), *(text for member in self.members for text in member())]

    def passes(self, condition: Condition, texts: set[str]) -> bool:
        return any(self._matches(condition.test, option, texts) for option in condition.options) != condition.negated

    def _matches(self, test: str, option: str, texts: set[str]) -> bool:
        if test == "is" and (bounds := number_range(option)):
            return (number := self.number()) is not None and bounds[0] <= number <= bounds[1]
        return any(words_match(test, option, text) for text in texts)


def items_between_commas(values: Iterable[tuple[Value, bool]]) -> list[Value]:
    """Parts a line into items. Each piece comes with whether it is the author's own text, where commas count."""
    groups: list[list[Value]] = [[]]
    depth = 0
    for value, is_text in values:
        if not is_text:
            for number, item in enumerate(value.items()):
                groups += [[]] * bool(number)
                groups[-1].append(item)
            continue
        for text in _BRACKET_OR_COMMA.split("".join(span.text for span in value.spans)):
            depth += (text == "(") - (text == ")")
            if text == "," and depth <= 0:
                groups.append([])
            elif text.strip() or (text and groups[-1]):
                groups[-1].append(Value([Span(text)]))
    items = (
        group[0] if len(group) == 1 else Value([span for value in group for span in value.spans]) for group in groups
    )
    return [item for item in items if text_of(item.spans)]


def words_match(test: str, option: str, text: str) -> bool:
    """Says whether the text is the option or, for `has`, holds its words in a row."""
    wanted, found = name_key(option), name_key(text)
    if test == "is":
        return wanted == found
    return f" {wanted} " in f" {found} " if any(map(str.isalnum, option)) else option in text
