"""An element's text as a reader sees it."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lxml.html import HtmlElement

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
INLINE = frozenset(
    {"a", "abbr", "b", "bdi", "big", "cite", "code", "del", "dfn", "em", "font", "i", "img", "ins", "kbd", "mark"}
    | {"q", "s", "samp", "small", "span", "strong", "sub", "sup", "tt", "u", "var", "wbr"}
)
CODE = frozenset({"code", "pre", "kbd", "samp", "tt"})
_UNSEEN = frozenset({"script", "style", "svg", "template", "rt"})
_UNSEEN_CLASSES = frozenset({"headerlink", "footnote-ref", "footnote-backref"})
_WIDE = re.compile("[\uff01-\uff5e]")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u00ad\ufeff]")
_SPACES = re.compile(r"\s+")
_WORD = re.compile(r"[^\W_]+")

Style = Literal["", "strong", "em"]
_STYLES: dict[object, Style] = {"strong": "strong", "b": "strong", "em": "em", "i": "em"}


class Run(NamedTuple):
    text: str
    style: Style = ""
    href: str | None = None
    is_code: bool = False


def runs_of(element: HtmlElement) -> list[Run]:
    """The element's text in runs of one style, with whitespace collapsed."""
    runs: list[Run] = []
    for run in _raw_runs(element, Run("")):
        text = _SPACES.sub(" ", _INVISIBLE.sub("", run.text))
        if not runs or runs[-1].text.endswith(" "):
            text = text.lstrip()
        if text:
            runs.append(Run(text, *run[1:]))
    if runs and (last := runs.pop()).text != " ":
        runs.append(Run(last.text.rstrip(), *last[1:]))
    return runs


def _raw_runs(element: HtmlElement, outer: Run) -> Iterator[Run]:
    if element.text:
        yield Run(element.text, *outer[1:])
    for child in element:
        tag = child.tag
        if tag == "img":
            yield Run(child.get("alt", ""), *outer[1:])
        elif isinstance(tag, str) and tag not in _UNSEEN and _UNSEEN_CLASSES.isdisjoint(child.get("class", "").split()):
            href = child.get("href") if tag == "a" else outer.href
            gap = () if tag in INLINE else (Run("\n"),)
            yield from gap
            yield from _raw_runs(
                child, Run("", outer.style or _STYLES.get(tag, ""), href, outer.is_code or tag in CODE)
            )
            yield from gap
        if child.tail:
            yield Run(child.tail, *outer[1:])


def text_of(element: HtmlElement) -> str:
    text = "".join([run.text for run in _raw_runs(element, Run(""))]) if len(element) else element.text or ""
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


def lines_of(element: HtmlElement) -> list[str]:
    """Joined with spaces, these are `text_of`."""
    text = _INVISIBLE.sub("", "".join(run.text for run in _raw_runs(element, Run(""))))
    return [" ".join(words) for line in text.split("\n") if (words := line.split())]


def narrow(text: str) -> str:
    """Full-width letters, digits and signs as ASCII. The length stays the same."""
    return text if text.isascii() else _WIDE.sub(lambda wide: chr(ord(wide[0]) - 0xFEE0), text)


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def slug(text: str) -> str:
    return "-".join(words_of(text))
