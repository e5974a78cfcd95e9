"""Decides whether keyed rows are rolled on, and with what."""

from collections.abc import Callable
from typing import NamedTuple

from rollbook_site.detect.checks import check_die, looks_like_check
from rollbook_site.detect.evidence import Evidence, Named
from rollbook_site.detect.fit import exceeds, fitted, implied_die, limits, overlaps
from rollbook_site.detect.words import BELOW, DIE, NUMBER_LABEL, PROCEDURE, QUANTITY, TABLE, sentences
from rollbook_site.settings import Override

_FEWEST_UNEXPLAINED_FACES = 6


class Verdict(NamedTuple):
    die: str
    modifier: bool = False
    is_check: bool = False


def judge(evidence: Evidence, override: Override, is_referred_to: Callable[[], bool]) -> Verdict | str:
    """A verdict, or the reason why the block stays plain."""
    draft = evidence.draft
    is_forced = bool(override.kind or override.die or override.mode or override.modifier)
    is_quantity = bool(QUANTITY.search(draft.label)) and not evidence.reading.label_die(draft.label)
    if is_quantity and not is_forced:
        return f"its rows are looked up by {draft.label!r}, not rolled"
    if override.kind == "check" or (override.kind is None and not draft.die and looks_like_check(evidence)):
        if die := override.die or check_die(evidence):
            return Verdict(die, override.modifier is not False, is_check=True)
        return "it has outcome bands, but no roll that reaches them is named above"
    is_counted = draft.keys in ("numbers", "none")
    die = override.die or draft.die or (_counted_die(evidence) if is_counted else _keyed_die(evidence, is_referred_to))
    if not die and is_forced:
        die = implied_die(draft, any_size=True)
    if not die:
        if draft.keys == "none":
            return "it has no column of numbers, and no die with as many faces as it has rows is named above"
        return f"nothing nearby says to roll {draft.ends[0]} to {draft.ends[1]} on it"
    if not limits(die):
        return f"the odds of {die} are not whole numbers that can be worked out"
    if override.modifier is not None:
        return Verdict(die, override.modifier)
    return Verdict(die, not draft.die and evidence.has_modifier(die, exceeds(die, draft)))


def _keyed_die(evidence: Evidence, is_referred_to: Callable[[], bool]) -> str | None:
    draft, reading = evidence.draft, evidence.reading
    if mention := reading.label_die(draft.label):
        return _header_die(evidence, mention.expression)
    says_roll = reading.is_roll_label(draft.label) or bool(DIE.search(draft.label))
    is_neutral = says_roll or not draft.label or bool(NUMBER_LABEL.search(draft.label))
    if draft.keys == "text" and not draft.has_ranges and draft.ends[0] == 1:
        return _counted_die(evidence)
    for named in evidence.named:
        is_meant = says_roll or evidence.is_rolled(named) or evidence.is_bare(named) or named.place == "title"
        is_meant = is_meant or (is_neutral and evidence.points_here(named))
        if is_meant and (is_neutral or draft.is_wordy) and (die := fitted(named.die, draft)):
            return die
    if is_neutral:
        for named in evidence.named:
            if _is_for_this_table(evidence, named, says_roll) and overlaps(named.die, draft):
                return named.die
    die = implied_die(draft, any_size=says_roll)
    if not die or says_roll:
        return die
    if not draft.is_wordy or _is_procedure(evidence):
        return None
    if is_neutral and evidence.says_to_roll:
        return die
    if draft.keys == "text":
        return None
    if not draft.label and draft.ends[1] >= _FEWEST_UNEXPLAINED_FACES and not _counts_something(evidence):
        return die
    if draft.has_ranges and die in ("1d100", "d66") and is_neutral:
        return die
    return die if is_referred_to() else None


def _header_die(evidence: Evidence, die: str) -> str:
    """A header is believed even where the rows disagree, so that the author hears of it."""
    for named in evidence.named:
        if (
            named.place == "lead"
            and named.die != die
            and limits(named.die) == limits(die)
            and evidence.is_rolled(named)
        ):
            return named.die
    if die in ("d66", "d666") and evidence.draft.ends == (1, int(die[1:])):
        return f"1d({die[1:]})"
    return fitted(die, evidence.draft) or die


def _is_for_this_table(evidence: Evidence, named: Named, says_roll: bool) -> bool:
    """Whether dice that do not match the keys are still the table's: it has a fault, or takes a modifier."""
    if named.place == "title":
        return evidence.draft.is_wordy
    if named.place == "further" or not evidence.is_rolled(named):
        return False
    if evidence.has_modifier(named.die, exceeds(named.die, evidence.draft)):
        return True
    return evidence.points_here(named) or (says_roll and not implied_die(evidence.draft))


def _counted_die(evidence: Evidence) -> str | None:
    """A list is most often steps, so the die must be named for it, and match its length."""
    draft = evidence.draft
    if mention := evidence.reading.label_die(draft.label):
        return fitted(mention.expression, draft)
    if _is_procedure(evidence):
        return None
    for named in evidence.named:
        if named.place == "further":
            is_meant = (
                draft.keys != "none" and not evidence.lead and (evidence.is_bare(named) or evidence.points_here(named))
            )
        elif draft.keys == "none":
            is_meant = named.is_last and (
                evidence.is_bare(named) or (evidence.is_rolled(named) and evidence.points_here(named))
            )
        else:
            is_meant = named.place == "title" or evidence.is_bare(named) or evidence.is_rolled(named)
        if is_meant and (die := fitted(named.die, draft)):
            return die
    if draft.keys == "none":
        return None
    for named in evidence.named:
        # A list that has lost or gained an item is still its title's table.
        shown = limits(named.die)
        if (
            named.place == "title"
            and shown
            and shown[0] == 1
            and shown[1] > 4
            and abs(shown[1] - draft.ends[1]) <= max(1, shown[1] // 10)
        ):
            return named.die
    last = sentences(evidence.lead[0])[-1] if evidence.lead else ""
    is_asked = evidence.reading.cue.search(last) and TABLE.search(last) and (BELOW.search(last) or "this" in last)
    return implied_die(draft) if is_asked else None


def _is_procedure(evidence: Evidence) -> bool:
    last = sentences(evidence.lead[0])[-1] if evidence.lead else ""
    titles = (title for title in evidence.titles if not next(evidence.reading.notation.find(title), None))
    return any(PROCEDURE.search(text) for text in (last, *titles))


def _counts_something(evidence: Evidence) -> bool:
    """Whether a title, such as "Experience levels", says what unlabelled numbers are."""
    return any(QUANTITY.search(text) for text in (*evidence.titles, *evidence.lead[:1]))
