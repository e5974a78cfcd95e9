"""What a book is known by, so that a reader's saves are found when its address changes."""

import heapq
import json
import zlib

from rollbook_site.findings import LinkedBook

IDENTITY_SCRIPT = "identity.js"
_SAMPLE_SIZE = 64
_SHORTEST_LINE = 12


def identity_files(book: LinkedBook, title: str, book_id: str | None) -> dict[str, bytes]:
    """Writes the book's identity as a script, which every page runs before it reads a save."""
    identity = {"id": book_id or "", "title": title, "sample": _sample_of(book)}
    return {IDENTITY_SCRIPT: f"window.rollbookIdentity = {json.dumps(identity)};\n".encode()}


def _sample_of(book: LinkedBook) -> list[int]:
    """The smallest hashes of the book's lines. Two editions of a book share most of them, and two books hardly any."""
    lines = {line.strip() for page in book.pages.values() for line in page.tree.text_content().splitlines()}
    return heapq.nsmallest(_SAMPLE_SIZE, {zlib.crc32(line.encode()) for line in lines if len(line) >= _SHORTEST_LINE})
