"""Gives fields the options that are not known until there is a book or a character to read."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rollbook.forms.field import Field, Option
from rollbook.forms.values import to_raw, with_default
from rollbook.tables.by_name import Tables
from rollbook.tables.lookup_table import RowName

Rows = Callable[[Field], Iterable[object]]
"""What a field's table offers."""
_TAKES_ANY_NUMBER = 0x04


def rows_in(tables: Tables) -> Rows:
    def rows(field: Field) -> Iterable[object]:
        names = tables._row_names(field.table)
        if not field.column:
            return names
        # `look_up` would mark every cell as in use.
        return [(name, f"{name} ({tables._cell(field.table, name, field.column)})") for name in names]

    return rows


def with_rows(field: Field, rows: Rows) -> Field:
    if not field.tables_named():
        return field
    if field.table:
        field = _offering(field, rows(field))
    else:
        field = field._replace(fields=tuple(with_rows(part, rows) for part in field.fields))
    default = _chosen(field, field.default)
    if field.rolled and not field.default:
        return field._replace(default=None)
    # A record's other fields may have no default, and so nothing to check.
    return field._replace(default=default) if field.fields else with_default(field, default)


def with_sheets(field: Field, sheets: Sequence[object]) -> Field:
    if not field.choices:
        return field
    code = getattr(field.choices, "__code__", None)
    taken = code.co_argcount if code and not code.co_flags & _TAKES_ANY_NUMBER else len(sheets)
    field = _offering(field, field.choices(*sheets[:taken]))
    return field._replace(default=_chosen(field, field.default))


def _offering(field: Field, offers: Iterable[object]) -> Field:
    options: dict[str, Option] = {}
    for offer in offers:
        value, label = offer if type(offer) is tuple and len(offer) == 2 else (offer, None)
        if field.choices and field.options:
            option = next(known for known in field.options if known.key == to_raw(field, value))
        elif isinstance(value, RowName):
            option = Option(str(value), str(value), value, value.key)
        else:
            option = Option(str(value), str(value), str(value))
        if option.key.strip():
            options.setdefault(option.key, option._replace(label=str(label or option.label)))
    return field._replace(kind="flags" if field.kind == "flags" else "choice", options=(*options.values(),), table="")


def _chosen(field: Field, raw: Any) -> Any:
    """A default in which each choice that was left blank is its first option."""
    if field.kind == "record":
        return {part.name: _chosen(part, raw[part.name]) for part in field.fields}
    if field.kind == "list":
        return [_chosen(field.fields[0], item) for item in raw]
    if field.kind == "choice" and not raw:
        return field.options[0].key if field.options and not field.is_optional else None
    return raw
