"""What a kind of sheet has. Each function here takes a sheet of that kind."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from rollbook.forms.choices import Rows, with_rows
from rollbook.forms.field import Field
from rollbook.sheets.lists import ListRules


class Worked(NamedTuple):
    value: Any
    working: str = ""


class Derived(NamedTuple):
    name: str
    label: str
    work_out: Callable[[Any], Worked]


class RollButton(NamedTuple):
    name: str
    label: str
    expression: str
    variables: Callable[[Any], Mapping[str, object]]


class Action(NamedTuple):
    """A function that is marked `@rule`, and that takes this sheet first."""

    name: str
    function: Callable[..., object]


Item = str | Field | Derived | RollButton | Action


class Layout:
    """All that a kind of sheet has, in the order shown. A bare string among the items is a heading."""

    def __init__(self, title: str, items: Iterable[Item]) -> None:
        self.title = title
        self.items = tuple(items)
        self.fields = {item.name: item for item in self.items if isinstance(item, Field)}
        self.derived = {item.name: item for item in self.items if isinstance(item, Derived)}
        self.maximums: dict[str, Callable[[Any], int]] = {}
        """For each track."""
        self.lists: dict[str, ListRules] = {}
        self.lines: dict[str, int] = {}
        """Where each of a block's values is written."""
        self.hidden: set[str] = set()
        self.lookups: list[tuple[int, str]] = []
        """The line and name of each table that a block looks up."""
        self.rules: dict[str, Any] | None = None
        """Its actions, once they have been read as rules."""
        self.saved_as: str | None = None
        self.mutable = {name for name, field in self.fields.items() if field.is_mutable}
        self.reads_rows = any(field.tables_named() for field in self.fields.values())

    def has_tracks(self, name: str) -> bool:
        return name in self.maximums or (name in self.lists and bool(self.lists[name].maximums))

    def with_rows(self, rows: Rows) -> "Layout":
        """A copy whose fields have the options that the book gives them."""
        filled = Layout(self.title, (with_rows(item, rows) if isinstance(item, Field) else item for item in self.items))
        filled.maximums, filled.lists, filled.hidden = self.maximums, self.lists, self.hidden
        return filled
