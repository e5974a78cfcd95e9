"""The sum of the dice that are kept from a pool of a fixed size."""

from collections.abc import Iterable, Sequence
from math import inf, prod
from typing import Any

from rollbook.dice.arithmetic import checked
from rollbook.dice.modifiers import Keep
from rollbook.probability import ranked
from rollbook.probability.combine import ZERO, add, times
from rollbook.probability.interval import ANYTHING, Interval
from rollbook.probability.polynomial import multiplying, slot_bits, spacing, unpack
from rollbook.probability.ranked import Kinds
from rollbook.probability.single import Scoring
from rollbook.probability.tally import Tally, Work


def ranks(keeps: Iterable[Keep], size: int) -> tuple[int, int]:
    """How many of the highest dice are dropped, and how many of the next are kept."""
    above = 0
    for keep in keeps:
        highest, amount = keep.survivors(size)
        above += 0 if highest else size - amount
        size = amount
    return above, size


def kept_sum(kinds: Kinds, keeps: Sequence[Keep], scoring: Scoring, work: Work) -> Tally | None:
    """Give the odds of the kept dice's sum. None if the scores are fractions, or too scattered for a row."""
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
    far = Interval(min(span.low for span in spans), inf, all(values.extent().whole for values, _ in kinds))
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
    return listed and Tally(listed.weights, listed.total, Interval(limit, inf, far.whole)).trimmed()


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
    shown = {face for values, _ in kinds for face in values.weights} if kinds[1:] else first.weights
    order = sorted(shown, reverse=from_top)
    scores: list[Any] = order if scoring.plain else list(map(scoring.of, order))
    if amount == 1 and not skipped:
        work.products(faces * len(kinds), bits >> 1, bits >> 1)
        return Tally(ranked.first_only(kinds, order, scores), total)
    if set(map(type, scores)) != {int}:
        return None
    low, high = min(scores), max(scores)
    checked(amount * max(high, -low))
    if not skipped and len(kinds) == 1 and scoring.plain and first.total == faces == high - low + 1:
        work.loop(faces * amount * (amount + 12), bits - (bits >> 2), faces * amount)
        sums = ranked.uniform(faces, size, amount)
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
        packed = ranked.face_by_face(kinds, order, shifts, skipped, amount, reach * width, work)
    elif len(kinds) == 1:
        packed = ranked.identical([first.weights[face] for face in order], shifts, size, amount, reach * width, work)
    else:
        packed = ranked.by_threshold(kinds, order, shifts, amount, slots * width, work)
    return Tally(unpack(packed, amount * low, step, width), total)


def _thresholds_pay(kinds: Kinds, amount: int, size: int, bits: int, die_bits: int, width: int) -> bool:
    """Whether multiplying polynomials together is less work than scaling, shifting and adding them."""
    if bits < 4000:
        return True
    states = len(kinds) * prod([min(number, amount) + 1 for _, number in kinds])
    products = amount * (1 if len(kinds) == 1 else amount * len(kinds))
    scalings = states * min(amount, size // len(kinds))
    return products * multiplying(bits >> 1, min(bits, die_bits) >> 1) < scalings * (4 + multiplying(bits, width >> 1))
