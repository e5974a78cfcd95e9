from random import Random

import pytest

from rollbook import RollbookError, odds
from rollbook.dice import adjust
from tests.core.probability.brute import Writer


@pytest.mark.parametrize(
    ("expr", "modifier", "advantage", "adjusted"),
    [
        ("not even dice", 0, 0, "not even dice"),
        ("1d20+5", 0, 1, "2d20kh1+5"),
        ("d20+@str # save", -1, -1, "2d20kl1+@str-1 # save"),
        ("1d20+1d4+5", 0, 1, "2d20kh1+1d4+5"),
        ("10-1d6", 0, 1, "10-2d6kl1"),
        ("2d6[fire]", 1, 0, "2d6[fire]+1"),
        ("2d6+1", 0, 1, "repeat(2, 2d6+1)kh1"),
        ("2d6 >= 7", 1, -1, "repeat(2, 2d6+1)kl1 >= 7"),
        ("1d6<=2", -1, 1, "2d6kl1-1 <= 2"),
        ("@skill >= 1d100", 10, 1, "@skill >= 2d100kl1+10"),
        ("1d6=6", 0, 1, "repeat(2, 1d6 = 6)kh1 = 1"),
        ("1d6even", 1, 0, "(1d6+1) % 2 = 0"),
        ("5d10>=8", 1, 0, "5d10>=8+1"),
        ("let @a = 1d6; @a*@a", 1, 1, "repeat(2, let @a = 1d6; @a*@a+1)kh1"),
    ],
)
def test_adjust(expr, modifier, advantage, adjusted):
    assert adjust(expr, modifier, advantage) == adjusted


def test_a_modifier_shifts_any_roll_and_advantage_never_hurts():
    writer, checked = Writer(Random(4), endless=False), 0
    for _ in range(300):
        expr = writer.expression(1)
        try:
            plain = odds(expr, {"v": 2})
        except RollbookError:
            continue
        shifted, better, worse = (odds(adjust(expr, *how), {"v": 2}) for how in ((2, 0), (0, 1), (0, -1)))
        assert plain.is_test == shifted.is_test == better.is_test, expr
        assert worse.mean <= plain.mean <= better.mean, expr
        if not plain.is_test:
            assert shifted.mean == plain.mean + 2, expr
            assert better.at_most(plain.min) == plain.at_most(plain.min) ** 2, expr
        checked += 1
    assert checked > 200
