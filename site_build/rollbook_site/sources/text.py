"""A file's text, with what is worked out from it once however many steps ask."""

from functools import cached_property
from typing import Any

from rollbook_site.markdown.document import Document
from rollbook_site.markdown.titles import page_title
from rollbook_site.model.decoding import decoded_with_encoding

MARKDOWN_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
PRINTED_FIELDS = ("title", "description", "author", "subtitle")


class SourceText:
    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        self.text, self.encoding = decoded_with_encoding(data)

    @cached_property
    def document(self) -> Document:
        return Document.from_text(self.text)

    @property
    def title(self) -> str:
        return page_title(self.path, self.document)


def is_markdown(name: str) -> bool:
    return name.lower().endswith(MARKDOWN_ENDINGS)


def may_be_included(name: str) -> bool:
    """Whether Liquid's `include` can put this file in a page."""
    return is_markdown(name) or name.endswith(".html")


def part_fields(document: Document, title: str) -> dict[str, Any]:
    """The front matter of a part of a split file: its own title, and what the file tells the theme and search."""
    return {name: document.meta[name] for name in ("hide", "search", "template") if name in document.meta} | {
        "title": title
    }


def page_fields(document: Document) -> dict[str, Any]:
    """The front matter, without a printed field that is not text, as `title: [[Tides]]` is not."""
    fields = document.meta.items()
    return {name: value for name, value in fields if not (name in PRINTED_FIELDS and isinstance(value, list | dict))}
