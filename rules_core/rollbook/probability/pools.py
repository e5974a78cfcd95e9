"""Chooses the algorithm for a pool from its shape."""

from itertools import groupby

from rollbook.dice.arithmetic import checked
from rollbook.dice.modifiers import Clamp, Keep
from rollbook.probability.bag import Bag, Source, bag_of
from rollbook.probability.combine import ZERO, add, times
from rollbook.probability.growing import best_of_growing, by_explosions
from rollbook.probability.hands import hands_of
from rollbook.probability.interval import ANYTHING
from rollbook.probability.keep import kept_sum
from rollbook.probability.single import Scoring, Sums
from rollbook.probability.tally import UNKNOWN, Tally, Work, ascending, certain, merged, mixture


def pool_sum(bag: Bag, scoring: Scoring, work: Work) -> Tally:
    if not bag.steps:
        result = ZERO
        for part in bag.parts:
            more = source_sum(part, scoring, work) if isinstance(part, Source) else pool_sum(part, scoring, work)
            result = add(result, more, work)
        return result
    # A clamp keeps the dice in order, so it can wait until they have been kept or dropped.
    keeps, clamps = [], []
    for index, step in enumerate(bag.steps):
        if isinstance(step, Keep):
            keeps.append(step)
        elif isinstance(step, Clamp):
            clamps.append(step)
        else:
            return _rolled_again(bag, index, scoring, work)
    clamped = Scoring((*clamps, *scoring.clamps), scoring.count) if clamps else scoring
    return _by_rank(bag, keeps, clamped, work) or by_hands(bag, scoring, work)


def source_sum(source: Source, scoring: Scoring, work: Work) -> Tally:
    if not source.steps:
        return times(scoring.of_tally(source.values, work), source.number, work)
    if not source.number:
        return ZERO
    sums, later = Sums(scoring, work), source.steps[1:]
    faces = source.chain_faces(work, compounding=scoring.plain and not later)
    if faces is None:
        return times(sums.follow(source.values, source.die, source.steps), source.number, work)
    hot, cold = (sums.follow(values, source.die, later) for values in faces)
    return add(sums.run(hot, faces[0].total, faces[1].total, source.number), times(cold, source.number, work), work)


def _by_rank(bag: Bag, keeps: list[Keep], scoring: Scoring, work: Work) -> Tally | None:
    sources = []
    for part in bag.parts:
        if isinstance(part, Bag):
            return None
        if part.number:
            sources.append(part)
    if not any(source.steps and source.grows for source in sources):
        return kept_sum([(source.final_values(work), source.number) for source in sources], keeps, scoring, work)
    if len(keeps) == 1 and not keeps[0].drops:
        return best_of_growing(sources, keeps[0], scoring, work) if keeps[0].amount else ZERO
    if len(sources) == 1 and all(keep.drops for keep in keeps):
        return by_explosions(sources[0], keeps, scoring, work)
    return None


def _rolled_again(bag: Bag, index: int, scoring: Scoring, work: Work) -> Tally:
    """Dice are rerolled or explode after a keep: each kept hand starts a pool of its own."""
    hands = hands_of(bag._replace(steps=bag.steps[:index]), work)
    later = bag.steps[index:]
    parts = [(hands.rest, UNKNOWN)] if hands.rest else []
    alone = not any(isinstance(step, Keep) for step in later)
    runs: dict[tuple[int, int], Tally] = {}
    for hand, weight in hands.weights.items():
        work.spend(100)
        counted = [(value, len(list(same))) for value, same in groupby(hand)]
        sources: list[Source | Bag] = [Source(certain(value), number, bag.die) for value, number in counted]
        if not alone:
            parts.append((weight, pool_sum(bag_of(sources, later, bag.die), scoring, work)))
            continue
        result = ZERO
        for run, source in zip(counted, sources, strict=True):
            if run not in runs:
                runs[run] = pool_sum(bag_of([source], later, bag.die), scoring, work)
            result = add(result, runs[run], work)
        parts.append((weight, result))
    return mixture(parts, work)


def by_hands(bag: Bag, scoring: Scoring, work: Work) -> Tally:
    hands = hands_of(bag, work)
    work.loop(sum(map(len, hands.weights)) * (5 + 3 * len(scoring.clamps)), hands.total.bit_length())
    sums = merged((checked(sum(map(scoring.of, hand))), weight) for hand, weight in hands.weights.items())
    return Tally(ascending(sums), hands.total, ANYTHING if hands.rest else None)
