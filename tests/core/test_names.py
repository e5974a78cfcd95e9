import pytest

from rollbook import RollbookError
from rollbook.text.names import Names

NAMES = Names(
    [("sea/loot#gems", "Gems"), ("sea/loot#gems-2", "Gems"), ("city/shops#gems", "Gems"), ("a#x", "Old Maps")]
)


def test_the_nearest_of_a_name_is_meant():
    assert NAMES.find("gems", "city/streets") == "city/shops#gems"
    assert NAMES.find("Gems", "sea/loot") == "sea/loot#gems"
    assert NAMES.find("old  maps!", "sea/loot") == "a#x"
    assert NAMES.find("Coins") is None


def test_a_page_can_be_named_and_a_tie_is_never_guessed():
    assert NAMES.find("shops.md#Gems", "sea/loot") == "city/shops#gems"
    with pytest.raises(RollbookError, match="could be"):
        NAMES.find("Gems", "index")


def test_an_alias_yields_to_a_title_that_is_as_near():
    names = Names(
        [("a#find", "Find"), ("a#loot", "Loot"), ("b#wreck", "Wreck")], [("a#find", "Wreck"), ("a#find", "Loot")]
    )
    assert [names.find(*asked) for asked in (("Wreck", "a"), ("Wreck", "c"), ("Loot", "a"))] == [
        "a#find",
        "b#wreck",
        "a#loot",
    ]
