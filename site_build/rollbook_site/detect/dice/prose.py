"""Dice in running text."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from itertools import accumulate

from lxml.html import HtmlElement

from rollbook_site.detect.dice import phrases
from rollbook_site.detect.dice.printed import Mention, Notation
from rollbook_site.html.text import CODE, HEADINGS, INLINE
from rollbook_site.model.rolls import FoundRoll
from rollbook_site.model.settings import Settings

_BREAK = "\0"
_WIDGET = "rb-"
_CLOSED = CODE | {
    *HEADINGS,
    *("a", "button", "caption", "figcaption", "label", "legend", "summary", "svg", "math", "script", "style"),
    *("textarea", "select", "option", "template", "title", "noscript", "iframe", "thead", "th", "sup", "del", "s"),
}
_EMPHASIS = frozenset({"strong", "em"})
_WORTH_SKIPPING = frozenset({"table", "ul", "ol"})
"""Blocks of many elements, whose text is much quicker to search than to walk."""
_CLOSED_CLASSES = frozenset({"arithmatex", "math", "mermaid", "highlight", "admonition-title", "callout-title"})


def is_widget(element: HtmlElement) -> bool:
    return str(element.tag).startswith(_WIDGET)


def find_rolls(
    tree: HtmlElement,
    notation: Notation,
    settings: Settings,
    silent: Collection[HtmlElement],
    results: Collection[HtmlElement],
) -> tuple[FoundRoll, ...]:
    """Every roll outside the `silent` elements, in reading order. `results` count as table cells."""
    flow = _Flow(notation, silent, results)
    flow.add(tree, in_table=False)
    text = "".join(flow.texts)
    starts = [0, *accumulate(map(len, flow.texts))]
    rolls = []
    for mention in _mentions(text, notation, settings):
        index = bisect_right(starts, mention.anchor) - 1
        element, in_tail, in_table = flow.nodes[index]
        start, end = max(mention.start - starts[index], 0), min(mention.end, starts[index + 1]) - starts[index]
        rolls.append((index, FoundRoll(mention.expression, element, in_tail, start, end, in_table)))
    for index in flow.code:
        code, _, in_table = flow.nodes[index]
        if expression := notation.read_span(code.text or ""):
            rolls.append((index, FoundRoll(expression, code, False, 0, len(code.text or ""), in_table)))
    return tuple(roll for _, roll in sorted(rolls, key=lambda item: item[0]))


def _mentions(text: str, notation: Notation, settings: Settings) -> Iterator[Mention]:
    found = list(notation.find(text))
    if settings.to_hit:
        found += phrases.attacks(text)
    if settings.chances:
        found += phrases.chances(text)
    done = 0
    for mention in sorted(found):
        if mention.start >= done:
            done = mention.end
            yield mention


class _Flow:
    """A page's text nodes in order, so that a roll can be read across inline markup but not across blocks."""

    def __init__(self, notation: Notation, silent: Collection[HtmlElement], results: Collection[HtmlElement]) -> None:
        self.texts: list[str] = []
        self.nodes: list[tuple[HtmlElement, bool, bool]] = []
        self.code: list[int] = []
        self._notation = notation
        self._silent = silent
        self._results = results

    def add(self, element: HtmlElement, in_table: bool) -> None:
        texts, nodes = self.texts, self.nodes
        if text := element.text:
            texts.append(text)
            nodes.append((element, False, in_table))
        for child in element:
            tag = child.tag
            if tag in _EMPHASIS:
                self.add(child, in_table)
            elif isinstance(tag, str):
                is_open = self._is_open(child, tag)
                is_apart = not is_open or tag not in INLINE
                if is_apart:
                    if tag == "code" and not len(child):
                        self.code.append(len(texts))
                    texts.append(_BREAK)
                    nodes.append((child, False, in_table))
                if is_open:
                    self.add(child, in_table or tag == "td" or child in self._results)
                    if is_apart:
                        texts.append(_BREAK)
                        nodes.append(nodes[-1])
            if tail := child.tail:
                texts.append(tail)
                nodes.append((child, True, in_table))

    def _is_open(self, element: HtmlElement, tag: str) -> bool:
        if tag in _CLOSED or tag.startswith(_WIDGET) or element in self._silent:
            return False
        if tag in _WORTH_SKIPPING and len(element) and not self._may_hold_rolls(element.text_content()):
            return False
        classes = element.get("class") if tag in ("span", "div", "p") else None
        return not classes or _CLOSED_CLASSES.isdisjoint(classes.split())

    def _may_hold_rolls(self, text: str) -> bool:
        return self._notation.may_be_in(text) or phrases.may_be_in(text) or "dice" in text
