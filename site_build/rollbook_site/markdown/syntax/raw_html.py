"""HTML that authors write themselves. Its blocks get source lines like any other."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from rollbook_site.markdown.syntax.markdown_in_html import render_one_liners

_BLOCK = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b.*?(?:</\1|\Z)|(?P<tag><(?:table|tr|[uod]l|li|p|h[1-6]))(?=[\s>])",
    re.DOTALL | re.IGNORECASE,
)


def install(md: MarkdownIt) -> None:
    md.core.ruler.after("block", "raw_html", _raw_html)


def _raw_html(state: StateCore) -> None:
    if state.inlineMode or "<" not in state.src:
        return
    lines = state.env["lines"]
    for token in state.tokens:
        if token.type == "html_block" and token.map:
            html = render_one_liners(token.content, state.md.renderInline)
            token.content = _numbered(html, lines[token.map[0] : token.map[1]])


def _numbered(html: str, lines: list[int]) -> str:
    counted = line = 0

    def number(found: re.Match[str]) -> str:
        nonlocal counted, line
        line += html.count("\n", counted, found.start())
        counted = found.start()
        return f'{found[0]} data-line="{lines[line]}"' if found["tag"] else found[0]

    return _BLOCK.sub(number, html)
