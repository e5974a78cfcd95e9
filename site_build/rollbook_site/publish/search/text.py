"""The book's text for search: which entries have each word, and each entry's own words to quote."""

import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rollbook_site.publish.search.names import Searched

_LETTERS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ", "'": "", "’": ""}
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff]+")
_LONGEST_WORD = 40
_USES_IN_PART = 25_000
_SHORTEST_PART, _LONGEST_PART = 12_000, 60_000


class _Folding(dict[int, str | None]):
    """A table for `str.translate`, filled as characters are met."""

    def __missing__(self, code: int) -> str | None:
        letters = "".join(_LETTERS.get(each, each) for each in unicodedata.normalize("NFKD", chr(code)).lower())
        kept = (each for each in letters if unicodedata.category(each)[0] != "M")
        self[code] = "".join(each if each.isalnum() else " " for each in kept) or None
        return self[code]


_FOLDING = _Folding()


def search_words(text: str) -> list[str]:
    """Without case or accents. A script without spaces gives each pair of characters. `find/words.js` must agree."""
    folded = text.translate(_FOLDING)
    return (folded if folded.isascii() else _UNSPACED.sub(_in_pairs, folded)).split()


def _in_pairs(run: re.Match[str]) -> str:
    return f" {' '.join(run[0][at : at + 2] for at in range(len(run[0])))} "


def word_parts(searched: Sequence[Searched]) -> Iterator[tuple[str, dict[str, list[int]]]]:
    """Runs of the sorted words, each after its first.

    A word has a number for each entry that uses it: twice the step from the entry before, and one more if it is used
    again there. An entry also has the words of its kind and of what it is in, so "goblin scimitar" finds that one.
    """
    uses: dict[str, list[int]] = defaultdict(list)
    last: dict[str, int] = defaultdict(int)
    for number, each in enumerate(searched):
        entry = each.entry
        around = [entry.title, *entry.aliases, each.kind, *(outer.title for outer in entry.ancestors())]
        around += [value for _, value in entry.fields if value not in each.text]
        for word, count in Counter(search_words(" ".join([*around, each.text]))).items():
            uses[word].append((number - last[word]) * 2 + (count > 1))
            last[word] = number
    part: dict[str, list[int]] = {}
    size = 0
    # In the order in which JavaScript compares strings.
    for word in sorted(
        (word for word in uses if len(word) <= _LONGEST_WORD), key=lambda word: word.encode("utf-16-be")
    ):
        if size > _USES_IN_PART:
            yield next(iter(part)), part
            part, size = {}, 0
        part[word] = uses[word]
        size += len(uses[word]) + 4
    if part:
        yield next(iter(part)), part


def text_parts(searched: Sequence[Searched]) -> Iterator[tuple[int, list[str]]]:
    """Runs of the entries' texts, each after its first entry's number.

    A title decides where a run ends, so an edit changes few files and an offline copy has little to fetch again.
    """
    first = size = 0
    for end, each in enumerate(searched, 1):
        size += len(each.text)
        may_end = size > _SHORTEST_PART and zlib.crc32(each.entry.title.encode(errors="replace")) % 16 == 0
        if may_end or size > _LONGEST_PART or end == len(searched):
            yield first, [held.text for held in searched[first:end]]
            first, size = end, 0
