"""Decides what a block is. The first rule that holds gives the answer, and the finding keeps its name."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from rollbook_site.detect.decide import charts, checks, implied, named_dice
from rollbook_site.detect.decide.evidence import Evidence
from rollbook_site.detect.decide.fit import exceeds, implied_die, limits
from rollbook_site.detect.decide.leftovers import fault_in, leftover_in
from rollbook_site.detect.dice.printed import flat_die

Answer = Literal["table", "check", "unsure", "plain"]


class Rule(NamedTuple):
    name: str
    answer: Answer
    holds: Callable[[Evidence], bool | str | list[str] | None]
    """For a table or a check, this gives its die, or its choice of dice."""


class Verdict(NamedTuple):
    answer: Answer
    rule: str
    dice: tuple[str, ...] = ()
    """Its die, or the choice of them. Where the answer is unsure, the likeliest."""
    modifier: bool = False
    is_pool: bool = False
    is_whole: bool = True
    """False where something in the block has no place in this reading, so that another is worth trying."""

    @property
    def is_check(self) -> bool:
        return self.answer == "check"

    @property
    def is_sure(self) -> bool:
        return self.answer in ("table", "check")


def _forced_die(evidence: Evidence) -> str | list[str] | None:
    """Where the author says that it is a table, any die that the other rules or the keys can find."""
    override = evidence.override
    if override.die or override.kind != "table":
        return override.die
    found = (rule.holds(evidence) for rule in RULES if rule.answer == "table" and rule.holds is not _forced_die)
    return next((dice for dice in found if dice and dice is not True), None) or implied_die(evidence.proposal, True)


RULES = [
    Rule("an override keeps it plain", "plain", lambda evidence: evidence.override.kind == "plain"),
    Rule("an override makes it a check", "check", checks.forced_die),
    Rule("an override or a dice span makes it a table", "table", _forced_die),
    Rule("its results are blank", "plain", lambda evidence: not evidence.proposal.texts),
    Rule("its layout gives its dice", "table", lambda evidence: evidence.proposal.die),
    Rule("its weights are for a roll", "table", implied.by_weights),
    Rule("its weights may be for a roll", "unsure", implied.has_round_weights),
    Rule("it lists weights, and no roll is asked for", "plain", lambda evidence: evidence.proposal.keys == "weights"),
    Rule("it lists figures about a die, not results", "plain", charts.is_about_a_die),
    Rule("its die depends on the character", "plain", charts.has_no_fixed_die),
    Rule("it has outcome bands for a roll", "check", checks.band_die),
    Rule("it has outcome bands, but no roll that reaches them is named", "plain", checks.has_bands),
    Rule("its keys are target numbers", "plain", charts.has_target_numbers),
    Rule("its header names its die", "table", named_dice.in_header),
    Rule("its numbers are too far apart to be a die's", "plain", charts.is_sparse),
    Rule("it lists modifiers, not results", "plain", charts.lists_modifiers),
    Rule("it is a list of steps", "plain", charts.is_procedure),
    Rule("a die as long as the list is named for it", "table", named_dice.for_list),
    Rule("a die that fits its keys is named for it", "table", named_dice.fitting),
    Rule("its last key is a die's 0 or 00", "table", implied.by_noughts),
    Rule("a die is named for it, though the keys differ", "table", named_dice.differing),
    Rule("it is a career table, whose d6 goes unsaid", "table", lambda evidence: evidence.is_career and "1d6"),
    Rule("it is to be rolled on, and its keys are a usual die's", "table", implied.by_order_to_roll),
    Rule("its keys can only be a die's", "table", implied.by_keys_alone),
    Rule("it could be rolled on, but no die is named for it", "unsure", implied.could_be_rolled),
    Rule("its rows are looked up, not rolled", "plain", lambda evidence: evidence.has_topic_label),
    Rule("nothing says to roll on it", "plain", lambda _: True),
]


def judge(evidence: Evidence) -> Verdict:
    rule, found = next((rule, found) for rule in RULES if (found := rule.holds(evidence)))
    if found is True:
        guess = implied_die(evidence.proposal, any_size=True) or flat_die(len(evidence.proposal.rows))
        return Verdict(rule.answer, rule.name, (guess,) * (rule.answer == "unsure"))
    proposal, override = evidence.proposal, evidence.override
    dice = (found,) if isinstance(found, str) else tuple(found)
    if rule.answer == "check":
        is_pool = not override.die and checks.is_pool_check(evidence)
        modifier = not is_pool
    else:
        is_pool = not override.die and evidence.is_pool_of(dice[0])
        is_beyond = len(dice) == 1 and exceeds(dice[0], proposal)
        modifier = not proposal.die and any(evidence.has_modifier(die, is_beyond) for die in dice)
    modifier = modifier if override.modifier is None else override.modifier
    if leftover := leftover_in(evidence, dice, modifier):
        is_pickable = rule.answer == "table" and (proposal.is_wordy or proposal.strays) and all(map(limits, dice))
        return Verdict("unsure" if is_pickable else "plain", leftover, dice, is_whole=False)
    return Verdict(rule.answer, rule.name, dice, modifier, is_pool, not fault_in(proposal, dice, modifier))
