"""Checks that a generator's lines fit the sheet that it fills."""

from collections.abc import Sequence
from typing import NamedTuple

from rollbook.errors import RollbookError
from rollbook.generators import character_of
from rollbook.generators.filling import SheetMaker, UnfitError, fields_by_line, raw_for
from rollbook.generators.model import Generator, Line
from rollbook.generators.result import Span
from rollbook.generators.state import State
from rollbook.generators.values import Value
from rollbook.sheets.layout import Layout
from rollbook.tables.store import TableStore
from rollbook.text.names import variable_name
from rollbook_site.blocks.form_json import SheetKind
from rollbook_site.blocks.generators.outcomes import Outcomes
from rollbook_site.model.suggestions import did_you_mean

_TRIALS = 50


class FilledSheet(NamedTuple):
    layout: Layout
    kind: SheetKind
    make: SheetMaker
    store: TableStore
    """All of the book's tables."""


def trial_fault(generator: Generator, sheet: FilledSheet) -> tuple[int | None, str] | None:
    """Makes some characters, since a value may hang on other lines. Gives any fault, with its line's place if known."""
    lines = generator.templates[generator.id].lines
    awaited = [line for line in lines if line.editable and not line.pieces]
    for seed in range(_TRIALS):
        try:
            character_of(generator, sheet.store, State({"": seed}, {}), sheet.make)
        except UnfitError as error:
            fields = [fields_by_line(sheet.layout).get(variable_name(line.label)) for line in lines]
            place = next(place for place, field in enumerate(fields) if field and field.name == error.field.name)
            if lines[place] not in awaited:
                return place, f"This line can give what does not fit {sheet.layout.title}: {error}"
        except RollbookError as error:
            if not awaited:  # otherwise it may only lack the reader's words
                return None, f"Some characters cannot be made. {error}"
    return None


def fitted(line: Line, lines: Sequence[Line], used: set[str], layout: Layout, outcomes: Outcomes) -> Line:
    """The line as it fills its field. It raises if there is none, or if a result would not fit.

    `used` names the lines that others read.
    """
    name = variable_name(line.label)
    if not (field := fields_by_line(layout).get(name)):
        is_input = (line.editable or line.selectable) and name in used
        if name and not (line.hidden or is_input or name in _quoted(lines)):
            raise RollbookError(_no_field(line.label, layout))
        return line
    is_list = field.kind in ("list", "flags")
    if not is_list and field.kind != "text" and any(piece.is_list for piece in line.pieces):
        raise RollbookError(f"{field.label} holds one value, and this line gives a list.")
    for text in outcomes.of(line) if not is_list or [piece.kind for piece in line.pieces] == ["table"] else ():
        try:
            raw_for(field, Value([Span(text)]))
        except RollbookError as error:
            raise RollbookError(
                f"This line can give {text[:60]!r}, which does not fit {layout.title}: {error}"
            ) from None
    return line._replace(is_items=is_list)


def _quoted(lines: Sequence[Line]) -> set[str]:
    """The lines whose words reach the sheet through another."""
    sources = (piece.source for line in lines for piece in line.pieces if piece.kind == "earlier")
    return {variable_name(source.partition(".")[0]) for source in sources}


def _no_field(label: str, layout: Layout) -> str:
    if variable_name(label) in layout.derived:
        return f"{layout.title} works out {label} for itself. Remove this line, or mark it (hidden)."
    hint = did_you_mean(label, [field.label for field in layout.fields.values()])
    return f"{layout.title} has no field {label!r}.{hint or ' Add one, or mark this line (hidden).'}"
