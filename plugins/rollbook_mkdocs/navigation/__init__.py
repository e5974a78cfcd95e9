"""The `rollbook/navigation` plugin: a home page, the order of pages, redirects, and navigation of a bounded size."""

from typing import Any

from jinja2 import Environment
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from rollbook_mkdocs.commonmark import CommonMarkPlugin
from rollbook_mkdocs.navigation.compact import CompactMaterial
from rollbook_mkdocs.navigation.listing import STYLES, STYLES_FILE, listing_html
from rollbook_mkdocs.navigation.nearby import LONGEST_LIST, Nearby
from rollbook_mkdocs.navigation.order import lay_out
from rollbook_mkdocs.navigation.parts import add_part_files, finish_pages, pages_in, with_parts
from rollbook_mkdocs.navigation.redirects import add_redirects
from rollbook_site.markdown.splitting import Part
from rollbook_site.sources.layout import place_parts


class NavigationPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    may_split = True
    """The book's setting, which the `rollbook` plugin reads."""

    def on_config(self, config: MkDocsConfig) -> None:
        if STYLES not in config.extra_css:
            config.extra_css.insert(0, STYLES)

    @event_priority(-50)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Lays out the book, after other plugins have added their pages."""
        files.append(File.generated(config, STYLES, abs_src_path=str(STYLES_FILE)))
        self._written_nav: Any = config.nav
        nav = lay_out(files, config)
        self._parts: dict[str, list[Part]] = {}
        commonmark = config.plugins.get("rollbook/commonmark")
        if self.may_split and isinstance(commonmark, CommonMarkPlugin):
            taken = {file.dest_uri.lower() for file in files}
            for path in sorted(set(pages_in(nav))):
                if parts := commonmark.renderer.split(path):
                    place_parts(parts, files.src_uris[path].dest_uri, taken, config.use_directory_urls)
                    add_part_files(files.src_uris[path], parts, files, config)
                    self._parts[path] = parts
        config.nav = with_parts(nav, self._parts, files)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        config.nav = self._written_nav
        self._nearby = Nearby(nav)
        self._home_items = [item for item in nav.items if not (isinstance(item, Page) and item.is_homepage)]
        if self._nearby.is_needed and "features" in config.theme:
            config.theme["features"] = list(dict.fromkeys([*(config.theme["features"] or []), "navigation.prune"]))

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        """Lists a section on the page that opens it. For a long section, that is the only full list."""
        items: list[StructureItem] = []
        if page.file.dest_uri == "index.html":
            items = self._home_items
        elif page.is_index and page.parent and page.parent.children[0] is page:
            items = page.parent.children[1:]
        is_needed = page.file.generated_by is not None or page.file.src_uri in self._parts or len(items) >= LONGEST_LIST
        if items and (is_needed or (self._written_nav is None and page.meta.get("has_toc") is not False)):
            return html + listing_html(items, page, "" if is_needed else html)
        return html

    @event_priority(-50)
    def _add_redirects(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        """Adds the redirects, after other plugins have left out the files that are not to be published."""
        env.add_extension(CompactMaterial)
        add_redirects(files, config)

    @event_priority(-95)
    def _finish_split_files(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        for path, parts in self._parts.items():
            finish_pages(files.src_uris[path], parts, files)

    on_env = CombinedEvent(_add_redirects, _finish_split_files)

    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        context["nav"] = self._nearby.view(page)

    def on_template_context(self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig) -> None:
        if template_name == "404.html":
            context["nav"] = self._nearby.view(None)
