"""The die of a list, whose numbers say less than a table's keys do."""

import re

from rollbook_site.detect.decide.charts import is_procedure
from rollbook_site.detect.decide.evidence import FEWEST_UNEXPLAINED_FACES, Evidence, Named
from rollbook_site.detect.decide.fit import fitted, implied_die, nearly_fits
from rollbook_site.detect.layouts.lists import has_a_face_each
from rollbook_site.detect.proposal import Proposal
from rollbook_site.detect.vocabulary import NUMBER_LABEL, QUANTITY, TABLE, WEAPON

_LONGEST_AFTERTHOUGHT = 40
_LONGEST_TRAIT = 40
_ROLL_FOR = re.compile(r"Roll (?:for|to see|to find) [^,:]{1,60}:")


def list_die(evidence: Evidence) -> str | None:
    """A list's die. Most lists are steps, so it must be named for the list, and match its length."""
    if mention := evidence.label_die:
        return fitted(mention.expression, evidence.proposal)
    die = _die_above_list(evidence)
    return None if not die or is_procedure(evidence) else die


def _die_above_list(evidence: Evidence) -> str | None:
    proposal = evidence.proposal
    for named in evidence.named:
        # Markdown numbers a d66 list from 11 to 46, whatever its author typed.
        die = named.die if named.die == "d66" and has_a_face_each(proposal, "d66") else fitted(named.die, proposal)
        if die and _is_for_this_list(evidence, named):
            return die
    if proposal.keys == "none":
        return None
    slipped = (named.die for named in evidence.near if named.place == "title" and nearly_fits(named.die, proposal))
    return next(slipped, None) or (implied_die(proposal) if evidence.is_asked_for or _needs_no_die(evidence) else None)


def _needs_no_die(evidence: Evidence) -> bool:
    """Whether its title is enough: "Random encounters" is, but a list under "Random tables" is their index."""
    proposal = evidence.proposal
    length, is_terse = proposal.ends[1], max(map(len, proposal.texts), default=0) <= _LONGEST_TRAIT
    if length < FEWEST_UNEXPLAINED_FACES or any(map(TABLE.search, evidence.titles)) or _is_index(proposal):
        return False
    if _ROLL_FOR.fullmatch(evidence.last_sentence) or (evidence.is_titled_random and not evidence.is_introduced):
        return True
    if any(map(QUANTITY.search, evidence.titles)):
        return False
    if length == 100 or (length == 20 and is_terse):
        return True
    return is_terse and not evidence.is_introduced and evidence.is_in_rolling_section


def _is_index(proposal: Proposal) -> bool:
    items = (row.place.cells[0] for row in proposal.rows)
    return all(item is not None and item.find(".//a") is not None for item in items)


def _is_for_this_list(evidence: Evidence, named: Named) -> bool:
    is_numbered = evidence.proposal.keys != "none"
    if named.place == "further":
        return (
            is_numbered
            and evidence.context.is_under_title
            and (evidence.is_short_line(named) or evidence.points_here(named))
        )
    if not is_numbered:
        is_given = evidence.is_short_line(named) or (evidence.is_rolled(named) and evidence.points_here(named))
        return is_given and not named.rest and not evidence.has_other_use(named) and not _is_damage(named)
    stays_on_topic = len(named.rest) <= _LONGEST_AFTERTHOUGHT or any(
        words.search(named.rest) for words in (TABLE, NUMBER_LABEL, evidence.reading.cue)
    )
    is_asked = (evidence.is_short_line(named) or evidence.is_rolled(named)) and not evidence.has_other_use(named)
    return named.place == "title" or (is_asked and (stays_on_topic or evidence.points_here(named)))


def _is_damage(named: Named) -> bool:
    """Whether it is like "Bite (d4)". The bullets beneath that are its rules."""
    name = named.before.removesuffix("(").split()[-1:]
    return named.before.endswith("(") and any(map(WEAPON.fullmatch, name))
