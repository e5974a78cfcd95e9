"""Numbered rows that are read and not rolled on, whatever dice are named nearby."""

import re

from rollbook_site.detect.decide.evidence import Evidence
from rollbook_site.detect.vocabulary import LADDER, MODIFIER, ODDS, PROCEDURE, QUANTITY, STEP

_OWN_DIE = re.compile(r"\broll (?:your|their) (?:\w+ ){1,2}die\b", re.IGNORECASE)


def why_a_chart(evidence: Evidence) -> str | None:
    proposal, reading = evidence.proposal, evidence.reading
    if not proposal.texts:
        return "its results are blank"
    if all(map(str.isdecimal, proposal.texts)) and all(re.fullmatch(r"[dD]\d+", column) for column in proposal.columns):
        return "it converts one die to another"
    has_shares = sum(text.endswith("%") for text in proposal.texts) >= len(proposal.rows)
    if has_shares and any(map(ODDS.search, proposal.columns)) and not any(map(str.isalpha, "".join(proposal.texts))):
        return "it lists odds, not results"
    if proposal.die or evidence.label_die:
        return None
    if evidence.is_unreadable_pool:
        return "it is for a pool that is not read by its highest die alone"
    if proposal.keys == "cells" and QUANTITY.search(proposal.label):
        return f"its rows are looked up by {proposal.label!r}, not rolled"
    if reading.is_roll_label(proposal.label):
        return None
    if all(map(MODIFIER.search, proposal.columns)) and not evidence.is_tied_to_dice:
        return "it lists modifiers, not results"
    if proposal.is_sparse:
        return "its numbers are too far apart to be a die's"
    if proposal.ends[0] < 1 and any(map(LADDER.search, (proposal.label, *evidence.titles, evidence.just_above))):
        return "it is a ladder that names totals"
    if proposal.has_ranges and _OWN_DIE.search(evidence.just_above):
        return "its die depends on the character"
    return None


def is_procedure(evidence: Evidence) -> bool:
    steps = {step[0].lower() for text in evidence.proposal.texts if (step := STEP.match(text))}
    if 2 * len(steps) >= max(len(evidence.proposal.texts), 3) and not (
        evidence.is_asked_for or evidence.is_tied_to_dice
    ):
        return True
    titles = (title for title in evidence.titles if not next(evidence.reading.notation.find(title), None))
    return any(PROCEDURE.search(text) for text in (evidence.last_sentence, *titles))
