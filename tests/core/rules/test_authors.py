"""Rules written in the many ways that people write Python."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import Annotated, ClassVar, Literal, NamedTuple, NewType

import pytest

from rollbook import Dice, Outcome, Range, Roll, RollbookError, Sheet, Track, rule_odds
from rollbook.host import Host
from rollbook.rules.library import Library
from rollbook.rules.play import FormError, RuleCall
from rollbook.rules.rule import Rule
from rollbook.sheets.sheet import layout_of


def call(function, sheets=None, **values):
    return RuleCall(Rule.of(function), values, sheets or {}, None)


def swallows_everything(dice: Dice):
    try:
        return dice.roll("2d4").faces[0]
    except:  # noqa: E722
        return 0


def reads_the_working(dice: Dice):
    return "4" in dice.roll("2d4").working


def quotes_the_roll(dice: Dice):
    return f"You rolled {dice.roll('2d4')}"


def mixes_numbers_and_text(dice: Dice):
    first, second = dice.roll("1d4").total, dice.roll("1d4").total
    return first if second > 1 else str(first)


def checks_the_type(dice: Dice):
    return isinstance(dice.roll("2d4"), Roll)


def reads_one_expression_two_ways(dice: Dice):
    return dice.roll("1d4 + @x", {"x": 1}).total * dice.roll("1d4 + @x", {"x": 5}).sorted_faces[0]


class Pair(NamedTuple):
    hit: bool
    harm: int


RETURNS = [
    lambda dice: dice.roll("2d4"),
    lambda dice: dice.roll("2d4 >= 5"),
    lambda dice: dice.roll("1d4").total * 0.1 + dice.roll("1d4").total * 0.1,
    lambda dice: (dice.roll("1d4").total, dice.roll("1d4").total > 2),
    lambda dice: {"harm": dice.roll("2d4").total},
    lambda dice: Pair(True, dice.roll("2d4").total),
]
for each in RETURNS:
    each.__annotations__ = {"dice": Dice}
WAYS = [swallows_everything, reads_the_working, quotes_the_roll, mixes_numbers_and_text, checks_the_type]


@pytest.mark.parametrize("function", [*WAYS, reads_one_expression_two_ways, *RETURNS])
def test_exact_odds_are_those_of_playing_every_face(function):
    played = [str(call(function).play(faces=hand).result) for hand in product(range(1, 5), repeat=2)]
    found = rule_odds(function)
    assert found.exact
    assert {str(result): chance for result, chance in found.chances.items()} == {
        result: Fraction(played.count(result), 16) for result in played
    }


def test_a_huge_pool_is_simulated_rather_than_sorted_every_way():
    def lowest(dice: Dice):
        return dice.roll("3000d2").sorted_faces[0]

    assert rule_odds(lowest).samples


def test_a_record_is_returned_as_text():
    assert call(RETURNS[-1]).play(faces=[1, 2]).result == "Hit: yes, Harm: 3"


def test_a_rule_that_remembers_earlier_runs_has_no_odds():
    tally = []

    def streak(dice: Dice):
        tally.append(dice.roll("1d6").total)
        return sum(tally) > 10

    with pytest.raises(RollbookError, match="did not repeat itself"):
        rule_odds(streak)


def test_a_bare_except_cannot_hide_a_table_that_is_not_loaded_yet():
    source = "from rollbook import *\n@rule\ndef go(tables: Tables):\n"
    source += "  try: return tables.look_up('A', 1)\n  except: return 0"
    request = {"op": "play", "rule": "game.go", "page": "", "values": {}, "sheets": {}}
    assert "need" in json.loads(Host(Library({"game": source})).handle(json.dumps(request)))


Rank = NewType("Rank", int)


def test_optional_text_new_types_and_dice_names():
    def go(
        dice: Dice | None = None, name: str | None = None, rank: Rank = 1, die: Literal["d100", "+1"] = "d100"
    ) -> str:
        return repr((name, rank, die))

    assert call(go, name="", rank="2").play().result == "(None, 2, 'd100')"
    assert Rule.of(go).fields[-1].options[0].label == "d100"
    with pytest.raises(FormError):
        call(go, die="-1")


@pytest.mark.skipif(sys.version_info < (3, 12), reason="the type statement")
def test_a_type_alias_keeps_its_range():
    source = "from rollbook import *\nfrom typing import Annotated\ntype Stat = Annotated[int, Range(1, 6)]\n"
    (stat,) = Library({"game": source + "@rule\ndef go(stat: Stat = 2): return stat"}).rules["game.go"].fields
    assert (stat.low, stat.high) == (1, 6)


@dataclass
class Item:
    name: str = ""
    uses: int = 1


class Hero(Sheet):
    LIMIT: ClassVar[int] = 3
    might: Annotated[int, Range(1, 6)] = 3
    health: Annotated[int, Track("might")]
    gear: list[Item] = field(default_factory=list)


class Giant(Hero):
    might = 6


def changes(change, **saved):
    def go(hero: Hero):
        return change(hero)

    return call(go, {"hero": saved}).play().changes["hero"]


def test_constants_and_inherited_inputs():
    assert (Hero.LIMIT, Hero().LIMIT, Giant().health, Giant(might=2).might) == (3, 3, 6, 2)
    assert list(layout_of(Giant).fields) == ["might", "health", "gear"]


def test_rewriting_a_list_keeps_what_removed_fields_held():
    gear = [{"name": name, "uses": "2", "note": name.lower()} for name in ("Rope", "Lamp", "Axe")]
    assert changes(lambda hero: hero.replace(gear=[Item("Cord"), hero.gear[2], Item("Lamp", 1)]), gear=gear) == {
        "gear": [
            {"name": "Cord", "uses": 1, "note": "rope"},
            {"name": "Axe", "uses": 2, "note": "axe"},
            {"name": "Lamp", "uses": 1, "note": "lamp"},
        ]
    }


def test_a_new_item_takes_nothing_from_the_others():
    gear = [{"name": "Rope", "uses": 1, "note": "frayed"}]
    added = changes(lambda hero: hero.replace(gear=[Item("Map"), *hero.gear]), gear=gear)
    assert added == {"gear": [{"name": "Map", "uses": 1}, *gear]}


def test_a_track_that_a_rule_holds_still_stays_put_when_its_top_rises():
    assert changes(lambda hero: hero.replace(might=5, health=hero.health)) == {"might": 5, "health": 3}


def test_a_rule_can_mend_an_empty_field():
    assert changes(lambda hero: hero.replace(might=4, health=2), might="", health=1) == {"might": 4, "health": 2}


def test_an_invalid_field_neither_blocks_nor_joins_a_change_to_another():
    assert changes(lambda hero: hero.replace(health=1), gear=[{"uses": "x"}]) == {"health": 1}


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        (lambda hero: ("hit", hero), "Outcome"),
        (lambda _: Outcome("hit", "hard"), "details are a dict"),
        (lambda hero: Outcome("hit", state={"hero": hero}), "not given"),
        (lambda hero: hero.replace(gear="Rope"), "must be a list"),
        (lambda hero: hero.replace(gear=["Rope"]), "needs a record with name"),
        (lambda hero: Outcome("hit", state=(hero, hero)), "returned hero twice"),
        (lambda hero: Outcome("hit", state=(hero, None)), "not given"),
        (lambda hero: hero.replace(health="x"), "whole number"),
        (lambda hero: hero.gear.append(Item()) or hero.replace(might=1), r"replace\(gear="),
    ],
)
def test_a_mistaken_return_is_a_message(change, phrase):
    with pytest.raises(RollbookError, match=phrase):
        changes(change)
