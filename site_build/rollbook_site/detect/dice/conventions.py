"""Ways of rolling that a book states once, and that then hold on all of its pages."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollbook_site.detect.dice.words import DENIAL, SEVERAL_DICE
from rollbook_site.detect.source_file import SourceFile
from rollbook_site.detect.vocabulary import any_of, sentence_around
from rollbook_site.html.parse import elements_in
from rollbook_site.html.text import passages_of, text_of
from rollbook_site.model.findings import Note
from rollbook_site.model.settings import Settings

_REACH = 240
# A book of spells says "at higher levels" and "or higher" on every page.
_HIGHER = re.compile(r"ighe(?<!(?:[Aa]t|or) [Hh]ighe)(?:st|r)")
_KEEP_HIGHEST = re.compile(
    r"\b(?:keep|tak|us|read|count)(?:es?|s|ing)? (?:(?:only|just|the|your|single|one) ){0,3}(?P<which>highe(?:st|r))\b"
    r"(?! (?:of your|attr|abil|stat|score|rat|level|bonus|modif))",
    re.IGNORECASE,
)
_PLUS = r"(?:(?<!\w)d\d+ ?\+ ?d\d+|\bplus (?:sign|symbol)|(?:\bplus|\+) between)"
_DEFINED = re.compile(
    rf"{_PLUS}[^.]{{0,60}}\b(?:mean|denote|indicate|signif)|{_PLUS}\W{{0,2}} is (?:roll|read|short)"
    rf"|\b(?:denoted|written|shown|indicated|noted|marked)\b[^.]{{0,40}}{_PLUS}",
    re.IGNORECASE,
)
_DICE = any_of(r"dice d\d+")
_NOT_ADDED = any_of("(?:not|never|n['’]t|instead~of|rather~than)~(?:be~)?(?:add|sum|total)*")


class Conventions(NamedTuple):
    keeps_highest: bool = False
    """`d8+d8` is the higher of two dice, not their sum."""
    has_pools: bool = False
    """The reader rolls some number of dice, and reads the highest."""
    notes: tuple[Note, ...] = ()


def conventions_of(files: Sequence[SourceFile], settings: Settings) -> Conventions:
    said = [(file, sentence) for file in files for sentence in _about_the_highest(file)]
    has_pools = any(_is_about_pools(sentence) for _, sentence in said)
    for file, sentence in () if settings.added_dice else said:
        if _defines_plus(sentence):
            message = (
                "the book says here that dice joined by a plus keep the highest, so d8+d8 does so on every page. "
                "To add them, set `added_dice: sum`."
            )
            return Conventions(True, has_pools, (Note(file.path, _line_of(sentence, file), message),))
    return Conventions(settings.added_dice == "highest", has_pools)


def _about_the_highest(file: SourceFile) -> Iterator[str]:
    """Each sentence that says to keep the highest."""
    for tree in file.trees if _HIGHER.search(file.rough_text) else ():
        for passage in passages_of(tree):
            for at in (word.start() for word in _HIGHER.finditer(passage)):
                if _KEEP_HIGHEST.search(passage, max(0, at - 60), at + 24):
                    yield "".join(sentence_around(passage, at, at, _REACH))


def _line_of(sentence: str, file: SourceFile) -> int:
    blocks = elements_in(file.trees, "p", "li", "tr", "dd")
    return next((file.lines.of(block) for block in blocks if sentence in text_of(block)), 1)


def _defines_plus(sentence: str) -> bool:
    is_denied = DENIAL.search(_NOT_ADDED.sub("", sentence))
    return all(words.search(sentence) for words in (_KEEP_HIGHEST, _DEFINED, _DICE)) and not is_denied


def _is_about_pools(sentence: str) -> bool:
    keep = _KEEP_HIGHEST.search(sentence)
    return bool(keep and keep["which"].lower() == "highest" and SEVERAL_DICE.search(sentence))
