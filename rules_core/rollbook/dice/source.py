"""Where faces come from: chance, a seed, or physical dice."""

from collections.abc import Iterable
from os import urandom
from random import Random

from rollbook.dice.arithmetic import whole
from rollbook.dice.die import DIGIT_DICE, Die, numbered
from rollbook.dice.result import Roll
from rollbook.dice.roller import CHARACTER_WORK, Roller
from rollbook.dice.syntax.parser import parse
from rollbook.dice.variables import Variables, scope_of
from rollbook.errors import RollbookError
from rollbook.limits import NUMBER_BOUND, ROLL_WORK

# Lehmer's generator on 128 bits. Seeding random.Random takes longer than a whole roll, and its ways of picking from a
# range may change between versions of Python. Plain integer arithmetic is the same everywhere.
_BITS = 128
_MASK = (1 << _BITS) - 1
_MULTIPLIER = 0xDA942042E4DD58B5
_WORD = 1 << 64


class Dice:
    """Rolls at random, from a seed, or with the faces that physical dice showed, in the order rolled.

    Unless faces are given, every die is decided by `face`, so a subclass that overrides it decides them all.
    """

    work = 0
    """What its rolls have cost so far, for callers that limit many rolls together."""

    def __init__(self, seed: int | str | None = None, faces: Iterable[int] | None = None) -> None:
        if isinstance(seed, str):  # Random would import a hash for this, which the browser's runtime cannot do
            seed = int.from_bytes(seed.encode(errors="replace"))
        self._state = (int.from_bytes(urandom(16)) if seed is None else Random(seed).getrandbits(_BITS)) | 1
        self._given = None if faces is None else list(faces)
        self._used = 0

    def roll(self, expr: str, variables: Variables | None = None) -> Roll:
        expression = parse(expr)
        roller = Roller(expr, scope_of(expression, variables) if expression.variables else {}, self.throw)
        total = roller.total(expression.root)
        self.work += ROLL_WORK - roller.left + len(expr) * CHARACTER_WORK
        return Roll(expression, total, roller.trace)

    def face(self, sides: int) -> int:
        """A number from 1 to `sides`."""
        if self._given is None and 0 < sides <= _WORD:
            self._state = state = self._state * _MULTIPLIER & _MASK
            return (state * sides >> _BITS) + 1
        whole(sides, "The number of sides", 1)
        if self._given is not None:
            return self._take(self._given, numbered(min(sides, NUMBER_BOUND)))
        words, bits = sides.bit_length() // 64 + 2, 0
        for _ in range(words):
            bits = bits << 64 | Dice.face(self, _WORD) - 1
        return (bits * sides >> 64 * words) + 1

    def throw(self, die: Die, count: int) -> list[int]:
        """The faces of `count` dice of one kind."""
        if self._given is not None:
            return [self._take(self._given, die) for _ in range(count)]
        faces, size, face = die.faces, die.size, self.face
        return [faces[face(size) - 1]] if count == 1 else [faces[face(size) - 1] for _ in range(count)]

    def finish(self) -> None:
        """Raise if faces were given that no die has used."""
        if self._given is not None and self._used < len(self._given):
            raise RollbookError(f"Too many faces: {len(self._given)} given, but the roll uses {self._used}.")

    def _take(self, given: list[int], die: Die) -> int:
        if self._used == len(given):
            raise RollbookError(f"Too few faces: {len(given)} given, and the roll needs another d{die.name}.")
        face = given[self._used]
        if not isinstance(face, int) or abs(face) >= NUMBER_BOUND:
            raise RollbookError(f"Face number {self._used + 1} must be a whole number that a d{die.name} can show.")
        if die in DIGIT_DICE and face < 10:  # typed as separate d6s
            return int("".join(str(self._take(given, numbered(6))) for _ in die.name))
        self._used += 1
        if face == 0 and die.name in ("10", "100"):  # printed on the die as 0 or 00
            return die.size
        if face not in die.faces:
            raise RollbookError(f"A d{die.name} cannot show {face} (face number {self._used} of those given).")
        return int(face)


def roll(
    expr: str, variables: Variables | None = None, seed: int | str | None = None, faces: Iterable[int] | None = None
) -> Roll:
    """Roll an expression. Given faces must all be used."""
    dice = Dice(seed, faces)
    result = dice.roll(expr, variables)
    if faces is not None:
        dice.finish()
    return result
