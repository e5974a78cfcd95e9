"""Makes a button of each roll in a page's text."""

import re
from collections import defaultdict
from collections.abc import Iterable

from lxml.html import HtmlElement
from lxml.html.builder import E

from rollbook.text.labels import translate
from rollbook_site.html.attributes import attribute_json
from rollbook_site.model.rolls import FoundRoll

_SHAPED_DIE = re.compile(r"d(\d+|%)")


def add_roll_buttons(found: Iterable[FoundRoll]) -> None:
    by_text: defaultdict[tuple[HtmlElement, bool], list[FoundRoll]] = defaultdict(list)
    for roll in sorted(found, key=lambda roll: roll.start):
        by_text[roll.element, roll.in_tail].append(roll)
    names = {roll: roll.find_name() for rolls in by_text.values() for roll in rolls}
    for (element, in_tail), rolls in by_text.items():
        _wrap_rolls(element, in_tail, rolls, names)


def _wrap_rolls(element: HtmlElement, in_tail: bool, rolls: list[FoundRoll], names: dict[FoundRoll, str]) -> None:
    """All the rolls of one text node at once, since lxml copies the whole text each time that it is read."""
    text = (element.tail if in_tail else element.text) or ""
    setattr(element, "tail" if in_tail else "text", text[: rolls[0].start])
    end = len(text)
    for roll in reversed(rolls):
        widget = _widget(roll, names[roll], roll.shown or text[roll.start : roll.end])
        widget.tail, end = text[roll.end : end], roll.start
        if in_tail:
            element.addnext(widget)
        else:
            element.insert(0, widget)
            if roll.shown:
                element.tag = "span"


def _widget(roll: FoundRoll, name: str, printed: str) -> HtmlElement:
    dice = roll.dice or roll.expression
    fields = {field.name: {"label": field.label, "start": field.start} for field in roll.fields}
    data = {"dice": dice, "fields": fields and attribute_json(fields), "name": name, "omits": roll.omits}
    title = translate("Roll {what}", what=dice.replace("@", ""))
    button = E.button(printed, {"type": "button", **rolling(roll.expression), "title": title})
    return E("rb-roll", button, {f"data-{key}": value for key, value in data.items() if value})


def rolling(expression: str) -> dict[str, str]:
    """The styles draw the roll's first die on its button."""
    die = _SHAPED_DIE.search(expression)
    return {"data-roll": "", "data-sides": die[1]} if die else {"data-roll": ""}
