from collections import Counter

import pytest

from rollbook import Dice, RollbookError, roll


@pytest.mark.parametrize(
    ("expr", "faces", "line", "kept"),
    [
        ("4d6kh3", [5, 3, 3, 6], "[5, 3, (3), 6] = 14", (5, 3, 6)),
        ("2d6[fire]+@x # hot", [1, 2], "[1, 2][fire] + (-1) = 2", (1, 2)),
        ("2d6ro1min3", [1, 2, 6], "[(1r), 6, 2→3] = 9", (6, 3)),
        ("2d6!", [6, 2, 1], "[6!, 1, 2] = 9", (6, 1, 2)),
        ("2d6!!kh1", [6, 2, 1], "[6!+1 = 7, (2)] = 7", (7,)),
        ("3d10>=6f1sd", [1, 7, 4], "[7*, 4, 1f] = 0", (7, 4, 1)),
        ("(1d4)d6", [2, 5, 6], "[[2] → 5, 6] = 11", (5, 6)),
        ("{1d8,1d6+1}kh1", [2, 4], "[([2]), [4] + 1 = 5] = 5", (4,)),
        ("tens(4d10)", [9, 9, 9, 1], "[9+9 = 18, 9+1 = 10] = 2", (9, 9, 9, 1)),
        ("2d6 >= 7", [3, 4], "[3, 4] >= 7 → yes", (3, 4)),
    ],
)
def test_working_shows_every_die(expr, faces, line, kept):
    result = roll(expr, {"x": -1}, faces=faces)
    assert str(result) == f"{expr}: {line}"
    assert result.faces == kept


def test_json_nests_the_groups_of_tens():
    def die(face, *marks):
        return {"kind": "die", "sides": "10", "text": str(face), "marks": list(marks)}

    group = {"kind": "group", "label": "", "parts": [die(8), die(2)], "total": "10", "marks": []}
    assert roll("tens(3d10)+1", faces=[2, 5, 8]).to_json() == {
        "expression": "tens(3d10)+1",
        "total": "2",
        "verdict": None,
        "reading": "(The most groups of 10 or more in three 10-sided dice) plus 1.",
        "text": "tens(3d10)+1: [8+2 = 10, (5)] + 1 = 2",
        "working": [
            {"kind": "group", "label": "tens(3d10)", "parts": [group, die(5, "spare")], "total": "1", "marks": []},
            {"kind": "text", "text": " + 1"},
        ],
    }


@pytest.mark.parametrize(
    ("expr", "reading"),
    [
        ("5d10>=8", "Five 10-sided dice, counting each that shows 8 or more."),
        ("5d10 >= 8", "Whether the total of five 10-sided dice is at least 8."),
        ("1d6<=2", "Whether one 6-sided die shows 2 or less."),
        ("d10!>=8", "One 10-sided die, exploding on 8 or more."),
        ("20d6ro1dl2", "20 dice with 6 sides, rerolling 1 once, dropping the lowest 2."),
        ("d66", "One d66 (two 6-sided dice read as digits)."),
    ],
)
def test_reading(expr, reading):
    assert roll(expr).reading == reading


@pytest.mark.parametrize(
    ("expr", "verdict"),
    [("1d1 >= 1", True), ("(1d1>1)", False), ("let @a = 1; @a < 1", False), ("2d1kh1=1", True), ("2d1cs1", None)],
)
def test_verdict(expr, verdict):
    assert roll(expr).verdict is verdict


@pytest.mark.parametrize(
    ("expr", "faces", "total"),
    [("d66", [3, 5], 35), ("2d66", [35, 1, 2], 47), ("d%", [0], 100), ("2dF", [-1, 0], -1), ("d{2,40}", [40], 40)],
)
def test_faces_are_what_physical_dice_show(expr, faces, total):
    assert roll(expr, faces=faces).total == total


@pytest.mark.parametrize(
    ("expr", "faces", "cause"),
    [
        ("2d6", [1], "Too few"),
        ("1d6", [], "Too few"),
        ("1d6!", [6], "Too few"),
        ("1d6", [1, 2], "Too many"),
        ("1d6", [7], "cannot show 7"),
        ("d66", [17], "cannot show 17"),
        ("1d6", ["3"], "whole number"),
    ],
)
def test_wrong_faces(expr, faces, cause):
    with pytest.raises(RollbookError, match=cause):
        roll(expr, faces=faces)


def test_a_seed_gives_the_same_rolls_everywhere():
    dice = Dice(seed=5)
    assert dice.roll("4d6").faces == (6, 5, 2, 2)
    assert dice.face(10**30) == 470329767223978688888438322449
    assert roll("20d20", seed="goblin").faces == roll("20d20", seed="goblin").faces != roll("20d20", seed="orc").faces


def test_unseeded_dice_differ():
    assert Dice().face(10**30) != Dice().face(10**30)


def test_faces_are_fair_and_independent_within_a_seed_and_across_seeds():
    dice = Dice(seed=1)
    for pairs in ([dice.roll("2d6").faces for _ in range(7200)], [roll("2d6", seed=n).faces for n in range(7200)]):
        counts = Counter(pairs)
        assert len(counts) == 36
        assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 67  # chi-squared, 1 in 1,000


def test_a_subclass_decides_every_die():
    class Highest(Dice):
        def face(self, sides):
            return sides

    assert Highest().roll("2d6kh1 + d66 + dF + d{1,5}").total == 78
