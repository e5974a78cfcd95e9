"""The dice named near a block, and what the sentences around them say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from rollbook_site.detect.context import Context
from rollbook_site.detect.draft import Draft
from rollbook_site.detect.reading import Reading
from rollbook_site.detect.words import ADJUST, BELOW, RANDOM, TABLE, sentence_around, sentences

_KEEP = re.compile(
    r"[ ,(]*(?:dice |and |then ){0,2}(?P<verb>us|tak|keep|read|pick|choos|drop|discard)\w* (?:only )?(?:the )?"
    r"(?P<count>two |three |\d )?(?P<end>high|best|low|worst)(?!\w* (?:two|three|\d))",
    re.IGNORECASE,
)
_PLUS_NAME = re.compile(r" ?(?:\+|[-−–](?=\w)|±|plus\b)|,? (?:and |then )?(?:add|subtract)", re.IGNORECASE)
_ADD_TO_ROLL = re.compile(
    r"\b(?:add|subtract|apply)\w* [^.]{1,80}\b(?:to|from) (?:the|this|your) (?:\w+ )?(?:roll|result|die|total)", re.I
)
_COUNTS = {"two": 2, "three": 3}
_SHORT = 48
_MOST_PER_TEXT = 12


class Named(NamedTuple):
    """Dice named near a block."""

    die: str
    place: Literal["title", "lead", "further"]
    before: str
    after: str
    rest: str
    """What its block says after its own sentence."""


@dataclass(frozen=True)
class Evidence:
    draft: Draft
    context: Context
    reading: Reading

    @cached_property
    def lead(self) -> list[str]:
        return [self.draft.lead] if self.draft.lead.strip() else self.context.lead

    @cached_property
    def titles(self) -> list[str]:
        return [text for text in (self.draft.caption, self.context.title_line, self.context.heading) if text]

    @cached_property
    def named(self) -> list[Named]:
        """Nearest first."""
        *captions, heading = self.titles or [""]
        found = [named for text in captions for named in self._named_in(text, "title")]
        found += [named for text in self.lead[:1] for named in self._named_in(text, "lead")]
        found += self._named_in(heading, "title" if len(self.lead) <= bool(captions) + 1 else "further")
        further = [*self.lead[1:], *self.draft.columns]
        if TABLE.search(sequel := self.context.sequel) and not BELOW.search(sequel) and self.draft.keys == "cells":
            further.append(sequel)
        for section in self.context.section.lineage():
            if section is not self.context.section:
                further += [section.heading, section.introduction]
            elif self.draft.keys == "cells":
                further.append(section.introduction)
        return found + [named for text in further for named in self._named_in(text, "further")]

    def _named_in(self, text: str, place: Literal["title", "lead", "further"]) -> Iterator[Named]:
        for mention in reversed(list(self.reading.notation.find(text))[-_MOST_PER_TEXT:]):
            before, after = sentence_around(text, mention.start, mention.end)
            rest = text[mention.end + len(after) :].strip()
            yield Named(_with_keep(mention.expression, after), place, before, after, rest)

    def is_rolled(self, named: Named) -> bool:
        """Whether the reader is told to roll these dice, not that they are damage or a number of things."""
        return bool(self.reading.cue.search(named.before[-40:]) or self.reading.cue.search(named.after[:24]))

    def points_here(self, named: Named) -> bool:
        """Whether the sentence is about the block."""
        sentence = named.before + named.after
        return bool(TABLE.search(sentence) or BELOW.search(sentence)) or (
            not named.rest and sentence.endswith((":", "："))
        )

    @staticmethod
    def is_bare(named: Named) -> bool:
        """A short line that is no sentence, like "d6 rumours"."""
        return len(named.before + named.after) <= _SHORT and not named.after.endswith(".")

    @cached_property
    def says_to_roll(self) -> bool:
        """Whether a roll on a table is asked for, just above or in the opening of a section around the block."""
        cue = self.reading.cue
        if any(cue.search(text) or RANDOM.search(text) for text in (*self.titles, *self.lead[:2])):
            return True
        if self.is_lookup:
            return False
        openings = (section.introduction for section in self.context.section.lineage())
        return any(cue.search(text) and TABLE.search(text) for text in openings)

    @cached_property
    def is_lookup(self) -> bool:
        """Whether the text above explains the table without a roll. That outweighs what is said further off."""
        return any(
            TABLE.search(text) and not self.reading.cue.search(text)
            for text in self.lead[:1]
            if text not in self.titles
        )

    @cached_property
    def last_sentence(self) -> str:
        return sentences(self.lead[0])[-1] if self.lead else ""

    @cached_property
    def is_asked_for(self) -> bool:
        """Whether the last sentence above is like "Roll on the table below"."""
        last = self.last_sentence
        return bool(self.reading.cue.search(last) and TABLE.search(last) and (BELOW.search(last) or "this" in last))

    def has_modifier(self, die: str, beyond_die: bool) -> bool:
        """Whether the reader adds something. Where rows lie beyond the die, a looser hint is enough."""
        label = self.draft.label
        if (mention := self.reading.label_die(label)) and (
            _PLUS_NAME.match(label, mention.end) or ADJUST.search(label)
        ):
            return True
        if any(named.die == die and named.place != "further" and _PLUS_NAME.match(named.after) for named in self.named):
            return True
        if any(_ADD_TO_ROLL.search(text) for text in self.lead[:1]):
            return True
        if not beyond_die:
            return False
        texts = (label, *self.titles, *self.lead, self.context.sequel)
        return any(self.draft.open_ends) or any(ADJUST.search(text) or re.search(r"[+−]\s?\w", text) for text in texts)


def _with_keep(die: str, after: str) -> str:
    """ "2d6 and use the lowest" is another roll than 2d6."""
    if not re.fullmatch(r"(?:[2-9]|\d\d)d\d+", die) or not (keep := _KEEP.match(after)):
        return die
    word = (keep["count"] or "1").strip().lower()
    verb = "d" if keep["verb"].lower() in ("drop", "discard") else "k"
    return f"{die}{verb}{'h' if keep['end'].lower() in ('high', 'best') else 'l'}{_COUNTS.get(word, word)}"
