"""Turns Python's type annotations into fields."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from rollbook.dice import parse
from rollbook.errors import RollbookError
from rollbook.forms.field import Errors, Field, Option, defaults_of, label_of, read_field, to_raw

NO_DEFAULT: Any = object()
_MAX_NESTING = 4


class Range(NamedTuple):
    """`Annotated[int, Range(1, 6)]` bounds a number."""

    low: int | None = None
    high: int | None = None


class Rolled(NamedTuple):
    """`Annotated[int, Rolled("3d6")]` gives a sheet's number a starting roll."""

    expression: str


class Track(NamedTuple):
    """`Annotated[int, Track("max_health")]` runs from 0 to a number, or to another of the sheet's values."""

    maximum: int | str


class Choices(NamedTuple):
    """`Annotated[str, Choices(lambda hero: hero.weapon_names)]` offers what the rule's sheets hold, given in order."""

    names: Callable[..., Iterable[str]]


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


def field_of(name: str, annotation: Any, default: Any = NO_DEFAULT, depth: int = 0) -> Field:
    """A string among an `Annotated`'s extras is the label."""
    kind, extras = unwrapped(annotation), extras_of(annotation)
    if get_origin(kind) in (Union, UnionType) and len(others := set(get_args(kind)) - {NoneType}) == 1:
        field = field_of(name, others.pop(), depth=depth)
        if field.kind not in ("number", "choice", "text"):
            raise RollbookError(f"{name} may be None only if it is a number, a choice or text.")
        field = field._replace(is_optional=True, default=to_raw(field, None))
    else:
        field = _plain_field(name, kind, depth)
    for extra in extras:
        field = _with_extra(field, extra)
    if default is NO_DEFAULT:
        return field
    field = field._replace(default=to_raw(field, default))
    errors: Errors = {}
    read_field(field, field.default, errors, name)
    if errors:
        raise RollbookError(f"The default of {name} is not allowed: {next(iter(errors.values()))}")
    return field


def _with_extra(field: Field, extra: object) -> Field:
    if isinstance(extra, str):
        return field._replace(label=extra)
    if isinstance(extra, Range | Rolled | Track) and field.kind not in ("number", "track"):
        raise RollbookError(f"{type(extra).__name__} is for an int, which {field.name} is not.")
    if isinstance(extra, Choices):
        return field._replace(choices=extra.names)
    if isinstance(extra, Range):
        if extra.low is not None and extra.high is not None and extra.high < extra.low:
            raise RollbookError(f"Write the lower number first for {field.name}: Range({extra.high}, {extra.low}).")
        return field._replace(low=extra.low, high=extra.high)
    if isinstance(extra, Rolled):
        return field._replace(rolled=parse(extra.expression).text)
    return field._replace(kind="track", low=0) if isinstance(extra, Track) else field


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
    if options := _options(kind):
        return Field(name, label, "choice", options[0].key, options=options)
    if origin in (set, frozenset) and (options := _options(unwrapped(arguments[0]))):
        return Field(name, label, "flags", [], options=options, make=origin)
    if origin in (list, Sequence) or (origin is tuple and arguments[1:] == (...,)):
        item = field_of(name, arguments[0], depth=depth + 1)
        return Field(name, label, "list", [], fields=(item,), make=list if origin is list else tuple)
    if (defaults := _record_defaults(kind)) is not None:
        hints = get_type_hints(kind, include_extras=True)
        fields = tuple(field_of(part, hints[part], default, depth + 1) for part, default in defaults.items())
        return Field(name, label, "record", defaults_of(fields), fields=fields, make=kind)
    raise RollbookError(
        f"{name} is a {getattr(kind, '__name__', kind)}, which no form can ask for. "
        "Use int, bool, str, a Literal, an Enum, a dataclass or NamedTuple, or a list of one of these."
    )


def _options(kind: Any) -> tuple[Option, ...]:
    if get_origin(kind) is Literal:
        return tuple(_option(value) for value in get_args(kind))
    if isinstance(kind, type) and issubclass(kind, Enum):
        return tuple(_option(member) for member in kind)
    return ()


def _option(value: object) -> Option:
    if isinstance(value, Enum):
        return Option(value.name, enum_label(value), value)
    return Option(str(value), label_of(str(value)), value)


def enum_label(member: Enum) -> str:
    return member.value if isinstance(member.value, str) else label_of(member.name.lower())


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
