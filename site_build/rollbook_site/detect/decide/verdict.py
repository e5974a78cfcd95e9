"""Decides whether keyed rows are rolled on, and with what."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from rollbook_site.detect.decide.charts import is_procedure, why_a_chart
from rollbook_site.detect.decide.checks import check_die, is_pool_check, looks_like_check
from rollbook_site.detect.decide.evidence import FEWEST_UNEXPLAINED_FACES, Evidence, Named
from rollbook_site.detect.decide.fit import exceeds, fitted, implied_die, limits, nearly_fits, overlaps, reread
from rollbook_site.detect.decide.list_die import list_die
from rollbook_site.detect.keys import numbers_in
from rollbook_site.detect.proposal import Proposal
from rollbook_site.detect.vocabulary import DIE, NUMBER_LABEL, QUANTITY
from rollbook_site.model.settings import Override

_FEWEST_FACES_DESPITE_TEXT = 20
_DOUBLE_NOUGHT = re.compile(r"\b00\Z")
_TO_DECIDE = re.compile(r"\W*\Z| to (?:determine|decide|find|generate|pick|see wh)")


class Verdict(NamedTuple):
    die: str
    modifier: bool = False
    is_check: bool = False
    is_pool: bool = False


def judge(evidence: Evidence, override: Override, is_referred_to: Callable[[], bool]) -> Verdict | str:
    """A verdict, or the reason why the block stays plain."""
    proposal = evidence.proposal
    is_forced = bool(override.kind or override.die)
    if not is_forced and (reason := why_a_chart(evidence)):
        return reason
    if override.kind == "check" or (override.kind is None and not proposal.die and looks_like_check(evidence)):
        die = override.die or check_die(evidence)
        if not override.die and is_pool_check(evidence, die):
            return Verdict("1d6", bool(override.modifier), is_check=True, is_pool=True)
        if die:
            return Verdict(die, override.modifier is not False, is_check=True)
        return "it has outcome bands, but no fixed roll that reaches them is named above"
    die = override.die or proposal.die or _own_die(evidence, is_referred_to)
    if not die and is_forced:
        die = implied_die(proposal, any_size=True)
    if not die and proposal.keys == "none":
        return "it has no column of numbers, and no die with as many faces as it has rows is named above"
    if not die:
        return f"nothing nearby says to roll {proposal.ends[0]} to {proposal.ends[1]} on it"
    if not limits(die):
        return f"the totals of {die} are too many, or not whole numbers"
    modifier = override.modifier
    if modifier is None:
        modifier = not proposal.die and evidence.has_modifier(die, exceeds(die, proposal))
    return Verdict(die, modifier, is_pool=not override.die and evidence.is_pool_of(die))


def _own_die(evidence: Evidence, is_referred_to: Callable[[], bool]) -> str | None:
    """Finds the die, by the strongest evidence: the header, dice nearby that fit, dice that do not, the keys."""
    proposal, reading = evidence.proposal, evidence.reading
    if proposal.is_counted or (proposal.keys == "text" and not proposal.has_ranges and proposal.ends[0] == 1):
        return list_die(evidence)
    if mention := evidence.label_die:
        return _header_die(evidence, mention.expression)
    says_roll = reading.is_roll_label(proposal.label) or bool(DIE.search(proposal.label))
    is_neutral = says_roll or not proposal.label or bool(NUMBER_LABEL.search(proposal.label))
    for named in evidence.named:
        die = fitted(named.die, proposal) or (None if named.place == "further" else reread(named.die, proposal))
        if die and (says_roll or _is_meant(evidence, named, is_neutral)):
            return die
    for named in evidence.named:
        is_close = (
            overlaps(named.die, proposal) if is_neutral else proposal.is_wordy and nearly_fits(named.die, proposal)
        )
        if is_close and _is_for_this_table(evidence, named, says_roll):
            return named.die
    if evidence.is_career:
        return "1d6"
    die = implied_die(proposal, any_size=says_roll)
    return die if die and (says_roll or _is_random(evidence, is_neutral, is_referred_to)) else None


def _is_meant(evidence: Evidence, named: Named, is_neutral: bool) -> bool:
    """Whether dice that fit the keys are for them. A header that names something else takes more to overrule."""
    if not is_neutral and not evidence.proposal.is_wordy:
        return False
    if named.place == "title" or evidence.is_short_line(named):
        return True
    if evidence.has_other_use(named):
        return False
    if is_neutral:
        return evidence.is_rolled(named) or evidence.points_here(named)
    names_label = evidence.proposal.label.lower() in (named.before + named.after).lower()
    is_on_topic = named.place == "lead" and (names_label or (not named.rest and bool(_TO_DECIDE.match(named.after))))
    return evidence.is_rolled(named) and (is_on_topic or evidence.points_here(named))


def _header_die(evidence: Evidence, die: str) -> str:
    """The die that a header names. It is believed even where the rows disagree, so that the author hears of it."""
    for named in evidence.near:
        is_way_to_roll = named.place == "lead" and named.die != die and evidence.is_rolled(named)
        if is_way_to_roll and limits(named.die) == limits(die):
            return named.die
    return fitted(die, evidence.proposal) or reread(die, evidence.proposal) or die


def _is_for_this_table(evidence: Evidence, named: Named, says_roll: bool) -> bool:
    """Whether dice that do not match the keys are still the table's: it has a fault, or takes a modifier."""
    if named.place == "title":
        return evidence.proposal.is_wordy
    if named.place == "further":
        return evidence.is_short_line(named) and nearly_fits(named.die, evidence.proposal)
    if not evidence.is_rolled(named) or evidence.has_other_use(named):
        return False
    if evidence.has_modifier(named.die, exceeds(named.die, evidence.proposal)):
        return True
    return evidence.points_here(named) or (says_roll and not implied_die(evidence.proposal))


