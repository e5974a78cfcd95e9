"""Reads one page as an outline: its sections, with their text, their widgets and the names that open their blocks."""

from collections import defaultdict
from dataclasses import dataclass

from lxml import etree
from lxml.html import HtmlElement

from rollbook_site.entries.run_ins import RunIn, defined, is_shown, run_ins, shown_text, table_rows
from rollbook_site.html.text import HEADINGS, INLINE
from rollbook_site.model.entries import Entry, Field
from rollbook_site.model.findings import FoundTable, FoundWidget, PageFindings

_NO_TEXT = frozenset({"script", "style", "svg", "template", "nav", "hr", "br", "img", "dd"})
_LEAVES = frozenset({"p", "pre", "summary", "figcaption"})
_LONGEST_SUBTITLE = 120


@dataclass
class Named:
    """A run-in. Only the whole book can tell whether it is an entry, or a field of its section."""

    run_in: RunIn
    section: Entry


class Outline:
    def __init__(self, findings: PageFindings, page: Entry, title: HtmlElement | None) -> None:
        """`title` is the heading that names the page, if one does."""
        self.items: list[Entry | Named] = [page]
        """In the page's order."""
        self._title = title
        self._open: list[tuple[str, Entry]] = [("", page)]
        """The sections that the walk is in, each with its heading's tag."""
        self._widgets: dict[HtmlElement, list[FoundTable | FoundWidget]] = defaultdict(list)
        for table in findings.tables:
            self._widgets[table.element].append(table)
        for widget in findings.widgets:
            if str(widget.element.tag).startswith("rb-"):  # a hidden generator leaves only its recipe
                self._widgets[widget.anchor].append(widget)
        self._replaced = {widget.anchor for widget in findings.widgets if widget.replaces_anchor}
        self._read_inside(findings.tree)

    @property
    def _section(self) -> Entry:
        return self._open[-1][1]

    def _read_inside(self, holder: HtmlElement) -> None:
        """A section that starts in a box ends with it."""
        outside, excluded_under = self._open.copy(), ""
        self._add_text(holder.text)
        for block in holder:
            tag = block.tag
            if excluded_under and not (tag in HEADINGS and str(tag) <= excluded_under):
                continue
            excluded_under = ""
            if tag in HEADINGS and block.get("data-search-exclude") is not None:
                excluded_under = str(tag)
                continue
            if isinstance(tag, str) and is_shown(block):
                self._read(block, tag)
            for _, section in self._open[1:]:
                if section.elements[0].getparent() is holder and section.elements[-1] is not block:
                    section.elements.append(block)
            self._add_text(block.tail)
        if len(holder) > 1:
            self._open = outside

    def _read(self, block: HtmlElement, tag: str) -> None:
        if tag in HEADINGS:
            self._start_section(block, tag)
        if block in self._widgets:
            self._add_widgets(block)
        if tag in HEADINGS or tag in _NO_TEXT or block in self._replaced:
            return
        if tag == "table":
            for row in table_rows(block):
                self._add(row)
        elif tag == "dt":
            self._add(defined(block) or "")
        elif tag in _LEAVES or tag in INLINE or _holds_only_text(block):
            self._read_text(block)
        elif tag == "li" and block.find("p") is None:
            self._read_text(block)
            for inner in block.iter("ol", "ul", "table"):
                self._add_widgets(inner)
        else:
            self._read_inside(block)

    def _read_text(self, block: HtmlElement) -> None:
        text, section = shown_text(block), self._section
        found = run_ins(block, text)
        for run_in in found:
            self._add(run_in)
        if sum(len(each.name) + len(each.value) + 6 for each in found) < len(text) or not found:
            is_first = not section.passages and self.items[-1] is section
            if is_first and len(text) <= _LONGEST_SUBTITLE and _is_italic(block):
                section.subtitle = text
            self._add(text)

    def _start_section(self, heading: HtmlElement, tag: str) -> None:
        if heading is self._title or not (title := shown_text(heading).rstrip("¶")):
            return
        while self._open[-1][0] >= tag:
            self._open.pop()
        anchor = heading.get("id") or self._section.anchor
        section = Entry("section", title, self._section.page, anchor, [heading], self._section)
        self._open.append((tag, section))
        self.items.append(section)

    def _add_widgets(self, block: HtmlElement) -> None:
        section = self._section
        for found in self._widgets.pop(block, ()):
            title = found.table.title if isinstance(found, FoundTable) else found.title
            self.items.append(
                Entry("widget", title, section.page, section.anchor, [found.element], section, found=found)
            )

    def _add_text(self, text: str | None) -> None:
        if text and not text.isspace():
            self._add(" ".join(text.split()))

    def _add(self, read: RunIn | Field | str) -> None:
        if isinstance(read, RunIn):
            self.items.append(Named(read, self._section))
        elif isinstance(read, Field):
            self._section.fields.append(read)
        elif read:
            self._section.passages.append(read)


def _holds_only_text(block: HtmlElement) -> bool:
    return all(child.tag in INLINE or child.tag == "br" for child in block.iterchildren(etree.Element))


def _is_italic(block: HtmlElement) -> bool:
    return len(block) == 1 and block[0].tag in ("em", "i") and not f"{block.text or ''}{block[0].tail or ''}".strip()
