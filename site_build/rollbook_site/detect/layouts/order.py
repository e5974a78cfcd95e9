"""The order in which detectors try a table or a list. The first to find rows wins."""

from dataclasses import replace
from itertools import islice

from lxml.html import HtmlElement

from rollbook_site.detect.context import Context
from rollbook_site.detect.dice.page_style import Reading
from rollbook_site.detect.keys import numbers_in
from rollbook_site.detect.layouts import bands, columns, lists, situations, two_dice
from rollbook_site.detect.layouts.cells import MAX_REPEATED_TEXT, Grid, key_at, read_grid, repeats_too_much, text_at
from rollbook_site.detect.proposal import Proposal

_MOST_PIECES = 100


def table_proposals(context: Context, reading: Reading) -> list[Proposal]:
    table = context.block
    if not (grid := read_grid(table)):
        return []
    if joined := _rejoined(table, grid, reading):
        return [joined]
    if any(key_at(cell) for line in grid for cell in line) and (
        proposals := two_dice.two_way_grid(table, grid, reading, context)
        or two_dice.two_key_columns(table, grid, reading)
        or situations.situations(table, grid, reading)
        or situations.grouped_situations(table, grid, reading)
        or columns.keyed_columns(table, grid, reading)
        or columns.keyed_rows(table, grid, reading)
    ):
        return proposals
    cells = [cell.element for line in grid for cell in line if cell and cell.text and cell.element.tag == "td"]
    label = " ".join(text_at(cell) for cell in grid[0] if cell and cell.element.tag == "th")
    keyed = [
        replace(proposal, label=label * reading.is_roll_label(label)) for proposal in bands.keyed_items(table, cells)
    ]
    return keyed or lists.counted_rows(table, grid)


def why_no_rows(block: HtmlElement) -> str:
    if repeats_too_much(block):
        return f"its merged cells would repeat more than {MAX_REPEATED_TEXT:,} characters"
    return "it has no column of numbers to roll on"


def _rejoined(table: HtmlElement, grid: Grid, reading: Reading) -> Proposal | None:
    """A table that page breaks cut into several: each next one has the same header or none, and its keys carry on."""
    whole, last = list(grid), None
    for block in islice(lists.with_sequels(table), 1, _MOST_PIECES):
        if not (end := key_at(whole[-1][0])) or not (more := read_grid(block)):
            break
        body = more[1:] if list(map(text_at, more[0])) == list(map(text_at, grid[0])) else more
        start = key_at(body[0][0]) if body and len(body[0]) == len(grid[0]) else None
        if not start or numbers_in(start)[0] != numbers_in(end)[-1] + 1:
            break
        if last is None and len(columns.keyed_columns(table, whole + body, reading)) != 1:
            break
        whole += body
        last = block
    proposals = [] if last is None else columns.keyed_columns(table, whole, reading)
    return replace(proposals[0], last=last) if len(proposals) == 1 else None


def list_proposals(block: HtmlElement) -> list[Proposal]:
    keyed = bands.keyed_items(block, list(block.iterchildren("li")))
    if keyed and (any(keyed[0].open_ends) or (block.tag == "ul" and _is_in_order(keyed[0]))):
        return keyed
    return lists.counted_list(block)


def _is_in_order(proposal: Proposal) -> bool:
    """Whether the keys rise or fall. Numbers in no order count things: "10 Coins", "2 Gems", "5 Arrows"."""
    firsts = [numbers_in(row.spans)[0] for row in proposal.settled().rows]
    return sorted(firsts) in (firsts, firsts[::-1])
