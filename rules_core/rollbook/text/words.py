"""Words Python's names and docstrings for a reader."""

import re
from enum import Enum

_DIE = re.compile(r"d[\d%]")


def label_of(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words if _DIE.match(words) else words[:1].upper() + words[1:]


def enum_label(member: Enum) -> str:
    return member.value if isinstance(member.value, str) else label_of(member.name.lower())


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0]
