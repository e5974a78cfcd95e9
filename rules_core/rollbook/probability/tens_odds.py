"""Exact odds of tens.

Once each 10 and each pair that makes 10 is banked, a roll is a small hand with at most one of 1 and 9, of 2 and 8, and
so on. Faces are dealt in those pairs, so each such hand is reached and searched once, with a packed polynomial that
holds its weight for every number of banked groups.
"""

from collections.abc import Iterator
from itertools import product
from math import comb, gcd, prod

from rollbook.dice.grouping import HAND_OF, PIPS, TEN, Search, best_tens, check_size
from rollbook.errors import TooMuchWorkError
from rollbook.limits import MAX_TENS_DICE
from rollbook.probability.bag import Bag, Source
from rollbook.probability.combine import ZERO, add
from rollbook.probability.hands import hands_of
from rollbook.probability.interval import ANYTHING
from rollbook.probability.polynomial import slot_bits, unpack
from rollbook.probability.single import explosions
from rollbook.probability.tally import Tally, Work, ascending, merged

Kind = tuple[tuple[int, int], ...]
"""A die, as its faces with their weights."""
Left = tuple[int, ...]
"""How many dice of each kind are still to be dealt."""

_ROUNDS = ((10, 0), (9, 1), (8, 2), (7, 3), (6, 4, 5))
_LOW = 6
_HAND_WORK = 50


def tens_odds(bag: Bag, target: int, work: Work) -> Tally:
    reserve = 0 if target == TEN else target
    dice, extra = [], ZERO
    for part in bag.parts:
        if bag.steps or not isinstance(part, Source):
            return by_hands(bag, target, work)
        faces = part.chain_faces(work) if len(part.steps) == 1 and not reserve and part.number else None
        if faces and min(faces[0].weights) >= TEN:  # each explosion leaves a group of its own
            extra = add(extra, explosions(part.number, faces[0].total, faces[1].total, work), work)
            dice.append((faces[1], part.number))
        elif part.grows:
            return by_hands(bag, target, work)
        elif part.number:
            dice.append((part.final_values(work), part.number))
    check_size(sum(number for _, number in dice))
    for values, _ in dice:
        extent = values.extent()
        if not extent.whole or (reserve and extent.high > TEN) or (values.span and values.span.low < TEN):
            return by_hands(bag, target, work)
    if _HAND_WORK * _fewest_hands(dice) > work.left:
        raise TooMuchWorkError("These dice make too many hands.")
    return add(_Deal(dice, reserve, work).odds(), extra, work)


def by_hands(bag: Bag, target: int, work: Work) -> Tally:
    hands = hands_of(bag, work)
    work.spend(sum(250 + 20 * len(hand) for hand in hands.weights))
    counts = merged((len(best_tens(hand, target, work).groups), weight) for hand, weight in hands.weights.items())
    return Tally(ascending(counts), hands.total, ANYTHING if hands.rest else None)


def _fewest_hands(dice: list[tuple[Tally, int]]) -> int:
    """A low estimate: the ways to share the dice among the rounds, scaled by how many can show each round's faces."""
    size = sum(number for _, number in dice)
    showing = [sum(n for values, n in dice for face in faces if face in values.weights) for faces in _ROUNDS[1:]]
    rounds = [number for number in showing if number]
    # Where no round can bank a group, as with d4s alone, the last round's share follows from the others'.
    shares = comb(size, max(0, len(rounds) - (max(showing) <= size)))
    return shares * prod(rounds) // prod([size] * len(rounds))


