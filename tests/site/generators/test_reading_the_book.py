"""Generators that follow links, quote lists and look things up."""

import json
import re

import pytest

from rollbook import RollbookError
from rollbook.host import Host
from rollbook.text.names import page_of
from rollbook_site.blocks.tables import table_records
from tests.site.generators.guild import CALLINGS, GUILD, OTHERS
from tests.site.generators.shelf import Shelf, block, shelf, titled

CALLING = "Calling: [Callings: Calling]"


def guild(*lines, **pages):
    return Shelf({"index.md": block("\n".join(["Hand", *lines])), **GUILD, **pages})


def test_each_calling_gives_its_own_names_kit_and_table():
    made = guild(
        CALLING, "Name: [Names in @calling]", "Kit: [all Kit in @calling]", "Past: [its first table in @calling]"
    )
    assert made.lines(faces=[1, 3, 4, 5, 2, 3]) == [
        "Calling: Lamplighter",
        "Name: Ember",
        "Kit",
        "  9 Pennies",
        "  Pole (d6, long)",
        "  Oil (2 uses)",
        "Past: What did you see from the ladder? A ghost",
    ]
    rats = made.lines(faces=[2, 2, 1, 2, 3, 4])
    assert rats[:5] == ["Calling: Rat-catcher", "Name: Tatter, the Younger", "Kit", "  6 traps", "  d8 cudgel"]
    assert rats[5].endswith("A client")
    assert made.lines(faces=[4, 2, 1]) == ["Calling: Sweep", "Name: Flue", "Kit", "  Brush", "Past: The bakery"]


@pytest.mark.parametrize(
    ("item", "faces", "quoted"),
    [
        ("3d6 Gold Pieces", [1, 2, 3], "6 Gold Pieces"),
        ("d6 torches", [4], "4 torches"),
        ("1d6 x 10 gp", [4], "40 gp"),
        ("A purse of 2d6 coins", [1, 2], "A purse of 3 coins"),
        ("Rations (d4 days)", [2], "Rations (2 days)"),
        *(
            (item, [], item)
            for item in (
                "Knife (d6)",
                "Maul (2d6)",
                "Twin knives (d6+d6, bulky)",
                "Sword d8",
                "1d8 sword",
                "Axe, 1d8 damage",
                "Salve (restores 1d4 STR, 1 use)",
                "Tonic: heals 2d4 wounds",
                "Club with 2d4 damage",
            )
        ),
    ],
)
def test_only_dice_that_are_amounts_are_rolled(item, faces, quoted):
    made = shelf("Pack\n[all Gear]", tables=f"## Gear\n\n- {item}\n- Rope\n")
    assert made.lines(faces=faces) == [quoted, "Rope"]


def test_a_row_with_no_link_leads_to_the_heading_of_its_name():
    made = shelf("Hand\nJob: [Jobs]\nName: [Names in @job]", tables=titled("Jobs", "Job", "Sweep", "Mudlark") + OTHERS)
    assert made.lines(faces=[2, 3]) == ["Job: Mudlark", "Name: Wrack"]


def test_prose_is_no_list():
    made = shelf("Hand\n[Names]", tables="## Names\n\nMost take the name of a street, since they were found in one.\n")
    assert "No table or generator is called 'Names'" in made.problems[0].message


def test_a_list_can_be_spelled_out_and_drawn_on_without_repeats():
    made = shelf("Arms\nTwo: [2 different one of Axe (d6, heavy), Bow]")
    assert {tuple(sorted(made.lines(seed=seed)[1:])) for seed in range(9)} == {("  Axe (d6, heavy)", "  Bow")}


