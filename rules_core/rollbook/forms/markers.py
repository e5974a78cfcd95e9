"""What an author can say about a field inside `Annotated`, besides its label."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rollbook.forms.item_text import is_tagged, number_of, parts_of, text_of
from rollbook.text.names import variable_name

DRAWN = re.compile(r"\[([^\[\]]*\w[^\[\]]*)\]")
"""A table that a starting value draws on."""


class Range(NamedTuple):
    """`Annotated[int, Range(1, 6)]` bounds a number. Its − and + buttons move by `step`."""

    low: int | None = None
    high: int | None = None
    step: int = 1


class Rolled(NamedTuple):
    """`Annotated[int, Rolled("3d6")]` gives a sheet's number a starting roll. Text draws on `Rolled("[Names]")`."""

    expression: str


class Track(NamedTuple):
    """`Annotated[int, Track("max_health")]` runs from 0 to a number, or to another of the sheet's values.

    In a list's record, that may be one of the record's own.
    """

    maximum: int | str


class RowRoll(NamedTuple):
    """`Annotated[tuple[Weapon, ...], RowRoll("Attack", "1d20 + @bonus")]` puts a roll in each row of a sheet's list.

    A name is the item's own, or else the sheet's.
    """

    label: str
    expression: str


class Slots:
    """`Annotated[tuple[str, ...], Slots(10, bulky=2, petty=0)]` limits a sheet's list to a number, or to a value."""

    def __init__(self, capacity: int | str, /, **sizes: int) -> None:
        self.capacity = capacity
        self.sizes = sizes

    def used_by(self, items: Iterable[object]) -> int:
        return sum(map(self._size, items))

    def _size(self, item: object) -> int:
        """What the item's words or toggles say, else its `slots`, else a note such as "2 slots", else 1."""
        parts, text = parts_of(item), text_of(item)
        for tag, size in self.sizes.items():
            if parts.get(variable_name(tag)) is True or is_tagged(tag.replace("_", " "), text):
                return size
        own = parts.get("slots")
        printed = own if isinstance(own, int) else number_of("slots", text)
        return 1 if printed is None else printed


class Choices(NamedTuple):
    """`Annotated[str, Choices("Skills")]` offers that table's rows, each with its cell in any `column`.

    `Choices(lambda hero: hero.weapon_names)` offers what a rule's sheets hold. It gets as many as it takes, in order.
    It may give `(value, label)` pairs, and may choose among the options of a Literal or an Enum.
    """

    source: str | Callable[..., Iterable[object]]
    column: str = ""


class Was(NamedTuple):
    """`Annotated[int, Was("sinew")]` takes over what readers saved under an earlier name. Repeat it for several."""

    name: str


class Once:
    """`Annotated[bool, Once]` goes back to its default when its rule has been played, so nothing is spent twice."""


def is_rule(value: object) -> bool:
    return callable(value) and isinstance(getattr(value, "rule_options", None), dict)
