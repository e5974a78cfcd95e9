"""Finds the places where a page may name an entry, by their shape alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rollbook_site.entries.lines import Line, Piece
from rollbook_site.entries.names import Names

Shape = Literal["item", "em", "strong", "counted", "capitals", "state"]

_LONGEST_NAME = 60
_ROOM_FOR_AN_ITEM = 25
_CLAUSE = re.compile(r"(?:[^.:;!?\n。：(（]++|[(（][^()（）\n]{0,80}[)）]|\.(?=\w))+")
_COMMA = re.compile("[,、，]")
_ITEM = re.compile(r"(?:[^,、，(（]++|[(（][^()（）]{0,80}[)）])+")
_JOINING = r"(?:and|or|und|oder|et|ou|y|o|e|i|и|или|&)"
_JOINED = re.compile(rf"(?:^|\s){_JOINING}\s")
_ROUGH_EDGE = re.compile(rf"[,、，(（\d]+| {_JOINING} ")
_AROUND_NAME = re.compile(
    r"[\s\"“‘*•]*(?P<count>\d*[dDwW]?\d+(?: ?[-–+×x] ?\d+)? ?[×x]? +)?(?P<name>.*?)"
    r"(?P<aside>\s*[(（][^()（）]*[)）])?[\s.:*†‡\"”]*",
    re.DOTALL,
)
_AFTER_COUNT = re.compile(r"\d ((?:[^\W\d_][\w'’-]* ?){1,3})")
_MORE_CAPITALS = r"(?: (?:(?:of|the|and|from|to|with|de|du|des|der|of the) )?[A-ZÀ-ÞА-Я][\w'’-]*+)"
# One word that is not the first of its sentence, or several.
_CAPITALS = re.compile(rf"[A-ZÀ-ÞА-Я](?:(?<=[^\W\d] .)[\w'’-]*+|[\w'’-]*+{_MORE_CAPITALS}){_MORE_CAPITALS}*+")
_STATE = re.compile(
    r" (?:is|are|be|being|becomes?|while|knocked|falls?|remains?)(?: also| not| no longer)?(?= (\w+)\b(?!-))"
)


class Mention(NamedTuple):
    line: Line
    start: int
    end: int
    key: str
    """Empty for an item of a list that names nothing."""
    shape: Shape


def lists_in(lines: Iterable[Line], names: Names) -> Iterator[list[Mention]]:
    """The items of each list, of each column of a table, and of each run of names with commas between."""
    stacked: dict[object, list[Mention]] = defaultdict(list)
    for line in lines:
        if (stack := _stack_of(line)) is not None:
            whole = _item(line, 0, len(line.text), names)
            if whole.key or "," not in line.text:
                stacked[stack].append(whole if whole.key else _opening_item(line, names))
                if whole.key:
                    continue
            elif line.block.tag == "td" and "." not in line.text:
                stacked[stack] += _items_between(line, 0, len(line.text), names)
            else:
                stacked[stack].append(_opening_item(line, names))
        yield from _runs_in(line, names)
    yield from stacked.values()


def lone_mentions(line: Line, names: Names, has_states: bool) -> Iterator[Mention]:
    """Names in emphasis, after a count in a result, in capitals, or said of someone as a state."""
    text = line.text
    for piece in line.pieces:
        is_stressed = piece.style in ("em", "strong") and not _is_label(line, piece)
        if is_stressed and _has_a_name(text[piece.start : piece.end], names):
            whole = _item(line, piece.start, piece.end, names, may_be_plural=True)
            parts = [whole] if whole.key else _items_between(line, piece.start, piece.end, names)
            is_all_names = all(part.key for part in parts)
            yield from (
                part._replace(shape="em" if piece.style == "em" else "strong") for part in parts if is_all_names
            )
    if is_result(line):
        for counted in _AFTER_COUNT.finditer(text):
            start, words = counted.start(1), counted[1].split()
            for printed in (" ".join(words[:count]) for count in range(len(words), 0, -1)):
                if key := names.key_for(printed, may_be_plural=True):
                    yield Mention(line, start, start + len(printed), key, "counted")
                    break
    for found in _CAPITALS.finditer(text):
        printed = found[0].removeprefix("The ")
        if (key := names.key_for(printed)) in names.of_things:
            start = found.end() - len(printed)
            if not _is_label(line, line.piece_at(start)):
                yield Mention(line, start, found.end(), key, "capitals")
    for found in _STATE.finditer(text) if has_states else ():
        if key := names.key_for(found[1]):
            yield Mention(line, *found.span(1), key, "state")


def _is_label(line: Line, piece: Piece) -> bool:
    """Whether it opens a line to say what the line is about. A trait may well have the name of a spell."""
    opens_line = not line.text[max(piece.start - 2, 0) : piece.start].rpartition("\n")[2].strip()
    is_marked = piece.style == "strong" or not {".", ":"}.isdisjoint(line.text[piece.end - 1 : piece.end + 1])
    return (
        bool(piece.style)
        and opens_line
        and is_marked
        and bool(line.text[piece.end :].strip(" .\n") or line.block.tag == "p")
    )


def is_result(line: Line) -> bool:
    return line.block.get("data-row") is not None


def _runs_in(line: Line, names: Names) -> Iterator[list[Mention]]:
    """The lists within a line. After a bold label, one item may be a list."""
    text, first = line.text, line.pieces[0]
    start = first.end if first.style == "strong" and "," not in text[: first.end] else 0
    if not _COMMA.search(text):
        if start and len(text) < start + _LONGEST_NAME and _has_a_name(text[start:], names):
            yield _items_between(line, start + text.startswith(":", start), len(text), names)
        return
    for clause in _CLAUSE.finditer(text, start):
        words = clause[0]
        commas = words.count(",") or len(_COMMA.findall(words))
        if commas and len(words) < _LONGEST_NAME + commas * _ROOM_FOR_AN_ITEM and _has_a_name(words, names):
            yield _items_between(line, *clause.span(), names)


def _has_a_name(clause: str, names: Names) -> bool:
    """A quick look, which spares most sentences a closer one."""
    return any(names.key_for(part, True) for part in (clause, *_ROUGH_EDGE.split(clause)) if len(part) < _LONGEST_NAME)


def _stack_of(line: Line) -> object:
    """The list or the column that a line is an item of. Short paragraphs with no full stop make a list too."""
    block, parent = line.block, line.block.getparent()
    if parent is None:
        return None
    if block.tag == "td":
        return parent.getparent(), parent.index(block)
    if block.tag == "li":
        return parent
    if parent.tag == "li" and block.getprevious() is None:
        return parent.getparent()
    is_bare_name = len(line.text) < _LONGEST_NAME and not len(block) and line.text.rstrip()[-1] not in ".:!?"
    return parent if is_bare_name else None


def _opening_item(line: Line, names: Names) -> Mention:
    """The name before a remark, as in "Goblin: they want food"."""
    end = re.search(r"[:：.]\s| [–—-] ", line.text[:_LONGEST_NAME])
    return _item(line, 0, end.start(), names) if end and not line.owner else Mention(line, 0, 0, "", "item")


def _item(line: Line, start: int, end: int, names: Names, may_be_plural: bool = False) -> Mention:
    """What `[start:end]` names, without a count before it or, if need be, a remark in brackets after it."""
    if end - start <= 2 * _LONGEST_NAME and (found := _AROUND_NAME.fullmatch(line.text, start, end)):
        start, may_be_plural = found.start("name"), may_be_plural or bool(found["count"]) or is_result(line)
        for stop in (found.end("aside"), found.end("name")):
            if stop > start and (key := names.key_for(line.text[start:stop], may_be_plural)):
                return Mention(line, start, stop, key, "item")
    return Mention(line, start, end, "", "item")


def _items_between(line: Line, start: int, end: int, names: Names) -> list[Mention]:
    items = []
    for found in _ITEM.finditer(line.text, start, end):
        whole = _item(line, *found.span(), names)
        if whole.key or not (joined := _JOINED.search(found[0])):
            items.append(whole)
        else:
            halves = (found.start(), found.start() + joined.start()), (found.start() + joined.end(), found.end())
            items += [_item(line, *half, names) for half in halves if half[0] < half[1]]
    return items
