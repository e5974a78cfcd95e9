"""The syntax tree that rolling, odds and formulas share. Trees are cached, so nothing may change one."""

from rollbook.dice.arithmetic import COMPARISONS, Number
from rollbook.dice.die import Die
from rollbook.dice.modifiers import Explode, Keep, Modifiers

ROLLS = 1


class Node:
    """Part of an expression. `uses` has the bit ROLLS if it rolls dice, and the bit of each `let` that it reads."""

    __slots__ = ("end", "start", "uses")
    start: int
    end: int
    uses: int


class Constant(Node):
    __slots__ = ("value",)

    def __init__(self, start: int, end: int, value: Number) -> None:
        self.start, self.end, self.uses = start, end, 0
        self.value = value


class Name(Node):
    __slots__ = ("name",)

    def __init__(self, start: int, end: int, uses: int, name: str) -> None:
        self.start, self.end, self.uses = start, end, uses
        self.name = name


class Operation(Node):
    """Operators of one rank, applied from left to right. A long sum is wide, so it needs no deep recursion."""

    __slots__ = ("first", "rest")

    def __init__(self, start: int, end: int, uses: int, first: Node, rest: list[tuple[str, Node]]) -> None:
        self.start, self.end, self.uses = start, end, uses
        self.first = first
        self.rest = rest


class Call(Node):
    """One of arithmetic.FUNCTIONS."""

    __slots__ = ("argument", "function")

    def __init__(self, start: int, end: int, function: str, argument: Node) -> None:
        self.start, self.end, self.uses = start, end, argument.uses
        self.function = function
        self.argument = argument


class If(Node):
    __slots__ = ("condition", "otherwise", "then")

    def __init__(self, start: int, end: int, condition: Node, then: Node, otherwise: Node) -> None:
        self.start, self.end, self.uses = start, end, condition.uses | then.uses | otherwise.uses
        self.condition, self.then, self.otherwise = condition, then, otherwise


class Let(Node):
    __slots__ = ("bit", "body", "name", "value")

    def __init__(self, start: int, name: str, bit: int, value: Node, body: Node) -> None:
        self.start, self.end, self.uses = start, body.end, value.uses | body.uses & ~bit
        self.name, self.bit, self.value, self.body = name, bit, value, body


class Pool(Node):
    """Several values, which modifiers act on before they are added or counted."""

    __slots__ = ("modifiers",)
    modifiers: Modifiers


class DiceTerm(Pool):
    """Dice of one kind. `die` is a node when the number of sides has to be worked out."""

    __slots__ = ("count", "die")

    def __init__(
        self, start: int, end: int, uses: int, count: int | Node, die: Die | Node, modifiers: Modifiers
    ) -> None:
        self.start, self.end, self.uses, self.modifiers = start, end, uses, modifiers
        self.count = count
        self.die = die


class Mixed(Pool):
    """The single dice of several terms: {3d6+2d8}."""

    __slots__ = ("terms",)

    def __init__(self, start: int, end: int, uses: int, terms: list[Pool], modifiers: Modifiers) -> None:
        self.start, self.end, self.uses, self.modifiers = start, end, uses, modifiers
        self.terms = terms


class Totals(Pool):
    """Totals, each with how many times it is rolled: {a, b} and repeat(n, a)."""

    __slots__ = ("items",)

    def __init__(
        self, start: int, end: int, uses: int, items: list[tuple[int | Node, Node]], modifiers: Modifiers
    ) -> None:
        self.start, self.end, self.uses, self.modifiers = start, end, uses, modifiers
        self.items = items


class TensCall(Node):
    __slots__ = ("pool", "target")

    def __init__(self, start: int, end: int, pool: Pool, target: Node | None) -> None:
        self.start, self.end, self.uses = start, end, pool.uses | (target.uses if target else 0)
        self.pool = pool
        self.target = target


class Expression:
    """A parsed text. `variables` maps each name that the caller must supply to where it is first read."""

    __slots__ = ("root", "text", "variables")

    def __init__(self, text: str, root: Node, variables: dict[str, int]) -> None:
        self.text = text
        self.root = root
        self.variables = variables

    @property
    def answer(self) -> Node:
        """The node that gives the total, inside any `let` and brackets."""
        node = self.root
        while True:
            if isinstance(node, Let):
                node = node.body
            elif isinstance(node, Call) and node.function == "(":
                node = node.argument
            else:
                return node

    @property
    def is_test(self) -> bool:
        """Whether the total is a yes (1) or a no (0)."""
        node = self.answer
        return is_comparison(node) or (isinstance(node, Pool) and is_yes_or_no(node))


def is_comparison(node: Node) -> bool:
    return isinstance(node, Operation) and node.rest[0][0] in COMPARISONS


def is_yes_or_no(pool: Pool) -> bool:
    """Whether it counts a single die."""
    count = pool.modifiers.count
    return count is not None and not count.failures and most_kept(pool) == 1


def most_kept(pool: Pool) -> int | None:
    """The most values that a pool can end with, or None if its text does not say."""
    size: int | None = None
    if isinstance(pool, DiceTerm):
        size = pool.count if isinstance(pool.count, int) else None
    elif isinstance(pool, Mixed):
        size = _sum_if_known([most_kept(term) for term in pool.terms])
    elif isinstance(pool, Totals):
        size = _sum_if_known([times for times, _ in pool.items])
    for step in pool.modifiers.steps:
        if isinstance(step, Explode) and not step.compounds:
            size = 2 * size if step.once and size is not None else None
        elif isinstance(step, Keep) and isinstance(step.amount, int):
            if size is not None:
                size = step.survivors(size)[1]
            elif not step.drops:
                size = step.amount
    return size


def _sum_if_known(sizes: list[int | Node | None]) -> int | None:
    known = [size for size in sizes if isinstance(size, int)]
    return sum(known) if len(known) == len(sizes) else None
