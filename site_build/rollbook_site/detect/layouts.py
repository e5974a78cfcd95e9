"""The order in which detectors try a table or a list. The first to find rows wins."""

from lxml.html import HtmlElement

from rollbook_site.detect import bands, columns, lists, situations, two_dice
from rollbook_site.detect.context import Context
from rollbook_site.detect.draft import Draft
from rollbook_site.detect.grid import key_at, read_grid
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
    return keyed if keyed and (block.tag == "ul" or any(keyed[0].open_ends)) else lists.counted_list(block)
