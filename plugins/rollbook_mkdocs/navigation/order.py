"""Turns the book's layout into MkDocs' files and `nav`."""

from html import escape, unescape
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel, set_exclusions

from rollbook_mkdocs.internals import move_file
from rollbook_mkdocs.navigation.nearby import LONGEST_LIST
from rollbook_mkdocs.texts import source_of
from rollbook_site.contents.order import ContentsItem
from rollbook_site.markdown.titles import home_title, is_index
from rollbook_site.sources.layout import Layout


def lay_out(files: Files, config: MkDocsConfig) -> list[Any]:
    """Moves the pages to their addresses, adds those that are missing, and returns the `nav`."""
    set_exclusions(files, config)
    pages = {file.src_uri: file for file in files.documentation_pages()}
    wanted = {path: file.dest_uri for path, file in pages.items()}
    layout = Layout(wanted, unescape(config.site_name), lambda path: source_of(pages[path]))
    for path, file in pages.items():
        if layout.addresses[path] != file.dest_uri:
            move_file(file, layout.addresses[path])
    if config.nav is None:
        contents = layout.contents(path for path, file in pages.items() if file.inclusion == InclusionLevel.INCLUDED)
        nav = [_nav_item(item, pages) for item in contents]
    else:
        nav = [{escape(home_title()): layout.home}] if layout.home in layout.added else []
        nav += [_with_contents(item, layout, files) for item in config.nav]
    for path in layout.unlisted:
        pages[path].inclusion = InclusionLevel.NOT_IN_NAV
    for path in layout.unpublished:
        pages[path].inclusion = InclusionLevel.EXCLUDED
    for path, added in layout.added.items():
        if replaced := files.src_uris.get(path):
            files.remove(replaced)
        files.append(File.generated(config, path, content=added.text, inclusion=InclusionLevel.INCLUDED))
    return nav


def _nav_item(item: ContentsItem, pages: dict[str, File]) -> dict[str, Any]:
    title = escape(item.title)
    if not item.children:
        return {title: item.path}
    if item.path in pages:
        pages[item.path].name = "index"  # themes know the page that opens a section by this name
    return {title: [{title: item.path}, *(_nav_item(child, pages) for child in item.children)]}


def _with_contents(item: Any, layout: Layout, files: Files) -> Any:
    """An entry of the author's own `nav`. Only a section too long for the sidebar gains a page."""
    if not isinstance(item, dict):
        return item
    return {name: _section(str(name), to, layout, files) if isinstance(to, list) else to for name, to in item.items()}


def _section(title: str, items: list[Any], layout: Layout, files: Files) -> list[Any]:
    items = [_with_contents(item, layout, files) for item in items]
    if len(items) > LONGEST_LIST:
        first = next(iter(items[0].values()), None) if isinstance(items[0], dict) else items[0]
        if not (isinstance(first, str) and is_index(first) and (first in files.src_uris or first in layout.added)):
            items.insert(0, {title: layout.add_contents_page(title, None)})
    return items
