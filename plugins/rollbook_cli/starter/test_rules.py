"""Run these with `pytest`."""

from fractions import Fraction
from pathlib import Path

from rules import cross_the_river

from rollbook import Dice, rule_odds
from rollbook_mkdocs.testing import book_tables

TABLES = book_tables(Path(__file__).parent)


def test_equalling_the_danger_gets_you_across():
    assert cross_the_river(Dice(faces=[3, 4]), TABLES, nerve=1, water="choppy").result == "across"


def test_the_dark_drops_your_best_die_and_some_luggage():
    outcome = cross_the_river(Dice(faces=[6, 1, 2, 4]), TABLES, lantern_lit=False)
    assert outcome.result == "adrift"
    assert outcome.details["Lost overboard"].text == "The ferry's missing oar"


def test_a_flood_is_a_long_shot():
    odds = rule_odds(cross_the_river, tables=TABLES, nerve=0, water="in flood")
    assert odds.chances["across"] == Fraction(1, 6)
