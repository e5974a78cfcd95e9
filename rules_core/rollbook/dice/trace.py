"""What a roll leaves behind, from which its working is built if anyone asks."""

from rollbook.dice.arithmetic import Number
from rollbook.dice.die import Die
from rollbook.dice.grouping import Tens
from rollbook.dice.tree import Node


class Item:
    """One die of a pool, or one total of a group."""

    __slots__ = ("die", "extras", "face", "marks", "member", "value")

    def __init__(self, value: Number, die: Die | None, member: "tuple[Node, Trace] | None" = None) -> None:
        self.value = self.face = value
        self.die = die
        self.member = member
        self.marks: tuple[str, ...] = ()
        self.extras: tuple[Item, ...] = ()

    @property
    def kept(self) -> bool:
        return "dropped" not in self.marks and "rerolled" not in self.marks


class Record:
    """How one variable, pool or tens came out. `setup` is what was rolled for its size, sides or target."""

    __slots__ = ("grouped", "items", "node", "plain", "setup", "total")

    def __init__(self, node: Node, total: Number, items: list[Item] | None, setup: "Trace") -> None:
        self.node = node
        self.total = total
        self.items = items
        self.setup = setup
        # Dice without modifiers are the common case, and get their items only when they are shown.
        self.plain: tuple[Die, list[int]] | None = None
        self.grouped: Tens | None = None

    def shown(self) -> list[Item]:
        return [Item(face, self.plain[0]) for face in self.plain[1]] if self.plain else self.items or []


Trace = list[Record]


def choice_key(pool: Node, place: int) -> str:
    """Names one die of a roll, so that a replay can keep or drop it."""
    return f"{pool.start}-{pool.end}.{place}"
