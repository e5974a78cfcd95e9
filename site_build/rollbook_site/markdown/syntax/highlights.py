"""Obsidian's `==highlight==`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_HIGHLIGHT = re.compile(r"(?<![=A-Za-z0-9])==(?![\s=])((?:[^=]|=(?!=))++)(?<!\s)==(?!=)")


def install(md: MarkdownIt) -> None:
    md.inline.ruler.push("highlight", _highlight)


def _highlight(state: StateInline, silent: bool) -> bool:
    found = _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if found is None or silent:
        return False
    limit = state.posMax
    state.push("mark_open", "mark", 1)
    state.pos, state.posMax = found.span(1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = found.end(), limit
    return True
