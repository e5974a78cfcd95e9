"""Rules and shared sheets that hold saved characters."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook import Dice, RollbookError, rule_odds
from rollbook.author_faults import SourceError
from rollbook.forms.from_text import raw_from_text
from rollbook.host import Host
from rollbook.rules.library import Library
from rollbook.rules.play import RuleCall

SOURCE = """
from typing import NamedTuple
from rollbook import Dice, Outcome, Sheet, rule

class Hero(Sheet):
    name: str = ""
    hp: int = 5
    gear: list[str] = []

class Rower(NamedTuple):
    hero: Hero | None = None
    strokes: int = 0

class Boat(Sheet):
    shared = True
    crew: tuple[Hero, ...] = ()
    rowers: tuple[Rower, ...] = ()

    @property
    def aboard(self) -> str:
        return ", ".join(f"{hero} {hero.hp}" for hero in self.crew)

def hurt(hero, damage=1):
    return hero.replace(hp=hero.hp - damage)

@rule
def storm(dice: Dice, party: tuple[Hero, ...]) -> Outcome:
    after = tuple(hurt(hero, dice.roll("1d6").total) for hero in party)
    return Outcome(sum(hero.hp > 0 for hero in after), state=after)

@rule
def board(boat: Boat, hero: Hero) -> Boat:
    return boat.replace(crew=(*boat.crew, hero))

@rule
def row(boat: Boat) -> Boat:
    return boat.replace(rowers=[Rower(one.hero and hurt(one.hero), one.strokes + 1) for one in boat.rowers])

@rule
def mutiny(boat: Boat, hero: Hero) -> Outcome:
    return Outcome("?", state=(boat.replace(crew=[hurt(one) for one in boat.crew]), hurt(hero, 2)))

@rule
def loot(party: list[Hero]) -> Outcome:
    party[0].gear.append("Gold")
    return Outcome("?", state=party)

@rule
def recruit(dice: Dice) -> Hero:
    hp = dice.part("Hp").roll("1d1000000").total
    return Hero(name=str(dice.part("Name").roll("1d1000000").total), hp=hp, gear=[str(hp)])
"""
RULES = Library({"sea": SOURCE})
HOST = Host(RULES)
Hero, Boat = RULES.sheet("sea.Hero"), RULES.sheet("sea.Boat")
SAVED = {
    "sea.Hero": {"1": {"name": "Ada", "values": {"name": "Ada"}}, "2": {"name": "Ada 2", "values": {"name": "Ada"}}}
}


def ask(op="play", **request):
    return json.loads(
        HOST.handle(json.dumps({"op": op, "page": "", "values": {}, "sheets": {}, "characters": SAVED, **request}))
    )


def held(answer):
    return {change["id"]: change["values"] for change in answer["held"]}


def test_namesakes_each_get_their_own_change():
    answer = ask(rule="sea.storm", values={"party": ["1", "2", "1", "gone"]}, faces="1 3")
    assert held(answer) == {"1": {"hp": 4}, "2": {"hp": 2}}
    assert answer["details"] == [["Hp (Ada)", "5 → 4"], ["Hp (Ada 2)", "5 → 2"]]


def test_a_shared_sheet_saves_ids_and_reads_values_live():
    answer = ask(rule="sea.board", sheets={"boat": {"crew": ["2"]}, "hero": {"name": "Ada"}}, ids={"hero": "1"})
    assert (answer["changes"], answer["held"]) == ({"boat": {"crew": ["2", "1"]}}, [])
    assert (
        ask("sheet", sheet_class="sea.Boat", values={"crew": ["2", "gone", "1"]})["derived"]["aboard"][0]
        == "Ada 2 5, Ada 5"
    )


def test_a_character_changed_inside_a_shared_sheet_is_saved_and_a_deleted_one_keeps_its_place():
    rowers = [{"hero": "gone", "strokes": 7}, {"hero": "2", "strokes": 0}, {"strokes": 3}]
    answer = ask(rule="sea.row", sheets={"boat": {"rowers": rowers}})
    assert held(answer) == {"2": {"hp": 4}}
    assert answer["changes"]["boat"]["rowers"] == [rowers[0], {"hero": "2", "strokes": 1}, {"hero": None, "strokes": 4}]


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"rule": "sea.board"}, "Make a character first"),
        ({"rule": "sea.mutiny", "sheets": {"boat": {"crew": ["1"]}}, "ids": {"hero": "1"}}, "returned hero twice"),
        ({"rule": "sea.loot", "values": {"party": ["1"]}}, "A sheet never changes"),
    ],
)
def test_a_change_that_would_be_lost_is_refused(asked, message):
    assert message in ask(**asked)["error"]


RAW = st.recursive(
    st.none() | st.integers() | st.sampled_from(["1", "2", "", "gone"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["hero", "strokes", "hp"]), inner),
    max_leaves=6,
)


@given(RAW, RAW)
def test_any_saved_values_give_a_sheet_or_marked_fields(crew, rowers):
    assert "derived" in ask("sheet", sheet_class="sea.Boat", values={"crew": crew, "rowers": rowers})


def test_odds_a_test_and_the_command_line_need_no_saves():
    storm, ada, twin = RULES.rule("sea.storm"), Hero(hp=3), Hero(hp=3)
    assert rule_odds(storm.function, party=(ada, twin)).chances[2] == Fraction(1, 9)
    boat = RULES.rule("sea.board").function(Boat(crew=[ada]), twin.replace(hp=1))
    assert [(one.hp, one.is_same_as(twin)) for one in boat.crew] == [(3, False), (1, True)]
    typed = raw_from_text(storm.fields[0], '[{"name": "Ada"}, {"hp": 2}]')
    assert RuleCall(storm, {"party": typed}, {}, None).play(faces=[1, 2]).details == [
        ("Hp (Ada)", "5 → 4"),
        ("Hp (Hero)", "2 → 0"),
    ]
    with pytest.raises(RollbookError, match="values of each character"):
        raw_from_text(storm.fields[0], "Ada, Bo")


def test_only_a_shared_sheet_holds_characters():
    with pytest.raises(SourceError, match="Only a shared sheet"):
        Library({"pets": "from rollbook import Sheet\nclass Pet(Sheet): pass\nclass Hero(Sheet): pets: list[Pet]"})


def test_a_part_is_rerolled_alone_and_what_depends_on_it_follows():
    first, again, other = (ask(rule="sea.recruit", seed="1", rerolls=rerolls) for rerolls in ({}, {}, {"Hp": 1}))
    old, new = (answer["characters"][0]["values"] for answer in (first, other))
    assert (first, first["parts"]) == (again, ["Hp", "Name"])
    assert (new["name"], new["gear"]) == (old["name"], [str(new["hp"])])
    assert new["hp"] != old["hp"]
    assert RULES.rule("sea.recruit").function(Dice(faces=[4, 9])) == Hero(name="9", hp=4, gear=["4"])
