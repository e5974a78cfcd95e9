"""Adds the widgets that authors write, and those that they get unasked, to a linked book."""

from dataclasses import replace
from itertools import chain

from rollbook_site.author_code.load import RulesFiles
from rollbook_site.blocks.find import find_blocks
from rollbook_site.blocks.forms import FormFinder
from rollbook_site.blocks.generators import find_generators
from rollbook_site.detect.lookup_tables import with_grids
from rollbook_site.model.findings import Book, FoundWidget, Problem


def add_widgets(book: Book, rules: RulesFiles) -> Book:
    blocks = [block for findings in book.pages.values() for block in find_blocks(findings)]
    # Only a book with rules or formulas pays for reading every table again.
    if rules.sources or any(block.language != "generator" or "look up" in block.text.lower() for block in blocks):
        book = with_grids(book)
    widgets: dict[str, list[FoundWidget]] = {name: [] for name in book.pages}
    problems = [*book.problems, *filter(None, [rules.fault])]
    finder = FormFinder(book, rules.library)
    forms = list(finder.find(blocks))  # first, since a generator may fill one of its sheets
    for found in chain(find_generators(book, blocks, finder.sheet_called), forms):
        if isinstance(found, Problem):
            problems.append(found)
        else:
            widgets[found[0]].append(found[1])
    pages = {name: replace(findings, widgets=tuple(widgets[name])) for name, findings in book.pages.items()}
    return replace(
        book, pages=pages, problems=tuple(sorted(problems, key=lambda problem: (problem.file, problem.line)))
    )
