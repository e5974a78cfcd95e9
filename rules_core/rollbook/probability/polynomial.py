"""Sums of independent rolls, as products of polynomials whose coefficients are weights.

A polynomial is packed into one big integer with a slot of whole bytes for each coefficient, so that Python's own
multiplication does the convolution.
"""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from math import comb, gcd
from operator import sub

from rollbook.dice.arithmetic import checked
from rollbook.probability.tally import Weights, Work, ascending

_FEW_DICE = 14


def slot_bits(total: int) -> int:
    return (total.bit_length() + 7) & ~7


def pack(weights: Weights, low: int, step: int, bits: int) -> int:
    if len(weights) <= 12:
        return sum([weight << (value - low) // step * bits for value, weight in weights.items()])
    size, values = bits >> 3, range(low, next(reversed(weights)) + 1, step)
    return int.from_bytes(b"".join([weights.get(value, 0).to_bytes(size, "little") for value in values]), "little")


def unpack(packed: int, low: int, step: int, bits: int) -> Weights:
    size, slots, read = bits >> 3, -(-packed.bit_length() // bits), int.from_bytes
    data = packed.to_bytes(slots * size)
    values = range(low, low + slots * step, step)
    starts = range(len(data) - size, -1, -size)
    return {value: weight for value, at in zip(values, starts, strict=True) if (weight := read(data[at : at + size]))}


def multiplying(bits: int, other_bits: int) -> int:
    """The work of multiplying two big integers. Python uses Karatsuba's method from about 2,100 bits."""
    short, long = (bits, other_bits) if bits < other_bits else (other_bits, bits)
    if short < 2100:
        return 1 + (long * (short + 60) >> 16)
    return 1 + long * int(min(short, 1 << 40) ** 0.585) // 2400


def spacing(values: Iterable[int], low: int) -> int:
    return gcd(*[value - low for value in values])


def plain_dice(dice: Mapping[int, int], low: int, work: Work) -> tuple[Weights, int]:
    """The weights and total of a sum of dice with consecutive faces, given as how many have each number of sides.

    The polynomial is the product of ((1 - x**sides) / (1 - x))**count. It is symmetric, so only half is computed.
    """
    length = total = 1
    number = bits = 0
    for sides, count in dice.items():
        length += count * (sides - 1)
        number += count
        bits += count * (sides - 1).bit_length()
    work.loop(length * (2 + 2 * len(dice)), bits - (bits >> 3), length)
    checked(low if low < 0 else low + length - 1)
    for sides, count in dice.items():
        total *= sides**count
    half = (
        _by_running_sums(dice, number, length + 1 >> 1)
        if number <= _FEW_DICE
        else _by_recurrence(dice, length + 1 >> 1)
    )
    half += half[-1 - (length & 1) :: -1]
    return dict(enumerate(half, low)), total


def _by_running_sums(dice: Mapping[int, int], number: int, length: int) -> list[int]:
    """Multiply out the numerator. Each division by 1 - x is then a running sum."""
    terms = [0] * length
    terms[0] = 1
    for sides, count in dice.items():
        for _ in range(count):
            terms[sides:] = map(sub, terms[sides:], terms)
    sums: Iterable[int] = terms
    for _ in range(number):
        sums = accumulate(sums)
    return list(sums)


def _by_recurrence(dice: Mapping[int, int], length: int) -> list[int]:
    """From the logarithmic derivative: k c(k) = sum of count * (c(k-1) + c(k-2) + ... - sides * (c(k-sides) + ...))."""
    number = sum(dice.values())
    strides = [(sides, sides * count, [0] * min(sides, length)) for sides, count in dice.items() if sides < length]
    terms = [1]
    term, running = 1, 0
    for k in range(1, length):
        running += term
        term = number * running
        for sides, factor, sums in strides:
            if k >= sides:
                sums[k % sides] = strided = sums[k % sides] + terms[k - sides]
                term -= factor * strided
        term //= k
        terms.append(term)
    return terms


def convolve(a: Weights, a_total: int, b: Weights, b_total: int, work: Work) -> Weights:
    """By whichever is less work: pair by pair, as one product, or by shifting and adding the longer."""
    if len(a) < len(b):
        a, b = b, a
    if not b:
        return {}
    a_low, b_low, a_high, b_high = next(iter(a)), next(iter(b)), next(reversed(a)), next(reversed(b))
    checked(a_low + b_low)
    checked(a_high + b_high)
    a_bits, b_bits, pairs = a_total.bit_length(), b_total.bit_length(), len(a) * len(b)
    if len(b) == 1:
        work.products(pairs, a_bits, b_bits)
        scale = b[b_low]
        return {value + b_low: weight * scale for value, weight in a.items()}
    if pairs > 80:
        step, bits = gcd(spacing(a, a_low), spacing(b, b_low)), slot_bits(a_total * b_total)
        a_size, b_size = ((a_high - a_low) // step + 1) * bits, ((b_high - b_low) // step + 1) * bits
        slots = (a_size + b_size) // bits
        product = multiplying(a_size, b_size)
        shifts = len(b) * (2 + multiplying(a_size, b_bits) + (a_size + b_size >> 12))
        if min(product, shifts) + 3 * slots < pairs * (3 + (bits >> 8) + (a_bits * b_bits >> 15)) // 2:
            work.loop(4 * slots, a_bits + b_bits, slots)
            work.spend(min(product, shifts))
            packed = pack(a, a_low, step, bits)
            if product < shifts:
                packed *= pack(b, b_low, step, bits)
            else:
                packed = sum(packed * weight << (value - b_low) // step * bits for value, weight in b.items())
            return unpack(packed, a_low + b_low, step, bits)
    work.products(pairs * 3 // 2, a_bits, b_bits)
    work.loop(0, 0, min(pairs, a_high + b_high - a_low - b_low))
    sums: Weights = {}
    for shift, scale in b.items():
        for value, weight in a.items():
            sums[value + shift] = sums.get(value + shift, 0) + weight * scale
    return ascending(sums)


def power(weights: Weights, total: int, count: int, limit: int | None, work: Work) -> Weights | None:
    """The sum of `count` rolls, below `limit`. None if the outcomes are too scattered to lay out in a row."""
    low, high = next(iter(weights)), next(reversed(weights))
    checked(count * low)
    checked(count * high)
    step = spacing(weights, low) or 1
    degree, bits = (high - low) // step, count * (total - 1).bit_length()
    length = count * degree + 1
    if length > 4 * len(weights) ** min(count, 20) or (degree > 100 and length > 4 * _multisets(len(weights), count)):
        return None
    if limit is not None:
        length = min(length, -((count * low - limit) // step))
    work.loop(2 * length, bits - (bits >> 2), length)
    values = range(count * low, count * low + length * step, step)
    if degree == 1:
        return dict(zip(values, _binomial(weights[low], weights[high], count), strict=False))
    bits = slot_bits(total**count)
    packing = 2 * multiplying(count * degree * bits >> 1, count * degree * bits >> 1) + 3 * length
    turns = length * (min(len(weights), length) + 2)
    if limit is None and packing < turns * (2 + (bits >> 8)):
        work.spend(packing)
        return unpack(pack(weights, low, step, bits) ** count, count * low, step, bits)
    work.products(2 * turns, bits, total.bit_length())
    terms = _power_series([((value - low) // step, weight) for value, weight in weights.items()], count, length)
    return {value: weight for value, weight in zip(values, terms, strict=False) if weight}


def _multisets(kinds: int, count: int) -> int:
    return comb(kinds + count - 1, min(count, kinds - 1, 10))


def _binomial(misses: int, hits: int, count: int) -> list[int]:
    terms = [term := misses**count]
    for k in range(count):
        terms.append(term := term * (hits * (count - k)) // (misses * (k + 1)))
    return terms


def _power_series(polynomial: list[tuple[int, int]], count: int, length: int) -> list[int]:
    """If c = p**n then c'p = np'c, which gives each coefficient of c from those before it."""
    (_, first), *others = polynomial
    factors = [(degree, degree * (count + 1), weight) for degree, weight in others]
    terms = [first**count]
    for k in range(1, length):
        term = 0
        for degree, factor, weight in factors:
            if degree > k:
                break
            term += (factor - k) * weight * terms[k - degree]
        terms.append(term // (k * first))
    return terms
