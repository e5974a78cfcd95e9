"""Heading ids as GitHub makes them, and finding the id that a link written for another tool means."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from lxml.html import HtmlElement

from rollbook_site.html.text import HEADINGS

_PUNCTUATION = re.compile(r"[^\w -]")


@dataclass
class Heading:
    title: str
    id: str
    level: int
    children: list["Heading"] = field(default_factory=list)


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


def level_of(heading: HtmlElement) -> int:
    return HEADINGS.index(str(heading.tag)) + 1


def slug(text: str) -> str:
    """Letters of any script stay, with their marks."""
    lower = unicodedata.normalize("NFC", text.strip().lower())
    kept = _PUNCTUATION.sub(lambda found: found[0] if unicodedata.category(found[0])[0] == "M" else "", lower)
    return kept.replace(" ", "-")


def unaccented(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return text.lower() if text.isascii() else "".join(c for c in decomposed if not unicodedata.combining(c))


def name_headings(root: HtmlElement) -> None:
    """But not one that was left open around the next, whose text would be the rest of the page."""
    taken = set(root.xpath(".//@id"))
    repeats: Counter[str] = Counter()
    for heading in root.iter(*HEADINGS):
        if not heading.get("id") and next(heading.iterdescendants(*HEADINGS), None) is None:
            name = base = slug(text_of(heading)) or "section"
            while name in taken:
                repeats[base] += 1
                name = f"{base}-{repeats[base]}"
            taken.add(name)
            heading.set("id", name)


def outline(root: HtmlElement) -> list[Heading]:
    top = Heading("", "", 0)
    path = [top]
    for element in root.iter(*HEADINGS):
        if element.get("id") and "no_toc" not in element.get("class", "") and (title := text_of(element)):
            heading = Heading(title, element.attrib["id"], level_of(element))
            while path[-1].level >= heading.level:
                path.pop()
            path[-1].children.append(heading)
            path.append(heading)
    return top.children


class Anchors:
    """The places on one page that a link can point to."""

    def __init__(self, root: HtmlElement) -> None:
        self.ids: dict[str, HtmlElement] = {}
        for element in root.xpath(".//*[@id] | .//a[@name]"):
            for name in filter(None, (element.get("id"), element.get("name"))):
                self.ids.setdefault(name, element)
        self._loose: dict[str, str] = {}

    def find(self, fragment: str) -> str | None:
        """Tools differ over case, accents, punctuation and leading numbers, so those come second."""
        for name in (fragment.removeprefix("^"), slug(fragment)):
            if name in self.ids:
                return name
        if not self._loose:
            names = [(_loosely(name), name) for name in self.ids]
            names += [(_loosely(text_of(el)), name) for name, el in self.ids.items() if el.tag in HEADINGS]
            names += [(key.lstrip("0123456789"), name) for key, name in names]
            self._loose = {key: name for key, name in reversed(names) if key}
        return self._loose.get(_loosely(fragment))


def _loosely(text: str) -> str:
    return "".join(filter(str.isalnum, unaccented(text)))
