"""`##Heading`, which older Markdown accepts. One `#` is an Obsidian tag, unless the page writes all headings so."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from rollbook_site.markdown.scanning import INTERRUPTS, match_line, text_tokens

_HEADING = re.compile(r"(#{1,6}+)(?=[^\s#]|[\xa0\u3000])(.*\w.*)")
_DEEPER = re.compile(r"^#{2,6}+\w", re.MULTILINE)


def install(md: MarkdownIt) -> None:
    md.block.ruler.after("heading", "unspaced_heading", _heading, INTERRUPTS)


def _heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = match_line(_HEADING, state, line)
    if found is None:
        return False
    if found[1] == "#" and not found[2][0].isspace():
        if "is_unspaced" not in state.env:
            state.env["is_unspaced"] = _DEEPER.search(state.src) is not None
        if not state.env["is_unspaced"] or found[2][0].isdigit():
            return False
    if not silent:
        state.tokens += text_tokens("heading", f"h{len(found[1])}", found[2].rstrip("# \t"), line)
        state.line = line + 1
    return True
