import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook import odds
from rollbook.tables.digit_dice import modified_digits


@pytest.mark.parametrize(
    ("die", "rolled", "modifier", "number"),
    [
        ("1d66", 16, 1, 21),
        ("d66", 21, -1, 16),
        ("1d66", 15, 3, 22),
        ("1d66", 35, 10, 45),
        ("1d66", 35, -15, 16),
        ("1d66", 66, 1, 71),
        ("1d666", 166, 1, 211),
        ("1d6*10+1d8", 18, 1, 21),
    ],
)
def test_a_modifier_carries(die, rolled, modifier, number):
    assert modified_digits(die, modifier).number(rolled + modifier) == number
    assert modified_digits(f"{die} {modifier:+}", 0).number(rolled + modifier) == number


@given(st.integers(-9, 9).filter(bool))
def test_a_small_modifier_moves_that_many_results_along(steps):
    faces, digits = list(odds("d66").weights), modified_digits("d66", steps)
    for place, face in enumerate(faces):
        if 0 <= place + steps < len(faces):
            assert digits.number(face + steps) == faces[place + steps]
    assert list(odds(digits.as_one_die()).weights) == [digits.number(face + steps) for face in faces]
