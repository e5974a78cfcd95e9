"""A file of the book, as the pages that were made of it."""

from dataclasses import dataclass, field
from functools import cached_property

from lxml.html import HtmlElement

from rollbook_site.html.source_lines import Lines
from rollbook_site.model.findings import Page


@dataclass(frozen=True)
class SourceFile:
    """Line numbers, overrides and the way of writing dice belong to a file, however it is split."""

    path: str
    pages: list[Page] = field(default_factory=list)
    trees: list[HtmlElement] = field(default_factory=list)
    """One for each page."""

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.trees, self.pages[0].source)

    @cached_property
    def rough_text(self) -> str:
        """All text, seen or not, with no gaps between blocks. It shows quickly what needs a closer look."""
        return "".join(tree.text_content() for tree in self.trees)
