"""Arithmetic on independent tallies."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from math import gcd, inf
from operator import floordiv, mod, mul
from typing import Any

from rollbook.dice.arithmetic import COMPARISONS, FUNCTIONS, OPERATORS, Number, checked
from rollbook.probability import polynomial
from rollbook.probability.interval import apply, hull, operate, point
from rollbook.probability.polynomial import convolve, multiplying, pack, slot_bits, spacing, unpack
from rollbook.probability.tally import Tally, Weights, Work, cases, certain, gathered, mapped, mixture

ZERO = certain(0)
_SPAN_WORK = 40
_BARE: dict[str, Callable[[Any, Any], Number]] = {"*": mul, "//": floordiv, "%": mod}


def call(function: str, tally: Tally, work: Work) -> Tally:
    if function == "(":
        return tally
    result = mapped(tally, FUNCTIONS[function], lambda span: apply(function, span), work)
    if function == "-" and tally.known_mean is not None:
        result.known_mean = -tally.known_mean
    return result


def combine(symbol: str, a: Tally, b: Tally, work: Work) -> Tally:
    if symbol in ("+", "-"):
        return add(a, b if symbol == "+" else call("-", b, work), work)
    weights = _listed(symbol, a, b, work)
    rests = []
    if a.span or b.span:
        work.loop(_SPAN_WORK * (len(a.weights) + len(b.weights)), 0)
        if side := _endless_side(a):
            work.needs_every_depth |= symbol == "%" or (symbol in COMPARISONS and side == _endless_side(b))
    if a.span:
        rest = a.rest
        rests += [(operate(symbol, a.span, span), rest * weight) for span, weight in cases(b)]
    if b.span:
        rest = b.rest
        rests += [(operate(symbol, point(value), b.span), rest * weight) for value, weight in a.weights.items()]
    return gathered(weights, a.total * b.total, rests, _product_mean(symbol, a, b) if rests else None)


def _endless_side(tally: Tally) -> int:
    return (tally.span.high == inf) - (tally.span.low == -inf) if tally.span else 0


def _product_mean(symbol: str, a: Tally, b: Tally) -> Fraction | None:
    if symbol == "/" and not b.span and len(b.weights) == 1:
        b = certain(Fraction(1, next(iter(b.weights))))
    elif symbol != "*":
        return None
    a_mean, b_mean = a.mean(), b.mean()
    return None if a_mean is None or b_mean is None else a_mean * b_mean


def _listed(symbol: str, a: Tally, b: Tally, work: Work) -> Weights:
    """The weights that come from listed outcomes of both."""
    bits, cost = (a.total.bit_length(), b.total.bit_length()), 4 if a.whole and b.whole and symbol != "/" else 40
    if symbol in COMPARISONS or symbol in ("min", "max"):
        work.spend(cost * (len(a.weights) + len(b.weights)))
        work.products(len(a.weights) + len(b.weights), *bits)
        return (
            _compared(symbol, a.weights, b.weights) if symbol in COMPARISONS else _extreme(symbol, a.weights, b.weights)
        )
    work.spend(len(a.weights) * len(b.weights) * (cost + 20 * (symbol == "^")))
    work.products(len(a.weights) * len(b.weights), *bits)
    # Whole numbers need no tidying, and only their ends need checking.
    bare = _BARE.get(symbol) if cost == 4 and (symbol == "*" or 0 not in b.weights) else None
    operator, weights = bare or OPERATORS[symbol], Weights()
    for y, w in b.weights.items():
        for x, v in a.weights.items():
            outcome = operator(x, y)
            weights[outcome] = weights.get(outcome, 0) + v * w
    if bare:
        checked(max(map(abs, weights), default=0))
    work.loop(len(weights) * cost * (1 if cost < 10 else 4), 0, len(weights))  # they are still to be sorted
    return weights


def _compared(symbol: str, a: Weights, b: Weights) -> Weights:
    if len(a) < len(b):
        a, b, symbol = b, a, symbol if symbol == "<>" else symbol.translate({60: ">", 62: "<"})
    values, below = list(a), [0, *accumulate(a.values())]
    less = equal = 0
    for value, weight in b.items():
        less += weight * below[bisect_left(values, value)]
        equal += weight * a.get(value, 0)
    both, holds = below[-1] * sum(b.values()), COMPARISONS[symbol]
    yes = less * holds(0, 1) + equal * holds(0, 0) + (both - less - equal) * holds(1, 0)
    return {answer: weight for answer, weight in enumerate((both - yes, yes)) if weight}


def _extreme(symbol: str, a: Weights, b: Weights) -> Weights:
    """The higher of two is at most v when both are."""
    weights = {}
    a_sum = b_sum = before = 0
    for value in sorted(a.keys() | b.keys(), reverse=symbol == "min"):
        a_sum += a.get(value, 0)
        b_sum += b.get(value, 0)
        if (both := a_sum * b_sum) > before:
            weights[value], before = both - before, both
    return weights


def add(a: Tally, b: Tally, work: Work) -> Tally:
    if a is ZERO or b is ZERO:
        return a if b is ZERO else b
    if a.whole and b.whole:
        weights = convolve(a.weights, a.total, b.weights, b.total, work)
    else:
        weights = dict(sorted(_listed("+", a, b, work).items()))
    if not (a.span or b.span):
        return Tally(weights, a.total * b.total)
    work.loop(4 * _SPAN_WORK + 2 * len(weights), 0)
    span = hull(operate("+", one.span, other.extent()) for one, other in ((a, b), (b, a)) if one.span)
    a_mean, b_mean = a.mean(), b.mean()
    result = Tally(weights, a.total * b.total, span, None if a_mean is None or b_mean is None else a_mean + b_mean)
    return result.trimmed() if {one.side() for one in (a, b) if one.span} in ({1}, {-1}) and span.one_sided else result


def times(tally: Tally, count: int, work: Work) -> Tally:
    """The sum of `count` independent rolls."""
    if count < 2:
        return tally if count else ZERO
    if tally.weights and tally.whole and (not tally.span or (tally.side() == 1 and tally.span.high == inf)):
        span = mean = None
        if tally.span:
            span = operate("+", tally.span, point(checked((count - 1) * next(iter(tally.weights)))))
            mean = tally.known_mean and tally.known_mean * count
        shared = gcd(tally.total, *tally.weights.values())
        single = {value: weight // shared for value, weight in tally.weights.items()} if shared > 1 else tally.weights
        total = tally.total // shared
        limit = -(-span.low // 1) if span and span.low != -inf else None
        if (weights := polynomial.power(single, total, count, limit, work)) is not None:
            return Tally(weights, total**count, span, mean)
    half = times(tally, count // 2, work)
    both = add(half, half, work)
    return add(both, tally, work) if count % 2 else both


def repeated(counts: Tally, tally: Tally, work: Work) -> Tally:
    """The sum of a rolled number of independent rolls."""
    if not counts.span and len(counts.weights) == 1:
        return times(tally, next(iter(counts.weights)), work)
    if not tally.span and len(tally.weights) == 1:
        return combine("*", counts, certain(next(iter(tally.weights))), work)
    if not counts.weights:
        return gathered({}, 1, [(operate("*", counts.extent(), tally.extent()), 1)])
    result = _by_horner(counts, tally, work) or _count_by_count(counts, tally, work)
    if counts.span:
        span = operate("*", counts.span, tally.extent())
        result.span = hull((span, result.span)) if result.span else span
    if result.span:
        count, mean = counts.mean(), tally.mean()
        result.known_mean = None if count is None or mean is None else count * mean
    return result


def _by_horner(counts: Tally, tally: Tally, work: Work) -> Tally | None:
    """Evaluates the polynomial of the counts at the packed polynomial of one roll."""
    if tally.span or not tally.whole:
        return None
    most, low, high = next(reversed(counts.weights)), next(iter(tally.weights)), next(reversed(tally.weights))
    step, low, high = spacing(tally.weights, 0), min(low, 0), max(high, 0)
    slots = most * (high - low) // step + 1
    if slots > 20 * most * len(tally.weights):
        return None
    work.loop(3 * slots, counts.total.bit_length() + most * (tally.total - 1).bit_length(), slots)
    checked(most * max(high, -low))
    total = counts.total * tally.total**most
    bits = slot_bits(total)
    shifts = [((value - low) // step * bits, weight) for value, weight in tally.weights.items()]
    by_product, by_shifts = multiplying(slots * bits // 2, shifts[-1][0]), len(shifts) * (2 + (slots * bits >> 11))
    work.spend(most * (3 + min(by_product, by_shifts)))
    single, packed, scale = pack(tally.weights, low, step, bits), 0, 1
    for count in range(most, -1, -1):
        packed = packed * single if by_product < by_shifts else sum([packed * w << shift for shift, w in shifts])
        packed += counts.weights.get(count, 0) * scale << (count - most) * low // step * bits
        scale *= tally.total
    return Tally(unpack(packed, most * low, step, bits), total)


def _count_by_count(counts: Tally, tally: Tally, work: Work) -> Tally:
    parts, summed, done = [], ZERO, 0
    for count, weight in counts.weights.items():
        summed, done = add(summed, times(tally, count - done, work), work), count
        parts.append((weight, summed))
    if counts.span:
        parts.append((counts.rest, Tally({}, 1, operate("*", counts.span, tally.extent()))))
    result = mixture(parts, work)
    return Tally(result.weights, result.total, result.span)
