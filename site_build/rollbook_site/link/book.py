"""Reads a whole book: detects each page, links its tables to one another, and lints them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from lxml.html.builder import E

from rollbook.errors import RollbookError
from rollbook.tables.model import Row
from rollbook_site.detect.dice.conventions import conventions_of
from rollbook_site.detect.dice.printed import SPAN_OPENING
from rollbook_site.detect.page import DetectedPage, DetectedTable, detect_page
from rollbook_site.link import lint
from rollbook_site.link.cells import CellReader
from rollbook_site.link.targets import Targets
from rollbook_site.model.findings import Book, FoundTable, Page, PageFindings, Problem
from rollbook_site.model.settings import PlacedOverride, Settings
from rollbook_site.model.suggestions import did_you_mean

_DRAWN_BLOCK = re.compile(rf"`{SPAN_OPENING}[^`^\n]{{0,200}}\^([\w-]+)")


def link_pages(pages: Sequence[Page], settings: Settings) -> Book:
    """A page that cannot be read is reported, and has no findings."""
    placed: dict[str, list[PlacedOverride]] = defaultdict(list)
    for entry in settings.overrides:
        placed[_file_key(entry.file)].append(entry)
    drawn_on = {name for page in pages for name in _DRAWN_BLOCK.findall(page.source)}
    conventions = conventions_of(pages, settings)
    findings: dict[str, PageFindings] = {}
    problems: list[Problem] = []
    detected = []
    for page in pages:
        findings[page.name] = PageFindings(page, E.div())
        with _guarded(page, problems):
            detected.append(detect_page(page, settings, conventions, placed.pop(_file_key(page.path), ()), drawn_on))
    targets = Targets(detected)
    for found in detected:
        with _guarded(found.page, problems):
            tables = tuple(_linked(table, found, targets) for table in found.tables)
            for linked, table in zip(tables, found.tables, strict=True):
                found.problems += lint.coverage(found.page.path, linked, table)
            findings[found.page.name] = PageFindings(found.page, found.tree, found.rolls, tables, tuple(found.skipped))
            problems += found.problems
    problems += lint.endless(findings)
    problems += _missing_files(placed, pages)
    in_order = sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line))
    return Book(findings, tuple(in_order), conventions.notes)


def _file_key(path: str) -> str:
    """macOS stores an accent apart from its letter, and editors type them as one."""
    return unicodedata.normalize("NFC", path)


@contextmanager
def _guarded(page: Page, problems: list[Problem]) -> Iterator[None]:
    """Whatever goes wrong on one page, the rest of the book is still built."""
    try:
        yield
    except Exception as error:
        cause = str(error) if isinstance(error, RollbookError) else f"Rollbook failed on it ({error!r})."
        problems.append(Problem(page.path, 1, "unreadable", f"nothing on this page can be rolled: {cause}"))


def _linked(detected: DetectedTable, here: DetectedPage, targets: Targets) -> FoundTable:
    draft, table = detected.draft, detected.table
    reader = CellReader(here, detected, targets)
    rows = []
    for entry in draft.entries:
        # A cell that spans columns is read once where the whole row is the result.
        printed = [
            () if table.mode == "row" and n and cell == entry.cells[n - 1] else cell
            for n, cell in enumerate(entry.cells)
        ]
        rows.append(Row(entry.spans, tuple(map(reader.read, printed, table.columns))))
    here.problems += reader.problems
    places = tuple(entry.place for entry in draft.entries)
    return FoundTable(
        table._replace(rows=tuple(rows)),
        draft.element,
        detected.line,
        places,
        detected.verdict.is_check,
        draft.header,
        draft.last,
        detected.heading,
        detected.verdict.is_pool,
    )


def _missing_files(placed: dict[str, list[PlacedOverride]], pages: Sequence[Page]) -> Iterator[Problem]:
    for file, entries in placed.items():
        hint = did_you_mean(file, (page.path for page in pages)) or " Give its path from the book's folder."
        yield from (
            Problem(file, 1, "override", f"{entry.origin}: the book has no page {file!r}.{hint}") for entry in entries
        )
