"""What a sheet's list has besides its columns: slots, and a track or a roll in each row."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rollbook.forms.field import Field
from rollbook.forms.item_text import number_of, parts_of, text_of
from rollbook.forms.markers import Slots


class RowButton(NamedTuple):
    label: str
    expression: str
    variables: Callable[[Any, Any], Mapping[str, object]]


class ListRules(NamedTuple):
    """Each function here takes the sheet, and then any item of the list."""

    maximums: Mapping[str, Callable[[Any, Any], int]] = {}
    """For each column that is a track."""
    rolls: tuple[RowButton, ...] = ()
    slots: Slots | None = None
    capacity: Callable[[Any], int] = lambda _: 0

    def most(self, sheet: Any, item: Any, track: Field) -> int:
        """The top of a track in one row. "Lamp (6 uses)" has its own for the column Uses."""
        printed = number_of(track.label, text_of(item))
        return max(self.maximums[track.name](sheet, item), 0) if printed is None else printed

    def within_tracks(self, sheet: Any, field: Field, items: Any) -> Any:
        """The list with each track that has no value full, and none above its top."""
        [record] = field.fields
        tracks = [column for column in record.fields if column.name in self.maximums]

        def settled(item: Any) -> Any:
            parts = {column.name: parts_of(item)[column.name] for column in record.fields}
            for track in tracks:
                most = self.most(sheet, item, track)
                parts[track.name] = most if parts[track.name] is None else min(parts[track.name], most)
            return record.make(**parts)

        return field.make(map(settled, items))