def _is_random(evidence: Evidence, is_neutral: bool, is_referred_to: Callable[[], bool]) -> bool:
    """Whether a table is rolled on though no die is named, and its header does not say "Roll"."""
    proposal = evidence.proposal
    if evidence.is_asked_for:
        return is_neutral or proposal.is_wordy
    if not proposal.is_wordy or is_procedure(evidence):
        return False
    if is_neutral and evidence.says_to_roll:
        return True
    return proposal.keys == "cells" and (
        _needs_no_words(evidence, is_neutral) or (not evidence.is_lookup and is_referred_to())
    )


def _needs_no_words(evidence: Evidence, is_neutral: bool) -> bool:
    """Whether the keys speak for themselves. A short table whose introduction asks for no roll is a chart."""
    proposal = evidence.proposal
    if proposal.mode == "pick" and any(outcome.element.tag == "th" for outcome in proposal.rows[0].cells[0]):
        return False  # Ranges under "Short" and "Long" are no likelier to be rolled than measured.
    ends_in_noughts = any(_DOUBLE_NOUGHT.search(key) for key in proposal.printed_keys[-1:])
    if proposal.has_ranges and proposal.ends in ((1, 100), (11, 66)) and (len(proposal.rows) > 5 or ends_in_noughts):
        return True
    if not is_neutral or any(QUANTITY.search(text) for text in (*evidence.titles, *evidence.lead[:1])):
        return False
    if _counts_things(proposal):
        return False
    if proposal.has_ranges or proposal.ends[0] > 1:
        return True
    fewest = _FEWEST_FACES_DESPITE_TEXT if evidence.is_introduced else FEWEST_UNEXPLAINED_FACES
    return not proposal.label and proposal.ends[1] >= fewest


def _counts_things(proposal: Proposal) -> bool:
    """Whether the keys are sizes of groups: ever wider ranges under "Number", as in 1, 2-5 and 6-20."""
    widths = [max(numbers) - min(numbers) for numbers in (numbers_in(row.spans) for row in proposal.rows)]
    return (
        proposal.label.lower() == "number" and len(widths) > 2 and all(one < next_ for one, next_ in pairwise(widths))
    )
