"""Tells whether a field can sort and filter a set, and puts its values in order."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rollbook.tables.entry_sets import items_of
from rollbook.text.measures import in_one_unit, measure
from rollbook_site.entries.traits import RARITIES, SIZES
from rollbook_site.markdown.headings import unaccented

_MOSTLY = 0.85
_MOST_CHOICES = 40
_LONGEST_CHOICE = 36
_KNOWN_ORDER = {word: position for words in (SIZES, RARITIES) for position, word in enumerate(words)}


class Facet(NamedTuple):
    label: str
    is_number: bool
    steps: list[str]
    """Its values, in order."""
    places: list[list[int]]
    """For each entry, the steps that it is at."""


def facet_of(label: str, texts: Sequence[str]) -> Facet | None:
    """None if the values are prose, or tell nothing apart. An entry that lacks the field has empty text."""
    facet = _as_numbers(label, texts) or _as_choices(label, texts)
    return facet if facet and len(facet.steps) > 1 else None


def _as_numbers(label: str, texts: Sequence[str]) -> Facet | None:
    numbers = in_one_unit(texts)
    if sum(number is not None for number in numbers) < _MOSTLY * sum(map(bool, texts)):
        return None
    printed = [(number, (items_of(text) or (text,))[0]) for number, text in zip(numbers, texts, strict=True)]
    shortest = {number: text for number, text in sorted(printed, key=lambda pair: -len(pair[1])) if number is not None}
    order = {number: position for position, number in enumerate(sorted(shortest))}
    places = [[] if number is None else [order[number]] for number in numbers]
    return Facet(label, True, [shortest[number] for number in order], places)


def _as_choices(label: str, texts: Sequence[str]) -> Facet | None:
    listed = [[item for item in items_of(text) if len(item) <= _LONGEST_CHOICE] for text in texts]
    spellings = {item.lower(): item for items in reversed(listed) for item in items}
    counts = Counter(item.lower() for items in listed for item in items)
    having = sum(map(bool, texts))
    repeating = sum(any(counts[item.lower()] > 1 for item in items) for items in listed)
    if sum(map(bool, listed)) < _MOSTLY * having or repeating < 0.7 * having or len(counts) > _MOST_CHOICES:
        return None
    order = {key: position for position, key in enumerate(sorted(counts, key=_position))}
    places = [[order[item.lower()] for item in items] for items in listed]
    return Facet(label, False, [spellings[key] for key in order], places)


def _position(choice: str) -> tuple[object, ...]:
    amount = measure(choice)
    return _KNOWN_ORDER.get(choice, len(_KNOWN_ORDER)), amount or ("", 0), unaccented(choice)
