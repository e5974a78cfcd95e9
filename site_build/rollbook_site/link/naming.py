"""Finds the table, or the row of one, that a result's words name."""

import re

from rollbook_site.detect.page import DetectedPage, DetectedTable
from rollbook_site.detect.vocabulary import TABLE
from rollbook_site.link.targets import Targets, table_key
from rollbook_site.link.words import ARTICLE

_ARTICLE = re.compile(rf"(?:{ARTICLE}\s)?", re.IGNORECASE)
_WORD = re.compile(r"(?:[+<>≤≥]|(?<!\w)[-−–‑](?=\d))?\w+(?:['’-]\w+)*")
_SIGNS_AFTER = re.compile(r"[-−–‑+]{1,3}(?!\w)")
_LONGEST_NAME = 7


def name_at(text: str, position: int, here: DetectedPage, targets: Targets) -> tuple[int, int, DetectedTable] | None:
    """The longest name of a table that starts here: its start, its end and the table."""
    article = _ARTICLE.match(text, position)
    position = article.end() if article else position
    phrase = re.split(r"[.,;:!?()\0]", text[position : position + 100], maxsplit=1)[0]
    words = list(_WORD.finditer(phrase))[:_LONGEST_NAME]
    if words and words[0][0] in ("a", "an", "any"):
        return None  # "an encounter table" is whichever suits.
    if says_table := bool(words and TABLE.fullmatch(words[0][0])):
        words = words[1:]
    for count in range(len(words), 0, -1):
        start, end = words[0].start(), words[count - 1].end()
        following = words[count][0] if count < len(words) else ""
        is_table = says_table or bool(TABLE.fullmatch(following) or TABLE.fullmatch(words[count - 1][0]))
        is_name = phrase[start].isupper() and not following[:1].isupper()
        anywhere = is_table or is_name
        if following and not anywhere:
            continue
        # The sign in "Level 5+" belongs to the name, unless no table has it.
        for stop in (signs.end(), end) if (signs := _SIGNS_AFTER.match(phrase, end)) else (end,):
            name = phrase[start:stop]
            is_description = anywhere and name.islower()
            if table := targets.described(name, here) if is_description else targets.named(name, here, anywhere):
                return position + start, position + stop, table
    return None


def names_a_row(table: DetectedTable, text: str, start: int, end: int) -> bool:
    """Whether a link already says which result is meant, as "Ward (ghosts)" does."""
    if re.search(r"\w \([^\W\d]{3}[^()]*\)\Z", text[start:end]):
        return table_key(text[start:end]) != table_key(table.table.title)
    named = re.match(r" \(([^()]{1,40})\)|: (\w[^,.;]{0,40})", text[end : end + 44])
    key = named and table_key(named[1] or named[2])
    return bool(key) and any(f"{table_key(row[:60])} ".startswith(f"{key} ") for row in table.proposal.texts[:200])
