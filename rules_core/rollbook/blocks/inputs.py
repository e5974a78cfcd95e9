"""Reads the right-hand side of a block's `Label: ...` as an input."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from rollbook.blocks.lines import split_list
from rollbook.dice import parse
from rollbook.dice.tree import ROLLS
from rollbook.errors import RollbookError
from rollbook.forms.field import Field, Option, defaults_of
from rollbook.forms.renaming import renamings
from rollbook.forms.values import with_default
from rollbook.text.names import variable_name
from rollbook.text.numbers import with_plain_minus

_Item = TypeVar("_Item")
_START = re.compile(r",? start(?:s|ing)?(?: at| as| with)? (.+)\Z", re.IGNORECASE)
_RANGE = re.compile(r"([+-]?\d{1,9}) (?:to ([+-]?\d{1,9})|or more)")
_COLUMN = re.compile(r"([^()]+?)(?: \((.+)\))?")
_KINDS = (
    "number, 1 to 6, 0 or more, text, yes or no, one of, any of, one from, any from, track up to, list of, "
    "roll, set or budget"
)


def read_input(label: str, text: str) -> tuple[Field, str]:
    """The field and, for a track, the formula of its maximum."""
    start = None if text.lower().startswith("list of ") else _START.search(text)
    text = text[: start.start()] if start else text
    if text.lower().startswith("track up to "):
        field, maximum = Field(variable_name(label), label, "track", low=0), text[len("track up to ") :]
    else:
        field, maximum = _field(variable_name(label), label, text), ""
    return _starting(field, start[1]) if start else field, maximum


def with_earlier_names(items: Sequence[_Item | Field], label: str, earlier: str) -> list[_Item | Field]:
    """Applies the line `Brawn was Sinew, Might`, or for a list's column `Gear.Weight was Bulk`."""
    fields = {item.name: item for item in items if isinstance(item, Field)}
    list_label, _, column = ("", "", "") if variable_name(label) in fields else label.partition(".")
    field = fields.get(variable_name(list_label or label))
    if field is None or (column and field.kind != "list"):
        raise RollbookError(f"There is no input called {label}. Write `NEW LABEL was OLD LABEL`.")
    if column:
        columns = tuple(with_earlier_names(field.fields[0].fields, column, earlier))
        fields[field.name] = field._replace(fields=(field.fields[0]._replace(fields=columns),))
    else:
        fields[field.name] = field._replace(was=(*field.was, *map(variable_name, split_list(earlier))))
    list(renamings(fields.values()))  # refuses a name that is in use
    return [fields[item.name] if isinstance(item, Field) else item for item in items]


def _field(name: str, label: str, text: str) -> Field:
    words = with_plain_minus(text.lower())
    if words == "number":
        return Field(name, label, "number", 0)
    if bounds := _RANGE.fullmatch(words):
        low, high = int(bounds[1]), int(bounds[2]) if bounds[2] else None
        if high is not None and high < low:
            raise RollbookError(f"Write the lower number first: {high} to {low}.")
        return Field(name, label, "number", max(low, 0) if high is None or high >= 0 else high, low, high)
    if words == "text":
        return Field(name, label, "text", "")
    if words == "yes or no":
        return Field(name, label, "toggle", False)
    if words.startswith(("one of ", "any of ")) and (options := tuple(map(_option, split_list(text[7:])))):
        _refuse_repeats([option.key for option in options])
        if words.startswith("one"):
            return Field(name, label, "choice", options[0].key, options=options)
        return Field(name, label, "flags", [], options=options, make=frozenset)
    if words.startswith("one from "):
        return Field(name, label, "text", "", table=text[len("one from ") :])
    if words.startswith("any from "):
        return Field(name, label, "flags", [], table=text[len("any from ") :], make=frozenset)
    if words.startswith("list of ") and (columns := tuple(map(_column, split_list(text[8:])))):
        _refuse_repeats([column.name for column in columns])
        item = Field(name, label, "record", defaults_of(columns), fields=columns)
        return Field(name, label, "list", [], fields=(item,), make=tuple)
    raise RollbookError(f"{text!r} is no kind of line. After the colon comes one of: {_KINDS}. A formula follows `=`.")


def _refuse_repeats(names: list[str]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise RollbookError(f"{repeated[0]} is listed twice. Give one of them another name.")


def _option(printed: str) -> Option:
    """Reads an option. The number in brackets is no part of what is saved, so an author can change it."""
    key = re.sub(r"\s*\([+−-]?\d+\)\Z", "", printed) or printed
    return Option(key, printed, key)


def _column(printed: str) -> Field:
    if not (column := _COLUMN.fullmatch(printed)):
        raise RollbookError(f"Write {printed!r} as a name with its kind in brackets, like `Weight (number)`.")
    field, _ = read_input(column[1], column[2] or "text")
    if field.kind in ("list", "track") or field.rolled:
        raise RollbookError(f"{column[1]} is inside a list, where there can be no list, track or roll.")
    return field


def _starting(field: Field, start: str) -> Field:
    if field.kind in ("number", "track") and re.search(r"[dD][\d%F{(]", start):
        expression = parse(start)
        if expression.variables or not expression.root.uses & ROLLS:
            raise RollbookError("A starting roll cannot use the sheet's values. Add them in a formula.")
        return field._replace(default=None, rolled=start)
    return with_default(field, split_list(start) if field.kind == "flags" else start)
