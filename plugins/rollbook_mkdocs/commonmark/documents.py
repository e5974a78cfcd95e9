"""Each Markdown file is read once, however many plugins ask for it."""

from weakref import WeakKeyDictionary

from mkdocs.structure.files import File

from rollbook_site.markdown.document import Document
from rollbook_site.markdown.titles import page_title

_documents: WeakKeyDictionary[File, Document] = WeakKeyDictionary()


def document_of(file: File) -> Document:
    if file not in _documents:
        try:
            _documents[file] = Document.from_bytes(file.content_bytes)
        except OSError as error:
            _documents[file] = Document.unreadable(f"This file cannot be read: {error.strerror}.")
            file.content_bytes = b""  # so that no later reader fails on it
    return _documents[file]


def title_of(file: File) -> str:
    return page_title(file.src_uri, document_of(file))
