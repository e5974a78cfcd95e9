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
    proposal = evidence.proposal
    if proposal.is_counted or len(proposal.rows) > _MOST_BANDS or proposal.mode:
        return False
    if _is_move(proposal):
        return True
    has_outcomes = sum(bool(OUTCOME.search(text[:60])) for text in proposal.texts) > 1
    if proposal.has_pool_bands and _is_pool(evidence, has_outcomes):
        return True
    if proposal.keys == "text":
        return has_outcomes or (proposal.open_ends[1] and len(proposal.rows) <= _MOST_UNNAMED_BANDS)
    if mention := evidence.label_die:
        return has_outcomes and any(proposal.open_ends) and bool(re.match(r" ?\+", proposal.label[mention.end :]))
    return has_outcomes and any(proposal.open_ends)


def _is_move(proposal: Proposal) -> bool:
    """The bands of games that are Powered by the Apocalypse, which often leave the 2d6 unsaid."""
    spans = {span for row in proposal.rows for span in row.spans}
    is_open = proposal.open_ends[1] and len(proposal.rows) <= _MOST_UNNAMED_BANDS
    return is_open and (7, 9) in spans and not spans.isdisjoint({(10, None), (10, 11)})


def _is_pool(evidence: Evidence, has_outcomes: bool) -> bool:
    """Whether the bands are a pool's. A plain d6 table may have the same keys, but it counts upwards."""
    proposal = evidence.proposal
    is_said = any(map(POOL.search, (proposal.label, *evidence.lead)))
    if proposal.keys == "cells":
        return is_said and has_outcomes
    has_no_die = proposal.element.tag == "p" and not evidence.near
    return is_said or has_no_die or proposal.rows[0].spans == ((6, 6),)


def check_die(evidence: Evidence) -> str | None:
    """The nearest roll that can reach the bands."""
    proposal = evidence.proposal
    if mention := evidence.label_die:
        return mention.expression
    is_move = _is_move(proposal)
    for named in evidence.named:
        if (shown := limits(named.die)) and (evidence.is_rolled(named) or evidence.is_short_line(named)):
            is_high_enough = shown[1] >= (10 if is_move else proposal.ends[0]) or _is_raised(evidence, named)
            reaches = is_high_enough and shown[0] < proposal.ends[1]
            if reaches if any(proposal.open_ends) else fitted(named.die, proposal):
                return named.die
    return "2d6" if is_move else None


def is_pool_check(evidence: Evidence, die: str | None) -> bool:
    """Whether the bands read the highest of as many d6 as the character has. `die` is any roll that is named."""
    proposal = evidence.proposal
    # A paragraph that runs through the bands is as likely to explain them, with each key after its outcome.
    if not proposal.has_pool_bands or (proposal.element.tag == "p" and proposal.last is None):
        return False
    is_said_here = evidence.is_pool_of("1d6") and "highest" in " ".join((proposal.label, *evidence.lead))
    if die:
        return die == "1d6" and (is_said_here or (evidence.reading.has_pools and evidence.is_pool_of(die)))
    return is_said_here or (evidence.reading.has_pools and not evidence.near and _are_rolled_for(evidence))


def _are_rolled_for(evidence: Evidence) -> bool:
    """Whether the bands are outcomes of a roll. Levels of heat or load may have the same keys."""
    proposal, cue = evidence.proposal, evidence.reading.cue
    has_outcomes = any(OUTCOME.search(text[:60]) for text in proposal.texts)
    return has_outcomes or bool(critical_of(proposal)) or any(map(cue.search, (*evidence.titles, *evidence.lead[:2])))


def _is_raised(evidence: Evidence, named: Named) -> bool:
    """Whether this is the last roll asked for above the bands, and the reader adds to it."""
    is_last = named.place == "lead" and not evidence.reading.cue.search(named.after + named.rest)
    return is_last and not evidence.has_other_use(named) and evidence.has_modifier(named.die, beyond_die=False)
