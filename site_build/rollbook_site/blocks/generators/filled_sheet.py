"""Checks that a generator's lines fit the sheet that it fills."""

from collections.abc import Sequence

from rollbook.errors import RollbookError
from rollbook.generators.filling import fields_by_line, raw_for
from rollbook.generators.model import Line
from rollbook.generators.result import Span
from rollbook.generators.values import Value
from rollbook.sheets.layout import Layout
from rollbook.text.names import variable_name
from rollbook_site.blocks.generators.outcomes import Outcomes
from rollbook_site.model.suggestions import did_you_mean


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
