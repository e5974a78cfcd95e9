import pytest

from rollbook_site.detect.keys import read_key


@pytest.mark.parametrize(
    ("texts", "spans"),
    [
        (["3", "03", "3.", "(3)", "３", "٣", "⚂", "+3", "Nat 3", "3 (C)"], [(3, 3)]),
        (["1-3", "1 — 3", "1 to 3", "1..3", "1--3", "１〜３", "1, 2, 3", "1/2/3", "1, 2 or 3", "1 bis 3"], [(1, 3)]),
        (["-3--1", "−3 to −1", "-3 – -1"], [(-3, -1)]),
        (["91-00", "91–100", "91-00%"], [(91, 100)]),
        (["9-0"], [(9, 10)]),
        (["1-2, 5"], [(1, 2), (5, 5)]),
        (["2 or 12"], [(2, 2), (12, 12)]),
        (["9+", "9 or more", "≥9", ">8", "9以上", "9 oder mehr", "9-12+", "9 and up", "over 8"], [(9, None)]),
        (["5-", "5 or less", "≤ 5", "<6", "up to 5", "5以下", "5 ou moins", "less than 6"], [(None, 5)]),
    ],
)
def test_keys(texts, spans):
    assert {text: read_key(text) for text in texts} == dict.fromkeys(texts, tuple(spans))


@pytest.mark.parametrize("text", ["", "1st", "5 gp", "1,000", "1.5", "21 (+5)", "2024-01-02", "d6", "-", "9" * 50])
def test_not_keys(text):
    assert read_key(text) is None
