"""Generators that fill a sheet."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import RollbookError
from tests.site.generators.guild import GUILD, MAKER
from tests.site.generators.shelf import Shelf, block, titled


def maker(text, more=""):
    return Shelf({"index.md": block(text) + more, **GUILD})


def source_of(made):
    return json.loads(next(iter(made.widgets.values())).element.get("data-fills"))["source"]


def character(made, after=None, seed=0):
    return made.ask("generator_character", after, seed, sheet=source_of(made))["values"]


HANDS = maker(MAKER)


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 10**9))
def test_every_character_is_whole_and_is_what_was_shown(seed):
    shown = HANDS.ask("generator_lock", HANDS.ask("generate", seed=seed), path=".2")
    shown = HANDS.ask("generate", shown, seed=seed + 1, path=".0")
    values = character(HANDS, shown)
    assert HANDS.ask("sheet", **source_of(HANDS), values=values)["errors"] == {}
    assert all(str(values[name]) == shown["values"][name] for name in ("name", "calling", "grit", "story"))
    first, *rest = [row["item"] for row in values["kit"]]
    coins = [f"{values['pennies']} Pennies"] * (values["calling"] == "Lamplighter")
    assert ", ".join([first, *coins, *rest]) == shown["values"]["kit"]
    assert values == character(HANDS, shown, seed=1)


def test_one_tap_gives_each_calling():
    assert {character(HANDS, seed=seed)["calling"] for seed in range(30)} == {"Lamplighter", "Rat-catcher", "Sweep"}


def test_the_authors_commas_part_items_and_the_books_do_not():
    made = maker("""
        New (fills Hand)
        Grit: 1
        Home (hidden): [look up @grit, 2 in Lodgings]
        Luxury (hidden, if @grit > 1): A rug, A clock
        Kit: Knife (d6, dull), @luxury, @home.comfort, 1,000 pins
    """)
    assert [row["item"] for row in character(made)["kit"]] == ["Knife (d6, dull)", "A sack, torn", "1,000 pins"]


def test_a_tables_columns_go_to_a_lists_columns():
    made = maker("New (fills Hand)\nKit: [Loads with 2]", titled("Loads", "Item | Weight", "Hod | 2", "Anvil | 9"))
    assert character(made)["kit"] == [{"item": "Anvil", "weight": 9}]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Gritt: [d2]", "Hand has no field 'Gritt'. Did you mean 'Grit'?"),
        ("Mood (editable): calm", "Hand has no field 'Mood'"),
        ("Load: 3", "works out Load for itself"),
        ("Grit: [d3]", "can give '3', which does not fit Hand: Grit must be at most 2"),
        ("Grit: [Callings: Wage]", "can give '3'"),
        ("Pennies: [Callings: Calling]", "can give 'Lamplighter'"),
        ("Pennies: [d6 / 2]", "whole number"),
        ("Breath: [d6]", "but its track goes up to 3"),
        ("Pennies: @name", "can give 'Jo'"),
        ("Grit: [@luck - 1]", "does not fit Hand: Grit must be at"),
        ("Pennies: [2 x Callings]", "gives a list"),
    ],
)
def test_a_line_that_cannot_fit_is_reported(line, message):
    [problem] = maker(f"New (fills Hand)\nName: Jo\nLuck: [d6]\n{line}").problems
    assert (problem.file, problem.line) == ("index.md", 5)
    assert message in problem.message


def test_an_unknown_sheet_is_reported():
    [problem] = maker("New (fills Hands)\nName: Jo").problems
    assert (problem.line, problem.message) == (2, "There is no sheet called 'Hands'. Did you mean 'Hand'?")


def test_what_a_reader_types_must_fit():
    made = maker("New (fills Hand)\nGrit (editable): [d2]\nBreath (editable): 1")
    for path, message in ((".0", "Grit must be at most 2"), (".1", "Breath is 9, but its track goes up to")):
        typed = made.ask("generator_edit", made.ask("generate"), path=path, words="9")
        with pytest.raises(RollbookError, match=message):
            character(made, typed)


def test_dice_that_an_item_rolls_in_play_reach_the_sheet_unrolled():
    gifts = titled("Gifts", "Gift", "Take 2d4 plums. Each cures 1d6 wounds, and has a stone (2d4).", "None")
    story = character(maker("New (fills Hand)\nStory: [Gifts with 1]", gifts))["story"]
    assert re.fullmatch(r"Take \d plums\. Each cures 1d6 wounds, and has a stone \(2d4\)\.", story)
