"""Lets a reload keep the files that it would only write again as they are.

Every page is still read, linked and annotated, since any may depend on any other. What is saved is the theme's
template and the search index, for each page whose inputs to them are unchanged.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import Environment
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.utils import clean_directory

from rollbook_mkdocs.folder import HOOKS
from rollbook_mkdocs.internals import search_entries, set_modified
from rollbook_mkdocs.preview.watcher import stamp
from rollbook_site.publish.bundle import ASSETS

_SEARCH = "material/search"
_LAST = -1000


class Reuse(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._inputs: dict[str, object] = {}
        """What each file in the site was made from, by its path there."""
        self._shared: object = None
        self._search_entries: dict[str, list[dict[str, Any]]] = {}
        self._plugins: list[str] = []

    def join(self, config: MkDocsConfig) -> bool:
        """Takes part in this build, unless it has a template or plugin that might read what we do not compare."""
        is_known = all(name in (_SEARCH, HOOKS) or name.partition("/")[0] == "rollbook" for name in config.plugins)
        if not is_known or config.theme.name != "material" or config.theme.custom_dir or config.extra_templates:
            self._plugins = []
            return False
        if list(config.plugins) != self._plugins:
            self._plugins, self._inputs = list(config.plugins), {}
            clean_directory(config.site_dir)
        shutil.rmtree(Path(config.site_dir, ASSETS), ignore_errors=True)
        config.plugins["rollbook/reuse"] = self
        return True

    @event_priority(_LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files:
            set_modified(file, True)

    @event_priority(_LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav = nav

    @event_priority(_LAST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Settles which files to write. Every page has its final content, and nothing has been written."""
        served = [file for file in files if file.inclusion != InclusionLevel.EXCLUDED]
        self._pages = [file for file in served if file.page]
        shared = self._shared_inputs(config)
        earlier, self._inputs = self._inputs, {file.dest_uri: _inputs_of(file) for file in (*served, *self._pages)}
        for path in earlier.keys() - self._inputs.keys():
            Path(config.site_dir, path).unlink(missing_ok=True)
        for file in served:
            is_same = earlier.get(file.dest_uri) == self._inputs[file.dest_uri]
            is_overwritten = file.dest_uri in config.theme.static_templates
            set_modified(file, not is_same or is_overwritten or (file.page is not None and shared != self._shared))
        self._shared = shared

    @event_priority(100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Gives the search plugin back the pages that were not written, and so not indexed, before it saves."""
        if (entries := search_entries(config.plugins.get(_SEARCH))) is None:
            return
        indexed = defaultdict(list)
        for entry in entries:
            indexed[entry["location"].partition("#")[0]].append(entry)
        urls = {file.page.url: file.is_modified() for file in self._pages if file.page}
        self._search_entries = {url: indexed[url] if new else self._search_entries[url] for url, new in urls.items()}
        entries[:] = [entry for of_page in self._search_entries.values() for entry in of_page]

    def _shared_inputs(self, config: MkDocsConfig) -> object:
        """What any page may show: the configuration, the navigation, and the titles and front matter of the others."""
        values = {name: value for name, value in config.items() if name not in ("plugins", "hooks")}
        options = [dict(plugin.config) for plugin in config.plugins.values() if hasattr(plugin, "config")]
        pages = [(file.page.url, file.page.title, file.page.meta) for file in self._pages if file.page]
        return repr((values, options, pages, list(_outline(self._nav.items))))


def _inputs_of(file: File) -> object:
    if page := file.page:
        return file.src_uri, file.inclusion, page.content, str(page.toc)
    return file.content_bytes if file.abs_src_path is None else (file.abs_src_path, stamp(file.abs_src_path))


def _outline(items: list[StructureItem], depth: int = 0) -> Iterator[object]:
    for item in items:
        yield depth, item.title, getattr(item, "url", None)
        yield from _outline(getattr(item, "children", None) or [], depth + 1)
