"""A result that was made with physical dice is locked, rerolled and shared like any other."""

import pytest

from rollbook.errors import FacesWantedError, RollbookError
from tests.site.generators.shelf import shelf

INN = shelf("Inn\nSign: [Colours]\nBeds: [2d6]\nStore: [Loot]\nFlags: [2 different Colours]")
FACES = "3, 6 5, 2 4 4, 1 1 2"


def words(result):
    return {name: result["values"][name] for name in ("sign", "beds")}


def test_faces_go_to_each_die_in_turn_and_a_link_gives_them_again():
    made = INN.ask("generate", faces=FACES)
    assert words(made) == {"sign": "Blue", "beds": "11"}
    assert made["values"]["store"].startswith("8")
    assert made["values"]["flags"].replace(";", ",") == "Red, Green"
    assert INN.ask("generator_reopen", made, seed=1, forget=True) == made


def test_a_locked_part_takes_no_faces_and_a_rerolled_one_loses_its_own():
    locked = INN.ask("generator_lock", INN.ask("generate", faces=FACES), path=".0")
    assert words(INN.ask("generate", locked, faces="1 1", rest="1")) == {"sign": "Blue", "beds": "2"}
    one_line = INN.ask("generate", locked, path=".1", faces="2 2")
    assert one_line["values"] == {**locked["values"], "beds": "4"}
    rerolled = [words(INN.ask("generate", locked, seed=seed)) for seed in range(9)]
    assert {result["sign"] for result in rerolled} == {"Blue"}
    assert len({result["beds"] for result in rerolled}) > 1


def test_the_prompt_names_the_line_and_its_dice():
    with pytest.raises(FacesWantedError, match=r"Inn, Beds: .*Now roll 2d6"):
        INN.ask("generate", faces="3")
    with pytest.raises(RollbookError, match="Too many faces"):
        INN.ask("generate", faces=f"{FACES} 1")
