"""Lists the widgets of an annotated page, as the tray and readers' records name them."""

from typing import NamedTuple

from lxml.html import HtmlElement

from rollbook_site.model.findings import FoundTable, FoundWidget, PageFindings

_KINDS = {"rb-table": "table", "rb-check": "check", "rb-generator": "generator", "rb-rule": "rule", "rb-sheet": "sheet"}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class ListedWidget(NamedTuple):
    key: str
    """Unique on its page. It outlasts edits to the rest of the page."""
    kind: str
    title: str
    anchor: str
    """The id of the heading above it."""
    element: HtmlElement
    found: FoundTable | FoundWidget


def listed_widgets(findings: PageFindings) -> list[ListedWidget]:
    if not findings.tables and not findings.widgets:
        return []
    tables = {found.table.id: found for found in findings.tables}
    authored = {widget.element: widget for widget in findings.widgets}
    listed: dict[str, ListedWidget] = {}
    anchor = ""
    for element in findings.tree.iter(*_KINDS, *_HEADINGS):
        identifier = element.get("data-id", "")
        if element.tag in _HEADINGS:
            anchor = element.get("id") or anchor
        elif found := authored.get(element) or tables.get(identifier):
            kind = _KINDS[str(element.tag)]
            key = f"{kind}:{identifier.rpartition('#')[2]}"
            while key in listed:
                key += "+"
            title = found.table.title if isinstance(found, FoundTable) else found.title
            listed[key] = ListedWidget(key, kind, title, anchor, element, found)
    return list(listed.values())
