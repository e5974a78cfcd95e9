"""Turns rendered pages into a playable book, with `read_book` and then `publish_book`. Never imports MkDocs."""

import logging

from rollbook_site.author_code.load import RulesFiles, load_rules_files
from rollbook_site.model.findings import Page
from rollbook_site.model.settings import Settings
from rollbook_site.publish.bundle import Bundle, make_bundle
from rollbook_site.steps import Book, Published, publish_book, read_book

__all__ = [
    "Book",
    "Bundle",
    "Page",
    "Published",
    "RulesFiles",
    "Settings",
    "load_rules_files",
    "make_bundle",
    "publish_book",
    "read_book",
]

logging.getLogger(__name__).addHandler(logging.NullHandler())
