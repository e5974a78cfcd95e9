"""Numbered rows that are read and not rolled on, whatever dice are named nearby."""

import re

from rollbook_site.detect.decide.evidence import Evidence
from rollbook_site.detect.vocabulary import LADDER, MODIFIER, ODDS, PROCEDURE, QUANTITY, STEP

_OWN_DIE = re.compile(r"\broll (?:your|their) (?:\w+ ){1,2}die\b", re.IGNORECASE)


def why_a_chart(evidence: Evidence) -> str | None:
    draft, reading = evidence.draft, evidence.reading
    if not draft.texts:
        return "its results are blank"
    if all(map(str.isdecimal, draft.texts)) and all(re.fullmatch(r"[dD]\d+", column) for column in draft.columns):
        return "it converts one die to another"
    has_shares = sum(text.endswith("%") for text in draft.texts) >= len(draft.entries)
    if has_shares and any(map(ODDS.search, draft.columns)) and not any(map(str.isalpha, "".join(draft.texts))):
        return "it lists odds, not results"
    if draft.die or reading.label_die(draft.label):
        return None
    if evidence.is_unreadable_pool:
        return "it is for a pool that is not read by its highest die alone"
    if draft.keys == "cells" and QUANTITY.search(draft.label):
        return f"its rows are looked up by {draft.label!r}, not rolled"
    if reading.is_roll_label(draft.label):
        return None
    if all(map(MODIFIER.search, draft.columns)) and not evidence.is_tied_to_dice:
        return "it lists modifiers, not results"
    if draft.is_sparse:
        return "its numbers are too far apart to be a die's"
    if draft.ends[0] < 1 and any(map(LADDER.search, (draft.label, *evidence.titles, *evidence.lead[:1]))):
        return "it is a ladder that names totals"
    if draft.has_ranges and any(map(_OWN_DIE.search, evidence.lead[:1])):
        return "its die depends on the character"
    return None


def is_procedure(evidence: Evidence) -> bool:
    steps = {step[0].lower() for text in evidence.draft.texts if (step := STEP.match(text))}
    if 2 * len(steps) >= max(len(evidence.draft.texts), 3) and not (evidence.is_asked_for or evidence.is_tied_to_dice):
        return True
    titles = (title for title in evidence.titles if not next(evidence.reading.notation.find(title), None))
    return any(PROCEDURE.search(text) for text in (evidence.last_sentence, *titles))
