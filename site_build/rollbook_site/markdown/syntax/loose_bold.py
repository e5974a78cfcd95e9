"""Bold that CommonMark refuses and older Markdown shows: `**Armor: **2`, or `**「剣」**を`."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_BOLD = re.compile(r"(?<!\*)\*\*(?!\*)(?=(?>[^*]*?[^\W\d_]))([^*]++)\*\*(?!\*)")
_SEAM = re.compile(r"(?<=[^\s*])\*{4}(?=[^\s*])")


def install(md: MarkdownIt) -> None:
    md.core.ruler.before("text_join", "loose_bold", _loose_bold)  # where an escaped star is still a token of its own


def _loose_bold(state: StateCore) -> None:
    for block in state.tokens:
        if block.children and "**" in block.content:
            _part_neighbours(block.children)
            block.children = [new for token in block.children for new in _split(token)]


def _part_neighbours(tokens: list[Token]) -> None:
    """Word processors export two bold runs as `**1****Choose**`, which CommonMark reads as one with stars in it."""
    for before, token in pairwise(tokens):
        if before.type == "strong_open" and token.type == "text":
            token.content = _SEAM.sub(" ", token.content)


def _split(token: Token) -> list[Token]:
    if token.type != "text" or "**" not in token.content:
        return [token]
    tokens = []
    for position, text in enumerate(_BOLD.split(token.content)):
        words = Token("text", "", 0, content=text)
        is_bold = position % 2
        tokens += (
            [Token("strong_open", "strong", 1), words, Token("strong_close", "strong", -1)] if is_bold else [words]
        )
    return tokens
