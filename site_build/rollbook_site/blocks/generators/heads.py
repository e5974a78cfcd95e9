"""Splits a block into its title and lines, and each line into its label, notes and body."""

import re
from dataclasses import dataclass, replace

from rollbook.errors import RollbookError
from rollbook_site.model.suggestions import closest

_HEAD = re.compile(r"([^:(\[@\\]*)(?:\(([^:]*)\) *)?:(?:\s+|$|(?=[\[@]))")
_FLAGS = ("on demand", "hidden", "otherwise", "as a map", "inherited", "editable", "selectable")
_NOTE = re.compile(rf"({'|'.join(_FLAGS)}|if)\b[ ,]*", re.IGNORECASE)
_NOTED_TITLE = re.compile(r"(.+?)\((?:(hidden)|fills (.+))\)", re.IGNORECASE)
_BARE_NOTE = re.compile(r"([^:(\[@]*) (if @[^:]*|otherwise|on demand):", re.IGNORECASE)


@dataclass(frozen=True)
class Head:
    """One line, with its body and condition still as typed."""

    number: int
    label: str
    body: str
    condition: str = ""
    flags: frozenset[str] = frozenset()


def read_title(lines: list[tuple[int, str]]) -> tuple[str, bool, str]:
    """The title, whether it is marked (hidden), and the sheet that it is marked to fill."""
    if len(lines) < 2 or re.search(r"[\[@]", lines[0][1]):
        raise RollbookError('A generator is a title on its first line, then lines such as "Name: [Table]".')
    noted = _NOTED_TITLE.fullmatch(lines[0][1])
    return (noted[1].strip(), bool(noted[2]), (noted[3] or "").strip()) if noted else (lines[0][1], False, "")


def read_head(number: int, text: str) -> Head:
    if bare := _BARE_NOTE.match(text):
        raise RollbookError(f'Put the note in round brackets: "{bare[1]} ({bare[2]}):".')
    match = _HEAD.match(text)
    if not match:
        if re.match(r"[^:(\[]*\((?:if @|otherwise\b|on demand\b)", text):
            raise RollbookError('A note ends with a bracket and a colon, as in "Name (if @size > 2): ...".')
        return Head(number, "", text)
    head = Head(number, match[1].strip(), text[match.end() :])
    notes = (match[2] or "").strip()
    if _NOTE.match(notes):
        return _with_notes(head, notes)
    if flag := closest(notes.lower(), _FLAGS, 0.8):
        raise RollbookError(f"({notes}) is not a note. Did you mean ({flag})?")
    if re.search(r"[\[@]", notes):
        return Head(number, "", text)
    return replace(head, label=f"{head.label} ({notes})".strip()) if notes else head


def _with_notes(head: Head, notes: str) -> Head:
    while notes:
        note = _NOTE.match(notes)
        if not note:
            raise RollbookError(f"{notes!r} is not a note. The notes are: {', '.join(_FLAGS)}, and last, if ...")
        notes = notes[note.end() :]
        if note[1].lower() == "if":
            if not notes:
                raise RollbookError('"if" needs a test, as in (if @size > 2).')
            return replace(head, condition=notes)
        head = replace(head, flags=head.flags | {note[1].lower()})
    return head
