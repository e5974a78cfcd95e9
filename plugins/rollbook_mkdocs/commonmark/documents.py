"""Each Markdown file is read once, however many plugins ask for it."""

from weakref import WeakKeyDictionary

from mkdocs.structure.files import File

from rollbook_mkdocs.texts import text_of
from rollbook_site.markdown.document import Document
from rollbook_site.markdown.titles import page_title

_documents: WeakKeyDictionary[File, Document] = WeakKeyDictionary()


def document_of(file: File) -> Document:
    if file not in _documents:
        _documents[file] = Document.from_text(text_of(file))
    return _documents[file]


def title_of(file: File) -> str:
    return page_title(file.src_uri, document_of(file))
