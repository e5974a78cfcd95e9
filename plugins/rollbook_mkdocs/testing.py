"""Gives authors' own tests the tables of their book."""

from pathlib import Path

from rollbook import Tables
from rollbook_mkdocs.project import Project
from rollbook_site.blocks.tables import store_of
from rollbook_site.detect.lookup_tables import with_grids
from rollbook_site.steps import with_sets


def book_tables(path: Path | str, page: str = "") -> Tables:
    """The tables of the book at `path`, to pass to a rule. Names are sought nearest to `page`."""
    book, _ = Project(Path(path)).check()
    return Tables(store_of(with_grids(with_sets(book, book.settings))), page.removesuffix(".md"))
