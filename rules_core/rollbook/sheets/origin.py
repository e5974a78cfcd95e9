"""Which character a sheet is. It stays the same through every `replace`."""

from itertools import count
from typing import NamedTuple

_numbers = count(1)


class Origin(NamedTuple):
    id: str
    is_saved: bool = False
    parameter: str = ""
    """Which of a rule's sheets it is, if it is one."""
    name: str = ""
    """As the reader's list of characters has it, where no two are alike."""

    @staticmethod
    def new() -> "Origin":
        return Origin(f"new {next(_numbers)}")

    @property
    def is_constructed(self) -> bool:
        return not (self.is_saved or self.parameter)
