"""Reads the right-hand side of a block's `Label: ...` as an input."""

import re
from collections.abc import Sequence
from typing import TypeVar

from rollbook.blocks.entries import entries, masked, refuse_repeats, unquoted
from rollbook.blocks.lines import split_list
from rollbook.dice import parse
from rollbook.dice.tree import ROLLS
from rollbook.errors import RollbookError
from rollbook.forms.field import Field, Option
from rollbook.forms.markers import DRAWN
from rollbook.forms.renaming import renamings
from rollbook.forms.values import with_default
from rollbook.text.names import position_of, variable_name
from rollbook.text.numbers import whole_number_in, with_plain_minus

_Item = TypeVar("_Item")
START = re.compile(
    r"[,;.]? (?:(?i:starting (?:items|gear|equipment)|start(?:s|ing)?(?: at| as| with)?)"
    r"|defaults?(?: to)?|initially|begins? (?:at|as|with))(?: ?[:=] ?| )"
)
NOTHING = ("none", "nothing", "empty")
_BRACKETED_START = re.compile(r"(?<!,) \(((?:start|default)\w* [^()]+)\)\Z")
_LINK = re.compile(r"\[\[([^\[\]]+)\]\]|\[([^\[\]]+)\]\([^()]*\)")
_RANGE = re.compile(r"([+-]?\d{1,9})(?:(?: to | ?- ?|\.\.)([+-]?\d{1,9})| or more|\+)")
_KINDS = (
    "number, 1 to 6, 0 or more, text, yes or no, one of, any of, one from, any from, track up to, list of, "
    "roll, set or budget"
)


def read_input(label: str, text: str) -> tuple[Field, str]:
    """The field and, for a track, the formula of its maximum."""
    text, start = _apart_from_start(_BRACKETED_START.sub(r", \1", text))
    if text.lower().startswith("track up to "):
        field, maximum = Field(variable_name(label), label, "track", low=0), text[len("track up to ") :]
    else:
        field, maximum = _field(variable_name(label), label, text), ""
    field = _starting(field, start) if start else field
    if (most := whole_number_in(maximum)) is not None and (field.default or 0) > most:
        raise RollbookError(f"{label} cannot start at {field.default}, since it runs up to {most}.")
    return field, maximum


def _apart_from_start(text: str) -> tuple[str, str]:
    """Splits a kind from its starting value. "Head start bonus" and "Random starting gear" are only names."""
    for found in START.finditer(masked(text)):
        kind, start = text[: found.start()], text[found.end() :]
        is_set_apart, words = found[0][0] in ",;" and found[0][2].islower(), kind.lower()
        if is_set_apart or not words.startswith(("one ", "any ")):
            return kind, start
        if words[4:].startswith("of "):
            keys = [_option(printed).key for printed in entries(kind[7:], "or")]
            if all(position_of(_option(one).key, keys) is not None for one in split_list(start)):
                return kind, start
        elif words[4:].startswith("from ") and found[0] != " starting ":
            return kind, start
    return text, ""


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
    if words in ("yes or no", "yes/no"):
        return Field(name, label, "toggle", False)
    if words.startswith(("one from ", "any from ", "one of [", "any of [")):
        table = text.split(" ", 2)[2]
        table = drawn[1] if (drawn := DRAWN.fullmatch(table)) else unquoted(table)
        if words.startswith("one"):
            return Field(name, label, "text", "", table=table)
        return Field(name, label, "flags", [], table=table, make=frozenset)
    if words.startswith(("one of ", "any of ")):
        return _chosen(name, label, text[len("one of ") :], is_one=words.startswith("one"))
    raise RollbookError(f"{text!r} is no kind of line. After the colon comes one of: {_KINDS}. A formula follows `=`.")


def _chosen(name: str, label: str, text: str, is_one: bool) -> Field:
    options = tuple(map(_option, entries(text, "or" if is_one or " or " in text else "and")))
    refuse_repeats([option.key for option in options])
    if len(options) < 1 + is_one:
        raise RollbookError(f"List the options with commas. For a table's rows, write `one from {text}`.")
    if not is_one:
        return Field(name, label, "flags", [], options=options, make=frozenset)
    first = next((option for option in options if option.key.endswith("(default)")), options[0])
    return Field(name, label, "choice", first.key, options=options)


def _option(printed: str) -> Option:
    """Reads an option. The number in brackets is no part of what is saved, so an author can change it."""
    printed = unquoted(printed)
    key = re.sub(r"\s*\([+−-]?\d+\)\Z", "", printed) or printed
    return Option(key, printed, key)


def _starting(field: Field, start: str) -> Field:
    words = start.lower()
    if field.kind in ("number", "track") and re.search(r"[dD][\d%F{(]", start):
        expression = parse(start := start.removeprefix("roll "))
        if expression.variables or not expression.root.uses & ROLLS:
            raise RollbookError("A starting roll cannot use the sheet's values. Add them in a formula.")
        return field._replace(default=None, rolled=start)
    if field.kind == "track" and words in ("full", "empty"):
        return field._replace(default=0 if words == "empty" else None)
    if field.kind == "flags":
        is_nothing = words in NOTHING and position_of(start, [option.key for option in field.options]) is None
        return with_default(field, [] if is_nothing else list(map(unquoted, split_list(start))))
    if field.kind == "text" and unquoted(start) == start:
        if field.table and words == "random":
            return field._replace(rolled=f"[{field.table}]")
        if re.search(r"\{|(?<!\w)@\w|^(?:one|any) (?:of|from) |^roll |^from |^random$|^<\w.*>$", words):
            raise RollbookError(f'Text can start as `[Table]`, or as it is written. For that, write `start "{start}"`.')
        if DRAWN.search(start):
            return field._replace(rolled=_LINK.sub(r"[\1\2]", start))
    return with_default(field, unquoted(start))
