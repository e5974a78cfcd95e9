"""What a referee would call each table on a page."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from rollbook_site.detect.context import CAPTION_PREFIX
from rollbook_site.detect.decide.evidence import Evidence
from rollbook_site.detect.dice.page_style import Reading
from rollbook_site.detect.vocabulary import CONDITION, DEPENDENT, NUMBER_LABEL

_LONGEST = 100
_GAP = "\0"
_GAP_IN_BRACKETS = re.compile(r"[(\[（][^()\[\]]{0,20}\0[^()\[\]]{0,20}[)\]）]")
_GAP_WITH_JOINER = re.compile(r"(?:\A|\s)\0(?: (?:for|on)(?: the| an?)?\b)?|\0")
_ASIDE = re.compile(r"\([^()]{0,60}\)")
_EDGES = " :：-–—,./|"
_LEADING_EDGES = re.compile(rf"\A(?:(?![-–]\d)[{re.escape(_EDGES)}])+")  # but not the sign of "-1 Morale"


def titles(tables: Sequence[tuple[Evidence, bool]], page_title: str) -> list[tuple[str, str]]:
    """Each table's name, and the title that a reader sees. A table comes with whether it is a check."""
    names = _names(tables, page_title)
    sections, counts, seen = Counter(evidence.context.section for evidence, _ in tables), Counter(names), Counter[str]()
    found = []
    for name, (evidence, _) in zip(names, tables, strict=True):
        context, is_choice = evidence.context, evidence.proposal.is_choice
        heading = without_dice(context.heading, evidence.reading)
        seen[name] += 1
        if counts[name] > 1 and not is_choice:
            found.append((name, f"{name} {seen[name]}"))
        elif heading and " " not in name and (is_choice or sections[context.section] == 1):
            # One word says little: "Power" is better known as "Sensory Powers".
            is_vague = is_choice or name.lower() in heading.lower() or DEPENDENT.fullmatch(name)
            found.append((name, heading[:_LONGEST] if is_vague else name))
        else:
            found.append((name, name))
    return found


def _names(tables: Sequence[tuple[Evidence, bool]], page_title: str) -> list[str]:
    """Ids are made of these, and saves hold ids."""
    blocks = Counter(evidence.context.block for evidence, _ in tables if not evidence.proposal.is_choice)
    printed = {evidence.context.block: evidence.context.section for evidence, is_check in tables if not is_check}
    sections = Counter(printed.values())
    found = []
    for evidence, is_check in tables:
        context, proposal, reading = evidence.context, evidence.proposal, evidence.reading
        heading = without_dice(context.heading, reading)
        caption = without_dice(evidence.header_as_title or proposal.caption or context.title_line, reading)
        column = _column_name(evidence)
        if is_check:
            lead = evidence.just_above
            is_move = CONDITION.match(lead) or (lead.startswith(context.stressed) and not reading.cue.match(lead))
            choices = [caption, without_dice(context.stressed, reading) if is_move else "", heading]
        elif blocks[context.block] > 1:
            choices = [column, proposal.label * evidence.has_topic_label, caption, heading]
        elif sections[context.section] > 1 or context.section.level < 2:
            choices = [caption, column, _short_lead(evidence), heading]
        elif evidence.lead and (len(proposal.columns) == 1 and (not proposal.label or column.count(" ") > 1)):
            # The heading is over prose, and the table has a name of its own.
            choices = [caption, column, heading]
        else:
            choices = [caption, heading, column]
        found.append(next(filter(None, choices), page_title)[:_LONGEST])
    return _told_apart(found, [evidence for evidence, _ in tables])


@lru_cache(maxsize=64)  # Every table of a section asks about the same headings.
def without_dice(text: str, reading: Reading) -> str:
    """The name alone: "Table 3: Rumours (d6)" and "Rumours. Roll 1d6:" are both "Rumours"."""
    if prefix := CAPTION_PREFIX.match(text):
        text = text[prefix.end() :]
    text = _ASIDE.sub(lambda aside: "" if reading.cue.search(aside[0]) else aside[0], text)
    for mention in reversed(list(reading.notation.find(text))):
        before = text[: mention.start].rstrip()
        verb = before.rpartition(" ")[2].lstrip("(")
        kept = before.removesuffix(verb) if reading.cue.fullmatch(verb) else text[: mention.start]
        text = kept + _GAP + text[mention.end :]
    text = " ".join(_GAP_WITH_JOINER.sub(" ", _GAP_IN_BRACKETS.sub("", text)).split())
    text = _LEADING_EDGES.sub("", text.rstrip(_EDGES)) if not text.endswith("...") else text
    return text[:1].upper() + text[1:]


def number_of(evidence: Evidence) -> str:
    prefixes = filter(None, map(CAPTION_PREFIX.match, evidence.titles))
    return next((prefix["number"] or "" for prefix in prefixes), "")


def _column_name(evidence: Evidence) -> str:
    names = [without_dice(name, evidence.reading) for name in evidence.proposal.columns]
    if not all(names) or len(names) > 2 or evidence.proposal.mode or NUMBER_LABEL.fullmatch(names[0]):
        return ""
    return names[0] if len(names) == 1 else f"{names[0]} / {names[1]}"


def _short_lead(evidence: Evidence) -> str:
    """A line that asks the table's question, as in "Who knocks? Roll d4:"."""
    lead = evidence.just_above
    name = without_dice(lead, evidence.reading) if len(lead) < 60 and lead.endswith((":", "?")) else ""
    return "" if evidence.reading.cue.search(name) else name


def _told_apart(found: list[str], tables: Sequence[Evidence]) -> list[str]:
    """Puts the heading above before each title that is shared, as in "Spring: Weather"."""
    counts = Counter(found)
    wider = []
    for title, evidence in zip(found, tables, strict=True):
        sections = evidence.context.section.lineage() if counts[title] > 1 else ()
        headings = (without_dice(section.heading, evidence.reading) for section in sections)
        heading = next((heading for heading in headings if heading and heading != title), "")
        wider.append(f"{heading}: {title}" if heading else title)
    wider_counts = Counter(wider)
    return [long if wider_counts[long] < counts[short] else short for short, long in zip(found, wider, strict=True)]
