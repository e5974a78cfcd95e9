"""MkDocs hooks that choose which of a bare folder's files are published."""

import logging
import os
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.utils import is_markdown_file

from rollbook_mkdocs.commonmark import CommonMarkPlugin
from rollbook_site.markdown.book import named_files
from rollbook_site.markdown.document import Document

log = logging.getLogger("mkdocs.plugins.rollbook")

_NEVER_PUBLISHED = {"node_modules", "__pycache__", "site-packages", "_site", "_drafts", "_layouts", "rollbook.yml"}
_PARTS_OF_PAGES = "_includes/"


class _BookFile(File):
    def is_documentation_page(self) -> bool:
        """MkDocs would pass over `RULES.MD`."""
        return is_markdown_file(self.src_uri.lower())


@event_priority(-100)
def on_config(config: MkDocsConfig) -> None:
    """MkDocs' own walk follows every symlink and enters every folder, so it is given nothing to walk."""
    config.extra["rollbook_docs_dir"], config.docs_dir = config.docs_dir, os.devnull


@event_priority(100)
def on_files(files: Files, /, *, config: MkDocsConfig) -> None:
    config.docs_dir = config.extra.pop("rollbook_docs_dir")
    for theme_file in list(files):
        if theme_file.src_uri.endswith(".map"):
            files.remove(theme_file)
    source = Path(config.extra["rollbook_source"])
    root = source.parent if source.is_file() else source
    for path in _beside(source) if source.is_file() else _walk(root, root):
        file = _BookFile(str(path.relative_to(root)), str(root), config.site_dir, config.use_directory_urls)
        is_part = file.src_uri.startswith(_PARTS_OF_PAGES)
        file.inclusion = InclusionLevel.EXCLUDED if is_part else InclusionLevel.INCLUDED
        if file.src_uri not in files.src_uris:
            files.append(file)


def on_env(env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
    """Of the files that are not Markdown, only those that a page links to or shows are published."""
    commonmark = config.plugins["rollbook/commonmark"]
    assert isinstance(commonmark, CommonMarkPlugin)
    for file in files:
        is_authors = file.generated_by is None and file.src_dir not in config.theme.dirs
        if is_authors and not file.is_documentation_page() and file.src_uri not in commonmark.book.linked:
            file.inclusion = InclusionLevel.EXCLUDED


def _walk(folder: Path, root: Path) -> Iterator[Path]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        log.warning("%s is left out: %s.", folder, error.strerror)
        return
    for entry in entries:
        path = folder / entry.name
        if _is_private(entry.name):
            continue
        if entry.name != entry.name.encode(errors="replace").decode():
            log.warning("%a is left out: its name is not UTF-8. Rename it.", str(path.relative_to(root)))
        elif entry.is_symlink() and not _stays_inside(path, root):
            log.info("%s is left out: only links to the book's own files are followed.", path.relative_to(root))
        elif entry.is_dir():
            yield from _walk(path, root)
        elif entry.is_file():
            yield path


def _beside(page: Path) -> Iterator[Path]:
    """One file, with the pictures and downloads that it names. The folder around it may be huge, so is not walked."""
    yield page
    for name in named_files(Document.from_bytes(page.read_bytes())):
        path = Path(os.path.normpath(page.parent / name))
        if path.is_relative_to(page.parent) and not is_markdown_file(name.lower()) and _stays_inside(path, page.parent):
            yield path


def _stays_inside(path: Path, root: Path) -> bool:
    """Whether this is, or links to, a file of the book that may be published."""
    if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file raises on a name that is too long)
        return False
    target = path.resolve()
    return target.is_relative_to(root) and not any(map(_is_private, target.relative_to(root).parts))


def _is_private(name: str) -> bool:
    return name.startswith(".") or name in _NEVER_PUBLISHED
