"""Finds a block's die where the book names it: in the header, in a title or in the text above."""

import re

from rollbook_site.detect.decide.evidence import Evidence, Named
from rollbook_site.detect.decide.fit import exceeds, fitted, limits, meant, nearly_fits, overlaps, reread
from rollbook_site.detect.layouts.lists import has_a_face_each
from rollbook_site.detect.vocabulary import ALTERNATIVE, COMPARED, EACH, NUMBER_LABEL, TABLE, TO_DECIDE

_LONGEST_AFTERTHOUGHT = 40
_MOST_NOTES = 6


def in_header(evidence: Evidence) -> list[str]:
    """The header's die, or its choice of them: "d4 or d6". The text above may say how it is rolled."""
    proposal = evidence.proposal
    dice = list(dict.fromkeys(meant(mention.expression, proposal) for mention in evidence.label_dice))
    if len(dice) != 1:
        return [die for die in dice if _is_within(die, evidence)] or dice[:1]
    if evidence.is_list:
        return dice if fitted(dice[0], proposal) else []
    ways = (named.die for named in evidence.near if named.place == "lead" and evidence.is_rolled(named))
    return [next((way for way in ways if limits(way) == limits(dice[0])), dice[0])]


def _is_within(die: str, evidence: Evidence) -> bool:
    """Whether every total of the die has a row."""
    (low, high), (first, last) = limits(die) or (0, 0), evidence.proposal.ends
    return first <= low < high and (high <= last or evidence.proposal.open_ends[1])


def fitting(evidence: Evidence) -> list[str]:
    """The nearest die that runs from the first key to the last, and is meant for them."""
    for named in () if evidence.is_list else evidence.named:
        die = fitted(named.die, evidence.proposal) or (
            named.place != "further" and reread(named.die, evidence.proposal)
        )
        if die and _is_meant(evidence, named):
            return _with_alternatives(die, named, evidence)
    return []


def _with_alternatives(die: str, named: Named, evidence: Evidence) -> list[str]:
    """Adds the smaller dice of a sentence that offers several: "d8 by day and d12 by night", "d6 or d8"."""
    sentence = [other for other in evidence.near if other.sentence == named.sentence and other.place == named.place]
    is_offered = all(ALTERNATIVE.match(other.after) or not other.after.strip(" .:)") for other in sentence[1:])
    others = (other.die for other in reversed(sentence) if is_offered and _is_within(other.die, evidence))
    return list(dict.fromkeys([*(die if other == named.die else other for other in others), die]))


def _is_meant(evidence: Evidence, named: Named) -> bool:
    if evidence.has_roll_label:
        return True
    if evidence.has_other_use(named):
        return False
    is_last = named.place == "lead" and not named.rest and bool(TO_DECIDE.match(named.after))
    if not evidence.has_topic_label:
        is_asked_for = evidence.is_rolled(named) or (is_last and " " in named.after)
        return is_asked_for or evidence.is_caption(named) or evidence.points_here(named)
    # The header names what the keys are, so the die must be rolled for that, and not once for each.
    stem = re.escape(evidence.proposal.label.removesuffix("s"))
    is_for_each = re.search(rf"{EACH.pattern} {stem}", named.sentence, re.IGNORECASE)
    if not evidence.proposal.is_wordy or is_for_each or COMPARED.search(named.after):
        return False
    if re.search(stem, named.sentence, re.IGNORECASE) and named.place != "further":
        return evidence.is_rolled(named) or evidence.is_caption(named)
    is_pointed_at = evidence.proposal.has_ranges and (evidence.points_here(named) or evidence.is_caption(named))
    return is_pointed_at or (evidence.is_rolled(named) and is_last)


def differing(evidence: Evidence) -> str | None:
    """A die that is this block's though it does not match the keys: there is a modifier, or a fault."""
    proposal = evidence.proposal
    is_close = nearly_fits if evidence.is_list or evidence.has_topic_label else overlaps
    is_keyed = proposal.keys != "none" and (proposal.has_ranges or not evidence.has_topic_label)
    for named in evidence.near if is_keyed else ():
        if fitted(named.die, proposal) or not is_close(named.die, proposal):
            continue
        # A title may name a die for something else, so it needs its own modifier if it is far from the keys.
        is_explained = nearly_fits(named.die, proposal) or evidence.has_modifier(named.die, beyond_die=False)
        if named.place == "title" and proposal.is_wordy and is_explained:
            return named.die
        if evidence.is_list or named.place != "lead" or not evidence.is_last_roll(named):
            continue
        is_modified = evidence.has_modifier(named.die, exceeds(named.die, proposal))
        if is_modified or evidence.points_here(named) or evidence.has_roll_label:
            return named.die
    return None


def for_list(evidence: Evidence) -> str | None:
    """Most lists are not rolled on, so a list's die must be named for it, and match its length."""
    proposal = evidence.proposal
    for named in evidence.named if evidence.is_list else ():
        # Markdown numbers a d66 list from 11 to 46, whatever its author typed.
        die = named.die if named.die == "d66" and has_a_face_each(proposal, "d66") else fitted(named.die, proposal)
        if die and not evidence.has_other_use(named) and _is_for_list(evidence, named):
            return die
    return None


def _is_for_list(evidence: Evidence, named: Named) -> bool:
    is_caption, points_here = evidence.is_caption(named), evidence.points_here(named)
    if evidence.proposal.keys == "none":
        # A few bullets under "Halberd (d4)" are as likely to be its notes as its results.
        is_aside = named.before.endswith("(") and evidence.proposal.element.tag == "ul"
        is_titled = is_caption and not (is_aside and len(evidence.proposal.rows) <= _MOST_NOTES)
        return (
            named.place != "further" and not named.rest and (is_titled or (evidence.is_rolled(named) and points_here))
        )
    if named.place == "further":
        return evidence.context.is_under_title and (is_caption or points_here)
    words = (TABLE, NUMBER_LABEL, evidence.reading.cue)
    stays_on_topic = len(named.rest) <= _LONGEST_AFTERTHOUGHT or any(word.search(named.rest) for word in words)
    return named.place == "title" or ((is_caption or evidence.is_rolled(named)) and (stays_on_topic or points_here))
