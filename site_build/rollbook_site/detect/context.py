"""What a page says around a block: its headings, and the sentences that lead to it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from lxml.html import HtmlElement

from rollbook_site.html.text import HEADINGS, INLINE, narrow, runs_of, text_of

_LEAD_BLOCKS = 3
_LONGEST_LEAD = 1500
_LONGEST_TITLE = 80
CAPTION_PREFIX = re.compile(
    r"(?i:table|tabelle|tableau|tabla|tabela|таблица)(?: (?P<number>[\d.–-]*\d))?"
    r"(?: ?[-–—:.](?!\d) ?|(?<=\d) (?=[A-Z]))"
)


@dataclass(eq=False)
class Section:
    """A heading and what follows it. The page itself is the section of level 0."""

    element: HtmlElement | None = None
    parent: "Section | None" = None
    level: int = 0
    opening: list[HtmlElement] = field(default_factory=list)
    """Its first paragraphs."""

    @cached_property
    def heading(self) -> str:
        return "" if self.element is None else text_of(self.element)[:_LONGEST_LEAD]

    @cached_property
    def introduction(self) -> str:
        return " ".join(text_of(paragraph)[:_LONGEST_LEAD] for paragraph in self.opening)

    def lineage(self) -> Iterator["Section"]:
        section: Section | None = self
        while section:
            yield section
            section = section.parent

    def after(self, heading: HtmlElement) -> "Section":
        level = HEADINGS.index(str(heading.tag)) + 1
        return Section(heading, next(section for section in self.lineage() if section.level < level), level)

    def note(self, paragraph: HtmlElement) -> None:
        if len(self.opening) < _LEAD_BLOCKS:
            self.opening.append(paragraph)


@dataclass(frozen=True)
class Context:
    block: HtmlElement
    section: Section

    @property
    def heading(self) -> str:
        return self.section.heading

    @cached_property
    def lead(self) -> list[str]:
        """The text of the blocks just above, nearest first, back to the last heading or table."""
        return [text[-_LONGEST_LEAD:] for _, text in self._above]

    @cached_property
    def title_element(self) -> HtmlElement | None:
        """A caption, or a line above that is set as one."""
        if (caption := self.block.find("caption")) is not None:
            return caption
        for element, text in self._above[:2]:
            if len(text) <= _LONGEST_TITLE and element is not None and _is_title(element, text):
                return element
        return None

    @cached_property
    def title_line(self) -> str:
        return "" if self.title_element is None else text_of(self.title_element)

    @property
    def is_under_title(self) -> bool:
        """Whether no text stands between the block and its heading or title line."""
        return self.lead[:1] in ([], [self.title_line])

    @cached_property
    def sequel(self) -> str:
        """The paragraph or list just below, where modifiers are often listed."""
        below = self.block.getnext()
        return text_of(below)[:_LONGEST_LEAD] if below is not None and below.tag in ("p", "ul") else ""

    @cached_property
    def stressed(self) -> str:
        """The first bold phrase of the sentence that leads in, as in "When you **haggle**"."""
        for element in (self.block if self.block.tag == "p" else None, *(element for element, _ in self._above[:1])):
            for run in runs_of(element) if element is not None else ():
                if run.style == "strong" and len(run.text) <= _LONGEST_TITLE and not re.search(r"[\d+]", run.text):
                    return run.text
        return ""

    @cached_property
    def _above(self) -> list[tuple[HtmlElement | None, str]]:
        above: list[tuple[HtmlElement | None, str]] = []
        element = self.block
        for _ in range(4 * _LEAD_BLOCKS):
            previous, parent = element.getprevious(), element.getparent()
            if parent is None or len(above) == _LEAD_BLOCKS:
                break
            if parent.tag == "li" and (previous is None or previous.tag in INLINE):
                return [*above, (None, text)] if (text := _own_text(parent, element)) else above
            if previous is None:
                element = parent
                continue
            element = previous
            if not isinstance(element.tag, str) or element.tag == "pre":
                continue
            if element.tag in HEADINGS or next(element.iter("table"), None) is not None:
                break
            if element.tag in ("ol", "ul") and self.block.tag != "table":
                break
            if text := text_of(element):
                above.append((element, text))
        return above


def _own_text(item: HtmlElement, nested: HtmlElement) -> str:
    """What a tight list item says before the block nested in it."""
    inline = reversed(list(islice(nested.itersiblings(preceding=True), 20)))
    pieces = (child.text_content() + (child.tail or "") for child in inline if isinstance(child.tag, str))
    return " ".join("".join([item.text or "", *pieces]).split())


def _is_title(element: HtmlElement, text: str) -> bool:
    if CAPTION_PREFIX.match(text) or element.tag in ("summary", "figcaption") or "title" in element.get("class", ""):
        return True
    plain = "".join(run.text for run in runs_of(element) if run.style != "strong")
    return plain != text and not text.endswith(".") and not re.sub(r"\(.*\)|\W", "", narrow(plain))
