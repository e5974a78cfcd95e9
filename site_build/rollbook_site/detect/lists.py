"""Lists and tables that print no keys, so that a result's number is its position."""

from lxml.html import HtmlElement

from rollbook_site.detect.draft import Draft, Printed, simple_entry
from rollbook_site.detect.grid import Grid, elements_of, text_at
from rollbook_site.detect.text import text_of


def counted_list(element: HtmlElement) -> list[Draft]:
    entries = []
    number = _whole(element.get("start"), 1)
    for item in element.iterchildren("li"):
        number = _whole(item.get("value"), number)
        entries.append(simple_entry(((number, number),), None, [Printed(item, text_of(item))]))
        number += 1
    return [Draft(element, entries, "numbers" if element.tag == "ol" else "none")] if len(entries) > 1 else []


def counted_rows(table: HtmlElement, grid: Grid) -> list[Draft]:
    has_header = any(cell.tag == "th" for cell in elements_of(grid[0]))
    header, body = (grid[0], grid[1:]) if has_header else ([None] * len(grid[0]), grid)
    entries = [simple_entry(((number, number),), None, line) for number, line in enumerate(body, 1)]
    columns = tuple(map(text_at, header))
    label = columns[0] if len(columns) == 1 else ""
    return [Draft(table, entries, "none", label, columns, silent=elements_of(header))] if len(entries) > 1 else []


def _whole(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 7 else default
