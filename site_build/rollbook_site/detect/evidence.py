"""The dice named near a block, and what the sentences around them say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from rollbook_site.detect.context import Context
from rollbook_site.detect.draft import Draft
from rollbook_site.detect.reading import Reading
from rollbook_site.detect.words import (
    ADJUST,
    BELOW,
    CAREER,
    CHANCE_TOPIC,
    RANDOM,
    TABLE,
    any_of,
    sentence_around,
    sentences,
)

_PLUS_NAME = re.compile(r" ?(?:\+|[-−–](?=\w)|±|plus\b)|,? (?:and |then )?(?:add|subtract)", re.IGNORECASE)
_ADD_TO_ROLL = re.compile(
    r"\b(?:add|subtract|apply)\w* [^.]{1,80}\b(?:to|from) (?:the|this|your) (?:\w+ )?(?:roll|result|die|total)", re.I
)
_PURPOSE = any_of(
    """damage(?!~types?) initiative hit~points hp schaden dégâts daño iniciativa obraże* inicjatyw* урон* инициатив*"""
)
_SPENT = re.compile(
    rf" (?:(?:\w+ ){{0,2}}{_PURPOSE.pattern}|(?:times|to hit|under|for each (?:abil|attr|stat|characteri)\w*)\b)", re.I
)
_ROLL_AS_NOUN = re.compile(r"\b(?:each|every|any|failed|successful|attack|damage|skill) rolls?\b(?! on)", re.IGNORECASE)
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
        if self.draft.keys == "none":
            return found  # Rows with no numbers need their die close by.
        further = [*self.lead[1:], *self.draft.columns]
        if TABLE.search(sequel := self.context.sequel) and not BELOW.search(sequel) and self.draft.keys == "cells":
            further.append(sequel)
        for section in self.context.section.lineage():
            if section is not self.context.section:
                further += [section.heading, section.introduction]
            elif self.draft.keys == "cells" or TABLE.search(section.introduction):
                further.append(section.introduction)
        return found + [named for text in further for named in self._named_in(text, "further")]

    def _named_in(self, text: str, place: Literal["title", "lead", "further"]) -> Iterator[Named]:
        for mention in reversed(list(self.reading.notation.find(text))[-_MOST_PER_TEXT:]):
            before, after = sentence_around(text, mention.start, mention.end)
            rest = text[mention.end + len(after) :].strip()
            yield Named(mention.expression, place, before, after, rest)

    def is_rolled(self, named: Named) -> bool:
        """Whether the reader is told to roll these dice, not that they are damage or a number of things."""
        return bool(self.reading.cue.search(named.before[-40:]) or self.reading.cue.search(named.after[:24]))

    @staticmethod
    def is_spent(named: Named) -> bool:
        """Whether the dice are rolled for something else, such as damage or initiative."""
        return bool(_SPENT.match(named.after)) and not TABLE.search(named.before + named.after)

    def points_here(self, named: Named) -> bool:
        """Whether the sentence is about the block."""
        sentence = named.before + named.after
        return bool(TABLE.search(sentence) or BELOW.search(sentence)) or (
            not named.rest and sentence.endswith((":", "："))
        )

    @staticmethod
    def is_bare(named: Named) -> bool:
        """A short line that is no sentence, like "d6 rumours"."""
        is_inside = named.before.count(" ") > 2 and bool(re.match(r" \w+ \w", named.after))
        return len(named.before + named.after) <= _SHORT and not named.after.endswith(".") and not is_inside

    @cached_property
    def is_tied_to_dice(self) -> bool:
        """Whether the title or the last sentence gives dice for this very block, whatever its rows look like."""
        nearest = (named for named in self.named if named.place != "further" and not named.rest)
        return any(
            (self.is_rolled(named) and self.points_here(named) and not self.is_spent(named))
            or (self.is_bare(named) and not named.before.lower().endswith("the "))
            for named in nearest
        )

    @cached_property
    def says_to_roll(self) -> bool:
        """Whether a roll on a table is asked for, just above or in the opening of a section around the block."""
        cue = self.reading.cue
        is_spent = any(named.place == "lead" and self.is_spent(named) for named in self.named)
        texts = (*self.titles, *([] if is_spent else self.lead[:2]))
        if self.is_titled_random or any(cue.search(text) or RANDOM.search(text) for text in texts):
            return True
        if self.is_lookup:
            return False
        openings = (section.introduction for section in self.context.section.lineage())
        return any(cue.search(text) and TABLE.search(text) for text in openings)

    @cached_property
    def is_titled_random(self) -> bool:
        return any(RANDOM.search(title) or CHANCE_TOPIC.search(title) for title in self.titles)

    @cached_property
    def is_introduced(self) -> bool:
        """Whether more than a title stands above the block."""
        return any(text != self.context.title_line for text in self.lead)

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
        """Whether the last sentence above is like "Roll on the table below" or "Pick one, or roll:"."""
        last = _ROLL_AS_NOUN.sub("", self.last_sentence)
        if not self.reading.cue.search(last):
            return False
        if last.endswith(":") and (RANDOM.search(last) or re.search(r"(?i)\bor roll\b|\broll or\b", last)):
            return True
        return bool(TABLE.search(last) and (BELOW.search(last) or "this" in last))

    @cached_property
    def is_career(self) -> bool:
        """Games like Traveller print skills and benefits for a d6 that goes unsaid. A seventh row needs a bonus."""
        draft = self.draft
        is_shaped = draft.keys == "cells" and not draft.has_ranges and draft.ends in ((1, 6), (1, 7))
        return is_shaped and any(map(CAREER.search, (draft.label, *draft.columns, *self.titles)))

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
        if self.is_career:
            return True
        texts = (label, *self.titles, *self.lead, self.context.sequel)
        return any(self.draft.open_ends) or any(ADJUST.search(text) or re.search(r"[+−]\s?\w", text) for text in texts)
