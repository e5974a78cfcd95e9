"""The earlier names of a sheet's fields, by which saved values follow them."""

from collections.abc import Collection, Iterator

from rollbook.errors import RollbookError
from rollbook.forms.field import Field


def renamings(fields: Collection[Field], path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """Lists each renaming as the path of the record that holds the field, its old name and its new one.

    A list or record comes before its own fields, whose paths use its new name.
    """
    taken = {field.name: field for field in fields}
    for field in fields:
        for old in field.was:
            if old in taken:
                raise RollbookError(
                    f"{field.label} cannot have been {old}, since {taken[old].label} has that name or had it."
                )
            taken[old] = field
            yield path, old, field.name
        record = field.fields[0] if field.kind == "list" else field
        if record.kind == "record":
            yield from renamings(record.fields, (*path, field.name))
