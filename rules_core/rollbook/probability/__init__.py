"""The odds of dice expressions, as exact integer weights wherever that is possible."""

from rollbook.probability.distribution import Distribution
from rollbook.probability.query import clear_caches, odds

__all__ = ["Distribution", "clear_caches", "odds"]
