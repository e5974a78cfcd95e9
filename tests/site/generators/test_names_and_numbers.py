"""Generators read names and numbers as sheets and lookups do."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook import RollbookError
from rollbook.text.numbers import first_number, number_range, only_number
from tests.site.generators.shelf import shelf, titled

REACTIONS = titled("Reaction +1", "Mood", "Warm", "Warm") + titled("Reaction −1", "Mood", "Cold", "Cold")
GOODS = titled("Goods", "Ware | Grade | Bonus +1 | Bonus -1", "Silk | A+ | Up | Down", "Wool | A- | Up | Down")


def problem(*blocks, tables):
    return shelf(*blocks, tables=tables).problems[0].message


def test_a_sign_tells_two_tables_generators_or_columns_apart():
    lines = "Meeting\nA: [Reaction -1]\nB: [reaction+1]\nC: [Luck -1]\nD: [Goods: Bonus -1]"
    book = shelf(lines, "Luck +1\nGood", "Luck -1\nBad", tables=REACTIONS + GOODS)
    assert book.lines() == ["A: Cold", "B: Warm", "C: Bad", "D: Down"]


def test_a_name_with_the_wrong_sign_or_a_doubtful_one_is_refused():
    warm = titled("Reaction +1", "Mood", "Warm", "Warm")
    assert "No table or generator is called 'Reaction -1'" in problem("Meeting\n[Reaction -1]", tables=warm)
    assert "could be" in problem("Meeting\n[Reaction 1]", tables=REACTIONS)
    assert "has no .bonus_1" in problem("Sale\nGoods: [Goods]\n@goods.bonus_1", tables=GOODS)


def test_a_name_may_leave_out_a_sign_where_it_could_mean_nothing_else():
    tables = titled("Level 5+", "Foe | Rank 2+", "Ogre | Chief", "Ogre | Chief")
    assert shelf("Meeting\n[Level 5: Rank 2]", tables=tables).lines() == ["Chief"]


@pytest.mark.parametrize(("face", "verdict"), [(1, "Fine"), (2, "Poor")])
def test_a_test_for_a_grade_heeds_its_sign(face, verdict):
    lines = "Sale\nGoods (hidden): [Goods]\nIt is (if @goods.grade is A+): Fine\nIt is: Poor"
    assert shelf(lines, tables=GOODS).lines(faces=[face]) == [f"It is: {verdict}"]


@pytest.mark.parametrize(
    ("printed", "doubled"),
    [(".5", "1"), ("1½", "3"), ("¼ mile", "1/2"), ("−2", "-4"), ("No.5", "10"), ("1,200", "2400")],
)
def test_a_formula_reads_a_printed_number(printed, doubled):
    tables = titled("Loads", "Weight", printed, printed)
    assert shelf("Pack\nLoad (hidden): [Loads]\n[@load * 2]", tables=tables).lines() == [doubled]


@pytest.mark.parametrize("printed", ["1,5 kg", "5k", "2 million"])
def test_a_doubtful_number_is_not_guessed_at(printed):
    with pytest.raises(RollbookError, match="must hold a number"):
        shelf("Pack\nLoad: [Loads]\n[@load * 2]", tables=titled("Loads", "Weight", printed, printed)).lines()


def test_a_range_has_ends_of_any_kind():
    ranges = [number_range(text) for text in ("1-4", "−2 to ½", "-3--1", "+1", "1 to", "2d6", "3 men")]
    assert ranges == [(1, 4), (-2, Fraction(1, 2)), (-3, -1), (1, 1), None, None, None]


@given(st.text("0125½¼.,/+-−— kxg×", max_size=8))
def test_a_generator_reads_the_same_number_wherever_a_calculator_reads_one(text):
    assert only_number(text) in (None, first_number(text))
