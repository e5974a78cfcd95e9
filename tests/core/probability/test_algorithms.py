"""Each fast algorithm against a slow twin, on pools larger than rolling every face could reach."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import odds, tens
from rollbook.probability import ranked
from rollbook.probability.polynomial import slot_bits, unpack
from rollbook.probability.tally import Tally, Work

seeded = settings(derandomize=True, deadline=None, max_examples=60)
FACES = st.lists(st.integers(-3, 12), min_size=1, max_size=5)


def chances(expr):
    got = odds(expr)
    assert got.exact
    return {total: got.probability(total) for total in got.weights}


def normalised(weights):
    total = sum(weights.values())
    return {outcome: Fraction(weight, total) for outcome, weight in weights.items()}


def die(faces):
    return "d{" + ",".join(map(str, faces)) + "}"


def one_by_one(dice):
    sums = Counter([0])
    for faces in dice:
        earlier, sums = sums, Counter()
        for (total, weight), face in product(earlier.items(), faces):
            sums[total + face] += weight
    return normalised(sums)


def by_sorted_hands(kinds, score):
    def hands(faces, number):
        for hand in combinations_with_replacement(range(len(faces)), number):
            yield [faces[index] for index in hand], factorial(number) // prod(map(factorial, Counter(hand).values()))

    weights = Counter()
    for parts in product(*(hands(*kind) for kind in kinds)):
        weights[score(sorted(face for hand, _ in parts for face in hand))] += prod(ways for _, ways in parts)
    return weights


@seeded
@given(st.lists(st.tuples(st.sampled_from([1, -1]), st.integers(0, 20), st.integers(1, 12)), min_size=1, max_size=3))
def test_sums_of_plain_dice(terms):
    expr = "0" + "".join(f"{sign * number:+}d{sides}" for sign, number, sides in terms)
    dice = [range(sign, sign * (sides + 1), sign) for sign, number, sides in terms for _ in range(number)]
    assert chances(expr) == one_by_one(dice)


@seeded
@given(FACES, st.integers(0, 60), FACES, st.integers(0, 12), st.sampled_from([1, 7, 1000]))
def test_sums_of_irregular_dice(faces, number, others, other_number, scale):
    others = [face * scale for face in others]
    expected = one_by_one([faces] * number + [others] * other_number)
    assert chances(f"{number}{die(faces)} + {other_number}{die(others)}") == expected


@seeded
@given(FACES, st.integers(1, 15))
def test_a_rolled_number_of_dice(faces, most):
    expected = Counter()
    for number in range(1, most + 1):
        expected.update({total: chance / most for total, chance in one_by_one([faces] * number).items()})
    assert chances(f"(1d{most}){die(faces)}") == expected


@seeded
@given(st.integers(1, 5), st.integers(1, 12), st.integers(0, 12), st.integers(0, 3))
def test_keeping_from_plain_dice(sides, number, low, high):
    expected = by_sorted_hands([(range(1, sides + 1), number)], lambda hand: sum(hand[low : max(0, number - high)]))
    assert chances(f"{number}d{sides}dl{low}dh{high}") == normalised(expected)


@seeded
@given(st.lists(st.tuples(FACES, st.integers(1, 4)), min_size=1, max_size=2), st.integers(1, 8), st.integers(0, 2))
def test_every_keep_algorithm_whichever_would_be_chosen(dice, amount, skipped):
    kinds = [(Tally(dict(sorted(Counter(faces).items())), len(faces)), number) for faces, number in dice]
    size = sum(number for _, number in dice)
    amount, work = min(amount, size), Work(10**9, 0)
    skipped, width = min(skipped, size - amount), slot_bits(prod(len(faces) ** number for faces, number in dice))
    order = sorted({face for faces, _ in dice for face in faces}, reverse=True)
    shifts, bits = [face % 5 * width for face in order], 5 * amount * width  # scores that are out of order

    def expected(start):
        return by_sorted_hands(dice, lambda hand: sum(face % 5 for face in hand[::-1][start : start + amount]))

    assert unpack(ranked.face_by_face(kinds, order, shifts, skipped, amount, bits, work), 0, 1, width) == expected(
        skipped
    )
    assert unpack(ranked.by_threshold(kinds, order, shifts, amount, bits, work), 0, 1, width) == expected(0)
    if len(kinds) == 1:
        weights = [kinds[0][0].weights[face] for face in order]
        assert unpack(ranked.identical(weights, shifts, size, amount, bits, work), 0, 1, width) == expected(0)


@pytest.mark.parametrize("dice", ["3d6!", "3d4!>=3", "2d4!p", "3d4ro1!", "2d4!2ro4", "3d4!o"])
@pytest.mark.parametrize("keep", ["kh2", "kl2", "kh4"])
def test_keeping_from_exploding_dice_equals_the_general_path(dice, keep):
    assert chances(dice + keep) == chances(f"{dice}{keep}dl0")


@pytest.mark.parametrize("target", [10, 15, 31])
@pytest.mark.parametrize("dice", [[(10, 3), (6, 3)], [(4, 3), (8, 2), (12, 1)], [(6, 8)]])
def test_tens(dice, target):
    kinds = [(range(1, sides + 1), number) for sides, number in dice]
    expected = by_sorted_hands(kinds, tuple)
    counts = Counter()
    for hand, weight in expected.items():
        counts[len(tens(hand, target).groups)] += weight
    assert chances(f"tens({'+'.join(f'{number}d{sides}' for sides, number in dice)}, {target})") == normalised(counts)
