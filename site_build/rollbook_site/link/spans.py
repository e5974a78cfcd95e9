"""Reads the spans with which other tools draw on a table: Obsidian's Dice Roller, Foundry and Roll20."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from lxml.html import HtmlElement

from rollbook.tables.model import CellPart, Table
from rollbook.text.names import position_of
from rollbook_site.detect.dice.printed import SPAN_OPENING
from rollbook_site.detect.page import DetectedPage
from rollbook_site.detect.source_file import SourceFile
from rollbook_site.html.parse import elements_in
from rollbook_site.html.source_lines import given_line
from rollbook_site.html.text import slug, text_of
from rollbook_site.link.targets import Destination, Targets
from rollbook_site.model.findings import FoundSpan, Problem
from rollbook_site.model.suggestions import closest

_DICE_ROLLER = re.compile(
    SPAN_OPENING
    + r"""\s*(?P<count>[^\[\]|#]{0,40})
    (?: \[\[(?P<note>[^\]|]{1,300})(?:\|[^\]]{0,200})?\]\]
      | \[[^\]]{0,200}\]\(<?(?P<path>[^|>]{1,300}?)>?\)
      | (?P<tag>\#[^\s|]+) )
    \s*(?P<options>\|.*)?""",
    re.VERBOSE,
)
_OPTION = re.compile(r"\|\s*(?:text\((?P<label>[^|]*)\)|lookup=(?P<die>[^|]+)|(?P<word>[^|]+))")
# These only say how Obsidian shows a result.
_FLAG = re.compile(r"(?:no)?(?:dice|render|form|parens?|avg|none|round|floor|ceil|signed)|")
_ANY_CELL = "xy"


def drawn_blocks(files: Sequence[SourceFile]) -> defaultdict[str, set[str]]:
    """By `note_key`, the block ids that Dice Roller's spans draw on. Those blocks need no die of their own."""
    blocks = defaultdict[str, set[str]](set)
    for file in files:
        codes = elements_in(file.trees, "code") if "dice" in file.rough_text else ()
        for note, anchor in map(_place, filter(None, map(_dice_roller, codes))):
            if anchor.startswith("^"):
                blocks[note_key(note or file.path)] |= {anchor[1:], anchor[1:].lower()}
    return blocks


def note_key(path: str) -> str:
    return slug(path.rpartition("/")[2].removesuffix(".md"))


def find_spans(here: DetectedPage, targets: Targets, problems: list[Problem]) -> Iterator[FoundSpan]:
    """Each span on a page, with the draw that it asks for. One that leads nowhere joins `problems`, and is text."""
    for code in here.tree.iter("code"):
        if name := code.get("data-table-name"):
            part, found = _by_name(code, name, here, targets)
        elif (span := _dice_roller(code)) and next(code.iterancestors("pre"), None) is None:
            part, found = _by_place(span, here, targets)
        else:
            continue
        if not here.silent.isdisjoint(code.iterancestors()):
            part = CellPart(part.text)
        elif found.fault:
            fix = f"Did you mean {found.hint!r}?" if found.hint else "Point it at a table."
            message = f"`{text_of(code)}` leads nowhere: {found.fault}. {fix}"
            problems.append(Problem(here.page.path, _line(code, here), "dead-link", message))
        yield FoundSpan(code, part, found.table.table if found.table and part.target else None)


def _dice_roller(code: HtmlElement) -> re.Match[str] | None:
    text = (code.text or "").strip()
    return _DICE_ROLLER.fullmatch(text.replace("\\|", "|")) if text.startswith("dice") else None


def _place(span: re.Match[str]) -> tuple[str, str]:
    """The note, and the heading or `^block` in it."""
    written = span["note"] or unquote(span["path"] or "")
    note, *anchors = re.split(r"#|(?=\^)", written)
    return note.strip(), anchors[-1].strip() if anchors else ""


def _by_name(code: HtmlElement, name: str, here: DetectedPage, targets: Targets) -> tuple[CellPart, Destination]:
    """Roll20 writes the result in the span's place. Foundry's is a link, and has no count."""
    label, count = code.get("data-label") or name, code.get("data-count")
    found = targets.follow_name((name, label), here)
    if found.table and (times := _times(count or "", here)):
        return CellPart(label, "table" if count is None else "blank", found.table.table.id, times), found
    return CellPart(label), found if found.fault else Destination(fault=f"{count!r} is not a number or a roll")


def _by_place(span: re.Match[str], here: DetectedPage, targets: Targets) -> tuple[CellPart, Destination]:
    note, anchor = _place(span)
    options = list(_OPTION.finditer(span["options"] or ""))
    label, lookup = (next((option[name] for option in options if option[name]), "") for name in ("label", "die"))
    column = next((word for option in options if not _FLAG.fullmatch(word := (option["word"] or "").strip())), "")
    plain = CellPart(label or span["tag"] or _stem(note) or anchor.lstrip("^"))
    if span["tag"]:
        return plain, Destination(fault="only a table or a list can be drawn on, not a tag's notes")
    found = targets.follow_note(note, anchor.lstrip("^"), here)
    if not found.table:
        return plain, found
    table, times = found.table.table, _times(span["count"], here)
    die, columns = here.reading.notation.read(lookup.strip()) if lookup else "", _columns(column, table)
    if times is None or die is None:
        return plain, Destination(fault=f"{lookup if times else span['count']!r} is not a number or a roll")
    if columns is None:
        hint = closest(column, table.columns, 0.6) or ""
        return plain, Destination(fault=f"{table.title!r} has no column {column!r}", hint=hint)
    if column == _ANY_CELL and found.table.proposal.keys == "none":
        columns = columns[1:] or columns  # The first column names the rows.
    name = label or (table.columns[columns[0]] if len(columns) == 1 else "") or table.title
    return CellPart(name, "blank", table.id, times, die=die, columns=columns), found


def _stem(note: str) -> str:
    return note.rpartition("/")[2].removesuffix(".md")


def _times(count: str, here: DetectedPage) -> str | None:
    """Dice Roller reads `3d` as 3."""
    number = count.strip().rstrip("dD") or "1"
    return number if number.isdecimal() and len(number) < 5 else here.reading.notation.read(count.strip())


def _columns(name: str, table: Table) -> tuple[int, ...] | None:
    if not name:
        return ()
    if (position := position_of(name, table.columns)) is not None:
        return (position,)
    return tuple(range(len(table.columns))) if name == _ANY_CELL else None


def _line(code: HtmlElement, here: DetectedPage) -> int:
    source = here.page.source
    lines = filter(None, map(given_line, code.iterancestors()))
    return next(lines, 0) or source.count("\n", 0, max(source.find(code.text or ""), 0)) + 1
