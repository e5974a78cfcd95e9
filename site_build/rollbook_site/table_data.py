"""Data files for the tables that other pages draw on. A page's own tables travel inside it."""

import json
from dataclasses import dataclass

from rollbook_site.findings import LinkedBook
from rollbook_site.runtime.cache import fingerprint


@dataclass(frozen=True)
class TableData:
    files: dict[str, bytes]
    edition: str
    """Changes with the files. Pages ask for them by it, so that a new page never meets an old file."""


def table_data(book: LinkedBook) -> TableData:
    """One file for each page that has a linked table. They are scripts, which load from disk as JSON does not."""
    linked = {link for page in book.pages.values() for found in page.tables for link in found.table.links()}
    linked.update(*(widget.tables for page in book.pages.values() for widget in page.widgets))
    files = {}
    for page in book.pages.values():
        if tables := [found.table for found in page.tables if found.table.id in linked]:
            data = json.dumps([table.to_json() for table in tables], separators=(",", ":"))
            name = tables[0].id.rpartition("#")[0]
            files[f"tables/{name}.js"] = f"document.currentScript.dataset.tables = {json.dumps(data)};\n".encode()
    return TableData(files, fingerprint(*files.values()))