def _halves(values: Tally) -> list[tuple[Kind, int]]:
    """A die's low faces and its high faces, each as a die with a factor. A d10 that shows 1 to 6 is a d6."""
    faces = merged((min(max(face, 0), TEN), weight) for face, weight in values.weights.items())
    if values.span:
        faces[TEN] = faces.get(TEN, 0) + values.rest
    halves = []
    for high in (False, True):
        if half := {face: weight for face, weight in faces.items() if (face > _LOW) == high}:
            factor = gcd(*half.values())
            halves.append((tuple([(face, weight // factor) for face, weight in half.items()]), factor))
    return halves


class _Deal:
    def __init__(self, dice: list[tuple[Tally, int]], reserve: int, work: Work) -> None:
        self._reserve, self._work, self._search = reserve, work, Search(work)
        work.loop(0, sum(number * values.total.bit_length() for values, number in dice))
        self._total = prod(values.total**number for values, number in dice)
        self._bits = slot_bits(self._total)
        self._dice = [(_halves(values), number) for values, number in dice]
        self._kinds = list(dict.fromkeys(kind for halves, _ in self._dice for kind, _ in halves))
        self._moves: list[dict[Left, list[tuple[int, Left, int]]]] = [{} for _ in _ROUNDS]
        self._packed = 0

    def odds(self) -> Tally:
        starts = {(0,) * len(self._kinds): 1}
        for halves, number in self._dice:
            self._work.spend(len(starts) * (number + 1) * (20 + len(self._kinds)))
            starts = merged(self._split(starts, halves, number))
        self._deal(0, 0, starts)
        return Tally(unpack(self._packed, 0, 1, self._bits), self._total)

    def _split(
        self, starts: dict[Left, int], halves: list[tuple[Kind, int]], number: int
    ) -> Iterator[tuple[Left, int]]:
        """Decide how many of these dice show low faces, and how many high."""
        (low, low_factor), (high, high_factor) = halves[0], halves[-1]
        for lows in range(number + 1) if halves[1:] else [number]:
            ways = comb(number, lows) * low_factor**lows * high_factor ** (number - lows)
            more = [lows * (kind == low) + (number - lows) * (kind == high) for kind in self._kinds]
            for left, weight in starts.items():
                yield tuple([a + b for a, b in zip(left, more, strict=True)]), weight * ways

    def _deal(self, stage: int, hand: int, states: dict[Left, int]) -> None:
        known = self._moves[stage]
        for left in states:
            if left not in known:
                known[left] = self._round(stage, left)
        turns = sum([len(known[left]) for left in states])
        longest = max(states.values()).bit_length()
        self._work.spend(20 + (turns * self._bits >> 6) + turns * (2 + 12 * (longest >> 11) ** 2))
        if stage == len(_ROUNDS) - 1:
            endings: dict[int, int] = {}
            for left, packed in states.items():
                for more, _, ways in known[left]:
                    endings[more] = endings.get(more, 0) + packed * ways
            self._score(hand, endings)
            return
        branches: dict[int, dict[Left, int]] = {}
        for left, packed in states.items():
            for more, after, ways in known[left]:
                branch = branches.setdefault(more, {})
                branch[after] = branch.get(after, 0) + packed * ways
        for more, branch in branches.items():
            self._deal(stage + 1, hand + more, branch)

    def _round(self, stage: int, left: Left) -> list[tuple[int, Left, int]]:
        """Every way to deal one round's faces: what joins the hand, the dice left, and the packed weight."""
        faces = _ROUNDS[stage]
        deals: dict[tuple[tuple[int, ...], Left], int] = {((), left): 1}
        for index, face in enumerate(faces):
            later = {*faces[index + 1 :], *(face for faces in _ROUNDS[stage + 1 :] for face in faces)}
            deals = merged(self._deal_face(deals, face, later))
        self._work.spend(len(deals) * (sum(left) * self._bits >> 9))
        moves: dict[tuple[int, Left], int] = {}
        for (counts, after), ways in deals.items():
            high, low, fives = (*counts, 0)[:3]
            pairs = high if faces[0] == TEN else min(high, low)
            more = 0 if faces[0] == TEN else (high - pairs) * HAND_OF[faces[0]] + (low - pairs) * HAND_OF[faces[1]]
            key = more + fives % 2 * HAND_OF[5], after
            moves[key] = moves.get(key, 0) + (ways << (pairs + fives // 2) * self._bits)
        return [(more, after, ways) for (more, after), ways in moves.items()]

    def _deal_face(
        self, deals: dict[tuple[tuple[int, ...], Left], int], face: int, later: set[int]
    ) -> Iterator[tuple[tuple[tuple[int, ...], Left], int]]:
        """A kind of die that has none of the later faces must show this one on all that are left."""
        weights = [dict(kind).get(face, 0) for kind in self._kinds]
        last = [later.isdisjoint(dict(kind)) for kind in self._kinds]
        for (counts, left), ways in deals.items():
            choices = [
                [(n, comb(number, n) * weight**n) for n in range(number if must else 0, number + 1)]
                if weight
                else [(0, 1)]
                for number, weight, must in zip(left, weights, last, strict=True)
            ]
            self._work.spend(prod(map(len, choices)) * (25 + 4 * len(left)))
            for choice in product(*choices):
                after = tuple([number - taken for number, (taken, _) in zip(left, choice, strict=True)])
                yield ((*counts, sum(left) - sum(after)), after), ways * prod([factor for _, factor in choice])

    def _score(self, hand: int, endings: dict[int, int]) -> None:
        most, reserve, bits = self._search.most, self._reserve, self._bits
        self._work.spend(4 * len(endings))
        total = 0
        for more, packed in endings.items():
            short = reserve - (hand + more >> PIPS)
            if short <= 0:
                total += packed << (most(hand + more, reserve) + (reserve > 0)) * bits
            else:  # banked groups are broken up to reach the first target; with too few, there are no groups
                cut = min(-(-short // TEN), MAX_TENS_DICE + 1) * bits
                total += (packed >> cut << bits) + sum(unpack(packed & (1 << cut) - 1, 0, 1, bits).values())
        self._packed += total
