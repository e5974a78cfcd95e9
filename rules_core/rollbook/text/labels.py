"""The words that widgets show, in the book's language. As with gettext, a label is known by its English text."""

import re
from collections.abc import Mapping

BLANK = re.compile(r"\{(\w+)\}")
_translations: dict[str, str] = {}


def use_labels(translations: Mapping[str, str]) -> None:
    _translations.clear()
    _translations.update(translations)


def translate(english: str, /, **values: object) -> str:
    """Gives a label in the book's language. `english` must be a literal, since labels are listed from the source."""
    return BLANK.sub(lambda blank: str(values[blank[1]]), _translations.get(english, english))
