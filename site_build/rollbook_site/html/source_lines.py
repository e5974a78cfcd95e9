"""Finds the source line of a block."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from html import unescape
from itertools import accumulate, islice

from lxml.html import HtmlElement

from rollbook_site.html.parse import elements_in
from rollbook_site.html.text import HEADINGS, number_in

_FRONT_MATTER = re.compile(r"\A\ufeff?---[ \t]*\r?\n.*?\n(?:---|\.\.\.)[ \t]*(?=\r?\n)", re.DOTALL)
_UNSEEN = re.compile(
    r"\]\([^()\n]{0,500}\)|\]\[[^\[\]\n]{0,100}\]|<[a-zA-Z/!][^<>\n]{0,500}>|\{[:#.][^{}\n]{0,200}\}|:[a-z][\w-]{1,60}:"
)
_NOT_WORD = re.compile(r"[\W_]+")
_SIGNATURE = 24
_REACH = 20_000


def given_line(element: HtmlElement) -> int:
    """The line that the renderer noted, or 0."""
    return number_in(element, "data-line", 0)


class Lines:
    """The lines of one file's blocks, given the tree of each of its pages. A line that cannot be told is 1."""

    def __init__(self, trees: Sequence[HtmlElement], source: str) -> None:
        self._trees = trees
        self._source = source

    def of(self, block: HtmlElement) -> int:
        # Detection may have put a paragraph inside a list item since the blocks were matched.
        return given_line(block) or self._matched.get(block) or self._matched.get(block.getparent(), 1)

    def of_comment(self, text: str, occurrence: int) -> int:
        """The line of the file's nth comment with this text."""
        lines = self._comments.get(" ".join(text.split()), [1])
        return lines[min(occurrence, len(lines) - 1)]

    @cached_property
    def _comments(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        first, *pieces = self._source.split("<!--")
        line = 1 + first.count("\n")
        for piece in pieces:
            found.setdefault(" ".join(piece.partition("-->")[0].split()), []).append(line)
            line += piece.count("\n")
        return found

    @cached_property
    def _matched(self) -> dict[HtmlElement | None, int]:
        """Where the renderer gives no lines, each block's first letters are looked for after those of the last."""
        source = _FRONT_MATTER.sub(lambda front: "\n" * front[0].count("\n"), self._source)
        printed = source.split("\n")
        letters = [_NOT_WORD.sub("", unescape(_UNSEEN.sub("", line))) for line in printed]
        text, starts = "".join(letters), [0, *accumulate(map(len, letters))]
        found: dict[HtmlElement | None, int] = {}
        cursor, line = 0, 1
        for block in elements_in(self._trees, *HEADINGS, "p", "pre", "li", "tr", "caption", "dt", "summary"):
            whole = _NOT_WORD.sub("", "".join(islice(block.itertext(), 400)))
            if 0 < (given := given_line(block)) <= len(printed):
                line = given
                cursor = starts[line - 1]
            if (position := _find(text, whole, cursor)) is not None:
                line = bisect_right(starts, position)
                # An item's paragraphs and lists are still to come, and start where it does.
                is_whole = block.tag != "li" or not any(child.tag in ("p", "ul", "ol", "table") for child in block)
                cursor = position + (len(whole) if text.startswith(whole, position) else 1) * is_whole
            found[block] = line
            owner = next(block.iterancestors("ol", "ul") if block.tag == "li" else block.iterancestors("table"), None)
            if owner is not None and whole and owner not in found:
                found[owner] = _table_start(printed, line) if owner.tag == "table" else line
        return found


def _find(text: str, letters: str, cursor: int) -> int | None:
    """Markup that we do not know may break up a block's opening, so the nearest of two tries counts."""
    tries = (text.find(letters[:size], cursor, cursor + _REACH) for size in (_SIGNATURE, _SIGNATURE // 3) if letters)
    return min((position for position in tries if position >= 0), default=None)


def _table_start(printed: list[str], line: int) -> int:
    """Walks up from the first row with text, past a blank header or opening tags."""
    start = line
    while start > max(1, line - 8) and "<table" not in printed[start - 1]:
        above = printed[start - 2].strip()
        if not re.fullmatch(r"[->:\s]*\|[-:|\s]*|(?:<t[^<>]*>|</?col[^<>]*>|\s)+", above.replace("[]()", "")[:2000]):
            break
        start -= 1
    return start
