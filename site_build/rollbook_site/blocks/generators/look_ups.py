"""Reads `[look up ROW, COLUMN in TABLE]`, and checks that the table has the keys."""

from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

from rollbook.errors import RollbookError
from rollbook.generators.looking_up import looked_up
from rollbook.generators.model import Piece
from rollbook_site.blocks.generators.catalogue import Catalogue
from rollbook_site.model.suggestions import did_you_mean

_MOST_TRIED = 1000


class SampledKey(NamedTuple):
    key: str
    """As a `Piece` holds it."""
    samples: Sequence[str]
    """Some that it can come to."""


def read_look_up(catalogue: Catalogue, page: str, name: str, keys: Sequence[SampledKey]) -> Piece:
    names = catalogue.lookup_names
    if not (found := names.find(name, page)):
        raise RollbookError(f"There is no table called {name!r}.{did_you_mean(name, names.titles.values())}")
    if not 0 < len(keys) <= 2:
        raise RollbookError("Write [look up ROW in TABLE] or [look up ROW, COLUMN in TABLE].")
    for sample in islice(product(*(key.samples for key in keys)), _MOST_TRIED):
        looked_up(catalogue.grids[found], sample)
    return Piece("lookup", found, keys=tuple(key.key for key in keys))
