"""Rules that make characters."""

import pytest

from rollbook import Dice, RollbookError
from rollbook.rules.library import Library
from rollbook.rules.play import RuleCall

SOURCE = """
from typing import Annotated
from rollbook import Dice, Outcome, Range, Sheet, rule

class Hero(Sheet):
    name: str = ""
    might: Annotated[int, Range(1)] = 3
    gear: tuple[str, ...] = ()

class Camp(Sheet):
    shared = True
    food: int = 5

def build(dice):
    return Hero(name="Ada", might=dice.roll("1d6").total, gear=["Rope", "Lamp"])

@rule
def make(dice: Dice) -> Hero:
    return build(dice)

@rule
def recruit(dice: Dice, camp: Camp) -> Outcome:
    return Outcome("Hired", state=(build(dice), camp.replace(food=camp.food - 1)))

@rule
def heir(hero: Hero) -> Hero:
    return Hero(might=hero.might + 1)

@rule
def train(hero: Hero) -> Hero:
    return hero.replace(might=6)

@rule
def strike_camp(camp: Camp) -> Camp:
    return Camp()

@rule
def stranger(dice: Dice) -> int:
    return build(dice).might

@rule
def weakling() -> Hero:
    return Hero(might=0)
"""
RULES = Library({"game": SOURCE})


def play(name, faces=None, **sheets):
    return RuleCall(RULES.rule(f"game.{name}"), {}, sheets, None).play(faces=faces)


def test_a_constructed_sheet_is_a_new_character():
    played = play("make", [4])
    assert played.characters == [
        {"sheet": "game.Hero", "values": {"name": "Ada", "might": 4, "gear": ["Rope", "Lamp"]}}
    ]
    assert str(played).splitlines()[:4] == ["Ada", "Name: Ada", "Might: 4", "Gear: Rope, Lamp"]


def test_it_never_replaces_the_character_that_the_rule_was_given():
    played = play("heir", hero={"name": "Ada", "might": 5})
    assert (played.changes, played.characters[0]["values"]) == ({}, {"name": "", "might": 6, "gear": []})


def test_a_play_can_make_one_and_change_another_sheet():
    played = play("recruit", [2])
    assert (played.changes, len(played.characters)) == ({"camp": {"food": 4}}, 1)


def test_a_changed_sheet_and_a_fresh_shared_one_are_no_new_characters():
    assert play("train").characters == []
    played = play("strike_camp", camp={"food": 1})
    assert (played.changes, played.characters) == ({"camp": {"food": 5}}, [])


def test_rules_that_make_characters_are_known_before_they_are_played():
    assert [name for name, rule in RULES.rules.items() if rule.makes] == ["game.make", "game.recruit", "game.weakling"]


def test_a_value_out_of_bounds_makes_nobody():
    with pytest.raises(RollbookError, match="Might must be at least 1"):
        play("weakling")


def test_a_pick_is_one_roll_and_a_lone_option_takes_none():
    assert (Dice(faces=[3]).pick("abc"), Dice(faces=[]).pick("a")) == ("c", "a")
    with pytest.raises(RollbookError, match="nothing to pick"):
        Dice().pick([])
