from typing import Annotated, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import RollbookError, RowRoll, Sheet, Slots, Track
from rollbook.blocks.sheet import compile_block
from rollbook.forms.item_text import dice_in
from rollbook.sheets.view import inputs_shown, view

PACK = """Pack
Might: number, start 2
Gear: list of Item, Uses (track), {}, start Rations (3 uses), Axe (d8, bulky), Ring (petty)
Arms: list of Weapon, Bonus (number), Wear (track up to @might + @bonus), Hit (roll 1d20 + @bonus + @might)
Free = 10 - @gear.slots
Worn = @arms.wear
"""


def pack(slots="10 slots (bulky 2, petty 0)", **values):
    return view(compile_block(PACK.format(slots)).from_raw(values))


def test_starting_items_fill_slots_tracks_and_rolls():
    sheet = pack()
    rows = sheet["lists"]["gear"]["rows"]
    assert [row["slots"] for row in rows] == [1, 2, 0]
    assert [row["tracks"]["uses"]["value"] for row in rows] == [3, 0, 0]
    assert [[one["expression"] for one in row["rolls"]] for row in rows] == [[], ["d8"], []]
    assert (sheet["lists"]["gear"]["note"], sheet["derived"]["free"][0]) == ("3 of 10 slots", "7")


@pytest.mark.parametrize(
    ("item", "slots"),
    [
        ("Petty cash", 1),
        ("Tent, Bulky", 2),
        ("Badge (_petty_)", 0),
        ("Pike (not bulky)", 1),
        ("Anvil (3 slots)", 3),
        ("Mule (+4 slots)", 1),
        ("Sack (holds 4 slots)", 1),
    ],
)
def test_an_items_notes_give_its_size(item, slots):
    assert pack(gear=[{"item": item}])["lists"]["gear"]["rows"][0]["slots"] == slots


def test_columns_may_give_the_size_and_too_much_is_flagged():
    gear = [{"item": "Log", "slots": "3"}, {"item": "Tent", "bulky": True}, {"item": "Cup"}]
    sheet = pack("Slots (0 to 5), Bulky (yes or no), @might + 2 slots (bulky 2)", gear=gear)
    assert (sheet["lists"]["gear"]["note"], sheet["problems"]) == ("6 of 4 slots", ["Gear: 2 too many."])


def test_a_rows_formulas_read_its_columns_and_the_sheet_and_a_bad_row_spares_the_rest():
    arms = [{"weapon": "Bow", "bonus": 1, "wear": 99}, {"bonus": 3}]
    assert pack(arms=arms)["derived"]["worn"][0] == "8"
    bow, broken = pack(arms=[arms[0], {"bonus": "x"}])["lists"]["arms"]["rows"]
    assert (bow["tracks"]["wear"]["value"], broken) == (3, None)
    assert (bow["rolls"][0]["name"], bow["rolls"][0]["variables"]) == ("Bow, Hit", {"bonus": "1", "might": "2"})


class Tool(NamedTuple):
    name: str = ""
    quality: int = 2
    uses: Annotated[int, Track("quality")] = 9


class Tinker(Sheet):
    wits: int = 3
    grit: Annotated[int, Track(4)] = 9
    tools: Annotated[tuple[Tool, ...], RowRoll("Mend", "1d6 + @quality + @wits")] = (Tool("Awl (d4)"),)
    pack: Annotated[tuple[str, ...], Slots("wits", bulky=2)] = ("Tent (bulky)", "Sling (d6)")


def test_a_python_class_has_the_same():
    lists = view(Tinker())["lists"]
    assert [(one["label"], one["variables"]) for one in lists["tools"]["rows"][0]["rolls"]] == [
        ("Mend", {"quality": "2", "wits": "3"}),
        ("d4", {}),
    ]
    assert (lists["pack"]["note"], lists["pack"]["rows"][1]["rolls"][0]["name"]) == ("3 of 3 slots", "Sling (d6)")
    assert (Tinker().tools[0].uses, inputs_shown(Tinker())["grit"]) == (2, "4")
    changed = Tinker().replace(tools=[Tool(uses=-1), Tool(uses=7)])
    assert [tool["uses"] for tool in changed._raw["tools"]] == [0, 2]


def test_a_row_roll_with_an_unknown_name_is_refused():
    class Careless(Sheet):
        tools: Annotated[tuple[Tool, ...], RowRoll("Mend", "1d6 + @luck")] = ()

    with pytest.raises(RollbookError, match="use luck"):
        Careless()


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("Knife (d6)", "d6"),
        ("Sword (d6/d8)", "d6 d8"),
        ("Twin knives (d6+d6, bulky)", "d6"),
        ("Maul 2d6+3 crushing", "2d6+3"),
        ("Messer (2W6−1)", "2d6-1"),
        ("Salve (restores 1d4 STR, 1 use)", "1d4"),
        ("Shield (d4, +1 Armor)", "d4"),
        ("3d6x10 coins", "3d6*10"),
        ("Shield (d4 +1 Armor)", ""),
        ("Axe (d8 + STR)", ""),
        ("Axe (STR + d8)", ""),
        ("Axe (d8 - STR)", ""),
        ("Dart (d6/2)", ""),
        ("Vitamin D3", ""),
        ("K9 unit", ""),
        ("Droid (R2-D2)", ""),
        ("Bag of d6s", ""),
        ("Rod (d0)", ""),
    ],
)
def test_only_dice_that_are_wholly_read_roll(text, dice):
    assert list(dice_in(text)) == dice.split()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["d6", "2", "d", "0", "+", "-", " ", "(", ")", "x", "kh", "!", "W", "/"])).map("".join))
def test_the_words_around_an_items_dice_leave_them_alone(text):
    assert dice_in(f"Knife (2d4), {text}")[0] == "2d4"


def test_a_bonus_in_an_items_notes_fills_its_column_but_takes_no_slots():
    gear = "Gear: list of Item, Armor (-3 to 3), Slots (0 to 5, start 1), "
    gear += "start Helm (+2 Armor), Rags (−1 armor), Cart (+4 slots)"
    sheet = view(compile_block(f"Pack\n{gear}\nWorn = @gear.armor + 10\nRoom = @gear.slots\n").from_raw({}))
    assert (sheet["derived"]["worn"][0], sheet["derived"]["room"][0]) == ("11", "3")
