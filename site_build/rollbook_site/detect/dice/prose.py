"""Dice in running text."""

import re
from bisect import bisect_right
from collections.abc import Collection
from functools import partial
from itertools import accumulate

from lxml.html import HtmlElement

from rollbook_site.detect.dice import phrases
from rollbook_site.detect.dice.names import Namer
from rollbook_site.detect.dice.page_style import Reading
from rollbook_site.detect.dice.printed import Mention
from rollbook_site.detect.dice.surroundings import Account
from rollbook_site.detect.dice.tokens import BREAK
from rollbook_site.html.text import CODE, HEADINGS, INLINE, is_hidden, narrow
from rollbook_site.model.rolls import FoundRoll
from rollbook_site.model.settings import Settings

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_LONE_BONUS = re.compile(r"\W+\d+ to.hit\s*")
_MARKED = "\x01"
"""Stands for a marked roll in a roller's own notation. No parsed page holds it."""
_WIDGET = "rb-"
_CLOSED = CODE | {
    *HEADINGS,
    *("a", "button", "caption", "figcaption", "label", "legend", "summary", "svg", "math", "script", "style"),
    *("textarea", "select", "option", "template", "title", "noscript", "iframe", "thead", "th", "del", "s"),
}
_READ_ONLY = frozenset({"a", "code"})
"""No button goes in these, but their text may be part of a roll beside them."""
_EMPHASIS = frozenset({"strong", "em"})
_WORTH_SKIPPING = frozenset({"table", "ul", "ol"})
"""Blocks of many elements, whose text is much quicker to search than to walk."""
_CLOSED_CLASSES = frozenset({"arithmatex", "math", "mermaid", "highlight", "admonition-title", "callout-title"})


def is_widget(element: HtmlElement) -> bool:
    return str(element.tag).startswith(_WIDGET)


def find_rolls(
    tree: HtmlElement,
    reading: Reading,
    settings: Settings,
    silent: Collection[HtmlElement],
    results: Collection[HtmlElement],
) -> tuple[FoundRoll, ...]:
    """Every roll outside the `silent` elements, in reading order. `results` count as table cells."""
    flow = _Flow(reading, silent, results)
    if not flow.may_hold_rolls(tree):
        return ()
    flow.add(tree, in_table=False)
    printed = narrow("".join(flow.texts))
    unseen = [] if printed.isascii() else [mark.start() - n for n, mark in enumerate(_INVISIBLE.finditer(printed))]
    text = _INVISIBLE.sub("", printed) if unseen else printed
    starts = [0, *accumulate(map(len, flow.texts))]
    namer, rolls, done = Namer(text), [], 0
    for mention in _mentions(text, flow.unprintable, reading, settings):
        index = bisect_right(starts, mention.anchor + bisect_right(unseen, mention.anchor)) - 1
        element, in_tail, in_table, is_open = flow.nodes[index]
        # Alone in a cell or a list's item, "+2 to hit" is one of several bonuses.
        is_bonus = element.tag in ("td", "li") and _LONE_BONUS.fullmatch(element.text or "") and not len(element)
        if not is_open or mention.start < done or is_bonus:
            continue
        is_ordered = _has_cue(text[max(0, mention.start - 20) : mention.start].rpartition(BREAK)[2], reading.cue)
        roll = Account(text, mention, reading.notation, is_ordered)
        if not roll.is_sure:
            continue
        done = roll.read_to
        start = max(roll.start + bisect_right(unseen, roll.start) - starts[index], 0)
        end = min(mention.end + bisect_right(unseen, mention.end - 1), starts[index + 1]) - starts[index]
        if index in flow.marks:
            start, end = 0, len(element.text or "")
            roll.rule = "marked dice" if roll.rule == "dice" else roll.rule
        rolls.append(
            FoundRoll(
                *(roll.expression, element, in_tail, start, end, in_table, roll.rule),
                find_name=partial(namer.name, element, in_tail, mention, roll.read_to, is_ordered),
                dice=roll.dice if roll.fields else "",
                fields=tuple(roll.fields),
                omits=", ".join(dict.fromkeys(roll.omits)),
                shown=flow.marks[index] if index in flow.marks and element.tag == "code" else "",
            )
        )
    return tuple(rolls)


