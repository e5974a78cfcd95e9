"""Adds the widgets that authors write, and those that they get unasked, to a linked book."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from rollbook_site.blocks import Block, find_blocks
from rollbook_site.findings import FoundWidget, LinkedBook, Problem

Finder = Callable[[LinkedBook, Mapping[str, list[Block]]], Iterable[tuple[str, FoundWidget] | Problem]]
"""Given each page's blocks, yields each widget with its page's path, and each problem."""

FINDERS: list[Finder] = []


def add_widgets(book: LinkedBook) -> LinkedBook:
    blocks = {path: find_blocks(findings) for path, findings in book.pages.items()}
    widgets: dict[str, list[FoundWidget]] = {path: [] for path in book.pages}
    problems = list(book.problems)
    for finder in FINDERS:
        for found in finder(book, blocks):
            if isinstance(found, Problem):
                problems.append(found)
            else:
                widgets[found[0]].append(found[1])
    pages = {path: replace(findings, widgets=tuple(widgets[path])) for path, findings in book.pages.items()}
    return replace(
        book, pages=pages, problems=tuple(sorted(problems, key=lambda problem: (problem.file, problem.line)))
    )
