"""Small books with generators, read with the real renderer."""

import json
from textwrap import dedent

from rollbook.generators import generate, operations
from rollbook.host import Host
from rollbook_site import RulesFiles
from rollbook_site.blocks.tables import store_of
from rollbook_site.blocks.widgets import add_widgets
from tests.site.detect.books import book, table


def titled(title, header, *results, level=2):
    rows = (f"{number} | {result}" for number, result in enumerate(results, 1))
    return f"{'#' * level} {title}\n\n" + table(f"d{len(results)} | {header}", *rows)


TABLES = "".join(
    [
        titled("Colours", "Colour", "Red", "Green", "Blue", "Dark grey"),
        titled("Trades", "Trade | Wage | Tools", "Smith | 5 | d4 hammers", "Judge | 1,200 | A wig"),
        titled("Loot", "Find", "Mud", "2d4 kegs", "[Colours](#colours)", "Roll twice"),
        titled("Streets", "Sight", "Empty", "Empty", "A dog", "A cart"),
    ]
)


def block(text):
    return f"```generator\n{dedent(text).strip()}\n```\n\n"


class Shelf:
    def __init__(self, files):
        self.linked = linked = add_widgets(book(files), RulesFiles())
        # No Python is loaded here, so the blocks that name some are faulty.
        self.problems = [each for each in linked.problems if each.kind == "block" and "--rules" not in each.message]
        widgets = (widget for page in linked.pages.values() for widget in page.widgets if widget.kind == "generator")
        self.widgets = {widget.id: widget for widget in widgets}
        self.book = store_of(linked)
        self._operations = Host(store=self.book).operations

    @property
    def first(self):
        assert self.problems == []
        return next(iter(self.widgets.values())).model

    def lines(self, **dice):
        return str(generate(self.first, self.book, **dice)).split("\n")[1:]

    def ask(self, op, after=None, seed=0, forget=False, **fields):
        """As the browser asks, through JSON. With `forget`, a new worker answers."""
        request = {"generator": self.first.to_json(), "seed": str(seed), "state": after and after["state"], **fields}
        answer = (operations(self.book) if forget else self._operations)[op]
        return json.loads(json.dumps(answer(json.loads(json.dumps(request)))))


def shelf(*blocks, tables=TABLES):
    return Shelf({"index.md": "".join(map(block, blocks)), "tables.md": tables})
