"""Finds Rollbook's fenced blocks in a rendered page."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

import lxml.html
from lxml.html import HtmlElement

from rollbook_site.markdown import render_html
from rollbook_site.model.findings import Page, PageFindings, Problem

LANGUAGES = ("rule", "generator", "calculator", "sheet")
_FENCE = re.compile(rf"(?:```|~~~) *(?:{'|'.join(LANGUAGES)})\b", re.IGNORECASE)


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

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, with its number in the source."""
        return ((number, line) for number, line in enumerate(self.text.split("\n"), self.line + 1) if line.strip())


def find_blocks(findings: PageFindings) -> list[Block]:
    """Some highlighters drop a fence's language. Then the block is known by its text, which our own renderer reads."""
    if findings.tree.find(".//pre") is None:
        return []
    ours: defaultdict[str, deque[Block]] = defaultdict(deque)
    if _FENCE.search(findings.page.source) and findings.tree.find(".//pre[@data-line]") is None:
        tree = lxml.html.fragment_fromstring(render_html(findings.page.source), create_parent="div")
        for block in _fences(findings.page, tree):
            ours[_squeezed(block.text)].append(block)
    blocks = []
    for block in _fences(findings.page, findings.tree):
        twin = twins.popleft() if (twins := ours.get(_squeezed(block.text))) else block
        if twin.language in LANGUAGES:
            blocks.append(Block(twin.page, twin.language, twin.text, twin.line, block.element))
    return blocks


def _fences(page: Page, tree: HtmlElement) -> Iterator[Block]:
    for pre in tree.iter("pre"):
        if (code := pre.find("code")) is not None:
            language = re.search(r"\blanguage-(\S+)", code.get("class", ""))
            line = pre.get("data-line", "")
            wrapper = next((div for div in pre.iterancestors("div") if "highlight" in div.classes), pre)
            yield Block(
                page,
                language[1].lower() if language else "",
                code.text_content(),
                int(line) if line.isdecimal() else 1,
                wrapper,
            )


def _squeezed(text: str) -> str:
    return " ".join(text.split())
