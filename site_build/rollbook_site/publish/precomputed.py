"""Answers that the build works out, so that a page has them before Python has loaded."""

import json
from contextlib import redirect_stdout
from functools import lru_cache
from typing import Any, TypedDict

from rollbook import Dice, RollbookError, odds
from rollbook.host import Host
from rollbook.tables.draw import column_groups, read_column_choice
from rollbook.tables.model import Table
from rollbook.tables.store import TableStore
from rollbook_site.author_code.load import RulesFiles
from rollbook_site.author_code.time_limit import time_limit
from rollbook_site.blocks.no_script import plain_odds
from rollbook_site.blocks.tables import store_of
from rollbook_site.html.attributes import attribute_json
from rollbook_site.model.findings import Book, FoundWidget
from rollbook_site.publish.runtime.cache import cached, fingerprint

_MOST_DICE = 24
_MOST_TOTALS = 150
_PATIENCE_SECONDS = 3


class RollWeights(TypedDict):
    totals: str
    weights: str


ColumnsRolled = dict[str, list[tuple[int, ...]]]
"""For each value of a table's Columns option, the columns that each roll reads."""


@lru_cache(maxsize=4096)
def roll_weights(expression: str) -> RollWeights | None:
    """The exact weight of each total, for a roll that has few of them. Weights are text, since they may be huge."""
    try:
        if len(Dice(seed=0).roll(expression).faces) > _MOST_DICE:
            return None
        found = odds(expression)
    except RollbookError:
        return None
    if not found.exact or found.tail or len(found.weights) > _MOST_TOTALS:
        return None
    totals = (("no", "yes")[int(total)] if found.is_test else str(total) for total in found.weights)
    return {"totals": " ".join(totals), "weights": " ".join(map(str, found.weights.values()))}


def row_weights(table: Table) -> str | None:
    """The exact weight of each row, for a table in which every roll gives a row and no row leads further."""
    if any(part.kind not in ("text", "link") for row in table.rows for cell in row.cells for part in cell):
        return None
    lookup = TableStore([table]).table_roll(table.id)
    found, weights = lookup.distribution(), lookup.weights()
    return " ".join(map(str, weights)) if found.exact and sum(weights) == found.denominator else None


def columns_rolled(table: Table) -> ColumnsRolled:
    choices = ["", "row", "each", *map(str, range(len(table.columns)))] if len(table.columns) > 1 else [""]
    return {choice: column_groups(table, *read_column_choice(choice)) for choice in choices}


def add_first_answers(book: Book, rules: RulesFiles, edition: str) -> None:
    """Give each sheet its view and each rule its odds, for their default values. `edition` covers tables and code."""
    widgets = [widget for page in book.pages.values() for widget in page.widgets if widget.first_request]
    if not widgets:
        return
    requests = [json.dumps(widget.first_request) for widget in widgets]

    def answer_all() -> bytes:
        host = Host(rules.library, store_of(book))
        return json.dumps([_patiently(host, request) for request in requests]).encode()

    answers = json.loads(cached("answers", fingerprint(edition.encode(), *map(str.encode, requests)), answer_all))
    for widget, answer in zip(widgets, answers, strict=True):
        _attach(widget, json.loads(answer))


def _attach(widget: FoundWidget, answer: dict[str, Any]) -> None:
    if "bars" in answer or "derived" in answer:
        widget.element.set("data-first", attribute_json(answer))
    if "bars" in answer:
        widget.element[0].append(plain_odds(answer))


def _patiently(host: Host, request: str) -> str:
    """A rule that never ends must not hang the build. Its widget will say so."""
    try:
        with time_limit(_PATIENCE_SECONDS), redirect_stdout(None):
            return host.handle(request)
    except RollbookError:
        return "{}"
