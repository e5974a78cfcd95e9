"""A page's generators, rules, calculators and sheets, as they are written."""

from dataclasses import dataclass

from lxml.html import HtmlElement

from rollbook_site.model.findings import Page, PageFindings, Problem


@dataclass(frozen=True, eq=False)
class Block:
    page: Page
    language: str
    text: str
    line: int
    """The source line of the opening fence."""
    element: HtmlElement
    """What the renderer made of it."""

    def problem(self, line: int, message: str) -> Problem:
        return Problem(self.page.path, line, "block", message)


def find_blocks(findings: PageFindings) -> list[Block]:
    return [Block(findings.page, *fence) for fence in findings.fences]
