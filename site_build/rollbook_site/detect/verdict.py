"""Decides whether keyed rows are rolled on, and with what."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rollbook_site.detect.checks import check_die, looks_like_check
from rollbook_site.detect.evidence import Evidence, Named
from rollbook_site.detect.fit import exceeds, fitted, implied_die, limits, nearly_fits, overlaps
from rollbook_site.detect.lists import has_a_face_each
from rollbook_site.detect.words import DIE, MODIFIER, NUMBER_LABEL, ODDS, PROCEDURE, QUANTITY, STEP, TABLE
from rollbook_site.settings import Override

_FEWEST_UNEXPLAINED_FACES = 6
_FEWEST_FACES_DESPITE_TEXT = 20
_LONGEST_AFTERTHOUGHT = 40
_READ_AS_DIGITS = {"2d6": "d66", "2d10": "1d100"}


class Verdict(NamedTuple):
    die: str
    modifier: bool = False
    is_check: bool = False


def judge(evidence: Evidence, override: Override, is_referred_to: Callable[[], bool]) -> Verdict | str:
    """A verdict, or the reason why the block stays plain."""
    draft = evidence.draft
    is_forced = bool(override.kind or override.die)
    if not is_forced and (reason := _chart(evidence)):
        return reason
    if override.kind == "check" or (override.kind is None and not draft.die and looks_like_check(evidence)):
        if die := override.die or check_die(evidence):
            return Verdict(die, override.modifier is not False, is_check=True)
        return "it has outcome bands, but no fixed roll that reaches them is named above"
    die = override.die or draft.die or _own_die(evidence, is_referred_to)
    if not die and is_forced:
        die = implied_die(draft, any_size=True)
    if not die and draft.keys == "none":
        return "it has no column of numbers, and no die with as many faces as it has rows is named above"
    if not die:
        return f"nothing nearby says to roll {draft.ends[0]} to {draft.ends[1]} on it"
    if not limits(die):
        return f"the totals of {die} are too many, or not whole numbers"
    if override.modifier is not None:
        return Verdict(die, override.modifier)
    return Verdict(die, not draft.die and evidence.has_modifier(die, exceeds(die, draft)))


def _chart(evidence: Evidence) -> str | None:
    draft = evidence.draft
    if draft.keys == "cells" and QUANTITY.search(draft.label) and not evidence.reading.label_die(draft.label):
        return f"its rows are looked up by {draft.label!r}, not rolled"
    if not draft.texts:
        return "its results are blank"
    is_modifiers = all(map(MODIFIER.search, draft.columns))
    if is_modifiers and not evidence.reading.is_roll_label(draft.label) and not evidence.is_tied_to_dice:
        return "it lists modifiers, not results"
    if all(map(str.isdecimal, draft.texts)) and all(re.fullmatch(r"[dD]\d+", column) for column in draft.columns):
        return "it converts one die to another"
    has_shares = sum(text.endswith("%") for text in draft.texts) >= len(draft.entries)
    if has_shares and any(map(ODDS.search, draft.columns)) and not any(map(str.isalpha, "".join(draft.texts))):
        return "it lists odds, not results"
    return None


def _own_die(evidence: Evidence, is_referred_to: Callable[[], bool]) -> str | None:
    """From the strongest evidence to the weakest: the header, dice nearby that fit, dice that do not, the keys."""
    draft, reading = evidence.draft, evidence.reading
    if draft.keys in ("numbers", "none") or (draft.keys == "text" and not draft.has_ranges and draft.ends[0] == 1):
        return _list_die(evidence)
    if mention := reading.label_die(draft.label):
        return _header_die(evidence, mention.expression)
    says_roll = reading.is_roll_label(draft.label) or bool(DIE.search(draft.label))
    is_neutral = says_roll or not draft.label or bool(NUMBER_LABEL.search(draft.label))
    for named in evidence.named:
        if (says_roll or _is_meant(evidence, named, is_neutral)) and (die := fitted(named.die, draft)):
            return die
    for named in evidence.named:
        is_close = overlaps(named.die, draft) if is_neutral else draft.is_wordy and nearly_fits(named.die, draft)
        if is_close and _is_for_this_table(evidence, named, says_roll):
            return named.die
    if evidence.is_career:
        return "1d6"
    die = implied_die(draft, any_size=says_roll)
    return die if die and (says_roll or _is_random(evidence, is_neutral, is_referred_to)) else None


def _is_meant(evidence: Evidence, named: Named, is_neutral: bool) -> bool:
    """Whether dice that fit the keys are for them. A header that names something else takes more to overrule."""
    if not is_neutral and not evidence.draft.is_wordy:
        return False
    if named.place == "title" or evidence.is_bare(named):
        return True
    if evidence.is_spent(named):
        return False
    if is_neutral:
        return evidence.is_rolled(named) or evidence.points_here(named)
    is_on_topic = named.place == "lead" and (not named.rest or evidence.draft.label.lower() in named.after.lower())
    return evidence.is_rolled(named) and (is_on_topic or evidence.points_here(named))


def _header_die(evidence: Evidence, die: str) -> str:
    """A header is believed even where the rows disagree, so that the author hears of it."""
    for named in evidence.named:
        is_way_to_roll = named.place == "lead" and named.die != die and evidence.is_rolled(named)
        if is_way_to_roll and limits(named.die) == limits(die):
            return named.die
    if die in ("d66", "d666") and evidence.draft.ends == (1, int(die[1:])):
        return f"1d({die[1:]})"
    if die in _READ_AS_DIGITS and implied_die(evidence.draft) == _READ_AS_DIGITS[die]:
        return _READ_AS_DIGITS[die]
    return fitted(die, evidence.draft) or die


def _is_for_this_table(evidence: Evidence, named: Named, says_roll: bool) -> bool:
    """Whether dice that do not match the keys are still the table's: it has a fault, or takes a modifier."""
    if named.place == "title":
        return evidence.draft.is_wordy
    if named.place == "further":
        return evidence.is_bare(named) and nearly_fits(named.die, evidence.draft)
    if not evidence.is_rolled(named) or evidence.is_spent(named):
        return False
    if evidence.has_modifier(named.die, exceeds(named.die, evidence.draft)):
        return True
    return evidence.points_here(named) or (says_roll and not implied_die(evidence.draft))


