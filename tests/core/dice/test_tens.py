from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import RollbookError, roll, tens


@cache
def most_groups(faces, target):
    """Try every subset as the next group."""
    best = 0
    for size in range(1, len(faces) + 1):
        for group in set(combinations(faces, size)):
            if sum(group) >= target:
                rest = list(faces)
                for face in group:
                    rest.remove(face)
                best = max(best, 1 + most_groups(tuple(rest), 10))
    return best


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.lists(st.integers(1, 9), min_size=5, max_size=10) | st.lists(st.integers(-1, 14), max_size=8),
    st.just(10) | st.integers(11, 32),
)
def test_the_grouping_is_valid_and_best(faces, target):
    groups, spare = tens(faces, target)
    assert sorted([*spare, *(face for group in groups for face in group)]) == sorted(faces)
    assert all(sum(group) >= (10 if index else target) for index, group in enumerate(groups))
    assert len(groups) == most_groups(tuple(sorted(faces)), target)


@pytest.mark.parametrize(
    ("faces", "target", "count"),
    [
        ([8, 8, 5, 4, 3, 2], 10, 2),
        ([9, 9, 9], 10, 1),
        ([8, 7, 3, 1, 1], 10, 2),
        ([], 10, 0),
        ([9, 7, 4], 20, 1),
        ([8, 6], 15, 0),
        ([9, 6, 5, 5], 15, 2),
        ([10, 9, 6, 6, 4], 25, 2),
        ([10, 8, 4], 23, 0),
    ],
)
def test_worked_cases(faces, target, count):
    assert len(tens(faces, target).groups) == count
    assert roll(f"tens({len(faces)}d10, {target})", faces=faces).total == count


def test_the_first_target_cannot_be_smaller():
    with pytest.raises(RollbookError, match="at least 10"):
        tens([5, 5], 5)
