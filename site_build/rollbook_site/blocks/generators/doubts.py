"""The signs that a section's tables are not simply all rolled. Any one of them withholds its "Roll all"."""

import re
from collections.abc import Sequence
from itertools import combinations

from rollbook.tables.model import BLANKS, DRAWING, Table, cell_text
from rollbook.text.names import name_words
from rollbook_site.blocks.generators.alternatives import MOST_ROWS_BESIDE_A_NAME, Plan, results_of, short_title, stems
from rollbook_site.blocks.generators.sections import Section
from rollbook_site.detect.vocabulary import DIE, NUMBER_LABEL, TABLE, roll_words, sentences
from rollbook_site.html.text import text_of
from rollbook_site.link.targets import table_key
from rollbook_site.link.wording import SEVERAL_TIMES
from rollbook_site.link.words import CHANCE, EVERY_TABLE, IF, ONE_OF
from rollbook_site.model.findings import FoundTable

_ROLL = roll_words(())
_ODDS = re.compile(r"\d ?%|\d[- ]in[- ]\d")
_RANGE = re.compile(r"\d ?[-–—] ?\d")
_TWO_DIGITS = re.compile(r"d66|\*10\+")


def is_in_doubt(section: Section, plan: Plan) -> bool:
    tables = [found for group in plan.groups for found in group]
    always = [group[0] for place, group in enumerate(plan.groups) if place not in plan.decided]
    return (
        any(_takes_input(found) and found.table.id not in plan.by_column for found in tables)
        or any(_leads_on_unread(found.table) for found in tables)
        or any(_is_half_read(place, plan) for place in range(len(plan.groups)))
        or any(_has_terms(section, found, is_first=found is tables[0]) for found in always)
        or _has_stray_table(plan)
        or _says_to_choose(section, plan)
        or _asks_for_one_left_out(section, tables)
        or (_are_variants(section, [found.table for found in always]) and not _says_to_roll_each(section))
    )


def _takes_input(found: FoundTable) -> bool:
    """Whether the reader brings something to the roll: a modifier, a column, a die, or the numbers to look up."""
    table = found.table
    if table.modifier or table.mode == "pick" or found.is_pool or found.is_choice:
        return True
    # Keys under "HP" and "Pips" are numbers that were rolled for their own sake.
    headers = found.element.xpath("(.//tr)[1]/*[position() <= 2]") if _TWO_DIGITS.search(table.die) else []
    names = [text_of(cell) for cell in headers]
    is_dice = any(re.search(r"\d", name) or DIE.search(name) or _ROLL.search(name) for name in names)
    return bool(names) and all(names) and not is_dice and names[-1] not in table.columns


def _leads_on_unread(table: Table) -> bool:
    """A result that sends the reader to a table that was not found, or a formula, which is whole by itself."""
    for cell in (cell for row in table.rows for cell in row.cells):
        kinds = {part.kind for part in cell}
        is_order = TABLE.search(text := cell_text(cell)) and _ROLL.search(text)
        if kinds.intersection(BLANKS) or (is_order and kinds.isdisjoint(DRAWING)):
            return True
    return False


def _is_half_read(place: int, plan: Plan) -> bool:
    """Whether a table seems to choose among the others, in words that were not all matched to their names."""
    results = results_of(plan.groups[place])
    if len(results) > MOST_ROWS_BESIDE_A_NAME:
        return False
    others = [group[0].table for other, group in enumerate(plan.groups) if other != place]
    names = {stem for table in others for name in (short_title(table), *table.columns) for stem in stems(name)}
    alike = {text for text in results if len(text.split()) <= 4 and names.intersection(stems(text))}
    return len(alike) > 1 and 2 * len(alike) >= len(set(results)) and not alike <= plan.read[place]


def _has_stray_table(plan: Plan) -> bool:
    """Whether a table that only names others is followed by one that it does not name."""
    menus = (place for place, group in enumerate(plan.groups) if plan.read[place] >= set(results_of(group)))
    first = next(menus, len(plan.groups))
    return not plan.by_column and not plan.decided.issuperset(range(first + 1, len(plan.groups)))


