"""Tells a check, a roll read against outcome bands, from a random table."""

import re

from rollbook_site.detect.decide.evidence import Evidence, Named
from rollbook_site.detect.decide.fit import fitted, limits
from rollbook_site.detect.layouts.pools import critical_of
from rollbook_site.detect.proposal import Proposal
from rollbook_site.detect.vocabulary import OUTCOME, POOL

_MOST_BANDS = 6
_MOST_UNNAMED_BANDS = 4


def looks_like_check(evidence: Evidence) -> bool:
    draft = evidence.draft
    if draft.keys not in ("cells", "text") or len(draft.entries) > _MOST_BANDS or draft.mode:
        return False
    if _is_move(draft):
        return True
    has_outcomes = sum(bool(OUTCOME.search(text[:60])) for text in draft.texts) > 1
    if draft.has_pool_bands and _is_pool(evidence, has_outcomes):
        return True
    if draft.keys == "text":
        return has_outcomes or (draft.open_ends[1] and len(draft.entries) <= _MOST_UNNAMED_BANDS)
    if mention := evidence.reading.label_die(draft.label):
        return has_outcomes and any(draft.open_ends) and bool(re.match(r" ?\+", draft.label[mention.end :]))
    return has_outcomes and any(draft.open_ends)


def _is_move(draft: Proposal) -> bool:
    """The bands of games that are Powered by the Apocalypse, which often leave the 2d6 unsaid."""
    spans = {span for entry in draft.entries for span in entry.spans}
    is_open = draft.open_ends[1] and len(draft.entries) <= _MOST_UNNAMED_BANDS
    return is_open and (7, 9) in spans and not spans.isdisjoint({(10, None), (10, 11)})


def _is_pool(evidence: Evidence, has_outcomes: bool) -> bool:
    """The same keys may be those of a plain d6 table, which counts upwards and has a row for each result."""
    draft = evidence.draft
    is_said = any(map(POOL.search, (draft.label, *evidence.lead)))
    if draft.keys == "cells":
        return is_said and has_outcomes
    has_no_die = draft.element.tag == "p" and not evidence.near
    return is_said or has_no_die or draft.entries[0].spans == ((6, 6),)


def check_die(evidence: Evidence) -> str | None:
    """The nearest roll that can reach the bands."""
    draft = evidence.draft
    if mention := evidence.reading.label_die(draft.label):
        return mention.expression
    is_move = _is_move(draft)
    for named in evidence.named:
        if (shown := limits(named.die)) and (evidence.is_rolled(named) or evidence.is_bare(named)):
            is_high_enough = shown[1] >= (10 if is_move else draft.ends[0]) or _is_raised(evidence, named)
            reaches = is_high_enough and shown[0] < draft.ends[1]
            if reaches if any(draft.open_ends) else fitted(named.die, draft):
                return named.die
    return "2d6" if is_move else None


def is_pool_check(evidence: Evidence, die: str | None) -> bool:
    """Whether the bands read the highest of as many d6 as the character has. `die` is any roll that is named."""
    draft = evidence.draft
    # A paragraph that runs through the bands is as likely to explain them, with each key after its outcome.
    if not draft.has_pool_bands or (draft.element.tag == "p" and draft.last is None):
        return False
    is_said_here = evidence.is_pool_of("1d6") and "highest" in " ".join((draft.label, *evidence.lead))
    if die:
        return die == "1d6" and (is_said_here or (evidence.reading.has_pools and evidence.is_pool_of(die)))
    return is_said_here or (evidence.reading.has_pools and not evidence.near and _are_rolled_for(evidence))


def _are_rolled_for(evidence: Evidence) -> bool:
    """Levels of heat or load may have the same keys."""
    draft, cue = evidence.draft, evidence.reading.cue
    has_outcomes = any(OUTCOME.search(text[:60]) for text in draft.texts)
    return has_outcomes or bool(critical_of(draft)) or any(map(cue.search, (*evidence.titles, *evidence.lead[:2])))


def _is_raised(evidence: Evidence, named: Named) -> bool:
    """Whether this is the last roll asked for above the bands, and the reader adds to it."""
    is_last = named.place == "lead" and not evidence.reading.cue.search(named.after + named.rest)
    return is_last and not evidence.is_spent(named) and evidence.has_modifier(named.die, beyond_die=False)
