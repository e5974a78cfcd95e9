"""What a generator gives: a tree of parts, as text, Markdown or JSON."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rollbook.dice import Roll
from rollbook.generators.choices import Choices, is_within
from rollbook.generators.model import Json
from rollbook.tables.result import Draw

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#&{}]|(?<=[=%])[=%]")
_BLOCK_START = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")


class Span(NamedTuple):
    text: str
    style: str = ""
    link: str = ""
    roll: Roll | None = None
    working: str = ""
    """How a number came about that is not the total of a roll."""

    def to_json(self) -> Json | str:
        if not (self.style or self.link or self.roll or self.working):
            return self.text
        return {"text": self.text, "style": self.style, "link": self.link, "roll": str(self.roll or self.working)}


class Part(NamedTuple):
    """A line, or an item of a list."""

    path: str
    label: str = ""
    spans: Sequence[Span] = ()
    parts: "Sequence[Part]" = ()
    draw: Draw | None = None
    """The draw that the spans sum up, where it has several columns or leads on."""
    random: bool = True
    """Whether it rolls anything itself."""
    closed: bool = False
    more: str = ""
    """The path of the item that the reader can add."""
    note: str = ""
    map: bool = False
    """Whether its parts are the cells of a map."""

    def text(self) -> str:
        return " ".join(filter(None, (text_of(self.spans), self.note and f"({self.note})")))


class Generated(NamedTuple):
    title: str
    parts: Sequence[Part]
    choices: Choices
    held: frozenset[str]
    """The paths that are locked, or that a locked part depends on."""
    is_replayable: bool = True
    """No seed stands for physical dice."""

    def __str__(self) -> str:
        rows = (
            "  " * depth + ": ".join(filter(None, (part.label, part.text()))) for depth, part in _outline(self.parts)
        )
        return "\n".join([self.title, *rows])

    def markdown(self) -> str:
        rows = []
        for depth, part in _outline(self.parts):
            label, text = _escaped(part.label), _escaped(part.text())
            label = label and (f"**{label}:** " if text else f"**{label}**")
            rows.append(f"{'  ' * depth}- {label}{text}")
        return "\n".join([f"**{_escaped(self.title)}**", "", *rows])

    def summary(self) -> str:
        """The start of the result, on one line."""
        return " · ".join([text for _, part in _outline(self.parts) if (text := part.text())][:4])[:120]

    def to_json(self) -> Json:
        text = str(self)
        return {
            "title": self.title,
            "parts": [self._part_json(part) for part in self.parts],
            "text": text,
            "markdown": self.markdown(),
            "summary": self.summary(),
            "state": self.choices.token(text) if self.is_replayable else "",
        }

    def _part_json(self, part: Part) -> Json:
        fields = {
            **part._asdict(),
            "spans": [span.to_json() for span in part.spans],
            "parts": [self._part_json(inner) for inner in part.parts],
            "draw": part.draw and part.draw.to_json(),
            "locked": part.path in self.choices.locked,
            "held": is_within(part.path, self.held),
        }
        return {name: value for name, value in fields.items() if value}


def text_of(spans: Iterable[Span]) -> str:
    return " ".join("".join(span.text for span in spans).split())


def joined(groups: Iterable[Sequence[Span]], separator: str) -> list[Span]:
    return [span for group in groups if group for span in (Span(separator), *group)][1:]


def _outline(parts: Sequence[Part], depth: int = 0) -> Iterator[tuple[int, Part]]:
    """Each part that has something to say, with its depth."""
    for part in parts:
        if is_shown := bool(part.text() or (part.label and part.parts)):
            yield depth, part
        yield from _outline(part.parts, depth + is_shown)


def _escaped(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
