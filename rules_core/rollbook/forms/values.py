"""A raw value is what was typed or saved, as JSON. Reading it gives what a rule receives."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from rollbook.errors import RollbookError
from rollbook.forms.field import Field, Option
from rollbook.forms.held import Held, is_absent
from rollbook.text.labels import translate
from rollbook.text.names import position_of
from rollbook.text.numbers import whole_number

MAX_TEXT = 20_000
MAX_ITEMS = 500
_MOST_OPTIONS_NAMED = 12
_TOGGLES = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}

Errors = dict[str, str]
"""Messages by path, as in `gear.0.weight`."""


def read_fields(fields: Iterable[Field], raw: Mapping[str, Any], errors: Errors, path: str = "") -> dict[str, Any]:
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
        if field.kind == "record":
            faults = len(errors)
            values = read_fields(field.fields, _expect(raw, dict, field, "a record"), errors, f"{path}.")
            return field.make(**values) if len(errors) == faults else None
        if field.kind == "list":
            items = [(n, item) for n, item in enumerate(_items(field, raw)) if not is_absent(field.fields[0], item)]
            return field.make([read_field(field.fields[0], item, errors, f"{path}.{n}") for n, item in items])
        return _read_held(field, raw) if field.holds else _read_single(field, raw)
    except (RollbookError, ValueError) as error:  # a record's own constructor may refuse its values
        errors[path] = str(error)
        return None


def value_of(field: Field, raw: Any) -> Any:
    """Reads one raw value, and raises its first fault."""
    errors: Errors = {}
    value = read_field(field, raw, errors, field.name)
    if errors:
        raise RollbookError(next(iter(errors.values())))
    return value


def with_default(field: Field, raw: Any) -> Field:
    try:
        return field._replace(default=to_raw(field, value_of(field, raw)))
    except RollbookError as error:
        raise RollbookError(f"The default of {field.name} is not allowed: {error}") from None


def _read_held(field: Field, raw: Any) -> Any:
    """Reads saved characters. One who has been deleted counts as not chosen."""
    if field.kind == "flags":
        return field.make({held: held.sheet for held in _items(field, raw) if isinstance(held, Held)}.values())
    if not isinstance(raw, Held) and not field.is_optional:
        raise RollbookError(translate("{name} is empty.", name=field.label))
    return raw.sheet if isinstance(raw, Held) else None


def _read_single(field: Field, raw: Any) -> Any:
    if field.kind == "flags":
        return field.make([_option(field, key).value for key in _items(field, raw)])
    if (field.is_optional and raw in (None, "")) or (raw is None and field.kind == "track"):
        return None
    if field.kind == "text":
        if len(text := str(_expect(raw, str | int, field, "text"))) > MAX_TEXT:
            raise RollbookError(f"{field.label} holds at most {MAX_TEXT:,} characters.")
        return text
    if raw is None or (isinstance(raw, str) and not raw.strip()):
        raise RollbookError(translate("{name} is empty.", name=field.label))
    if field.kind == "choice":
        return _option(field, raw).value
    if field.kind != "toggle":
        return _number(field, raw)
    if (word := _single(field, raw).strip().lower()) not in _TOGGLES:
        raise RollbookError(f"{field.label} must be yes or no.")
    return _TOGGLES[word]


def _number(field: Field, raw: Any) -> int:
    number = raw if type(raw) is int and abs(raw) < 10**15 else whole_number(_single(field, raw), field.label)
    if field.low is not None and number < field.low:
        raise RollbookError(translate("{name} must be at least {number}.", name=field.label, number=field.low))
    if field.high is not None and number > field.high:
        raise RollbookError(translate("{name} must be at most {number}.", name=field.label, number=field.high))
    return number


def _single(field: Field, raw: Any) -> str:
    if isinstance(raw, list | dict):
        raise RollbookError(f"{field.label} must be one value, not a list or record.")
    return str(raw)


def _items(field: Field, raw: Any) -> list[Any]:
    if len(_expect(raw, list, field, "a list")) > MAX_ITEMS:
        raise RollbookError(f"{field.label} holds at most {MAX_ITEMS} items.")
    return list(raw)


def _expect(raw: Any, kind: Any, field: Field, described: str) -> Any:
    if not isinstance(raw, kind):
        raise RollbookError(f"{field.label} must be {described}.")
    return raw


def _option(field: Field, raw: object) -> Option:
    text, options = _single(field, raw), field.options
    if field.table:
        return Option(text, text, text)
    if exact := next((option for option in options if option.key == text), None):
        return exact
    if former := next((option for option in options if option.was == text), None):
        return former
    names = [option.key for option in options] + [option.label for option in options]
    if len(text) <= MAX_TEXT and (position := position_of(text, names)) is not None:
        return options[position % len(options)]
    named = [option.label for option in options[:_MOST_OPTIONS_NAMED]] + ["…"] * (len(options) > _MOST_OPTIONS_NAMED)
    allowed = f"must be one of {', '.join(named)}" if options else "there is nothing to choose from"
    raise RollbookError(f"{field.label} is {text[:40]!r}, but {allowed}.")


def to_raw(field: Field, value: Any) -> Any:
    """Turns a rule's value back into one that can be saved."""
    if value is None:
        return "" if field.kind == "text" else None
    if field.kind in ("list", "flags") and (isinstance(value, str) or not isinstance(value, Iterable)):
        raise RollbookError(f"{field.label} must be a list, not {type(value).__name__}.")
    if field.holds:
        return [_hold(field, sheet) for sheet in value] if field.kind == "flags" else _hold(field, value)
    if field.kind == "record":
        return {part.name: to_raw(part, _part_of(field, value, part.name)) for part in field.fields}
    if field.kind == "list":
        return [to_raw(field.fields[0], item) for item in value]
    if field.kind == "flags":
        keys = {_key(field, flag) for flag in value}
        return sorted(keys) if field.table else [option.key for option in field.options if option.key in keys]
    if field.kind == "choice":
        return _key(field, value)
    if field.kind == "track" and isinstance(value, Real) and value < 0:
        return 0
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, bool | int | str) else str(value)


def _hold(field: Field, sheet: object) -> Held:
    if type(sheet) is not field.holds:
        raise RollbookError(f"{field.label} holds a {field.holds.__name__}, not this {type(sheet).__name__}.")
    return Held.of(sheet)


def _part_of(field: Field, record: Any, name: str) -> Any:
    try:
        return record[name] if isinstance(record, dict) else getattr(record, name)
    except (KeyError, AttributeError):
        raise RollbookError(f"{field.label} needs a record with {name}, not this {type(record).__name__}.") from None


def _key(field: Field, value: object) -> str:
    return (next((option for option in field.options if option.value == value), None) or _option(field, value)).key
