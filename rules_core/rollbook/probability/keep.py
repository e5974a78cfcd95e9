"""The sum of the dice that are kept from a pool of a fixed size."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import comb, inf, prod
from typing import Any

from rollbook.dice.arithmetic import checked
from rollbook.dice.modifiers import Keep
from rollbook.probability.combine import ZERO, add, times
from rollbook.probability.polynomial import multiplying, slot_bits, spacing, unpack
from rollbook.probability.single import Scoring
from rollbook.probability.span import ANYTHING, Span
from rollbook.probability.tally import Tally, Weights, Work, ascending, merged

Kinds = Sequence[tuple[Tally, int]]
"""Each kind of die, and how many of it there are."""


def ranks(keeps: Iterable[Keep], size: int) -> tuple[int, int]:
    """How many of the highest dice are dropped, and how many of the next are kept."""
    above = 0
    for keep in keeps:
        highest, amount = keep.survivors(size)
        above += 0 if highest else size - amount
        size = amount
    return above, size


def kept_sum(kinds: Kinds, keeps: Sequence[Keep], scoring: Scoring, work: Work) -> Tally | None:
    """None if the scores are fractions, or too scattered to lay out in a row."""
    size = sum([number for _, number in kinds])
    above, amount = ranks(keeps, size)
    if amount in (0, size):
        result = ZERO
        for values, number in kinds if amount else ():
            result = add(result, times(scoring.of_tally(values, work), number, work), work)
        return result
    spans = [values.span for values, _ in kinds if values.span]
    if not spans:
        return _kept(kinds, above, amount, scoring, None, work)
    far = Span(min(span.low for span in spans), inf, all(values.extent().whole for values, _ in kinds))
    score = scoring.of_span(far)
    if any(values.side() != 1 for values, _ in kinds if values.span) or (scoring.count and score.low != score.high):
        listed = _kept(kinds, above, amount, scoring, None, work) if all(v.weights for v, _ in kinds) else Tally({}, 1)
        return listed and Tally(listed.weights, listed.total, ANYTHING)
    # Every value from where the first tail starts counts as that one value. Sums that could hold it are unknown.
    lumped = [(_lumped(values, far.low), number) for values, number in kinds]
    if score.low == score.high or sum(number for values, number in lumped if far.low in values.weights) <= above:
        return _kept(lumped, above, amount, scoring, None, work)
    limit = score.low + (amount - 1) * min(scoring.of(next(iter(values.weights))) for values, _ in lumped)
    listed = _kept(lumped, above, amount, scoring, limit, work)
    return listed and Tally(listed.weights, listed.total, Span(limit, inf, far.whole)).trimmed()


def _lumped(values: Tally, start: Any) -> Tally:
    weights = {value: weight for value, weight in values.weights.items() if value < start}
    rest = values.total - sum(weights.values())
    return Tally({**weights, start: rest} if rest else weights, values.total)


def _kept(kinds: Kinds, above: int, amount: int, scoring: Scoring, limit: Any, work: Work) -> Tally | None:
    """Choose the algorithm. Faces are taken from the nearer end, and sums from `limit` up may be left out."""
    size = bits = faces = 0
    for values, number in kinds:
        size += number
        bits += number * (values.total - 1).bit_length()
        faces += len(values.weights)
    work.loop(3 * faces, bits - (bits >> 2))
    total = prod([values.total**number for values, number in kinds])
    below = size - above - amount
    from_top, skipped = above <= below, min(above, below)
    first = kinds[0][0]
    order = sorted({face for values, _ in kinds for face in values.weights} if kinds[1:] else first.weights)
    if from_top:
        order.reverse()
    scores: list[Any] = order if scoring.plain else list(map(scoring.of, order))
    if amount == 1 and not skipped:
        work.products(faces * len(kinds), bits >> 1, bits >> 1)
        return Tally(_first_only(kinds, order, scores), total)
    if set(map(type, scores)) != {int}:
        return None
    low, high = min(scores), max(scores)
    checked(amount * max(high, -low))
    if not skipped and len(kinds) == 1 and scoring.plain and first.total == faces == high - low + 1:
        work.loop(faces * amount * (amount + 12), bits - (bits >> 2), faces * amount)
        sums = _uniform(faces, size, amount)
        return Tally(dict(enumerate(sums if from_top else reversed(sums), amount * low)), total)
    step = spacing(scores, low) or 1
    slots = amount * (high - low) // step + 1
    if slots > 50 * amount * faces:
        return None
    width = slot_bits(total)
    shifts = [(score - low) // step * width for score in scores]
    reach = slots if limit is None else min(slots, (limit - amount * low) // step + 1)
    work.loop(3 * reach, 0, reach)
    if skipped or not _thresholds_pay(kinds, amount, size, reach * width, max(shifts), width):
        packed = _face_by_face(kinds, order, shifts, skipped, amount, slots * width, work)
    elif len(kinds) == 1:
        packed = _identical([first.weights[face] for face in order], shifts, size, amount, reach * width, work)
    else:
        packed = _by_threshold(kinds, order, shifts, amount, slots * width, work)
    return Tally(unpack(packed, amount * low, step, width), total)


def _thresholds_pay(kinds: Kinds, amount: int, size: int, bits: int, die_bits: int, width: int) -> bool:
    """Whether multiplying polynomials together is less work than scaling, shifting and adding them."""
    if bits < 4000:
        return True
    states = len(kinds) * prod([min(number, amount) + 1 for _, number in kinds])
    products = amount * (1 if len(kinds) == 1 else amount * len(kinds))
    scalings = states * min(amount, size // len(kinds))
    return products * multiplying(bits >> 1, min(bits, die_bits) >> 1) < scalings * (4 + multiplying(bits, width >> 1))


def _first_only(kinds: Kinds, order: list[Any], scores: list[Any]) -> Weights:
    """The best die is no better than a face when none is."""
    reached = [1] * len(order)
    for values, number in kinds:
        sums = accumulate([values.weights.get(face, 0) for face in reversed(order)])
        reached = [ways * running**number for ways, running in zip(reached, sums, strict=True)]
    steps = zip(reversed(scores), reached, [0, *reached], strict=False)
    return ascending(merged([(score, ways - before) for score, ways, before in steps if ways > before]))


def _ways_at(weight: int, worse: int, size: int, amount: int) -> list[int]:
    """For j from amount - 1 down to 0: the ways to pick j better dice, and for the rest to make this face the last kept.

    Of those m = size - j dice, at most size - amount may be worse. That count for m + 1 dice follows from the one for m.
    """
    spare, either = size - amount, weight + worse
    ways, excess, picks = either**spare, worse ** (spare + 1), comb(size, amount)
    result = []
    for others in range(spare + 1, size + 1):
        ways = ways * either - excess
        excess = excess * weight * others // (others - spare)
        picks = picks * (size - others + 1) // others
        result.append(picks * ways)
    return result


def _uniform(sides: int, size: int, amount: int) -> list[int]:
    """The highest dice with faces from 0. With t the last kept face, each better die adds (x - x**(sides-t)) / (1 - x).

    The numerators are sparse, and each division by 1 - x is a running sum that all faces share.
    """
    length = amount * (sides - 1) + 1
    ways = [_ways_at(1, face, size, amount) for face in range(sides)]
    sums = [0] * (length + amount)
    for index in range(amount):
        better = amount - 1 - index
        signed = [comb(better, taken) * (-1 if taken & 1 else 1) for taken in range(better + 1)]
        for face in range(sides - 1 if better else sides):
            at, gap, scale = amount * face + better, sides - 1 - face, ways[face][index]
            for factor in signed:
                sums[at] += scale * factor
                at += gap
        if better:
            sums = list(accumulate(sums))
    return sums[:length]


def _identical(weights: list[int], shifts: list[int], size: int, amount: int, bits: int, work: Work) -> int:
    """Condition on the last kept face, and sum over the number of better dice by Horner's rule."""
    packed = better = 0
    worse = sum(weights)
    for weight, shift, base in zip(weights, shifts, accumulate(shifts, min), strict=True):
        worse -= weight
        room = bits - amount * base
        if room > 0:
            mask = (1 << room) - 1
            single, sums = better >> base & mask, 0
            longest = min(room, amount * single.bit_length())
            work.spend(amount * (8 + (room >> 11) + multiplying(longest * 2 // 3, single.bit_length())))
            for at_face, ways in enumerate(_ways_at(weight, worse, size, amount), 1):
                sums = sums * single + (ways << at_face * (shift - base)) & mask
            packed += sums << amount * base
        better += weight << shift
        work.spend(better.bit_length() >> 10)
    return packed


def _by_threshold(kinds: Kinds, order: list[Any], shifts: list[int], amount: int, bits: int, work: Work) -> int:
    """With H(t, j) the sums of exactly j dice better than t, add (H(t, j) - H(next t, j)) * x**((amount - j) t)."""
    better, worse = [0] * len(kinds), [sum(values.weights.values()) for values, _ in kinds]
    before = [prod([ways**number for ways, (_, number) in zip(worse, kinds, strict=True)])] + [0] * (amount - 1)
    cost = sum([amount * min(amount, number + 1) for _, number in kinds]) * (1 + multiplying(bits >> 2, bits >> 2) // 2)
    work.spend(len(order) * (cost + 5 * len(kinds)))
    packed = 0
    for face, shift in zip(order, shifts, strict=True):
        after = [1] + [0] * (amount - 1)
        for index, (values, number) in enumerate(kinds):
            if weight := values.weights.get(face):
                better[index] += weight << shift
                worse[index] -= weight
            single, ways = better[index], worse[index]
            earlier, scale, powers = after, ways**number, 1
            after = [sums * scale for sums in earlier]
            for taken in range(1, min(number + 1, amount) if single else 0):
                powers *= single
                term = comb(number, taken) * ways ** (number - taken) * powers
                for count in range(taken, amount):
                    after[count] += earlier[count - taken] * term
        for count in range(amount):
            packed += before[count] - after[count] << (amount - count) * shift
        before = after
    return packed


def _face_by_face(
    kinds: Kinds, order: list[Any], shifts: list[int], skipped: int, amount: int, bits: int, work: Work
) -> int:
    """Deal the faces from the best down. A state is how many dice of each kind are left, until the last is kept."""
    size, stop = sum([number for _, number in kinds]), skipped + amount
    worse = [sum(values.weights.values()) for values, _ in kinds]
    states, packed = {tuple([number for _, number in kinds]): 1}, 0
    for face, shift in zip(order, shifts, strict=True):
        for index, (values, _) in enumerate(kinds):
            if not (weight := values.weights.get(face)):
                continue
            either = worse[index]
            worse[index] -= weight
            dealt: dict[tuple[int, ...], int] = {}
            for left, sums in states.items():
                placed, mine = size - sum(left), left[index]
                turns, counted = min(mine + 1, stop - placed), max(placed, skipped)
                work.spend((turns + 1) * (6 + len(kinds) + multiplying(sums.bit_length(), mine * either.bit_length())))
                work.spend((turns + 1) * (bits >> 11))
                ways, ending = 1, either**mine
                for taken in range(turns):
                    state = (*left[:index], mine - taken, *left[index + 1 :])
                    dealt[state] = dealt.get(state, 0) + (sums * ways << max(0, placed + taken - counted) * shift)
                    ending -= ways * worse[index] ** (mine - taken)
                    ways = ways * weight * (mine - taken) // (taken + 1)
                if ending:
                    ending *= prod([worse[other] ** count for other, count in enumerate(left) if other != index])
                    packed += sums * ending << (stop - counted) * shift
            states = dealt
    return packed