def _is_random(evidence: Evidence, is_neutral: bool, is_referred_to: Callable[[], bool]) -> bool:
    """Whether a table is rolled on though no die is named, and its header does not say "Roll"."""
    draft = evidence.draft
    if evidence.is_asked_for:
        return is_neutral or draft.is_wordy
    if not draft.is_wordy or _is_procedure(evidence):
        return False
    if is_neutral and evidence.says_to_roll:
        return True
    return draft.keys == "cells" and (
        _needs_no_words(evidence, is_neutral) or (not evidence.is_lookup and is_referred_to())
    )


def _needs_no_words(evidence: Evidence, is_neutral: bool) -> bool:
    """Whether the keys speak for themselves. A short table whose introduction asks for no roll is a chart."""
    draft = evidence.draft
    if draft.has_ranges and draft.ends in ((1, 100), (11, 66)) and len(draft.entries) > 5:
        return True
    if not is_neutral or any(QUANTITY.search(text) for text in (*evidence.titles, *evidence.lead[:1])):
        return False
    if draft.has_ranges or draft.ends[0] > 1:
        return True
    fewest = _FEWEST_FACES_DESPITE_TEXT if evidence.is_introduced else _FEWEST_UNEXPLAINED_FACES
    return not draft.label and draft.ends[1] >= fewest


def _list_die(evidence: Evidence) -> str | None:
    """A list is most often steps, so the die must be named for it, and match its length."""
    draft = evidence.draft
    if mention := evidence.reading.label_die(draft.label):
        return fitted(mention.expression, draft)
    die = _die_above_list(evidence)
    return None if not die or _is_procedure(evidence) else die


def _die_above_list(evidence: Evidence) -> str | None:
    draft = evidence.draft
    for named in evidence.named:
        # Markdown numbers a d66 list from 11 to 46, whatever its author typed.
        die = named.die if named.die == "d66" and has_a_face_each(draft, "d66") else fitted(named.die, draft)
        if die and _is_for_this_list(evidence, named):
            return die
    if draft.keys == "none":
        return None
    slipped = (named.die for named in evidence.named if named.place == "title" and nearly_fits(named.die, draft))
    return next(slipped, None) or (implied_die(draft) if evidence.is_asked_for or _needs_no_die(evidence) else None)


def _needs_no_die(evidence: Evidence) -> bool:
    """A list straight under "Random encounters" is rolled on. One under "Random tables" is their index."""
    is_long = evidence.draft.ends[1] >= _FEWEST_UNEXPLAINED_FACES
    is_index = any(map(TABLE.search, evidence.titles))
    return is_long and evidence.is_titled_random and not evidence.is_introduced and not is_index


def _is_for_this_list(evidence: Evidence, named: Named) -> bool:
    is_numbered = evidence.draft.keys != "none"
    if named.place == "further":
        return (
            is_numbered and evidence.context.is_under_title and (evidence.is_bare(named) or evidence.points_here(named))
        )
    if not is_numbered:
        return not named.rest and (
            evidence.is_bare(named) or (evidence.is_rolled(named) and evidence.points_here(named))
        )
    stays_on_topic = len(named.rest) <= _LONGEST_AFTERTHOUGHT or any(
        words.search(named.rest) for words in (TABLE, NUMBER_LABEL, evidence.reading.cue)
    )
    is_asked = (evidence.is_bare(named) or evidence.is_rolled(named)) and not evidence.is_spent(named)
    return named.place == "title" or (is_asked and (stays_on_topic or evidence.points_here(named)))


def _is_procedure(evidence: Evidence) -> bool:
    steps = {step[0].lower() for text in evidence.draft.texts if (step := STEP.match(text))}
    if 2 * len(steps) >= max(len(evidence.draft.texts), 3) and not (evidence.is_asked_for or evidence.is_tied_to_dice):
        return True
    titles = (title for title in evidence.titles if not next(evidence.reading.notation.find(title), None))
    return any(PROCEDURE.search(text) for text in (evidence.last_sentence, *titles))
