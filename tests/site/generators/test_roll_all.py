from collections import Counter
from dataclasses import replace

import pytest

from rollbook_site.blocks.generators.roll_all import sections_to_roll
from tests.site.detect.books import table
from tests.site.generators.shelf import Shelf, block, titled

CHECK = "### Haggle\n\nRoll 2d6.\n\n- **10+:** Yes.\n- **7-9:** Perhaps.\n- **6-:** No.\n\n"


def tables(names, level=3):
    return "".join(titled(name, "Result", "Salt", "Wool", level=level) for name in names)


def offered(source):
    widgets = Shelf(source).widgets.values()
    return {
        widget.title: "".join(line.label for line in widget.model.templates[widget.id].lines)
        for widget in widgets
        if not widget.replaces_anchor
    }


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Book\n\n## One\n\n" + tables("AB") + "## Two\n\n" + tables("C"), {"One": "AB"}),
        ("# Book\n\n## One\n\n" + tables("AB") + "## Two\n\n" + tables("CD"), {"One": "AB", "Two": "CD"}),
        ("# Book\n\n## One\n\n" + tables("AB") + tables("CDE", 2), {"Book": "ABCDE", "One": "AB"}),
        ("## One\n\n" + tables("A") + CHECK, {}),
        ("## One\n\n" + tables(f"T{n}" for n in range(21)), {}),
        ("## One\n\n" + "Long rules. " * 60 + "\n\n" + tables("AB"), {}),
        ("## One\n\n" + titled("A", "Find", "[B](#b)", "Roll twice", level=3) + tables("BC"), {"One": "AC"}),
        (block("Mine\n[A] [B]") + "## One\n\n" + tables("ABC") + "## Two\n\n" + tables("DE"), {"Two": "DE"}),
    ],
    ids=["smallest", "siblings", "around", "check", "huge", "prose", "led to", "authored"],
)
def test_roll_all_is_offered_where_tables_belong_together(source, expected):
    assert offered(source) == expected


def test_it_rolls_each_table_from_beneath_the_heading_and_adds_no_text_or_data_file():
    made = Shelf("Intro.\n\n## Cargo\n\n" + tables("AB"))
    widget = made.widgets["index#all-cargo"]
    assert made.lines(faces=[2, 1]) == ["A: Wool", "B: Salt"]
    assert (widget.anchor.tag, widget.line, widget.tables) == ("h2", 3, set())
    assert widget.element.text_content() == ""


def rolled(source, times=60):
    """How often each set of tables came up, under the first table's result."""
    made = Shelf("## All\n\n" + source)
    results = (made.lines(seed=seed) for seed in range(times))
    return Counter(" + ".join([lines[0], *(line.partition(":")[0] for line in lines[1:])]) for lines in results)


def test_a_table_that_a_row_names_waits_for_that_row():
    kinds = titled("Kind", "Place", "A city", "Marsh or Lair", "Nothing", level=3)
    assert set(rolled(kinds + tables(["Cities", "Marshes", "Lairs", "Weather"]))) == {
        "Kind: A city + Cities + Weather",
        "Kind: Marsh or Lair + Marshes + Weather",
        "Kind: Marsh or Lair + Lairs + Weather",
        "Kind: Nothing + Weather",
    }


def test_a_table_above_the_row_that_names_it_is_rolled_anyway():
    source = tables(["Tools"]) + titled("Bonus", "Item", "Tool", "Spell", level=3) + tables(["Spells"])
    assert {result.partition(" + ")[2] for result in rolled(source)} == {"Bonus + Tools", "Bonus + Spells"}


def test_one_word_of_a_long_list_names_no_table():
    nouns = titled("Nouns", "Noun", "Group", *(f"Thing {letter}" for letter in "abcdefghijklmnopqrs"), level=3)
    assert all(result.endswith(" + Groups") for result in rolled(nouns + tables(["Groups"])))


def test_one_of_the_tables_that_share_a_name_is_rolled_and_each_as_often():
    names = "".join(titled("Name", "Name", name, name, level=3) for name in ("Ada", "Bo", "Cy"))
    counts = rolled(names + tables(["Job"]), times=600)
    assert set(counts) == {"Name 1: Ada + Job", "Name 2: Bo + Job", "Name 3: Cy + Job"}
    assert all(160 < count < 240 for count in counts.values())


def test_among_names_a_first_word_is_enough():
    source = titled("Room", "Type", "Trap", "Empty", level=3) + tables(["Traps", "Empty rooms"])
    assert set(rolled(source)) == {"Room: Trap + Traps", "Room: Empty + Empty rooms"}


def test_tables_that_share_only_a_heading_may_be_variants_and_are_not_all_rolled():
    bare = "| | |\n|-|-|\n| 1 | Ash |\n| 2 | Ash |\n\n"
    assert offered(f"## All\n\n### Looks (d2)\n\n{bare}{bare}" + tables(["Job"])) == {}


