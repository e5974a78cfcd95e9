"""MkDocs hooks that give it a bare folder's files in place of those that it would find."""

import os
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files, InclusionLevel

from rollbook_mkdocs.commonmark import CommonMarkPlugin
from rollbook_mkdocs.errors import stopping_the_build
from rollbook_mkdocs.internals import FolderFile, folder_file
from rollbook_mkdocs.privacy import privacy_of
from rollbook_site.sources.selection import STYLES, Selection, named_in_styles


@event_priority(-100)
def on_config(config: MkDocsConfig) -> None:
    """Gives MkDocs nothing to walk, since it would follow every symlink and enter every folder."""
    config.extra["rollbook_docs_dir"], config.docs_dir = config.docs_dir, os.devnull


@event_priority(100)
def on_files(files: Files, /, *, config: MkDocsConfig) -> None:
    config.docs_dir = config.extra.pop("rollbook_docs_dir")
    for theme_file in list(files):
        if theme_file.src_uri.endswith(".map"):
            files.remove(theme_file)
    with stopping_the_build():
        selection = Selection(Path(config.extra["rollbook_source"]), privacy_of(config).screening.account)
        paths = selection.by_name()
    for name, path in paths.items():
        if name not in files.src_uris:
            files.append(folder_file(name, path, config))
    if STYLES in files.src_uris:
        config.extra_css.append(STYLES)


def on_env(env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
    """Leaves out the files that are not Markdown, unless a page or the styles name them."""
    commonmark = config.plugins["rollbook/commonmark"]
    assert isinstance(commonmark, CommonMarkPlugin)
    named = set(commonmark.renderer.linked)
    if styles := files.src_uris.get(STYLES):
        named |= {STYLES, *named_in_styles(styles.content_bytes)}
    for file in files:
        if isinstance(file, FolderFile) and not (file.is_documentation_page() or file.src_uri in named):
            file.inclusion = InclusionLevel.EXCLUDED
