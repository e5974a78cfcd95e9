"""Shows the author each block's mistake beside the block. Only a preview does, so no reader sees one."""

from collections import defaultdict

from lxml.html import HtmlElement
from lxml.html.builder import E
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from rollbook_mkdocs.playable import PlayablePlugin
from rollbook_site.blocks.find import find_blocks
from rollbook_site.model.findings import Book, PageFindings, Problem
from rollbook_site.publish.annotate import inner_html


def show_mistakes(config: MkDocsConfig) -> None:
    """Joins this build between reading the book and annotating it, when each block is still in its page."""
    plugin = config.plugins["rollbook"]
    assert isinstance(plugin, PlayablePlugin)

    def read(files: Files) -> Book:
        book = PlayablePlugin.read(plugin, files)
        by_page = defaultdict(list)
        for problem in book.problems:
            if problem.kind == "block":
                by_page[problem.file].append(problem)
        for findings in book.pages.values():
            if (problems := by_page.get(findings.page.path)) and (page := files.src_uris[findings.page.path].page):
                _add_notes(findings, problems)
                page.content = inner_html(findings.tree)
        return book

    plugin.read = read  # type: ignore[method-assign]


def _add_notes(findings: PageFindings, problems: list[Problem]) -> None:
    blocks = find_blocks(findings)
    for problem in problems:
        holders = [block for block in blocks if 0 <= problem.line - block.line <= block.text.count("\n") + 1]
        # A block that is embedded from another page has that page's line numbers, which may overlap.
        played = {widget.anchor for widget in findings.widgets}
        anchors = sorted((block.element for block in holders), key=lambda element: element in played)
        (anchors[0] if anchors else findings.tree[0]).addprevious(_note(problem))


def _note(problem: Problem) -> HtmlElement:
    text = f"{problem.file}:{problem.line}: {problem.message}"
    printable = "".join(each if each.isprintable() or each == "\n" else " " for each in text)
    return E.div(printable, {"class": "rb-mistake rb-error", "role": "note"})
