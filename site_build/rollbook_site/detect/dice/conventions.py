"""Ways of rolling that a book states once, and that then hold on all of its pages."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollbook_site.detect.vocabulary import any_of, sentences
from rollbook_site.model.findings import Note, Page
from rollbook_site.model.settings import Settings

_REACH = 240
_MARKUP = str.maketrans("", "", "*_`")
# A book of spells says "at higher levels" and "or higher" on every page.
_HIGHER = re.compile(r"ighe(?<!(?:[Aa]t|or) [Hh]ighe)(?:st|r)")
_NEW_BLOCK = re.compile(r"\n\s*\n|\n(?=\s*[-*+#|] )")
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
_DENIED = any_of(r"add* sum* total* not never \w+n['’]t unlike other~games")
_SEVERAL_DICE = any_of(r"pools? several (?:number|handful)~of~(?:dice|d6s?) (?:dice|d6s?)~equal d(?:ie|6)~for~each")


class Conventions(NamedTuple):
    keeps_highest: bool = False
    """`d8+d8` is the higher of two dice, not their sum."""
    has_pools: bool = False
    """The reader rolls some number of dice, and reads the highest."""
    notes: tuple[Note, ...] = ()


def conventions_of(pages: Sequence[Page], settings: Settings) -> Conventions:
    said = [(page, position, sentence) for page in pages for position, sentence in _about_the_highest(page.source)]
    has_pools = any(_is_about_pools(sentence) for _, _, sentence in said)
    for page, position, sentence in () if settings.added_dice else said:
        if _defines_plus(sentence):
            message = (
                "the book says here that dice joined by a plus keep the highest, so d8+d8 does so on every page. "
                "To add them, set `added_dice: sum`."
            )
            return Conventions(True, has_pools, (Note(page.path, page.source.count("\n", 0, position) + 1, message),))
    return Conventions(settings.added_dice == "highest", has_pools)


def _about_the_highest(source: str) -> Iterator[tuple[int, str]]:
    """Each sentence that says to keep the highest, with a position in it. Lines may be wrapped."""
    for word in _HIGHER.finditer(source):
        at = word.start()
        if _KEEP_HIGHEST.search(_plain(source[max(0, at - 60) : at + 24])):
            before = _NEW_BLOCK.split(source[max(0, at - _REACH) : at])[-1]
            after = _NEW_BLOCK.split(source[at : at + _REACH])[0]
            yield at, "".join(sentences(_plain(before))[-1:] + sentences(_plain(after))[:1])


def _plain(markdown: str) -> str:
    return re.sub(r"\s+", " ", markdown.translate(_MARKUP))


def _defines_plus(sentence: str) -> bool:
    is_denied = _DENIED.search(_NOT_ADDED.sub("", sentence))
    return all(words.search(sentence) for words in (_KEEP_HIGHEST, _DEFINED, _DICE)) and not is_denied


def _is_about_pools(sentence: str) -> bool:
    keep = _KEEP_HIGHEST.search(sentence)
    return bool(keep and keep["which"].lower() == "highest" and _SEVERAL_DICE.search(sentence))
