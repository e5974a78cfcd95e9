"""Adds a file at each old address that a page's `redirect_from` names."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel

from rollbook_site.publish.offline.redirects import MovedPage, Redirects, redirect_page

log = get_plugin_logger("rollbook")


class RedirectFile(File):
    target: str


def add_redirects(files: Files, config: MkDocsConfig) -> None:
    """Call this when the pages are read and it is settled which files are published."""
    published = [file for file in files if file.inclusion != InclusionLevel.EXCLUDED]
    pages = [
        MovedPage(file.src_uri, file.dest_uri, file.url, file.page.meta["redirect_from"])
        for file in published
        if file.page and file.inclusion != InclusionLevel.DRAFT and "redirect_from" in file.page.meta
    ]
    if not pages:
        return
    taken = [*(file.dest_uri for file in published), *config.theme.static_templates]
    redirects = Redirects(pages, taken, config.use_directory_urls)
    for problem in redirects.problems:
        log.warning("%s", problem)
    for path, url in redirects.targets.items():
        # A source name of its own, since the book may hold an unpublished file of the real name.
        file = RedirectFile(f"{path}.redirect", None, config.site_dir, False, dest_uri=path)
        file.content_string, file.target, file.inclusion = redirect_page(path, url), url, InclusionLevel.INCLUDED
        files.append(file)
