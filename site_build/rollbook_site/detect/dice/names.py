"""Says what a roll is for, where the text surely does."""

import re
from functools import cache

from lxml.html import HtmlElement

from rollbook_site.detect.dice.printed import Mention
from rollbook_site.detect.dice.tokens import BREAK, Words, kinds_of, tokens_before
from rollbook_site.html.text import HEADINGS, INLINE, text_of

_REACH = 240
_NAME = re.compile(r"(?=.{2,32}\Z)(?:\d+(?:st|nd|rd|th)[ -])?[^\W\d_]+(?:(?:[-'’/]|,? )[^\W\d_]+){0,3}")
_RUN_IN = re.compile(r"(?:\A|\n)\s*([^\n:.]{2,40}?) ?:([^\n.]{0,40})\Z")
_OPENERS = ("or", "and", "a", "an", "x")
_NOT_NOUNS = ("die", "result", "keep", "drop", "other change", "and", "add", "times", "unspaced", "condition")


class Namer:
    """Names the rolls of one page, whose text this is."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._text_of = cache(text_of)  # One label may stand before many rolls.
        self._headers: dict[HtmlElement, list[str]] = {}

    def name(self, element: HtmlElement, in_tail: bool, mention: Mention, end: int, is_ordered: bool) -> str:
        """Its subject and its kind, as in "Bite: fire damage", or whichever of them there is."""
        before = self._text[max(0, mention.start - _REACH) : mention.start]
        _, is_near, before = before.rpartition(BREAK)
        block = element
        while (in_tail or block.tag in INLINE) and (outer := block.getparent()) is not None:
            block, in_tail = outer, False
        kind = self._kind(mention, end, is_ordered)
        subject = self._owner(mention.start) or (self._label(block, before, bool(kind)) if is_near else "")
        if not subject and block.tag == "td" and is_near and len(before) < 24:
            row, column = self._headers_of(block)
            subject, kind = row, kind or column
        elif not subject and not kind and is_ordered and is_near and len(before.split()) < 3:
            above = block.getprevious()
            subject = _short(self._text_of(above)) if above is not None and above.tag in HEADINGS else ""
        parts = [subject] if kind.lower() in subject.lower() else [subject, kind]
        return ": ".join(filter(None, parts))

    def _kind(self, mention: Mention, end: int, is_ordered: bool) -> str:
        """The words after it, as in "3d6 gold pieces" and "roll 3d6 for Strength"."""
        if mention.rule in ("attack", "chance"):
            return "to hit" if mention.rule == "attack" else ""
        words = Words(self._text, end)
        if words.token == "s" or self._text.endswith((" the ", "The "), 0, mention.start):
            return ""
        is_average = (
            words.at(")") and self._text[max(0, mention.start - 3) : mention.start].rstrip(" (")[-1:].isdecimal()
        )
        if is_average:
            words.advance()
        elif is_ordered and words.take("purpose"):
            words.take("owner")
        elif is_ordered and not words.token.startswith("damage"):
            return ""
        start = words.start
        # German nouns have capitals, and the word after the dice is often a verb.
        noun = "capital" if self._text[mention.anchor] in "Ww" else "plain"
        for _ in range(3):
            if words.at(noun) and not words.at(*_NOT_NOUNS) and "\n" not in self._text[words.position : words.start]:
                words.advance()
        if words.token == "of" and words.position > start and Words(self._text, words.end).at("noun"):
            words.skip("of", "noun", most=2)
        is_whole = words.at("stop", "link", "each", "condition") or self._text.startswith("\n", words.position)
        is_cut = words.at("dash", "/") and words.start == words.position
        return _short(words.since(start)) if is_whole and not is_cut else ""

    def _owner(self, start: int) -> str:
        """The words before its bracket, as in "bite (1d6)" and "Hit Points 22 (4d8+4)"."""
        if not self._text.endswith(" (", 0, start):
            return ""
        _, *before = tokens_before(self._text, start)
        has_average = before[0].isdecimal()
        length = next(n for n, token in enumerate(before[has_average:]) if "plain" not in kinds_of(token))
        edge = before[has_average + length]
        if (
            length > 3
            or edge in ("-", "/")
            or (edge and has_average)
            or (edge.lower() not in _OPENERS and edge.isalpha())
        ):
            return ""
        return _short(" ".join(reversed(before[has_average : has_average + length])))

    def _headers_of(self, cell: HtmlElement) -> tuple[str, str]:
        """Its row's first cell and its column's header."""
        row = cell.getparent()
        table = next(cell.iterancestors("table"), None)
        if row is None or table is None or len(row) > 40:
            return "", ""
        if table not in self._headers:
            is_regular = not table.xpath("boolean(.//*[@colspan or @rowspan])")
            headers = [text_of(header) for header in table.xpath("(tr | */tr)[1]/th")] if is_regular else []
            # Blank headers mean that the real ones are in the next row.
            self._headers[table] = [_short(header) for header in headers] if all(headers[1:]) else []
        column, headers = row.index(cell), self._headers[table]
        return _short(self._text_of(row[0]).rstrip(":")) if column else "", headers[column] if len(headers) == len(
            row
        ) else ""

    def _label(self, block: HtmlElement, before: str, has_kind: bool) -> str:
        """A run-in label: the emphasised words that open the block, or those before a colon that open the line.

        Far into a paragraph, a label is only its topic, and cannot name a roll by itself.
        """
        line = _RUN_IN.search(before)
        label, between = (line[1], line[2]) if line else ("", "")
        if not (line and line.start()) and not block.text and len(block) and block[0].tag in ("strong", "em", "b"):
            opening = self._text_of(block[0])
            rest = before.strip().removeprefix(opening)
            if (
                rest != before.strip()
                and "\n" not in rest
                and (opening.endswith((".", ":")) or rest[:1] in ("", ":", "."))
            ):
                label, between = opening.rstrip(".: "), rest
        return _short(label) if has_kind or len(between.split()) < 4 else ""


def _short(text: str) -> str:
    return text if _NAME.fullmatch(text) and kinds_of(text).isdisjoint(("link", "die", "result")) else ""
