"""A form's fields. A raw value is what was typed or saved, as JSON; reading it gives what a rule receives."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from rollbook.errors import RollbookError
from rollbook.names import position_of
from rollbook.typed import whole_number

MAX_TEXT = 20_000
MAX_ITEMS = 500

Kind = Literal["number", "track", "toggle", "text", "choice", "flags", "record", "list"]
Errors = dict[str, str]
"""Messages by path, as in `gear.0.weight`."""
_DIE = re.compile(r"d[\d%]")
_TOGGLES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


class Option(NamedTuple):
    key: str
    """What is saved."""
    label: str
    value: object


class Field(NamedTuple):
    name: str
    label: str
    kind: Kind
    default: Any = None
    """Raw. A track with none starts full."""
    low: int | None = None
    high: int | None = None
    options: tuple[Option, ...] = ()
    fields: "tuple[Field, ...]" = ()
    """A record's fields, or the one field that is each item of a list."""
    make: Callable[..., object] = dict
    """Makes a record from keywords, or a list or flags from an iterable."""
    is_optional: bool = False
    rolled: str = ""
    """The dice for its starting value."""
    choices: Callable[..., Iterable[str]] | None = None
    """For text that is chosen from what a rule's sheets hold."""

    def choosing(self, names: Iterable[str]) -> "Field":
        options = tuple(Option(name, name, name) for name in dict.fromkeys(names) if name.strip())
        if not options:
            return self._replace(kind="choice", default=None)
        return self._replace(kind="choice", options=options, default=self.default or options[0].key)

    @property
    def is_compound(self) -> bool:
        return self.kind in ("list", "record", "flags")

    def to_json(self) -> dict[str, Any]:
        described = {
            **self._asdict(),
            "choices": self.choices is not None,
            "options": [option[:2] for option in self.options],
            "fields": [field.to_json() for field in self.fields],
        }
        del described["make"]
        return described


def label_of(name: str) -> str:
    words = name.replace("_", " ").strip()
    return words if _DIE.match(words) else words[:1].upper() + words[1:]


def defaults_of(fields: tuple[Field, ...]) -> dict[str, Any]:
    return {field.name: field.default for field in fields}


def read_fields(fields: tuple[Field, ...], raw: Mapping[str, Any], errors: Errors, path: str = "") -> dict[str, Any]:
    """The values that can be read. One that cannot, or that holds one that cannot, is left out."""
    values = {}
    for field in fields:
        faults = len(errors)
        value = read_field(field, raw.get(field.name, field.default), errors, path + field.name)
        if len(errors) == faults:
            values[field.name] = value
    return values


def read_field(field: Field, raw: Any, errors: Errors, path: str) -> Any:
    try:
        faults = len(errors)
        if field.kind == "record":
            values = read_fields(field.fields, _expect(raw, dict, field, "a record"), errors, f"{path}.")
            return field.make(**values) if len(errors) == faults else None
        if field.kind == "list":
            if len(_expect(raw, list, field, "a list")) > MAX_ITEMS:
                raise RollbookError(f"{field.label} holds at most {MAX_ITEMS} items.")
            return field.make([read_field(field.fields[0], item, errors, f"{path}.{n}") for n, item in enumerate(raw)])
        return _read_single(field, raw)
    except (RollbookError, ValueError) as error:  # a record's own constructor may refuse its values
        errors[path] = str(error)
        return None


def _read_single(field: Field, raw: Any) -> Any:
    if field.is_optional and raw in (None, ""):
        return None
    if field.kind == "text":
        if len(text := str(_expect(raw, str | int, field, "text"))) > MAX_TEXT:
            raise RollbookError(f"{field.label} holds at most {MAX_TEXT:,} characters.")
        return text
    if raw is None and field.kind == "track":
        return None
    if raw is None or str(raw).strip() == "":
        raise RollbookError(f"{field.label} is empty.")
    if field.kind == "toggle":
        if (word := str(raw).strip().lower()) not in _TOGGLES:
            raise RollbookError(f"{field.label} must be yes or no.")
        return _TOGGLES[word]
    if field.kind == "choice":
        return _option(field, raw).value
    if field.kind == "flags":
        return field.make([_option(field, key).value for key in _expect(raw, list, field, "a list")])
    number = raw if type(raw) is int and abs(raw) < 10**15 else whole_number(str(raw), field.label)
    if (field.low is not None and number < field.low) or (field.high is not None and number > field.high):
        limits = [f"at least {field.low}"] * (field.low is not None) + [f"at most {field.high}"] * (
            field.high is not None
        )
        raise RollbookError(f"{field.label} must be {' and '.join(limits)}.")
    return number


def _expect(raw: Any, kind: Any, field: Field, described: str) -> Any:
    if not isinstance(raw, kind):
        raise RollbookError(f"{field.label} must be {described}.")
    return raw


def _option(field: Field, raw: object) -> Option:
    names = [option.key for option in field.options] + [option.label for option in field.options]
    if (position := position_of(str(raw), names)) is not None:
        return field.options[position % len(field.options)]
    raise RollbookError(
        f"{field.label} is {str(raw)[:40]!r}, but must be one of {', '.join(o.label for o in field.options)}."
    )


def to_raw(field: Field, value: Any) -> Any:
    """The inverse of reading."""
    if value is None:
        return "" if field.kind == "text" else None
    if field.kind in ("list", "flags") and (isinstance(value, str) or not isinstance(value, Iterable)):
        raise RollbookError(f"{field.label} must be a list, not {type(value).__name__}.")
    if field.kind == "record":
        part = value.__getitem__ if isinstance(value, dict) else value.__getattribute__
        return {inner.name: to_raw(inner, part(inner.name)) for inner in field.fields}
    if field.kind == "list":
        return [to_raw(field.fields[0], item) for item in value]
    if field.kind == "flags":
        keys = [_key(field, flag) for flag in value]
        return [option.key for option in field.options if option.key in keys]
    if field.kind == "choice":
        return _key(field, value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, bool | int | str) else str(value)


def _key(field: Field, value: object) -> str:
    return (next((option for option in field.options if option.value == value), None) or _option(field, value)).key
