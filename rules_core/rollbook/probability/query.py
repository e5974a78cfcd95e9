"""Answers a request for odds, from a bounded cache if it can."""

from rollbook.dice.grouping import groups_within
from rollbook.dice.syntax.parser import parse
from rollbook.dice.variables import Variables, scope_of
from rollbook.probability.distribution import Distribution
from rollbook.probability.solver import Solution, solve

_CACHE_BYTES = 16_000_000


class _Cache:
    """Remembers odds. It is bounded by size, since one answer can be a million times as large as another."""

    def __init__(self) -> None:
        self.solutions: dict[object, Solution] = {}
        self.size = 0

    def cache_clear(self) -> None:
        self.solutions.clear()
        self.size = 0

    def add(self, key: object, solution: Solution) -> None:
        size = 4000 + len(solution.tally.weights) * (120 + solution.tally.total.bit_length() // 8)
        if size <= _CACHE_BYTES:
            if self.size + size > _CACHE_BYTES:
                self.cache_clear()
            self.solutions[key] = solution
            self.size += size


_cache = _Cache()


def odds(expr: str, variables: Variables | None = None) -> Distribution:
    """The chance of each total of an expression."""
    expression = parse(expr)
    scope = scope_of(expression, variables) if expression.variables else {}
    key = (expr, *scope.values()) if scope else expr
    solution = _cache.solutions.get(key)
    if solution is None:
        _cache.add(key, solution := solve(expression, scope))
    return Distribution(expression, scope, solution)


def clear_caches() -> None:
    """Forget all parsed expressions and odds."""
    parse.cache_clear()
    groups_within.cache_clear()
    _cache.cache_clear()
