"""The order in which detectors try a table or a list. The first to find rows wins."""

from lxml.html import HtmlElement

from rollbook_site.detect import bands, columns, lists, situations, two_dice
from rollbook_site.detect.context import Context
from rollbook_site.detect.draft import Draft
from rollbook_site.detect.grid import key_at, read_grid
from rollbook_site.detect.keys import numbers_in
from rollbook_site.detect.reading import Reading


def table_drafts(context: Context, reading: Reading) -> list[Draft]:
    table = context.block
    if not (grid := read_grid(table)):
        return []
    if any(key_at(cell) for line in grid for cell in line) and (
        drafts := two_dice.two_way_grid(table, grid, reading, context)
        or two_dice.two_key_columns(table, grid, reading)
        or situations.situations(table, grid, reading)
        or columns.keyed_columns(table, grid, reading)
        or columns.keyed_rows(table, grid, reading)
    ):
        return drafts
    cells = [cell.element for line in grid for cell in line if cell and cell.text and cell.element.tag == "td"]
    return bands.keyed_items(table, cells) or lists.counted_rows(table, grid)


def list_drafts(block: HtmlElement) -> list[Draft]:
    keyed = bands.keyed_items(block, list(block.iterchildren("li")))
    if keyed and (any(keyed[0].open_ends) or (block.tag == "ul" and _is_in_order(keyed[0]))):
        return keyed
    return lists.counted_list(block)


def _is_in_order(draft: Draft) -> bool:
    """Numbers in no order count things: "10 Coins", "2 Gems", "5 Arrows"."""
    firsts = [numbers_in(entry.spans)[0] for entry in draft.settled().entries]
    return sorted(firsts) in (firsts, firsts[::-1])
