"""Follows one die through its rerolls, explosions and clamps."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, inf
from typing import Generic, TypeVar

from rollbook.dice.arithmetic import Number
from rollbook.dice.die import Die
from rollbook.dice.modifiers import Clamp, Count, Explode, Reroll, Step, Test, any_passes, telling_values
from rollbook.probability.combine import ZERO, add, repeated
from rollbook.probability.interval import Interval, operate, point
from rollbook.probability.tally import UNKNOWN, Tally, Work, mapped, mixture, of_die

Result = TypeVar("Result")


class Scoring:
    """What a kept value adds to the total: itself, after any clamps, or its count."""

    __slots__ = ("clamps", "count", "plain")

    def __init__(self, clamps: tuple[Clamp, ...] = (), count: Count | None = None) -> None:
        self.clamps = clamps
        self.count = count
        self.plain = not (clamps or count)

    def of(self, value: Number) -> Number:
        for clamp in self.clamps:
            value = clamp.apply(value)
        return self.count.score(value) if self.count else value

    def of_span(self, span: Interval) -> Interval:
        for clamp in self.clamps:
            span = operate("max" if clamp.raises else "min", span, point(clamp.limit))
        if not self.count:
            return span
        scores = list(map(self.count.score, telling(span, (self.count.success, *self.count.failures))))
        return Interval(min(scores), max(scores))

    def of_tally(self, values: Tally, work: Work) -> Tally:
        if self.plain:
            return values
        count = self.count
        work.spend(3 * len(values.weights) * (len(self.clamps) + (len(count.failures) + 1 if count else 0)))
        if count and not (self.clamps or count.failures or values.span):
            hits = count.success.weight(values.weights)
            misses = values.total - hits
            return Tally({0: misses, 1: hits} if hits and misses else {int(hits > 0): values.total}, values.total)
        return mapped(values, self.of, self.of_span, work)


PLAIN = Scoring()


def telling(span: Interval, tests: Sequence[Test]) -> list[Number]:
    """Values in a span that between them meet every answer that the tests can give there."""
    marks = [test.target for test in tests] + [end for end in span[:2] if abs(end) != inf]
    low, high = max(span.low, min(marks) - 3), min(span.high, max(marks) + 3)
    return telling_values(low, high, tests) + ([] if span.whole else telling_values(-(-low // 1), high, tests))


def split(values: Tally, tests: Sequence[Test], work: Work) -> tuple[Tally, Tally, int]:
    """The values that pass and those that fail, each totalling its own weight, and the weight that could be either."""
    work.loop(len(values.weights) * (2 + 3 * len(tests)), 0)
    parts = failed, passed = Tally({}, 0), Tally({}, 0)
    for value, weight in values.weights.items():
        part = parts[any_passes(tests, value)]
        part.weights[value] = weight
        part.total += weight
    if values.span:
        answers = {any_passes(tests, value) for value in telling(values.span, tests)}
        if len(answers) == 1:
            part, other = (passed, failed) if answers.pop() else (failed, passed)
            part.span = values.span
            part.total += values.rest
            if values.known_mean is not None:
                pips = sum(value * weight for value, weight in other.weights.items())
                part.known_mean = (values.known_mean * values.total - pips) / part.total
    return passed, failed, values.total - passed.total - failed.total


def lowered(values: Tally, penalty: int) -> Tally:
    return Tally({value - penalty: weight for value, weight in values.weights.items()}, values.total)


def explosions(dice: int, hot: int, cold: int, work: Work, depth: int = 0) -> Tally:
    """How often some dice explode in all, when each throw does so `hot` times in `hot + cold`: a negative binomial.

    Unless a depth is set, it runs past the precision by half a step a die, since the dice's last throws spread the sum.
    """
    shared = gcd(hot, cold)
    hot, cold = hot // shared, cold // shared
    sides = hot + cold
    work.loop(0, dice * (sides.bit_length() - 1))
    terms, total = [cold**dice], sides**dice
    rest, to_go = total - terms[0], depth or dice // 2 + 1
    while to_go:
        work.loop(10, total.bit_length())
        terms.append(terms[-1] * hot * (len(terms) + dice - 1) // len(terms))
        rest, total = rest * sides - terms[-1], total * sides
        to_go -= bool(depth) or rest << work.precision <= total
    weights = {count: term * sides ** (len(terms) - 1 - count) for count, term in enumerate(terms)}
    return Tally(weights, total, Interval(len(terms), inf), Fraction(dice * hot, cold))


class Follower(Generic[Result]):
    """Works out what becomes of one die. Subclasses say what is kept track of: a sum, or the dice themselves."""

    def __init__(self, work: Work) -> None:
        self.work = work

    def settled(self, values: Tally) -> Result:
        """One die that has no steps left."""
        raise NotImplementedError

    def together(self, a: Result, b: Result) -> Result:
        raise NotImplementedError

    def one_of(self, parts: list[tuple[int, Result]], unknown: int) -> Result:
        raise NotImplementedError

    def run(self, each: Result, hot: int, cold: int) -> Result:
        """`each` once for every throw that explodes before one does not."""
        raise NotImplementedError

    def follow(self, values: Tally, die: Die | None, steps: Sequence[Step]) -> Result:
        for index, step in enumerate(steps):
            if isinstance(step, Clamp):
                values = Scoring((step,)).of_tally(values, self.work)
            elif die and isinstance(step, Reroll):
                values = _rerolled(values, die, step, self.work)
            elif die and isinstance(step, Explode):
                if not step.compounds:
                    return self.exploded(values, die, step, steps[index + 1 :])
                values = Sums(PLAIN, self.work).exploded(values, die, step, ())
        return self.settled(values)

    def exploded(self, values: Tally, die: Die, step: Explode, later: Sequence[Step]) -> Result:
        """Every die that comes of an explosion goes through the later steps by itself."""
        self.work.spend(200 + 200 * len(later) ** 2)
        going, staying, unknown = split(values, (step.test,), self.work)
        parts = [(staying.total, self.follow(staying, die, later))] if staying.total else []
        if going.total:
            faces = of_die(die, self.work)
            hot, cold, _ = split(faces, (step.test,), self.work)
            extra = self.follow(lowered(faces if step.once else cold, step.penalty), die, later)
            if hot.total and not step.once:
                each = self.follow(lowered(hot, step.penalty), die, later)
                extra = self.together(self.run(each, hot.total, cold.total), extra)
            parts.append((going.total, self.together(self.follow(going, die, later), extra)))
        return self.one_of(parts, unknown)


class Sums(Follower[Tally]):
    """Keeps track of the summed score."""

    def __init__(self, scoring: Scoring, work: Work, depth: int = 0) -> None:
        self.work = work
        self._scoring = scoring
        self._depth = depth

    def settled(self, values: Tally) -> Tally:
        return self._scoring.of_tally(values, self.work)

    def together(self, a: Tally, b: Tally) -> Tally:
        return add(a, b, self.work)

    def one_of(self, parts: list[tuple[int, Tally]], unknown: int) -> Tally:
        result = mixture([*parts, (unknown, UNKNOWN)] if unknown else parts, self.work)
        return result.trimmed() if {part.side() for _, part in parts if part.span} == {1} and not unknown else result

    def run(self, each: Tally, hot: int, cold: int, dice: int = 1) -> Tally:
        """Throws that explode but score nothing are left out, exactly: they change nothing but the odds of the rest."""
        scoring = each.total - each.weights.get(0, 0)
        if not scoring:
            return ZERO
        mean = each.known_mean and each.known_mean * each.total / scoring
        scored = Tally({value: weight for value, weight in each.weights.items() if value}, scoring, each.span, mean)
        result = repeated(explosions(dice, hot * scoring, cold * each.total, self.work, self._depth), scored, self.work)
        extent = scored.extent()
        return result.trimmed() if extent.low > 0 or extent.high < 0 else result


def _rerolled(values: Tally, die: Die, step: Reroll, work: Work) -> Tally:
    going, staying, unknown = split(values, step.tests, work)
    fresh = of_die(die, work)
    if not step.once:
        fresh = split(fresh, step.tests, work)[1]
    parts = [(staying.total, staying), (going.total, fresh), (unknown, UNKNOWN)]
    return mixture([part for part in parts if part[0]], work)
