"""Finds the sections whose tables are meant to be rolled together."""

from collections.abc import Iterator
from typing import NamedTuple

from rollbook.generators.model import Line
from rollbook_site.blocks.generators.alternatives import Plan
from rollbook_site.blocks.generators.doubts import is_in_doubt
from rollbook_site.blocks.generators.sections import Section, outline
from rollbook_site.model.findings import FoundTable, PageFindings

MOST_TABLES = 20
# With more prose than this for each table, a section is rules that happen to have tables.
MOST_PROSE = 300


class RollAll(NamedTuple):
    section: Section
    tables: list[FoundTable]
    lines: tuple[Line, ...]


def sections_to_roll(page: PageFindings, authored: set[str]) -> Iterator[RollAll]:
    """`authored` holds the tables that the page's own generators draw on."""
    if len(page.tables) > 1:
        for section in outline(page):
            yield from _choose(section, authored)[0]


def _choose(section: Section, authored: set[str]) -> tuple[list[RollAll], bool]:
    """The sections to roll, and whether any is in doubt, which those around it then are too.

    One around smaller ones counts only if it has two tables that they leave out.
    """
    within = [_choose(inner, authored) for inner in section.inner]
    chosen = [each for found, _ in within for each in found]
    if any(is_doubtful for _, is_doubtful in within):
        return chosen, True
    tables = _starting_points(section.tables)
    ids = {found.table.id for found in tables}
    left_out = ids - authored - {found.table.id for each in chosen for found in each.tables}
    is_mostly_new = 2 * len(left_out) > len(ids)
    prose = sum(len(text) for inner in section.all_within() for text in inner.prose)
    is_mostly_tables = prose <= MOST_PROSE * len(section.tables)
    if not (len(left_out) > 1 and len(tables) <= MOST_TABLES and is_mostly_new and is_mostly_tables):
        return chosen, False
    plan = Plan(section, tables)
    # Tables of one name are one table in pieces.
    if len({group[0].table.title for group in plan.groups}) < 2:
        return chosen, False
    if is_in_doubt(section, plan):
        return chosen, True
    return [RollAll(section, tables, plan.lines), *chosen], False


def _starting_points(tables: list[FoundTable]) -> list[FoundTable]:
    led_to = {link for found in tables for link in found.table.links() - {found.table.id}}
    return [found for found in tables if found.table.id not in led_to]
