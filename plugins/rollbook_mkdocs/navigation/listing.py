"""The list of a section's pages, on the page that opens it."""

import re
from html import escape
from itertools import groupby
from pathlib import Path

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Section
from mkdocs.structure.pages import Page

from rollbook_mkdocs.navigation.nearby import LISTING_ID, LONGEST_LIST
from rollbook_mkdocs.texts import source_of
from rollbook_site.contents.order import contents_label
from rollbook_site.markdown.headings import unaccented
from rollbook_site.markdown.paths import relative_url

STYLES = "assets/rollbook-contents.css"
STYLES_FILE = Path(__file__).with_name("contents.css")
_HREF = re.compile(r'href="([^"#]*)')
_ENTRIES = re.compile(rf'(?P<opening><nav class="rb-contents" id="{LISTING_ID}"[^>]*>)(?P<entries>.*?)(?=</nav>)', re.S)


def listing_html(items: list[StructureItem], page: Page, written: str) -> str:
    """Nothing if the page, as `written`, already links to every item."""
    addresses = [_address(item, page) for item in items]
    if set(addresses) <= set(_HREF.findall(written)):
        return ""
    titles = [_title(item) for item in items]
    rows = [
        f'<li><a href="{escape(address)}">{title}{_count(item)}</a></li>'
        for item, title, address in zip(items, titles, addresses, strict=True)
    ]
    body = _by_letter(titles, rows) if len(items) > LONGEST_LIST else None
    label = escape(contents_label())
    attributes = f'class="rb-contents" id="{LISTING_ID}" aria-label="{label}" data-search-exclude="true"'
    return f"<nav {attributes}>{body or _list(rows)}</nav>"


def without_entries(html: str) -> str:
    """A page with its list emptied. Other pages' titles must not be taken for evidence of how this one writes dice."""
    return _ENTRIES.sub(r"\g<opening>", html)


def with_entries(html: str, original: str) -> str:
    """Fills a page's emptied list from the `original` page."""
    found = _ENTRIES.search(original)
    return _ENTRIES.sub(lambda emptied: emptied["opening"] + found["entries"], html) if found else html


def _by_letter(titles: list[str], rows: list[str]) -> str | None:
    """A long list that runs from A to Z, give or take a few entries, gets a row of letters to jump by."""
    letters = [unaccented(title)[:1].upper() for title in titles]
    letters = [letter if letter.isalpha() else "#" for letter in letters]
    distinct = len(set(letters))
    if not 3 < distinct <= 60 or len(list(groupby(letters))) > distinct * 1.5:
        return None
    groups: dict[str, list[str]] = {letter: [] for letter in sorted(letters)}
    for letter, row in zip(letters, rows, strict=True):
        groups[letter].append(row)
    jumps = "".join(f'<a href="#{LISTING_ID}-{number}">{letter}</a>' for number, letter in enumerate(groups))
    lists = "".join(
        f'<div class="rb-letter" id="{LISTING_ID}-{number}">{letter}</div>{_list(group)}'
        for number, (letter, group) in enumerate(groups.items())
    )
    return f'<div class="rb-letters">{jumps}</div>{lists}'


def _list(rows: list[str]) -> str:
    return f"<ul>{''.join(rows)}</ul>"


def _title(item: StructureItem) -> str:
    """As HTML. A page that MkDocs has not read yet has no title."""
    return str(item.title or (escape(source_of(item.file).title) if isinstance(item, Page) else ""))


def _address(item: StructureItem, page: Page) -> str:
    if isinstance(item, Section):
        return _address(item.children[0], page) if item.children else "#"
    return item.url if isinstance(item, Link) else relative_url(item.file.url, page.file.url)  # type: ignore[attr-defined]


def _count(item: StructureItem) -> str:
    if not isinstance(item, Section):
        return ""
    return f" <small>{sum(not (isinstance(child, Page) and child.is_index) for child in item.children)}</small>"