def _is_order(text: str) -> bool:
    """ "When a 6 is rolled" tells nobody to roll."""
    return any(not word[0].endswith("ed") for word in _ROLL.finditer(text))


def _has_terms(section: Section, found: FoundTable, is_first: bool) -> bool:
    """Whether the words over a table give it a chance, a condition, a range of totals, or a number of rolls."""
    inner = list(section.around(found))
    titles = [*(text_of(each.heading) for each in inner), *found.table.columns, found.table.title]
    if any(sign.search(title) for title in titles if not title.endswith("?") for sign in (IF, _ODDS, _RANGE)):
        return True
    said = [sentence for each in inner or [section] for text in each.prose for sentence in sentences(text)]
    orders = [text for text in (*titles, *said) if _ROLL.search(text)]
    if len(found.table.columns) == 1 and any(map(SEVERAL_TIMES.search, orders)):
        return True
    is_conditional = any(IF.search(text) and (_is_order(text) or text.endswith(":")) for text in said)
    return is_conditional or (not is_first and any(_ODDS.search(text) or CHANCE.search(text) for text in said))


def _says_to_choose(section: Section, plan: Plan) -> bool:
    """Whether the section's own words say that only some tables are used, and no table was read as saying which."""
    said = (sentence for text in section.prose for sentence in sentences(text))
    about_tables = [text for text in said if TABLE.search(text) or _is_order(text)]
    is_partial = any(IF.search(text) or _ODDS.search(text) or ONE_OF.search(text) for text in about_tables)
    return is_partial and not plan.decided


def _asks_for_one_left_out(section: Section, tables: Sequence[FoundTable]) -> bool:
    """A table that a result leads to is not rolled by itself, but the section's own words may ask for it."""
    orders = " ".join(table_key(text) for text in section.prose if _is_order(text))
    rolled = {found.table.id for found in tables}
    names = (table_key(short_title(found.table)) for found in section.tables if found.table.id not in rolled)
    return any(f" {name} " in f" {orders} " for name in names)


def _says_to_roll_each(section: Section) -> bool:
    return any(EVERY_TABLE.search(text) for text in section.prose)


def _are_variants(section: Section, tables: Sequence[Table]) -> bool:
    """Whether two tables give one kind of thing for different cases, as their names, headers or rows show."""
    names = [name_words(short_title(table)) for table in tables]
    if len({re.sub(r"[\W\d]", "", table.title) for table in tables}) < len(tables):
        return True
    # "Tavern name" and "Tavern drink" under "The tavern" are parts of one thing.
    first = names[0][0] if names and names[0] else ""
    is_subject = first in name_words(text_of(section.heading)) and table_key(first) == first
    if is_subject and all(name[:1] == [first] for name in names):
        names = [name[1:] for name in names]
    rows = [{cell_text(row.cells[0]).casefold() for row in table.rows} for table in tables]
    for one, other in combinations(range(len(tables)), 2):
        are_questions = tables[one].title.endswith("?") and tables[other].title.endswith("?")
        if _are_alike(names[one], names[other]) and not are_questions:
            return True
        if (headers := _headers(tables[one])) and headers == _headers(tables[other]):
            return True
        shared = len(rows[one] & rows[other])
        if shared > 2 and 4 * shared >= min(len(rows[one]), len(rows[other])):
            return True
    return False


def _are_alike(one: list[str], other: list[str]) -> bool:
    """Names that end alike, or differ in one word, as "Male names" and "Female names" do."""
    if min(len(one), len(other)) < 2:
        return False
    differing = sum(word != counterpart for word, counterpart in zip(one, other, strict=False))
    return one[-1] == other[-1] or (len(one) == len(other) and differing == 1)


def _headers(table: Table) -> list[str]:
    """Those that say what the table gives, as "Result" does not."""
    return [table_key(name) for name in table.columns if name and not NUMBER_LABEL.fullmatch(name)]