def test_look_ups_go_by_one_key_by_a_column_or_by_two_keys():
    made = guild(
        "Grit: [d2]",
        "Luck: [d6]",
        "Home: [look up @grit, @luck in Lodgings]",
        "Has: @home.comfort",
        "Rent: [look up @grit in Rent] or [look up @grit + 5, Winter in Rent]",
    )
    assert made.lines(faces=[1, 5])[2:] == ["Home: Cellar", "Has: A candle", "Rent: 3 or 9"]
    assert made.lines(faces=[2, 3])[2:] == ["Home: Garret", "Has: A stove", "Rent: 4 or 9"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("[second table in @calling]", "can lead to callings/rats.md, callings/others.md#Sweep, where there is no"),
        ("[Nmes in @calling]", "Did you mean 'Names'?"),
        ("[Names in @caling]", "Did you mean @calling?"),
        ("[Names in @luck]", "@luck leads to no page"),
        ("[Names of @calling]", 'write "in"'),
        ("[look up @luck, 1 in Lodgings]", "Lodgings has no row for 3"),
        ("[look up 1, Autumn in Rent]", "Rent has no column for Autumn"),
        ("[look up @luck in Rents]", "Did you mean 'Rent'?"),
        ("Pick (selectable): [d6]", "one draw on a table"),
    ],
)
def test_a_mistake_has_its_line(line, message):
    [problem] = guild(CALLING, "Luck: [d6]", line).problems
    assert (problem.file, problem.line) == ("index.md", 5)
    assert message in problem.message


def test_a_row_that_the_die_cannot_reach_need_lead_nowhere():
    dead = {"tables.md": CALLINGS.replace("[Sweep](callings/others.md#sweep)", "Beggar")}
    assert "'Beggar' links to no page" in guild(CALLING, "[Names in @calling]", **dead).problems[0].message
    assert guild("Calling: [Callings: Calling with d3]", "[Names in @calling]", **dead).problems == []


def test_a_reader_chooses_a_row_and_later_lines_follow():
    made = guild("Calling (selectable): [Callings]", "Wage: @calling.wage", "Name: [Names in @calling]")
    first = made.ask("generate")
    assert first["parts"][0]["options"] == ["Lamplighter", "Rat-catcher", "Sweep"]
    chosen = made.ask("generator_edit", first, path=".0", words="sweep")
    for seed in range(5):
        values = made.ask("generate", chosen, seed=seed, forget=True)["values"]
        assert (values["wage"], values["name"] in ("Soot", "Flue")) == ("1", True)
    with pytest.raises(RollbookError, match="'Duke' is not one of Lamplighter"):
        made.ask("generator_edit", first, path=".0", words="Duke")


def test_a_locked_name_holds_the_calling_that_it_came_from():
    made = guild(CALLING, "Name: [Names in @calling]")
    locked = made.ask("generator_lock", made.ask("generate"), path=".1")
    assert {made.ask("generate", locked, seed=seed)["text"] for seed in range(9)} == {locked["text"]}


def test_only_the_page_that_comes_up_is_loaded():
    made = guild(CALLING, "Name: [Names in @calling]", "Kit: [all Kit in @calling]")
    records = list(table_records(made.linked, set(made.widgets["index#hand"].tables)))
    for seed in range(6):
        host, loaded = Host(), set()
        request = json.dumps({"op": "generate", "generator": made.first.to_json(), "seed": str(seed)})
        while needed := json.loads(host.handle(request)).get("need"):
            loaded |= (pages := set(map(page_of, needed)))
            host.handle(json.dumps({"op": "load", "tables": [r for r in records if page_of(r["id"]) in pages]}))
        assert re.fullmatch(r"callings/\w+ tables", " ".join(sorted(loaded)))


@pytest.mark.parametrize(
    "printed",
    [
        "## Names\n\nChoose one, or invent your own\n\nAl, Bo and Cy",
        "## Names\n\nAl、Bo、Cy。",
        "Titles: Sir, Dame\nNames: Al, Bo,\nor Cy",
        "- *Names:* Al; Bo; Cy",
        "- Names\n  - Al\n  - Bo\n  - Cy",
    ],
)
def test_a_list_is_read_however_it_is_printed(printed):
    assert shelf("Folk\n[all Names]", tables=printed).lines() == ["Al", "Bo", "Cy"]
