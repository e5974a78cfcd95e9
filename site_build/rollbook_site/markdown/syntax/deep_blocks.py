"""Blocks that are nested too deeply to parse stay as text. markdown-it would drop them, and the rest of the page."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph

_DEEPEST = 120
"""A quote or a box counts as one, and a list as two, with its item."""


def install(md: MarkdownIt) -> None:
    md.options["maxNesting"] = _DEEPEST + 4  # so that the last container to open can still hold a paragraph
    md.block.ruler.before(md.block.ruler.get_all_rules()[0], "too_deep", _too_deep)


def _too_deep(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return state.level >= _DEEPEST and paragraph(state, line, end, silent)
