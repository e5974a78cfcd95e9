import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook import RollbookError, roll
from rollbook.dice.faces import read_faces


@pytest.mark.parametrize(
    ("expr", "typed", "faces"),
    [
        ("2d6", " 3,5; ", (3, 5)),
        *(("d%", typed, (47,)) for typed in ("47", "40 7", "4 7")),
        *(("1d100", typed, (100,)) for typed in ("00", "0", "100", "00 0", "0 0")),
        *(("d%", typed, (7,)) for typed in ("7", "07", "00 7")),
        ("d%", "10 0", (10,)),
        ("d%+d8", "40, 7", (40, 7)),
        ("d%+d8", "40 7 3", (47, 3)),
        ("d%+d8", "47 3", (47, 3)),
        ("2d100", "40 7", (40, 7)),
        ("2d100", "40 7 20 3", (47, 23)),
        *(("d66", typed, (35,)) for typed in ("35", "3 5", "3, 5")),
        ("d666", "3 5 1", (351,)),
        *(("4dF", typed, (1, 1, -1, 0)) for typed in ("++-0", "+ + − _", "1 +1 -1 0", "+,+,-,0")),
        ("4dF", "0000", (0, 0, 0, 0)),
        ("4dF+d6", "00 +- 3", (0, 0, 1, -1, 3)),
    ],
)
def test_faces_are_read_as_people_type_them(expr, typed, faces):
    assert roll(expr, faces=read_faces(typed)).faces == faces


@pytest.mark.parametrize(
    ("expr", "typed", "message"),
    [
        ("2d6", "8", r"^A d6 cannot show 8\. Type each die's face, and no total\.$"),
        ("3d6", "3 + 5", r"cannot show \+ \(face number 2"),
        ("d6", "0", "cannot show 0"),
        ("d66", "3 7", "d6 cannot show 7"),
        ("4dF", "+ 2", "dF cannot show 2"),
        ("3d6+1d4", "2", r"Now roll 2d6, and type it after 2\.$"),
        ("d66", "3", "Now roll 1d6"),
        ("d%+d8", "40", "Now roll 1d8, and type it after 40 and a comma"),
        ("d%", "47 3", "Too many faces.*Left over: 3"),
        ("d%", "40 +", r"Left over: \+"),
        ("d6", "three", "whole number"),
    ],
)
def test_wrong_faces_are_explained(expr, typed, message):
    with pytest.raises(RollbookError, match=message):
        roll(expr, faces=read_faces(typed))


@given(st.sampled_from(["d%", "2d100", "d66", "4dF", "2d10"]), st.text("0147+-_ ,;", max_size=9))
def test_any_typing_gives_real_faces_or_our_error(expr, typed):
    try:
        faces = roll(expr, faces=read_faces(typed)).faces
    except RollbookError:
        return
    assert roll(expr, faces=faces).faces == faces
