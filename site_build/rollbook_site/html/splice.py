"""Puts elements in place of stretches of a page's text."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from lxml.html import HtmlElement


class Splice(NamedTuple):
    """`[start:end]` of an element's text, or of its tail, gives way to `new`."""

    element: HtmlElement
    in_tail: bool
    start: int
    end: int
    new: HtmlElement


def splice(splices: Iterable[Splice]) -> None:
    """Does all of one text node at once, since lxml copies the whole text each time that it is read."""
    by_text: dict[tuple[HtmlElement, bool], list[Splice]] = defaultdict(list)
    for each in sorted(splices, key=lambda each: each.start):
        by_text[each.element, each.in_tail].append(each)
    for (element, in_tail), in_order in by_text.items():
        text = (element.tail if in_tail else element.text) or ""
        setattr(element, "tail" if in_tail else "text", text[: in_order[0].start])
        end = len(text)
        for each in reversed(in_order):
            each.new.tail, end = text[each.end : end], each.start
            if in_tail:
                element.addnext(each.new)
            else:
                element.insert(0, each.new)
