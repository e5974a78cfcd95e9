"""Numbered rows that are read and not rolled on, whatever dice are named nearby."""

import re

from rollbook_site.detect.decide.evidence import Evidence
from rollbook_site.detect.vocabulary import (
    KEEP_LOWEST,
    MODIFIER,
    NO_DICE,
    ODDS,
    OWN_DIE,
    OWN_POOL,
    PROCEDURE,
    STEP,
    sentences,
)


def is_about_a_die(evidence: Evidence) -> bool:
    """Whether it gives each total's odds, or turns one die into another."""
    proposal = evidence.proposal
    if proposal.is_wordy:
        return False
    has_shares = sum(text.endswith("%") for text in proposal.texts) >= len(proposal.rows)
    is_conversion = all(re.fullmatch(r"[dD]\d+", column) for column in proposal.columns)
    return is_conversion or (has_shares and any(map(ODDS.search, proposal.columns)))


def has_no_fixed_die(evidence: Evidence) -> bool:
    """Whether it is for "your skill die", or for a pool that is not read by its highest die alone."""
    proposal = evidence.proposal
    if proposal.is_counted or evidence.label_dice:
        return False
    pooled = [text for text in sentences(evidence.just_above) if OWN_POOL.search(text)]
    has_pairs = any(row.spans == ((6, 6), (6, 6)) for row in proposal.rows)
    is_unreadable = any(has_pairs or (KEEP_LOWEST.search(text) and not NO_DICE.search(text)) for text in pooled)
    return is_unreadable or (proposal.has_ranges and bool(OWN_DIE.search(evidence.just_above)))


def has_target_numbers(evidence: Evidence) -> bool:
    """Whether several keys are open at the same end, as in "7+", "6+" and "5+". A total would be in all of them."""
    spans = [span for row in evidence.proposal.rows for span in row.spans]
    return any(sum(span[end] is None for span in spans) > 1 for end in (0, 1))


def is_sparse(evidence: Evidence) -> bool:
    return evidence.proposal.is_sparse and not evidence.has_roll_label


def lists_modifiers(evidence: Evidence) -> bool:
    """Whether its results are modifiers or, as on Fate's ladder, its keys are."""
    proposal = evidence.proposal
    if evidence.has_roll_label:
        return False
    is_ladder = not proposal.has_ranges and any(key.startswith("+") for key in proposal.printed_keys)
    return is_ladder or (all(map(MODIFIER.search, proposal.columns)) and not evidence.is_tied_to_dice)


def is_procedure(evidence: Evidence) -> bool:
    proposal = evidence.proposal
    if evidence.has_roll_label or not (
        evidence.is_list or (proposal.ends[0] == 1 and not proposal.has_ranges and not evidence.near)
    ):
        return False
    steps = {step[0].lower() for text in proposal.texts if (step := STEP.match(text))}
    if 2 * len(steps) >= max(len(proposal.texts), 3) and not (evidence.is_asked_for or evidence.is_tied_to_dice):
        return True
    titles = (title for title in evidence.titles if not next(evidence.reading.notation.find(title), None))
    return any(PROCEDURE.search(text) for text in (evidence.last_sentence, *titles))
