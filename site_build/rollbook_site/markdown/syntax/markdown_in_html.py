"""Markdown inside an HTML element that says `markdown="1"`, as kramdown and Python-Markdown allow."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.common.html_blocks import block_names

from rollbook_site.markdown.scanning import Edit, Prose, Source

_ASKS = r"""\smarkdown(?:=["']?(?:1|block|span)["']?)?(?=[\s>])"""
_TAG = rf"(?P<indent>^[ \t]++)(?![`~]{{3}})|<(?P<slash>/?)(?P<name>{'|'.join(block_names)})(?P<rest>(?:\s[^<>]*+)?>)"
_ONE_LINE = re.compile(rf"(<(\w++)(?=[^<>]*?{_ASKS})[^<>]*+>)(.{{0,5000}}?)(</\2>)")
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
    edits: list[Edit] = []
    stack: list[_Open] = []
    margin = ""
    prose = Prose(source, _TAG)
    for found in prose:
        if found["indent"]:
            if stack:
                edits.append(Edit(*found.span(), margin + found[0][len(margin) + stack[-1].dedent :]))
        elif found["slash"]:
            if stack and stack[-1].name == found["name"]:
                stack.pop()
                if not stack or stack[-1].is_markdown:
                    edits.append(Edit(found.end(), found.end(), "\n"))
        elif whole := _ONE_LINE.match(text, found.start()):
            prose.position = whole.end()
            if stack and stack[-1].is_markdown:
                edits.append(Edit(whole.end(), whole.end(), "\n"))
        elif (asks := re.search(_ASKS, found["rest"])) or (stack and found["name"] != "hr"):
            if not stack:
                before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
                margin = before if before.isspace() else ""
            inner = _FIRST_INDENT.match(text, found.end())
            dedent = max(len(inner[1]) - len(margin), 0) if inner else stack[-1].dedent if stack else 0
            stack.append(_Open(found["name"], bool(asks), dedent))
            if asks:
                edits.append(Edit(found.end(), found.end(), "\n" if inner else f"\n\n{margin}"))
    return source.edited(edits)


def render_one_liners(html: str, render_inline: Callable[[str], str]) -> str:
    if "markdown" not in html:
        return html
    return _ONE_LINE.sub(lambda found: found[1] + render_inline(found[3]) + found[4], html)
