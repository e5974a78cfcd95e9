"""Turns Python's type annotations into fields."""

import sys
from collections.abc import Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from rollbook.dice import parse
from rollbook.errors import RollbookError
from rollbook.forms.field import Field, Option, defaults_of
from rollbook.forms.markers import DRAWN, Choices, Once, Range, Rolled, Slots, Track, Was
from rollbook.forms.values import to_raw, with_default
from rollbook.text.words import enum_label, label_of

NO_DEFAULT: Any = object()
_MAX_NESTING = 4


def unwrapped(annotation: Any) -> Any:
    """The type behind any `Annotated`, `type` alias or `NewType`."""
    return _layers(annotation)[-1]


def extras_of(annotation: Any) -> list[object]:
    return [extra for layer in reversed(_layers(annotation)) for extra in getattr(layer, "__metadata__", ())]


def _layers(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return [annotation, *_layers(get_args(annotation)[0])]
    inner = getattr(annotation, "__value__", None) or getattr(annotation, "__supertype__", None)
    return [annotation, *_layers(inner)] if inner else [annotation]


def label_in(annotation: Any, name: str) -> str:
    """A string among an `Annotated`'s extras, or else the name in words."""
    return next((extra for extra in reversed(extras_of(annotation)) if isinstance(extra, str)), label_of(name))


def if_optional(annotation: Any) -> Any:
    """The `X` of `X | None`. None for any other type."""
    kind = unwrapped(annotation)
    others = set(get_args(kind)) - {NoneType} if get_origin(kind) in (Union, UnionType) else set()
    return others.pop() if len(others) == 1 else None


def field_of(name: str, annotation: Any, default: Any = NO_DEFAULT, depth: int = 0) -> Field:
    if inner := if_optional(annotation):
        field = field_of(name, inner, depth=depth)
        if field.kind not in ("number", "choice", "text"):
            raise RollbookError(f"{name} may be None only if it is a number, a choice or text.")
        field = field._replace(is_optional=True, default=to_raw(field, None))
    else:
        field = _plain_field(name, unwrapped(annotation), depth)
    for extra in extras_of(annotation):
        field = _with_extra(field, extra)
    if field.choices and depth:
        raise RollbookError(f"{name} is inside a list or record, where Choices can only name a table.")
    return field if default is NO_DEFAULT else with_default(field, to_raw(field, default))


def _with_extra(field: Field, extra: object) -> Field:
    if isinstance(extra, str):
        return field._replace(label=extra)
    if extra is Once or isinstance(extra, Once):
        return field._replace(once=True)
    if isinstance(extra, Was):
        return field._replace(was=(*field.was, extra.name))
    if isinstance(extra, Choices):
        if field.kind == "text" and isinstance(extra.source, str):
            return field._replace(table=extra.source, column=extra.column)
        if field.kind not in ("text", "choice") or isinstance(extra.source, str):
            raise RollbookError(f"Choices is for a str, which {field.name} is not.")
        return field._replace(choices=extra.source)
    if isinstance(extra, Slots):
        return field._replace(slots=extra)
    if isinstance(extra, Rolled) and field.kind == "text" and DRAWN.search(extra.expression):
        return field._replace(rolled=extra.expression)
    if not isinstance(extra, Range | Rolled | Track):
        return field
    if field.kind not in ("number", "track"):
        raise RollbookError(f"{type(extra).__name__} is for an int, which {field.name} is not.")
    if isinstance(extra, Range):
        if extra.low is not None and extra.high is not None and extra.high < extra.low:
            raise RollbookError(f"Write the lower number first for {field.name}: Range({extra.high}, {extra.low}).")
        if extra.step < 1:
            raise RollbookError(f"The step of {field.name} must be at least 1.")
        return field._replace(low=extra.low, high=extra.high, step=extra.step)
    if isinstance(extra, Rolled):
        return field._replace(rolled=parse(extra.expression).text)
    return field._replace(kind="track", low=0, most=extra.maximum)


def _plain_field(name: str, kind: Any, depth: int) -> Field:
    label, origin, arguments = label_of(name), get_origin(kind), get_args(kind)
    if depth > _MAX_NESTING:
        raise RollbookError(f"{name} nests lists and records too deeply for a form.")
    if kind in (list, set, frozenset, tuple) or (origin and not arguments):
        raise RollbookError(f"Say what {name} holds, as in `list[str]`.")
    if kind is bool:
        return Field(name, label, "toggle", False)
    if kind is int:
        return Field(name, label, "number")
    if kind is str:
        return Field(name, label, "text", "")
    if _is_sheet(kind):
        if kind.shared:
            raise RollbookError(f"{kind.__name__} is shared, so {name} cannot hold it. Take it as a parameter.")
        return Field(name, label, "choice", holds=kind)
    if options := options_of(kind):
        return Field(name, label, "choice", options[0].key, options=options)
    if origin in (set, frozenset) and ((flag := field_of(name, arguments[0], depth=depth + 1)).options or flag.table):
        return Field(name, label, "flags", [], options=flag.options, table=flag.table, column=flag.column, make=origin)
    if origin in (list, Sequence) or (origin is tuple and arguments[1:] == (...,)):
        item = field_of(name, arguments[0], depth=depth + 1)
        if item.holds:
            return Field(name, label, "flags", [], holds=item.holds, make=list if origin is list else tuple)
        return Field(name, label, "list", [], fields=(item,), make=list if origin is list else tuple)
    if (defaults := _record_defaults(kind)) is not None:
        hints = get_type_hints(kind, include_extras=True)
        fields = tuple(field_of(part, hints[part], default, depth + 1) for part, default in defaults.items())
        return Field(name, label, "record", defaults_of(fields), fields=fields, make=kind)
    raise RollbookError(
        f"{name} is a {getattr(kind, '__name__', kind)}, which no form can ask for. "
        "Use int, bool, str, a Literal, an Enum, a dataclass, NamedTuple or Sheet, or a list of one of these."
    )


def _is_sheet(kind: Any) -> bool:
    """Sheets are made of fields, so this module cannot import their class."""
    return isinstance(kind, type) and hasattr(kind, "_filed_under")


def options_of(kind: Any) -> tuple[Option, ...]:
    if get_origin(kind) is Literal:
        return tuple(_option(value) for value in get_args(kind))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return tuple(_option(member) for member in kind)
    return ()


def _option(value: object) -> Option:
    if isinstance(value, Enum):
        return Option(value.name, enum_label(value), value)
    return Option(str(value), label_of(str(value)), value)


def _record_defaults(kind: Any) -> Mapping[str, Any] | None:
    if hasattr(kind, "_field_defaults"):
        return {name: kind._field_defaults.get(name, NO_DEFAULT) for name in kind._fields}
    if not hasattr(kind, "__dataclass_fields__"):
        return None
    return {field.name: plain_default(field) for field in sys.modules["dataclasses"].fields(kind) if field.init}


def plain_default(default: Any) -> Any:
    """A default, which may be written with `dataclasses.field`."""
    # Loaded already by the rules that use it. Importing it here would add it to every reader's download.
    dataclasses = sys.modules.get("dataclasses")
    if not dataclasses or not isinstance(default, dataclasses.Field):
        return default
    default = default.default if default.default_factory is dataclasses.MISSING else default.default_factory()
    return NO_DEFAULT if default is dataclasses.MISSING else default
