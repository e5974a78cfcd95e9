"""Data files from which the referee's screen shows any widget, on any page."""

import posixpath
from pathlib import PurePosixPath

import lxml.html

from rollbook_site.html.text import text_of
from rollbook_site.markdown.titles import home_title, is_index, title_from_name
from rollbook_site.model.findings import Book, PageFindings
from rollbook_site.publish.join_scripts import data_script
from rollbook_site.publish.listed_widgets import ListedWidget, listed_widgets


def screen_data(book: Book) -> dict[str, bytes]:
    """An index, and a file for each page's widgets. Call this on annotated pages."""
    openings = {posixpath.dirname(each.page.path): each for each in book.pages.values() if is_index(each.page.path)}
    files, index = {}, []
    for findings in book.pages.values():
        if widgets := listed_widgets(findings):
            page = findings.page.name
            files[f"widgets/{page}.js"] = data_script({widget.key: _html_of(widget) for widget in widgets})
            listed = [[widget.key, widget.kind, widget.title, widget.anchor] for widget in widgets]
            place = _place(findings, openings)
            index.append({"page": page, "url": findings.page.url, "place": place, "widgets": listed})
    return {**files, "widgets.js": data_script(index)}


def _html_of(widget: ListedWidget) -> str:
    return lxml.html.tostring(widget.element, encoding="unicode", with_tail=False)


def _place(findings: PageFindings, openings: dict[str, PageFindings]) -> str:
    """The page's title, after that of the part of the book that it is in."""
    folder, is_in_folder, _ = findings.page.path.partition("/")
    part = _title(openings[folder]) if folder in openings else title_from_name(folder)
    return " › ".join(dict.fromkeys([part, _title(findings)] if is_in_folder else [_title(findings)]))


def _title(findings: PageFindings) -> str:
    """From the front matter, the heading or the file's name. An index that has no title is named for its folder."""
    path, heading = PurePosixPath(findings.page.path), findings.tree.find(".//h1")
    written = findings.page.meta.get("title") or ("" if heading is None else text_of(heading).rstrip("¶"))
    return str(written) or title_from_name(path.parent.name if is_index(path.name) else path.stem) or home_title()
