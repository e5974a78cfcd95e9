"""Galaxy XXX: the names that a sheet chooses from, and the entries of its lists."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, TypeVar

from rollbook import Choices, Range, RollbookError

TOP_RANK = 5
NOBODY = "Nobody"

Trait = Literal["Action", "Sex", "Sneak", "Talk", "Tech"]
Species = Annotated[str, Choices("Species bonuses")]
Orientation = Annotated[str, Choices("Orientations")]
Improvement = Literal["Accuracy", "Durability", "Reliability", "Speed"]
PowerName = Annotated[str, Choices("Powers")]
Benefit = Annotated[str, Choices("Benefits")]
Count = Annotated[int, Range(0, 12)]
Rating = Annotated[int, Range(0, TOP_RANK)]


class Specialty(NamedTuple):
    name: str = ""
    trait: Trait = "Action"
    rank: Annotated[int, Range(1)] = 1


class Power(NamedTuple):
    name: PowerName = "Armor"
    rank: Annotated[int, Range(1, TOP_RANK)] = 1


class Gear(NamedTuple):
    name: str = ""
    components: str = ""
    marks: Annotated[int, Range(0), "Malfunctions"] = 0
    improvements: tuple[Improvement, ...] = ()

    @property
    def rank(self) -> int:
        return 1 + len(self.improvements)

    @property
    def bonus_dice(self) -> int:
        return 1 + self.improvements.count("Accuracy")

    @property
    def durability(self) -> int:
        return 1 + self.improvements.count("Durability")

    @property
    def is_broken(self) -> bool:
        return self.marks >= self.durability

    def improved(self, improvement: Improvement) -> "Gear":
        return self._replace(improvements=(*self.improvements, improvement))


class Heat(NamedTuple):
    name: str = ""
    their_sex: Annotated[Rating, "Their Sex"] = 3
    current: Count = 0
    minimum: Count = 0
    been_together: bool = False

    @property
    def cap(self) -> int:
        return max(self.their_sex, self.minimum)

    def changed_by(self, change: int) -> "Heat":
        return self._replace(current=max(self.minimum, min(self.current + change, self.cap)))

    def blown_off(self) -> "Heat":
        minimum = self.minimum + (not self.been_together)
        return self._replace(current=minimum, minimum=minimum, been_together=True)


Entry = TypeVar("Entry", Specialty, Power, Gear, Heat)
Item = TypeVar("Item")


def names(entries: Iterable[Entry]) -> list[str]:
    return [entry.name for entry in entries]


def ranked(entries: Iterable[Specialty | Power]) -> list[tuple[str, str]]:
    """Choices that show each one's rank."""
    return [(entry.name, f"{entry.name} {entry.rank}") for entry in entries]


def named(entries: Iterable[Entry], name: str) -> Entry:
    for entry in entries:
        if entry.name == name:
            return entry
    raise RollbookError(f"Your sheet has no {name}.")


def swapped(items: tuple[Item, ...], old: Item, new: Item) -> tuple[Item, ...]:
    place = items.index(old)
    return (*items[:place], new, *items[place + 1 :])


def listed(text: str) -> list[str]:
    """The entries of a list that was typed with commas or on separate lines."""
    return [entry for part in text.replace("\n", ",").split(",") if (entry := " ".join(part.split()))]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
