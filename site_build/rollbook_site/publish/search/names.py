"""The list of every entry's name, kind and place. `web/page/find/find.d.ts` has its shape."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from rollbook_site.markdown.titles import is_index
from rollbook_site.model.entries import Entry
from rollbook_site.model.findings import FoundTable

_WEIGHTS = {"page": 7, "section": 5, "widget": 4, "row": 2, "term": 1}
_EDITION = re.compile(r"edition|\b\d+e\b|\bv\d", re.IGNORECASE)


@dataclass(slots=True)
class Searched:
    """An entry as search has it."""

    entry: Entry
    kind: str
    text: str
    widget: str = ""
    """The key of the widget that it is, or that has its name."""


def searched_entries(entries: Sequence[Entry], widget_keys: Mapping[int, str]) -> list[Searched]:
    """A widget that is named for its section is one result with it. `widget_keys` go by the `id` of what was found."""
    searched: dict[Entry, Searched] = {}
    for entry in entries:
        own = Searched(entry, entry.kind, _text(entry), widget_keys.get(id(entry.found), ""))
        section = searched[entry.parent] if entry.parent else own
        if own.widget and not section.widget and entry.title.lower() == section.entry.title.lower():
            section.widget, section.kind = own.widget, section.kind if section.entry.group else own.kind
        elif entry.title:
            if isinstance(entry.found, FoundTable):
                own.text = " · ".join(entry.found.table.columns)
            searched[entry] = own
    return list(searched.values())


def _text(entry: Entry) -> str:
    """A passage to a line. A row's cells are quoted under their headers, unless that would leave one out."""
    if entry.form == "row" and len(entry.fields) == entry.passages[0].count(" · ") + 1 > 1:
        return " · ".join(f"{label}: {value}" for label, value in entry.fields if value.strip("-–—"))
    return "\n".join(entry.passages)


def name_list(searched: Sequence[Searched]) -> dict[str, Any]:
    """In columns, with each text once, since a browser reads that several times sooner than a list of objects."""
    texts: dict[str, int] = {}

    def number(text: str) -> int:
        return texts.setdefault(text, len(texts))

    entries = [each.entry for each in searched]
    places = {entry: place for place, entry in enumerate(entries)}
    pages = [entry for entry in entries if entry.parent is None]
    games = _games([PurePosixPath(entry.page.path) for entry in pages])
    return {
        "titles": [number(entry.title) for entry in entries],
        "aliases": [(places[entry], number(alias)) for entry in entries for alias in entry.aliases],
        "nameCount": len(texts),
        "kinds": [number(each.kind) for each in searched],
        "anchors": [number(entry.anchor) for entry in entries],
        "parents": [places[entry] - places[entry.parent or entry] for entry in entries],
        "weights": [_WEIGHTS[entry.form] + bool(entry.group) for entry in entries],
        "widgets": {place: each.widget for place, each in enumerate(searched) if each.widget},
        "pages": [
            (entry.page.name, entry.page.url, [*map(number, entry.folders)], games.get(entry.page.path, ""))
            for entry in pages
        ],
        "strings": list(texts),
    }


def _games(paths: Sequence[PurePosixPath]) -> dict[str, str]:
    """Each page's game or edition, if any: a folder that is called one, or has pages named like another's."""
    nested = [path for path in paths if len(path.parts) > 1]
    depth = next((depth for depth in range(8) if len({path.parts[depth:-1][:1] for path in nested} - {()}) > 1), 0)
    folders = {path: path.parts[depth] for path in paths if len(path.parts) > depth + 1}
    names: dict[str, set[str]] = defaultdict(set)
    for path, folder in folders.items():
        names[folder] |= set() if is_index(path.name) else {path.stem.lower()}
    uses = Counter(name for held in names.values() for name in held)
    shared = {folder: sum(uses[name] > 1 for name in held) for folder, held in names.items()}
    games = {name for name, count in shared.items() if count >= max(1, len(names[name]) / 8) or _EDITION.search(name)}
    # A game's opening page may stand beside its folder.
    beside = {path: path.stem for path in paths if len(path.parts) == depth + 1}
    return {str(path): folder for path, folder in (folders | beside).items() if folder in games}