def under(heading, prose, header="Result"):
    return titled(heading, header, "Salt", "Wool", level=3).replace("\n\n", f"\n\n{prose}\n\n", 1)


PAIRS = [f"{one} | {other} | Job {one * other}" for one in range(1, 7) for other in range(1, 7)]
IN_DOUBT = {
    "a condition": under("Curse", "If the blade is old, roll here."),
    "a condition before a colon": under("Curse", "When it is old:"),
    "an optional table": under("Curse (optional)", ""),
    "a chance of something else": under("Curse", "There is a 1-in-6 chance of rain."),
    "a chance against it": under("Curse", "There is a 5-in-6 chance of no curse."),
    "several rolls": under("Quirk", "Roll three times."),
    "a modifier": "<!-- rollbook: modifier -->\n\n" + tables(["Mood"]),
    "a column to pick": "### Sky\n\n<!-- rollbook: mode=pick -->\n\n"
    + table("d2 | Ebb | Flood", "1 | a | b", "2 | c | d"),
    "keys that are other numbers": "### Job\n\n<!-- rollbook: die=d66 -->\n\n" + table("Grit | Coins | Job", *PAIRS),
    "names that end alike": tables(["Old dwarf names", "Elf names"]),
    "names that differ in a word": tables(["Nomes femininos", "Nomes masculinos"]),
    "a range in a name": tables(["1-3: Marsh"]),
    "one header": under("Marsh", "", "Foe") + under("Peaks", "", "Foe"),
    "the same rows": "".join(titled(name, "Result", "Rat", "Bat", "Cat", name, level=3) for name in ("Marsh", "Peaks")),
    "an order that was not read": titled("Form", "Result", "Elf", "Roll on the proper table", level=3),
    "a formula": titled("Form", "Result", "The [Noun]", "Old [Noun]", level=3) + tables(["Noun"]),
    "names half read": titled("Extra", "Result", "Ferramenta ou arma", "Arma", level=3)
    + tables(["Ferramentas", "Armas"]),
    "a table that a menu leaves out": titled("Kind", "Result", "Gems", "Art", level=3)
    + tables(["Gems", "Art", "Relics"]),
}


@pytest.mark.parametrize("source", IN_DOUBT.values(), ids=IN_DOUBT)
def test_it_is_withheld_where_a_table_may_depend_on_something(source):
    assert offered("## All\n\n" + tables(["Weight"]) + tables(["Colour"])) == {"All": "WeightColour"}
    assert offered("## All\n\n" + tables(["Weight"]) + source + tables(["Colour"])) == {}


@pytest.mark.parametrize(
    ("lead", "names", "is_offered"),
    [
        ("Roll on one of these tables.", ["Marsh", "Peaks"], False),
        ("Use the appropriate table.", ["Marsh", "Peaks"], False),
        ("Würfle je nach Gelände.", ["Marsh", "Peaks"], False),
        ("Roll or choose from these tables.", ["Marsh", "Peaks"], True),
        ("Roll once on each table.", ["First name", "Last name"], True),
        ("", ["Inn name", "Inn drink"], True),
    ],
)
def test_a_sections_own_words_say_whether_all_are_rolled(lead, names, is_offered):
    assert bool(offered(f"## The inn\n\n{lead}\n\n" + tables(names))) == is_offered


def test_the_tables_of_a_choice_of_dice_are_not_rolled_together():
    page = Shelf("## All\n\n" + tables("AB")).linked.pages["index"]
    choices = tuple(replace(found, is_choice=True) for found in page.tables)
    assert len(list(sections_to_roll(page, set()))) == 1
    assert not list(sections_to_roll(replace(page, tables=choices), set()))


def test_a_result_picks_the_column_that_it_names():
    source = titled("Land", "Result", "Fen", "Moor", level=3) + titled(
        "Sight", "Moor | Fen", *["Cairn | Reeds"] * 2, level=3
    )
    made = Shelf("## All\n\n" + source)
    assert made.lines(faces=[1, 2]) == ["Land: Fen", "Sight: Reeds"]
    assert made.lines(faces=[2, 2]) == ["Land: Moor", "Sight: Cairn"]


@pytest.mark.parametrize(("chance", "hit", "miss"), [("1-in-6", 1, 2), ("30%", 30, 31)])
def test_a_table_with_a_chance_of_its_own_waits_for_it(chance, hit, miss):
    made = Shelf(
        "## Blades\n\n" + tables(["Edge"]) + under("Curse", f"Blades have a **{chance} chance** of being cursed.")
    )
    assert made.lines(faces=[1, hit, 2]) == ["Edge: Salt", "Curse: Wool"]
    assert made.lines(faces=[1, miss]) == ["Edge: Salt"]
