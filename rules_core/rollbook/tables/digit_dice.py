"""Modifiers on dice that are read as digits, such as a d66, which skip most numbers."""

import re
from itertools import product
from typing import NamedTuple

_DIGIT_DICE = re.compile(r"(?:1?d(?P<sixes>666?)|1?d(?P<tens>[2-9])\*10\+1?d(?P<units>[2-9]))(?P<printed>[+-]\d{1,9})?")


class DigitDice(NamedTuple):
    """Dice whose modifier is read as digits too, and carries: on a d66, 16 + 1 is 21, and 35 + 10 is 45."""

    sides: tuple[int, ...]
    modifier: int

    def number(self, total: int) -> int:
        """The number to look up, for the plain sum of the dice and the modifier."""
        rolled, sign = total - self.modifier, -1 if self.modifier < 0 else 1
        shift, number, carried, scale = abs(self.modifier), 0, 0, 1
        for sides in reversed(self.sides[1:]):
            carried, digit = divmod(rolled // scale % 10 - 1 + sign * (shift // scale % 10) + carried, sides)
            number += (digit + 1) * scale
            scale *= 10
        return number + (rolled // scale + sign * (shift // scale) + carried) * scale

    def as_one_die(self) -> str:
        """A die whose faces are the numbers that can be looked up."""
        faces = (int("".join(map(str, digits))) for digits in product(*(range(1, n + 1) for n in self.sides)))
        return f"1d{{{','.join(str(self.number(face + self.modifier)) for face in faces)}}}"


def modified_digits(die: str, modifier: int) -> DigitDice | None:
    """None unless the die is read as digits and has a modifier, whether printed or chosen."""
    if not (match := _DIGIT_DICE.fullmatch(die.replace(" ", "").lower())):
        return None
    modifier += int(match["printed"] or 0)
    sides = tuple(map(int, match["sixes"] or match["tens"] + match["units"]))
    return DigitDice(sides, modifier) if modifier else None
