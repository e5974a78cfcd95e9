"""Tables that give each result a share of the whole: "60% Bread", "30% Knife", "10% Ring"."""

import re
from itertools import accumulate

from lxml.html import HtmlElement

from rollbook_site.detect.layouts.cells import Grid, elements_of, text_at
from rollbook_site.detect.proposal import Proposal, simple_row
from rollbook_site.detect.vocabulary import ODDS, WEIGHT

_SHARE = re.compile(r"([1-9]\d{0,3}) ?%?")


def weighted_rows(table: HtmlElement, grid: Grid) -> list[Proposal]:
    """Each row takes as many totals as its weight. Chances must come to 100: others are each rolled for alone."""
    header, *body = grid
    labels = [text_at(cell) for cell in header]
    columns = [n for n, label in enumerate(labels) if WEIGHT.fullmatch(label) or ODDS.fullmatch(label.strip("(%) "))]
    columns = columns or [n for n, label in enumerate(labels) if label == "%"]
    if len(columns) != 1 or len(labels) != 2 or len(body) < 2:
        return []
    (column,) = columns
    weights = [int(share[1]) for line in body if (share := _SHARE.fullmatch(text_at(line[column])))]
    if len(weights) < len(body) or (sum(weights) != 100 and not WEIGHT.fullmatch(labels[column])):
        return []
    rows = [
        simple_row(((top - weight + 1, top),), elements_of([line[column]])[0], [line[1 - column]])
        for line, weight, top in zip(body, weights, accumulate(weights), strict=True)
    ]
    proposal = Proposal(table, rows, "weights", labels[column], (labels[1 - column],), silent=elements_of(header))
    return [proposal] if proposal.is_wordy else []
