"""Finds the entries of a whole book."""

import posixpath
import re
from collections import Counter
from pathlib import PurePosixPath

from lxml.html import HtmlElement

from rollbook_site.entries.front_matter import aliases_in, fields_in, is_excluded
from rollbook_site.entries.kinds import name_kinds
from rollbook_site.entries.outline import Named, Outline
from rollbook_site.entries.run_ins import is_shown, shown_text
from rollbook_site.html.text import HEADINGS
from rollbook_site.markdown.titles import home_title, is_index, title_from_name
from rollbook_site.model.entries import Entry, Field
from rollbook_site.model.findings import Book, PageFindings

_FEWEST_USES_OF_LABEL = 3
_ORDER = re.compile(r"^\d+[.)]?(?: -)? (?=\D)")
_ASIDE = re.compile(r"(.{2,}?) ?[(（][^()]*[)）]")
_INVERTED = re.compile(r"([^,]+), ([^, ]+(?: [^, ]+)?)")


def find_entries(book: Book, language: str = "") -> tuple[Entry, ...]:
    """Each page, followed by what is in it. Nothing that is hidden or kept out of search is among them."""
    outlines = [_outline(findings) for findings in book.pages.values() if not is_excluded(findings.page.meta)]
    items = [item for outline in outlines for item in outline.items]
    uses = Counter(item.run_in.name.lower() for item in items if isinstance(item, Named) and item.run_in.may_be_field)
    labels = {label for label, count in uses.items() if count >= _FEWEST_USES_OF_LABEL}
    entries = [entry for item in items if (entry := _term(item, labels) if isinstance(item, Named) else item)]
    openings = {
        posixpath.dirname(entry.page.path): entry.title
        for entry in reversed(entries)
        if entry.form == "page" and is_index(entry.page.path)
    }
    for entry in entries:
        entry.folders = entry.parent.folders if entry.parent else _folders(entry.page.path, openings)
        _complete(entry, labels)
    name_kinds(entries, language[:2] in ("", "en"))
    return tuple(entries)


def _outline(findings: PageFindings) -> Outline:
    """A page is named by its front matter, its heading or its file. An untitled index is named for its folder."""
    page, heading = findings.page, _title_heading(findings.tree)
    path = PurePosixPath(page.path)
    named = _ORDER.sub("", title_from_name(path.parent.name if is_index(path.name) else path.stem))
    printed = "" if heading is None else shown_text(heading).rstrip("¶")
    written = str(page.meta.get("title") or "")
    names = [printed, written] if page.part else [written, printed, named]
    title, *others = [name for name in names if name] or [named or home_title()]
    entry = Entry("page", title, page, elements=[findings.tree], aliases=[*others, *aliases_in(page.meta)])
    return Outline(findings, entry, heading)


def _title_heading(tree: HtmlElement) -> HtmlElement | None:
    """The first heading, if every other is under it and it is of level 1 or opens the page."""
    headings = tree.iter(*HEADINGS)
    first = next(headings, None)
    if first is None or any(str(other.tag) <= str(first.tag) for other in headings):
        return None
    is_opening = first.tag == "h1" or (first.getprevious() is None and first.getparent() is tree)
    return first if is_opening and all(map(is_shown, (first, *first.iterancestors()))) else None


def _term(named: Named, labels: set[str]) -> Entry | None:
    """A label that the book uses again and again, such as "Range", is only a field of its section."""
    run_in, section = named.run_in, named.section
    is_label = run_in.name.lower() in labels
    if run_in.may_be_field and (is_label or not (run_in.columns or run_in.value.endswith("."))):
        section.fields.append(Field(run_in.name, run_in.value))
    if is_label and run_in.may_be_field:
        section.passages.append(f"{run_in.name}: {run_in.value}")
        return None
    entry = Entry("row" if run_in.elements[0].tag == "tr" else "term", run_in.name, section.page, section.anchor)
    entry.elements, entry.parent, entry.kind = run_in.elements, section, run_in.header
    entry.fields, entry.passages = list(run_in.columns), [run_in.value]
    return entry


def _folders(path: str, openings: dict[str, str]) -> tuple[str, ...]:
    folders = reversed(PurePosixPath(path).parents[:-1])
    return tuple(openings.get(str(folder)) or _ORDER.sub("", title_from_name(folder.name)) for folder in folders)


def _complete(entry: Entry, labels: set[str]) -> None:
    """Adds fields from front matter, and other names: "Rope (50 ft)" is rope, and "Bat, giant" a giant bat."""
    if entry.form == "page":
        entry.fields += fields_in(entry.page.meta, labels)
    if len(entry.fields) > 1:
        firsts = {field.label.lower(): field for field in reversed(entry.fields)}
        entry.fields = [field for field in entry.fields if firsts[field.label.lower()] is field]
    name = _ORDER.sub("", entry.title)
    name = aside[1] if (aside := _ASIDE.fullmatch(name)) else name
    turned = [f"{inverted[2]} {inverted[1]}"] if (inverted := _INVERTED.fullmatch(name)) else []
    names = {each.lower(): each for each in (*entry.aliases, name, *turned)}
    entry.aliases = [each for key, each in names.items() if key != entry.title.lower()]
