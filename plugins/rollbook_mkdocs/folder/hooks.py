"""MkDocs hooks that give it a bare folder's files in place of those that it would find."""

import os
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files, InclusionLevel

from rollbook import RollbookError
from rollbook_mkdocs.commonmark import CommonMarkPlugin
from rollbook_mkdocs.folder.selection import Selection, is_markdown
from rollbook_mkdocs.privacy import privacy_of

_PARTS_OF_PAGES = "_includes/"
_STYLES = "rollbook.css"
_NAMED_IN_STYLES = re.compile(r"""url\(\s*["']?(?:\./)?([^"')?#]+)""")


class _BookFile(File):
    def is_documentation_page(self) -> bool:
        return is_markdown(self.src_uri)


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
    try:
        selection = Selection(Path(config.extra["rollbook_source"]), privacy_of(config).account)
        paths = list(selection.files())
    except RollbookError as error:
        raise PluginError(str(error)) from error
    for path in paths:
        # macOS may store an accent apart from its letter. Git joins them on the way to a host, which would break links.
        name = unicodedata.normalize("NFC", str(path.relative_to(selection.root)))
        file = _BookFile(name, str(selection.root), config.site_dir, config.use_directory_urls)
        file.abs_src_path = str(path)
        is_part = file.src_uri.startswith(_PARTS_OF_PAGES)
        file.inclusion = InclusionLevel.EXCLUDED if is_part else InclusionLevel.INCLUDED
        if file.src_uri not in files.src_uris:
            files.append(file)
    if _STYLES in files.src_uris:
        config.extra_css.append(_STYLES)


def on_env(env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
    """Of the files that are not Markdown, only those that a page or the styles name are published."""
    commonmark = config.plugins["rollbook/commonmark"]
    assert isinstance(commonmark, CommonMarkPlugin)
    named = set(commonmark.book.linked)
    if styles := files.src_uris.get(_STYLES):
        urls = _NAMED_IN_STYLES.findall(styles.content_bytes.decode(errors="replace"))
        named |= {_STYLES, *(unquote(url.strip()) for url in urls)}
    for file in files:
        if isinstance(file, _BookFile) and not (file.is_documentation_page() or file.src_uri in named):
            file.inclusion = InclusionLevel.EXCLUDED
