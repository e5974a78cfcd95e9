"""Python's names and values as a reader sees them."""

import re
from enum import Enum
from fractions import Fraction

from rollbook.tables.result import Draw
from rollbook.text.labels import translate

_DIE = re.compile(r"d[\d%]")


def label_of(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words if _DIE.match(words) else words[:1].upper() + words[1:]


def enum_label(member: Enum) -> str:
    return member.value if isinstance(member.value, str) else label_of(member.name.lower())


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0]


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
