"""Tells a check, a roll read against outcome bands, from a random table."""

import re

from rollbook_site.detect.decide.evidence import Evidence
from rollbook_site.detect.decide.fit import fitted, limits
from rollbook_site.detect.layouts.pools import critical_of
from rollbook_site.detect.proposal import Proposal
from rollbook_site.detect.vocabulary import OUTCOME, POOL

_MOST_BANDS = 6
_MOST_UNNAMED_BANDS = 4


def forced_die(evidence: Evidence) -> str | None:
    """The die of a block that an override calls a check, or gives a die and that has bands."""
    override = evidence.override
    if override.kind == "check" or (override.die and not override.kind and has_bands(evidence)):
        return override.die or _die_of(evidence)
    return None


def band_die(evidence: Evidence) -> str | None:
    return _die_of(evidence) if has_bands(evidence) else None


def _die_of(evidence: Evidence) -> str | None:
    return "1d6" if is_pool_check(evidence) else _named_die(evidence)


def has_bands(evidence: Evidence) -> bool:
    proposal = evidence.proposal
    if proposal.is_counted or len(proposal.rows) > _MOST_BANDS or proposal.mode or evidence.has_topic_label:
        return False
    if _is_move(proposal):
        return True
    has_outcomes = sum(bool(OUTCOME.search(text[:60])) for text in proposal.texts) > 1
    if proposal.has_pool_bands and _is_pool(evidence, has_outcomes):
        return True
    if proposal.keys == "text":
        return has_outcomes or (proposal.open_ends[1] and len(proposal.rows) <= _MOST_UNNAMED_BANDS)
    is_added_to = all(re.match(r" ?\+", proposal.label[mention.end :]) for mention in evidence.label_dice)
    return has_outcomes and any(proposal.open_ends) and is_added_to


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


def _named_die(evidence: Evidence) -> str | None:
    """The nearest roll that can reach the bands."""
    proposal = evidence.proposal
    if evidence.label_dice:
        return evidence.label_dice[0].expression
    is_move = _is_move(proposal)
    for named in evidence.named:
        if (shown := limits(named.die)) and (evidence.is_rolled(named) or evidence.is_caption(named)):
            is_raised = evidence.is_last_roll(named) and evidence.has_modifier(named.die, beyond_die=False)
            is_high_enough = is_raised or shown[1] >= (10 if is_move else proposal.ends[0])
            reaches = is_high_enough and shown[0] < proposal.ends[1]
            if reaches if any(proposal.open_ends) else fitted(named.die, proposal):
                return named.die
    return "2d6" if is_move else None


def is_pool_check(evidence: Evidence) -> bool:
    """Whether the bands read the highest of as many d6 as the character has."""
    proposal = evidence.proposal
    # A paragraph that runs through the bands is as likely to explain them, with each key after its outcome.
    if not proposal.has_pool_bands or (proposal.element.tag == "p" and proposal.last is None):
        return False
    is_said_here = evidence.is_pool_of("1d6") and "highest" in " ".join((proposal.label, *evidence.lead))
    if die := _named_die(evidence):
        return die == "1d6" and (is_said_here or (evidence.reading.has_pools and evidence.is_pool_of(die)))
    return is_said_here or (evidence.reading.has_pools and not evidence.near and _are_rolled_for(evidence))


def _are_rolled_for(evidence: Evidence) -> bool:
    """Whether the bands are outcomes of a roll. Levels of heat or load may have the same keys."""
    proposal, cue = evidence.proposal, evidence.reading.cue
    has_outcomes = any(OUTCOME.search(text[:60]) for text in proposal.texts)
    return has_outcomes or bool(critical_of(proposal)) or any(map(cue.search, (*evidence.titles, *evidence.lead[:2])))
