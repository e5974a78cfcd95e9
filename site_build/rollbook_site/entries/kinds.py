"""Says what kind of thing each entry is, in the book's own words where a folder or heading gathers like things."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence

from rollbook.text.labels import translate
from rollbook_site.model.entries import Entry
from rollbook_site.model.findings import FoundTable

_FEWEST_ALIKE = 3
_FEWEST_UNNAMED = 8
"""Without a plural to say that they are alike, it takes this many, most of which print fields."""
_AROUND_NAME = re.compile(
    r"^(?:list of|more|other|example|sample|optional|appendix \w+:|[\d.]+) | \(.*\)$| [A-Z](?: ?[-–] ?[A-Z])?$|:$",
    re.IGNORECASE,
)
_OF_THINGS = re.compile(r"(?<=\w) (?:descriptions|stats|statistics|list|lists)$", re.IGNORECASE)
_PLURAL = re.compile(
    r"(?!.*\b(?:and|or|of|the|for|in|to|with|your)\b)(?:(?!\w+ing )[a-z'-]+ ){0,2}[a-z]{2,}[^siu\W]s", re.I
)
_NOT_THINGS = frozenset(
    {"basics", "contents", "docs", "notes", "pages", "resources", "rules", "series", "species"}
    | {"examples", "guidelines", "prerequisites", "tables"}
)
_TOPIC = re.compile(r"\b(?:and|or|in|to|with|your|a|an|how|what|level)\b|^\w{3,}ing |[^siu\W]s$", re.IGNORECASE)
_ANY_NAME = frozenset({"name", "nom", "nombre", "nome", "nazwa", "название", "名前", "result", "roll", "title", "type"})
_ENDINGS = (
    ("ies", "y"),
    ("sses", "ss"),
    ("nuses", "nus"),
    ("tuses", "tus"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("xes", "x"),
    ("lves", "lf"),
    ("oes", "o"),
)


def name_kinds(entries: Sequence[Entry], is_english: bool) -> None:
    """A row comes with the header of its first column as its kind, which serves if nothing better is found."""
    alike: dict[tuple[object, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        entry.kind = _in_header(entry.kind) or _our_word(entry)
        if entry.form != "widget":
            alike[entry.parent or posixpath.dirname(entry.page.path), entry.form].append(entry)
    for members in alike.values():
        first = members[0]
        names = [*(each.title for each in first.ancestors()), *reversed(first.folders)]
        # A letter of the alphabet, or a level, only divides a longer list.
        group = next(
            (name for name in names if len(name) > 3 and not re.search(r"(?i)level \d|\d\w\w.level", name)), ""
        )
        # A table that follows a section's own terms is seldom more of them.
        is_aside = first.form == "row" and (first.parent, "term") in alike
        if len(members) >= _FEWEST_ALIKE and not is_aside and (kind := _kind_in(group, members, is_english)):
            for entry in members:
                entry.kind, entry.group = _unshouted(kind), group


def _kind_in(group: str, members: list[Entry], is_english: bool) -> str:
    name = _AROUND_NAME.sub("", group)
    things = _OF_THINGS.sub("", name)
    if name.count(" ") > 2 or name.lower().rpartition(" ")[2] in _NOT_THINGS:
        return ""
    with_fields = sum(bool(entry.fields or entry.subtitle) for entry in members)
    # Under "Abilities", headings such as "Using each ability" and "Saving throws" are topics, and no abilities.
    topics = sum(bool(_TOPIC.search(entry.title)) for entry in members if entry.form in ("page", "section"))
    if with_fields < len(members) / 2 and (
        topics >= len(members) / 3 or name.lower().endswith(("stats", "statistics"))
    ):
        return ""
    if is_english and _PLURAL.fullmatch(things):
        plural, singular = next((pair for pair in _ENDINGS if things.lower().endswith(pair[0])), ("s", ""))
        return _unshouted(things)[: -len(plural)] + singular
    is_list = members[0].form in ("page", "section") and with_fields >= max(_FEWEST_UNNAMED, len(members) / 2)
    return things if is_list or things != name else ""


def _in_header(header: str) -> str:
    is_word = re.fullmatch(r"[^\W\d_]{2,}(?: [^\W\d_]+)?", header) and header.lower() not in _ANY_NAME
    return _unshouted(header) if is_word else ""


def _unshouted(name: str) -> str:
    return name.capitalize() if name.isupper() and len(name) > 3 else name


def _our_word(entry: Entry) -> str:
    if isinstance(entry.found, FoundTable):
        return translate("Check") if entry.found.is_check else translate("Table")
    if entry.found:
        return {"generator": translate("Generator"), "sheet": translate("Sheet")}.get(
            entry.found.kind, translate("Rule")
        )
    return {"page": translate("Page"), "section": translate("Section")}.get(entry.form) or translate("Term")
