from fractions import Fraction
from itertools import pairwise

import pytest

from rollbook import odds
from rollbook.probability.chart import Chart, percent


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("1/2", "50%"),
        ("1/6", "16.7%"),
        ("1/216", "0.46%"),
        ("215/216", "99.54%"),
        (f"1/{10**400}", "<0.01%"),
        (f"{10**400 - 1}/{10**400}", ">99.99%"),
    ],
)
def test_a_percentage_never_hides_a_possibility(chance, text):
    assert percent(Fraction(chance)) == text


def test_two_dice():
    chart = Chart([odds("2d6")], 120).to_json(["2d6"], "8")
    (series,) = chart["series"]
    assert chart["columns"][chart["marked"]] == "8"
    assert series["summary"] == "mean 7, range 2 to 12, deviation 2.42"
    assert [view["texts"][chart["marked"]] for view in series["views"].values()] == ["13.9%", "41.7%", "72.2%"]


@pytest.mark.parametrize(
    ("expression", "labels"),
    [
        ("1d3*10", ["10", "20", "30"]),
        ("d{1,2,4}", ["1", "2", "3", "4"]),
        ("d{-5,1,1000}", ["-5", "1", "1000"]),
        ("1d3/2", ["0.5", "1", "1.5"]),
        ("2d6 >= 7", ["No", "Yes"]),
        ("1d20", ["1 to 4", "5 to 8", "9 to 12", "13 to 16", "17 to 20"]),
        ("3", ["3"]),
    ],
)
def test_columns(expression, labels):
    assert Chart([odds(expression)], 6).labels == labels


@pytest.mark.parametrize("expression", ["100d6", "1d100*1d100", "1d500/3", "3d6!", "1d6! - 1d6!"])
def test_a_long_chart_keeps_nearly_all_the_chance_and_the_true_figures(expression):
    distribution = odds(expression)
    chart = Chart([distribution], 50)
    (series,) = chart.series
    assert len(chart.columns) <= 50
    assert sum(series.exactly) > 0.9997
    for (low, high), at_least, at_most in zip(chart.columns, series.at_least, series.at_most, strict=True):
        assert float(at_least) == pytest.approx(float(distribution.at_least(low)), abs=1e-6)
        assert float(at_most) == pytest.approx(float(distribution.at_most(high)), abs=1e-6)


def test_compared_rolls_share_an_axis():
    chart = Chart([odds("1d2"), odds("1d2+1")], 120)
    assert chart.labels == ["1", "2", "3"]
    assert [[percent(chance) for chance in series.exactly] for series in chart.series] == [
        ["50%", "50%", "0%"],
        ["0%", "50%", "50%"],
    ]


@pytest.mark.parametrize("scaled", ["3d6*10", "3d6*1000"])
def test_rolls_that_are_compared_are_to_scale(scaled):
    starts = [low for low, _ in Chart([odds("3d6"), odds(scaled)], 120).columns]
    assert len({after - before for before, after in pairwise(starts)}) == 1
