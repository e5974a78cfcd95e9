"""Markdown inside an HTML element that says `markdown="1"`, as kramdown and Python-Markdown allow."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.common.html_blocks import block_names

from rollbook_site.markdown.scanning import Edit, Prose, Source

_ASKS = r"""\smarkdown(?:=["']?(?:1|block|span)["']?)?(?=[\s>])"""
_TAG = (
    r"(?P<comment>(?s:<!--.*?(?:-->|\Z)))|(?P<indent>^[ \t]++)"
    rf"|<(?P<slash>/?)(?P<name>{'|'.join(block_names)})(?P<rest>(?:\s[^<>]*+)?>)"
)
_ONE_LINE = re.compile(rf"(<(\w++)(?=[^<>]*?{_ASKS})[^<>]*+>)(.{{0,5000}}?)(</\2>)")
_DEEPEST = 200
_FIRST_INDENT = re.compile(r"\s*\n([ \t]*)")


@dataclass
class _Open:
    name: str
    is_markdown: bool
    dedent: int


def open_up_html(source: Source) -> Source:
    """CommonMark reads Markdown in HTML after a blank line and without indentation, so give it both."""
    text = source.text
    if "markdown" not in text or not re.search(_ASKS, text):
        return source
    opener = _Opener(text)
    prose = Prose(source, _TAG)
    for found in prose:
        if found["indent"]:
            opener.dedent(found)
        elif found["slash"]:
            opener.close(found)
        elif whole := _ONE_LINE.match(text, found.start()):
            prose.position = whole.end()
            opener.end_block(whole.end())
        elif found["name"] not in (None, "hr"):
            opener.open(found)
    return source.edited(opener.edits)


class _Opener:
    """Follows the block elements that are open, from the first that asks for Markdown."""

    def __init__(self, text: str) -> None:
        self.edits: list[Edit] = []
        self._text = text
        self._stack: list[_Open] = []
        self._margin = ""

    def open(self, tag: re.Match[str]) -> None:
        asks = re.search(_ASKS, tag["rest"]) is not None
        if not asks and not self._stack:
            return
        if not self._stack:
            before = self._text[self._text.rfind("\n", 0, tag.start()) + 1 : tag.start()]
            self._margin = before if before.isspace() else ""
        inner = _FIRST_INDENT.match(self._text, tag.end())
        outer = self._stack[-1].dedent if self._stack else 0
        self._stack.append(_Open(tag["name"], asks, max(len(inner[1]) - len(self._margin), 0) if inner else outer))
        if asks:
            self.edits.append(Edit(tag.end(), tag.end(), "\n" if inner else f"\n\n{self._margin}"))

    def close(self, tag: re.Match[str]) -> None:
        """Also closes what was left open inside, as `li` and `td` may be."""
        if any(element.name == tag["name"] for element in self._stack[-_DEEPEST:]):
            while self._stack.pop().name != tag["name"]:
                pass
            self.end_block(tag.end(), is_last=not self._stack)

    def end_block(self, position: int, is_last: bool = False) -> None:
        if is_last or (self._stack and self._stack[-1].is_markdown):
            self.edits.append(Edit(position, position, "\n"))

    def dedent(self, indent: re.Match[str]) -> None:
        if self._stack:
            kept = indent[0][len(self._margin) + self._stack[-1].dedent :]
            self.edits.append(Edit(*indent.span(), self._margin + kept))


def render_one_liners(html: str, render_inline: Callable[[str], str]) -> str:
    if "markdown" not in html:
        return html
    return _ONE_LINE.sub(lambda found: found[1] + render_inline(found[3]) + found[4], html)
