"""Lines as people type them. Each means what they meant, or is refused."""

import pytest

from rollbook import RollbookError
from rollbook.blocks.sheet import compile_block
from rollbook.sheets.sheet import layout_of


def read(text):
    return layout_of(compile_block(f"Title\nA: {text}")).fields["a"]


@pytest.mark.parametrize(
    ("text", "columns", "items"),
    [
        ("list of Item, Slots (0 to 2), start Rations, Torch", "Item|Slots", "Rations|Torch"),
        ("list of Item starting with Rope, Bow and arrows", "Item", "Rope|Bow and arrows"),
        ("list, start: Rope, Torch, and Knife (d6, petty)", "Item", "Rope|Torch|Knife (d6, petty)"),
        ('list of Item, default 1,000 coins, "Flint and Steel"', "Item", "1,000 coins|Flint and Steel"),
        ("list of Item, start Rope, Torch, 10 slots", "Item", "Rope|Torch"),
        ("list of Item with 10 slots, start nothing", "Item", ""),
        ("list of Item start Rope, Torch", "Item", "Rope|Torch"),
        ("list of Item. Starting items: Rope, Torch", "Item", "Rope|Torch"),
        ("list of 10 items", "Item", ""),
        ("10 slots (bulky 2), start Rope", "Item", "Rope"),
        ("list of Item, Weight(number), max 10", "Item|Weight", ""),
        ("list of Item; Cost (1-6)", "Item|Cost", ""),
        ("list of Quest, Start date, starting value (number)", "Quest|Start date|starting value", ""),
        ("list of Race, Head start time", "Race|Head start time", ""),
    ],
)
def test_lists(text, columns, items):
    field = read(text)
    assert "|".join(column.label for column in field.fields[0].fields) == columns
    assert "|".join(item["item"] for item in field.default) == items


@pytest.mark.parametrize(
    ("text", "options", "default"),
    [
        ("one of Pilot, Medic or Cook", "Pilot|Medic|Cook", "Pilot"),
        ("one of Pilot, Medic, or Cook, default Cook", "Pilot|Medic|Cook", "Cook"),
        ("one of Pilot or Medic (start Medic)", "Pilot|Medic", "Medic"),
        ("one of Pilot / Medic start Medic", "Pilot|Medic", "Medic"),
        ("one of Pilot | Medic (default)", "Pilot|Medic (default)", "Medic (default)"),
        ("one of Aim, Hit or miss", "Aim|Hit or miss", "Aim"),
        ("one of Stop, Start over, Head start bonus", "Stop|Start over|Head start bonus", "Stop"),
        ('one of "Tall, dark", 6" heels, 8" heels', 'Tall, dark|6" heels|8" heels', "Tall, dark"),
        ("one of 500, 1,000, 2,000", "500|1,000|2,000", "500"),
        ("one of 100,200,300", "100|200|300", "100"),
        ("any of Wet, Cold, and Lost, start none", "Wet|Cold|Lost", []),
    ],
)
def test_options(text, options, default):
    field = read(text)
    assert ("|".join(option.key for option in field.options), field.default) == (options, default)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1–6, default 3", {"low": 1, "high": 6, "default": 3}),
        ("0+ (start roll 3d6)", {"low": 0, "rolled": "3d6"}),
        ("track up to 6, start empty", {"default": 0}),
        ("text, start Sir [Names]", {"default": "", "rolled": "Sir [Names]"}),
        ('text, start "[none]"', {"default": "[none]", "rolled": ""}),
        ("text, start [[Names]] [Clans](clans.md)", {"rolled": "[Names] [Clans]"}),
        ("text, start 1d6", {"default": "1d6"}),
        ("one from Random starting gear", {"table": "Random starting gear"}),
        ("one from Start positions", {"table": "Start positions"}),
        ("one of [Jobs], start random", {"table": "Jobs", "rolled": "[Jobs]"}),
    ],
)
def test_single_values(text, expected):
    assert {name: getattr(read(text), name) for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("list of Item, Weight: number", "kind in brackets"),
        ("list of Item, Weight 0 to 2", "kind in brackets"),
        ("list of Item, Total = @a * 2", "kind in brackets"),
        ("list of Item, Weight [number]", "kind in brackets"),
        ("list of Item, Damage roll 1d6", "kind in brackets"),
        ("list of Item, containing Rope", "no instruction"),
        ("list of Item, 10 slots, bulky 2", "no instruction"),
        ("list of Item, ten slots", "kind in brackets"),
        ("list of one from Jobs", "kind in brackets"),
        ("list of Item (10 slots)", "after a comma"),
        ("list of Item, start Map of [Places]", "A generator can fill it"),
        ("any of Wet, Cold, up to 2", "no instruction"),
        ("text, start from Names", "as it is written"),
        ("list of numbers", "kind in brackets"),
        ("list of Item and Weight (number)", "one thing or two"),
        ("list of Item, start Rope and Torch", "one thing or two"),
        ("list of Item, Start Rope, Torch", "for a starting item"),
        ("list of Item, start Rope, Weight (number)", "before `start`"),
        ("list of Item, start [Trinkets]", "A generator can fill it"),
        ("list of Item, 10 slots (bulky)", "how many slots"),
        ("list of Item, 2 slots, 6 slots", "slots twice"),
        ("list of Item, Uses (track up to @uses)", "not on this sheet"),
        ("list of Hit (roll 1d6)", "a column to write in"),
        ("one of Backgrounds", "one from Backgrounds"),
        ("one of Easy (8, Hard (12)", "never closed"),
        ("one of Easy, Hard # or harder", "a line of its own"),
        ("any of Wet, Cold and Lost", "one thing or two"),
        ("text, start {Ann|Bo}", "as it is written"),
        ("text, start one from Names", "as it is written"),
        ("track up to 6, start 9", "runs up to 6"),
        ("", "under this heading"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_line(text, phrase):
    with pytest.raises(RollbookError, match=phrase) as caught:
        read(text)
    assert caught.value.line == 2


def test_a_missing_title_is_refused_and_markdown_is_no_part_of_a_label():
    with pytest.raises(RollbookError, match="first line is the title"):
        compile_block("Name: text\nMight: number")
    fields = layout_of(compile_block("Hero: level 1\n- Name: text\n**Might:** number")).fields
    assert [field.label for field in fields.values()] == ["Name", "Might"]
