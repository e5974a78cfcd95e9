"""Finds the folders, pages and sections whose entries are alike: most print the same fields, which compare."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rollbook.tables.entry_sets import set_table
from rollbook.tables.model import CellPart, Table
from rollbook.text.names import name_slug
from rollbook_site.entries.facets import Facet, facet_of
from rollbook_site.entries.traits import traits_of
from rollbook_site.html.text import HEADINGS
from rollbook_site.markdown.titles import is_index
from rollbook_site.model.entries import Entry, Field

_FEWEST = 8
_FEWEST_WITH_ONE_FIELD = 20
_MOST = 0.7
"""The share of a set that has one of its main fields."""
_SOME = 0.2
"""The share that has any field that it keeps."""
_NEARLY_ALL = 0.8
_LONGEST_VALUE = 120


@dataclass(frozen=True)
class EntrySet:
    title: str
    place: str
    """The name of its folder or page."""
    opener: Entry | None
    """The page or section that its entries are under. A folder may have none."""
    members: list[Entry]
    fields: dict[str, list[str]]
    """By label, each member's value."""
    facets: list[Facet]


@dataclass(eq=False)
class _Node:
    """A folder, page or section."""

    title: str
    place: str
    entry: Entry | None = None
    children: list["_Node"] = field(default_factory=list)
    is_folder: bool = False

    @cached_property
    def traits(self) -> dict[str, Field]:
        return traits_of(self.entry) if self.entry and not self.is_folder else {}

    @cached_property
    def leaves(self) -> list["_Node"]:
        """What is under it, looking through those that only divide a list, as a letter or a subfolder does."""
        return [leaf for child in self.children for leaf in (child.leaves if child.is_divider else [child])]

    @cached_property
    def is_divider(self) -> bool:
        described = sum(bool(leaf.traits) for leaf in self.leaves)
        if self.is_folder or described >= _FEWEST > len(self.traits):
            return True
        return not self.traits and described > 0 and described >= len(self.leaves) / 2


def find_sets(entries: Sequence[Entry]) -> list[EntrySet]:
    return [found for node in _nodes(entries) if len(node.leaves) >= _FEWEST and (found := _set_at(node))]


def set_tables(sets: Sequence[EntrySet]) -> tuple[Table, ...]:
    """Each as a table that generators and rules can draw on, with a data file apart from its page's."""
    tables, used = [], Counter[str]()
    for found in sets:
        key = f"{posixpath.join(found.place, '~sets')}#{name_slug(found.title) or 'set'}"
        used[key] += 1
        fields = {label: values for label, values in found.fields.items() if label.lower() != "name"}
        rows = [
            (
                (CellPart(member.title, "link", member.url or "./"),),
                *((CellPart(text),) if text else () for text in texts),
            )
            for member, *texts in zip(found.members, *fields.values(), strict=True)
        ]
        tables.append(set_table(key if used[key] == 1 else f"{key}-{used[key]}", found.title, ["Name", *fields], rows))
    return tuple(tables)


def _set_at(node: _Node) -> EntrySet | None:
    counts = Counter(label for leaf in node.leaves for label in leaf.traits)
    main = {label for label, count in counts.items() if count >= _MOST * len(node.leaves)}
    members = [leaf for leaf in node.leaves if 2 * len(main & leaf.traits.keys()) >= max(1, len(main))]
    if len(members) < (_FEWEST if len(main) > 1 else _FEWEST_WITH_ONE_FIELD) or _is_one_childs(node, set(members)):
        return None
    fields, facets, has_main_facet = {}, [], False
    for key in (key for key, count in counts.items() if count >= max(2, _SOME * len(members))):
        found = [member.traits.get(key) for member in members]
        label = next((each.label for each in found if each), key)
        fields[label] = [_shortened(each.value) if each else "" for each in found]
        if facet := facet_of(label, fields[label]):
            facets.append(facet)
            has_main_facet |= key in main
    entries = [member.entry for member in members if member.entry]
    return EntrySet(node.title, node.place, node.entry, entries, fields, facets) if has_main_facet else None


def _is_one_childs(node: _Node, members: set[_Node]) -> bool:
    """Whether the set is really that of something under this, such as the bestiary of a book."""
    dividers = (child for child in node.children if child.is_divider)
    return any(len(members.intersection(child.leaves)) >= _NEARLY_ALL * len(members) for child in dividers)


def _shortened(value: str) -> str:
    return value if len(value) <= _LONGEST_VALUE else value[:_LONGEST_VALUE] + "…"


def _nodes(entries: Sequence[Entry]) -> Iterator[_Node]:
    """The book as a tree, in which the page that opens a folder stands for it."""
    folders = _folders(entries)
    nodes: dict[Entry, _Node] = {}
    chapters: list[tuple[str, _Node]] = []
    first_pages: dict[str, _Node] = {}
    for entry in (entry for entry in entries if entry.form in ("page", "section")):
        node = nodes[entry] = _Node(entry.title, entry.page.name, entry)
        if entry.parent:
            nodes[entry.parent].children.append(node)
        elif entry.page.part and (whole := first_pages.get(entry.page.path)):
            level = next((str(heading.tag) for heading in entry.elements[0].iter(*HEADINGS)), "")
            chapters = [pair for pair in chapters if pair[0] < level and pair[1].place.startswith(f"{whole.place}/")]
            (chapters[-1][1] if chapters else whole).children.append(node)
            chapters.append((level, node))
        else:
            first_pages[entry.page.path] = node
            _put_in_folder(node, entry, folders)
    yield from (*folders.values(), *nodes.values())


def _folders(entries: Sequence[Entry]) -> dict[str, _Node]:
    folders = {"": _Node("", "", is_folder=True)}
    for entry in (entry for entry in entries if entry.form == "page"):
        names = entry.page.path.split("/")[:-1]
        for depth, title in enumerate(entry.folders, 1):
            if (path := "/".join(names[:depth])) not in folders:
                folders[path] = _Node(title, path, is_folder=True)
                folders[posixpath.dirname(path)].children.append(folders[path])
    return folders


def _put_in_folder(node: _Node, page: Entry, folders: dict[str, _Node]) -> None:
    """A folder is opened by its index, or by a page of its own name beside it or in it."""
    inside, stem = posixpath.dirname(page.page.path), posixpath.splitext(page.page.path)[0]
    is_inner = is_index(page.page.path) or posixpath.basename(stem) == posixpath.basename(inside)
    opened = folders.get(inside if is_inner else stem)
    if opened and (opened.entry is None or is_index(page.page.path)):
        opened.entry = page
        # "4. Magic" is the folder's own name, with its place in the book.
        opened.title = opened.title if opened.title and page.title.endswith(opened.title) else page.title
    else:
        folders[inside].children.append(node)
