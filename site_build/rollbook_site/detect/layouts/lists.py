"""Lists and tables that print no keys, so that a result's number is its position."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, takewhile

from lxml import etree
from lxml.html import HtmlElement

from rollbook.probability import odds
from rollbook_site.detect.layouts.cells import Grid, elements_of, text_at
from rollbook_site.detect.proposal import Printed, Proposal, simple_row
from rollbook_site.html.text import number_in, text_of


def counted_list(element: HtmlElement) -> list[Proposal]:
    """Numbers a list's items. Where a page break cut it in two, the second part starts at the next number."""
    rows = []
    number, last = number_in(element, "start", 1), element
    for block in with_sequels(element):
        if block is not element and number_in(block, "start", 1) != number:
            break
        for item in block.iterchildren("li"):
            number = number_in(item, "value", number)
            rows.append(simple_row(((number, number),), None, [Printed(item, text_of(item))]))
            number += 1
        last = block
    proposal = Proposal(
        element, rows, "numbers" if element.tag == "ol" else "none", last=None if last is element else last
    )
    return [proposal] if len(rows) > 1 else []


def with_sequels(block: HtmlElement) -> Iterator[HtmlElement]:
    """The block, and those of its kind that follow with only a rule or a comment between. An override parts them."""
    skipped = ("hr", etree.Comment)
    siblings = (other for other in block.itersiblings() if other.tag not in skipped or "rollbook" in (other.text or ""))
    return chain([block], takewhile(lambda sibling: sibling.tag == block.tag, siblings))


def counted_rows(table: HtmlElement, grid: Grid) -> list[Proposal]:
    has_header = any(cell.tag == "th" for cell in elements_of(grid[0]))
    header, body = (grid[0], grid[1:]) if has_header else ([None] * len(grid[0]), grid)
    rows = [simple_row(((number, number),), None, line) for number, line in enumerate(body, 1)]
    columns = tuple(map(text_at, header))
    label = columns[0] if len(columns) == 1 else ""
    return [Proposal(table, rows, "none", label, columns, silent=elements_of(header))] if len(rows) > 1 else []


def has_a_face_each(proposal: Proposal, die: str | None) -> bool:
    return die is not None and len(odds(die).weights) == len(proposal.rows)


def numbered_by(proposal: Proposal, die: str) -> Proposal:
    """Gives the items the die's totals: on 2d6 the first is 2, and on a d66 the seventh is 21."""
    totals = sorted(map(int, odds(die).weights))
    if proposal.ends[0] not in (1, totals[0]) or totals[0] < 1:
        return proposal
    totals += range(totals[-1] + 1, totals[-1] + 1 + len(proposal.rows) - len(totals))
    pairs = zip(proposal.rows, totals, strict=False)
    return replace(proposal, rows=[row._replace(spans=((total, total),)) for row, total in pairs])