def _has_cue(before: str, cue: re.Pattern[str]) -> bool:
    """Whether one of the last few words says to roll."""
    return not before.endswith("(") and bool(cue.search(before, max(0, len(before) - 16)))


def _mentions(text: str, marks: list[str], reading: Reading, settings: Settings) -> list[Mention]:
    found = list(reading.notation.find(text, named_counts=True))
    for expression, mark in zip(marks, re.finditer(_MARKED, text), strict=True):
        found.append(Mention(*mark.span(), expression, mark.start()))
    if settings.to_hit:
        found += phrases.attacks(text)
    if settings.chances:
        found += phrases.chances(text)
    if reading.has_fate_dice:
        found += phrases.fate_dice(text)
    return sorted(found)


class _Flow:
    """A page's text nodes in order, so that a roll can be read across inline markup but not across blocks."""

    def __init__(self, reading: Reading, silent: Collection[HtmlElement], results: Collection[HtmlElement]) -> None:
        self.texts: list[str] = []
        self.nodes: list[tuple[HtmlElement, bool, bool, bool]] = []
        """For each text: its element, whether it is the tail, whether it is in a table, and whether it may roll."""
        self.marks: dict[int, str] = {}
        """The expression of each marked roll, by the number of its text."""
        self.unprintable: list[str] = []
        """Those of them that only the core's notation can say."""
        self._reading, self._notation = reading, reading.notation
        self._silent = silent
        self._results = results

    def add(self, element: HtmlElement, in_table: bool) -> None:
        texts, nodes = self.texts, self.nodes
        if text := element.text:
            texts.append(text)
            nodes.append((element, False, in_table, True))
        for child in element:
            tag = child.tag
            if tag in _EMPHASIS:
                self.add(child, in_table)
            elif not isinstance(tag, str) or tag == "sup" or is_hidden(child):
                pass
            elif tag in _READ_ONLY or (tag == "span" and child.get("data-formula")):
                self._add_whole(child, in_table)
            else:
                is_open = self._is_open(child, tag)
                is_apart = not is_open or tag not in INLINE
                if is_apart:
                    texts.append(BREAK)
                    nodes.append((child, False, in_table, False))
                if is_open:
                    self.add(child, in_table or tag == "td" or child in self._results)
                    if is_apart:
                        texts.append(BREAK)
                        nodes.append(nodes[-1])
            if tail := child.tail:
                texts.append(tail)
                nodes.append((child, True, in_table, True))

    def _add_whole(self, element: HtmlElement, in_table: bool) -> None:
        """Adds a link, code, or a roll that is marked for Obsidian, Foundry or Roll20."""
        text, formula = element.text_content(), element.get("data-formula") if element.tag == "span" else None
        expression = None
        # Roll20's `>` includes the number, and Foundry's does not.
        if formula and not re.search(r"@|[<>]\d", formula):
            expression = self._notation.read(formula)
        elif element.tag == "code":
            expression = self._notation.read_span(text)
        if expression and not len(element) and element not in self._silent:
            self.marks[len(self.texts)] = expression
            # Obsidian draws a box round the roll, so authors leave out the space after it.
            text = expression + " " * (element.tail or "")[:1].isalnum()
            if self._notation.read_printed(expression) != expression:
                self.unprintable.append(expression)
                text = _MARKED
        is_open = len(self.texts) in self.marks or (text == formula and not len(element))
        self.texts.append(text)
        self.nodes.append((element, False, in_table, is_open))

    def _is_open(self, element: HtmlElement, tag: str) -> bool:
        if tag in _CLOSED or tag.startswith(_WIDGET) or element in self._silent:
            return False
        if tag in _WORTH_SKIPPING and len(element) and not self.may_hold_rolls(element):
            return False
        classes = element.get("class") if tag in ("span", "div", "p") else None
        return not classes or _CLOSED_CLASSES.isdisjoint(classes.split())

    def may_hold_rolls(self, block: HtmlElement) -> bool:
        text = block.text_content()
        text = text if text.isascii() else _INVISIBLE.sub("", text)
        if self._reading.has_fate_dice or "dice" in text or self._notation.may_be_in(text) or phrases.may_be_in(text):
            return True
        return any(span.get("data-formula") for span in block.iter("span"))
