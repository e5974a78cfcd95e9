"""A page as sections, each with its tables and the prose beside them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml.html import HtmlElement

from rollbook_site.html.text import HEADINGS, text_of
from rollbook_site.model.findings import FoundTable, PageFindings


@dataclass(eq=False)
class Section:
    heading: HtmlElement
    tables: list[FoundTable] = field(default_factory=list)
    """Its subsections' too."""
    inner: "list[Section]" = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    """Its own paragraphs and list items."""

    def all_within(self) -> "Iterator[Section]":
        yield self
        for section in self.inner:
            yield from section.all_within()

    def around(self, found: FoundTable) -> "Iterator[Section]":
        """The subsections that hold a table, from the outermost in."""
        for section in self.inner:
            if any(other is found for other in section.tables):
                yield section
                yield from section.around(found)


def outline(page: PageFindings) -> list[Section]:
    """A check is part of the rules, and counts as neither table nor prose."""
    printed: dict[HtmlElement, list[FoundTable]] = {}
    for found in page.tables:
        printed.setdefault(found.element, []).extend([] if found.is_check else [found])
    top: list[Section] = []
    around: list[Section] = []
    for element in page.tree.iter(*HEADINGS, "p", "li", *{str(element.tag) for element in printed}):
        if any(outer in printed for outer in element.iterancestors()):
            continue
        if element.tag in HEADINGS:
            around = [section for section in around if str(section.heading.tag) < str(element.tag)]
            (around[-1].inner if around else top).append(section := Section(element))
            around.append(section)
        elif element in printed:
            for section in around:
                section.tables += printed[element]
        elif around and element.tag in ("p", "li") and next(element.iterancestors("li"), None) is None:
            around[-1].prose.append(text_of(element))
    return top
