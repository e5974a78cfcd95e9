"""Words any of Python's values for a reader."""

from enum import Enum
from fractions import Fraction

from rollbook.tables.result import Draw
from rollbook.text.labels import translate
from rollbook.text.words import enum_label


def shown(value: object) -> str:
    if type(value) in (int, str):
        return str(value)
    if isinstance(value, bool):
        return translate("yes") if value else translate("no")
    if isinstance(value, Enum):
        return enum_label(value)
    if isinstance(value, Fraction) and 1000 % value.denominator == 0 and abs(value) < 10**12:
        return f"{float(value):.3f}".rstrip("0").rstrip(".")
    if isinstance(value, Draw):
        return value.text
    if isinstance(value, set | frozenset):
        return ", ".join(sorted(map(shown, value))) or translate("none")
    if type(value) in (list, tuple):
        return ", ".join(map(shown, value)) or translate("none")  # type: ignore[call-overload]
    if isinstance(value, dict):
        return f"({', '.join(f'{shown(key)}: {shown(part)}' for key, part in value.items())})"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "—" if value is None else str(value)
