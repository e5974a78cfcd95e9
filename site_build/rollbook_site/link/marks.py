"""Cuts a result's text into parts, at the places that a draw acts on."""

from typing import NamedTuple

from rollbook.tables.model import CellPart
from rollbook_site.html.text import Run


class Mark(NamedTuple):
    """`[start:end]` of a cell's text is this part. A part with no text of its own takes what is printed there."""

    start: int
    end: int
    part: CellPart
    dice_at: int | None = None
    """Where the text prints the die that its draw rolls."""


def assembled(runs: list[Run], text: str, marks: list[Mark]) -> list[CellPart]:
    """Cuts the runs into parts at the marks. A mark that runs across markup takes the style in which it starts."""
    if not marks:
        return [CellPart(run.text, style=run.style) for run in runs if run.text]
    waiting = sorted(marks, key=lambda mark: mark.start, reverse=True)
    parts: list[CellPart] = []
    position = run_end = 0
    for run in runs:
        run_end += len(run.text)
        while position < run_end:
            while waiting and waiting[-1].start < position:
                waiting.pop()
            if waiting and waiting[-1].start == position:
                _, end, part, _ = waiting.pop()
            else:
                end, part = min(run_end, waiting[-1].start if waiting else run_end), CellPart("")
            parts.append(part._replace(text=part.text or text[position:end], style=run.style))
            position = end
    return parts
