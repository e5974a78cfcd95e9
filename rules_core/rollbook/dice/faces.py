"""The faces of physical dice: how people type them, and which die takes which."""

import re
from collections.abc import Callable, Iterable

from rollbook.dice.die import DIGIT_DICE, Die, numbered
from rollbook.errors import FacesError, FacesWantedError
from rollbook.limits import NUMBER_BOUND
from rollbook.text.labels import translate
from rollbook.text.numbers import whole_number, with_plain_minus

_WORD = re.compile(r"([\s,;]*)([^\s,;]+)")
_FATE_FACES = {"+": 1, "-": -1, "0": 0, "_": 0}
_TENS = re.compile(r"\d0?")


class TypedFace(int):
    """A face as it was typed. What `00` or `40 7` means depends on the die that takes it."""

    text: str
    follows_comma: bool


def _typed(value: int, text: str, follows_comma: bool) -> TypedFace:
    face = TypedFace(value)
    face.text, face.follows_comma = text, follows_comma
    return face


def _text_of(face: int) -> str:
    return face.text if isinstance(face, TypedFace) else str(face)


def _fate_faces(signs: str) -> list[int]:
    return [_typed(_FATE_FACES[sign], sign, True) for sign in signs]


def read_faces(text: str) -> list[int]:
    """Reads faces with spaces, commas or semicolons between them. Fate dice may be signs, as in `++-0`."""
    faces: list[int] = []
    for gap, word in _WORD.findall(with_plain_minus(text).rstrip(" \t\n,;")):
        if word.strip("0") and set(word) <= _FATE_FACES.keys():
            faces += _fate_faces(word)
        else:
            faces.append(_typed(whole_number(word, "Each face"), word, bool(gap.strip())))
    return faces


class GivenFaces:
    """Hands faces to dice in the order rolled. `roll_rest`, if it is set, rolls the dice for which none is left."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0
        self._could_be_tens = False
        self.roll_rest: Callable[[Die, int], list[int]] | None = None

    @property
    def unused(self) -> list[int]:
        return self._faces[self._used :]

    def take(self, die: Die, count: int) -> list[int]:
        taken: list[int] = []
        while (wanted := count - len(taken)) and self._used < len(self._faces):
            taken.append(self._next(die, wanted))
        if wanted and self.roll_rest:
            return taken + self.roll_rest(die, wanted)
        if wanted:
            raise self._prompt(f"{wanted}d{die.name}")
        return taken

    def finish(self) -> None:
        if self.unused:
            given, spare = len(self._faces), " ".join(map(_text_of, self.unused[:10]))
            raise FacesError(f"Too many faces: {given} given, but the roll uses {self._used}. Left over: {spare}.")

    def _next(self, die: Die, wanted: int) -> int:
        face = self._faces[self._used]
        if not isinstance(face, int) or abs(face) >= NUMBER_BOUND:
            raise FacesError(f"Face number {self._used + 1} must be a whole number that a d{die.name} can show.")
        if die in DIGIT_DICE and face < 10:  # typed as separate d6s
            return int("".join(map(str, self.take(numbered(6), len(die.name)))))
        text, is_fate = _text_of(face), die.name[0] == "F"
        if is_fate and not text.strip("0"):  # `00` is two blanks
            self._faces[self._used : self._used + 1] = _fate_faces(text)
        self._used += 1
        self._could_be_tens = die.name == "100" and bool(_TENS.fullmatch(text))
        if self._could_be_tens and self._has_units(wanted):
            self._could_be_tens = False
            self._used += 1
            face = int(text[0]) * 10 + self._faces[self._used - 1]
        if (face not in die.faces and not (face == 0 and die.name in ("10", "100"))) or (text in "+-_" and not is_fate):
            place = f" (face number {self._used} of those given)" if len(self._faces) > 1 else ""
            raise FacesError(f"A d{die.name} cannot show {text}{place}. Type each die's face, and no total.")
        return int(face) if face in die.faces else die.size  # the highest face is printed as 0 or 00

    def _has_units(self, wanted: int) -> bool:
        """Whether a lone digit comes next, after only a space, and the `wanted` percentile dice can spare it."""
        units = self._faces[self._used] if len(self._faces) - self._used >= wanted else None
        return isinstance(units, TypedFace) and len(units.text) == 1 and not units.follows_comma

    def _prompt(self, dice: str) -> FacesWantedError:
        faces = " ".join(map(_text_of, self._faces))
        if not faces:
            words = translate("Roll {what}", what=dice) + "."
        elif self._could_be_tens:
            words = translate("Now roll {dice}, and type it after {faces} and a comma.", dice=dice, faces=faces)
        else:
            words = translate("Now roll {dice}, and type it after {faces}.", dice=dice, faces=faces)
        return FacesWantedError(f"{translate('Too few faces.')} {words}")
