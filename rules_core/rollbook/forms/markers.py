"""What an author can say about a field inside `Annotated`, besides its label."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Range(NamedTuple):
    """`Annotated[int, Range(1, 6)]` bounds a number. Its − and + buttons move by `step`."""

    low: int | None = None
    high: int | None = None
    step: int = 1


class Rolled(NamedTuple):
    """`Annotated[int, Rolled("3d6")]` gives a sheet's number a starting roll."""

    expression: str


class Track(NamedTuple):
    """`Annotated[int, Track("max_health")]` runs from 0 to a number, or to another of the sheet's values."""

    maximum: int | str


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
