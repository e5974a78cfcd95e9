"""GitHub's alerts and Obsidian's callouts: a quote that opens with `[!type]`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from rollbook_site.markdown.syntax.admonitions import opening_tokens

_MARKER = re.compile(r"\[!(?P<kind>[\w -]+)(?:\|[^\]\n]*)?\](?![(\[])(?P<fold>[+-]?)(?P<title>.*)\n?")


def install(md: MarkdownIt) -> None:
    md.core.ruler.after("block", "callouts", _callouts)


def _callouts(state: StateCore) -> None:
    if "[!" not in state.src:
        return
    tokens: list[Token] = []
    tags: list[str] = []
    position = 0
    while position < len(state.tokens):
        token = state.tokens[position]
        new, taken = [token], 1
        if token.type == "blockquote_open":
            if callout := _callout(state.tokens[position + 1 : position + 4]):
                new, taken = callout, 4
            tags.append(new[0].tag)
        elif token.type == "blockquote_close":
            token.tag = tags.pop()
        tokens += new
        position += taken
    state.tokens[:] = tokens


def _callout(paragraph: list[Token]) -> list[Token] | None:
    """The tokens that replace a quote's opening and its first paragraph."""
    # A rule under the first lines makes Markdown read them as a heading.
    is_underlined = paragraph[0].type == "heading_open" and paragraph[0].markup in ("-", "=")
    if not (is_underlined or paragraph[0].type == "paragraph_open"):
        return None
    if not (found := _MARKER.match(paragraph[1].content)):
        return None
    assert paragraph[0].map is not None
    line, end = paragraph[0].map
    paragraph[0].map = [min(line + 1, end - 1), end]
    paragraph[1].content = paragraph[1].content[found.end() :]
    opening = opening_tokens(found["kind"], found["title"].strip() or None, found["fold"], line)
    rule = [Token("hr", "hr", 0, block=True)] if is_underlined else []
    paragraph[0].tag = paragraph[2].tag = "p"
    paragraph[0].type, paragraph[2].type = "paragraph_open", "paragraph_close"
    return opening + (paragraph if paragraph[1].content else []) + rule
