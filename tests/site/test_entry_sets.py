"""Sets of like entries: which a book has, how their fields are ordered, and what draws on them."""

import json
from fractions import Fraction

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook import RollbookError
from rollbook.text.measures import in_one_unit
from rollbook_mkdocs.project import Project
from rollbook_mkdocs.testing import book_tables
from rollbook_site.entries.facets import facet_of
from rollbook_site.entries.sets import find_sets
from tests.plugins.commands import build, run
from tests.support.bestiary import BEASTS, bestiary
from tests.support.books import write_book


def sets_in(folder, files):
    book, _ = Project(write_book(folder, files)).check()
    return [(each.title, len(each.members), [facet.label for facet in each.facets]) for each in find_sets(book.entries)]


def sections(body, level="##"):
    return "".join(f"{level} Thing {n}\n\n{body.format(n=n % 3 + 1, w=['ash', 'elm'][n % 2])}\n\n" for n in range(9))


@pytest.mark.parametrize(
    ("body", "labels"),
    [
        ("**Kosten:** {n} gp\n\n**Holz:** {w}", ["Kosten", "Holz"]),
        ("{n} HP, 1{n} STR, club (d6)", ["HP", "STR"]),
        ("Range: {n}0'\n\nWood: {w}", ["Range", "Wood"]),
        ("*{n}th-circle {w} (ritual)*\n\nIt burns.", ["Circle", "Type"]),
        ("| Armour | {n} [13] |\n|---|---|\n| Wood | {w} |", ["Armour", "Wood"]),
        ('```statblock\nname: "A"\nlevel: "{n}"\nrole: {w}\n```', ["Level", "Role"]),
    ],
)
def test_like_sections_are_a_set_however_they_print_their_fields(tmp_path, body, labels):
    assert sets_in(tmp_path, {"a.md": "# Things\n\n" + sections(body)}) == [("Things", 9, labels)]


@pytest.mark.parametrize(
    "body",
    [
        "It takes {n} days, or {n} weeks in winter, to cross.",
        "**Note:** {w}",
        "**Ann:** Hello\n\n**Bo:** Goodbye",
        "*All is {w} in the end.*\n\nSo they say.",
    ],
)
def test_sections_of_prose_are_no_set(tmp_path, body):
    assert sets_in(tmp_path, {"a.md": "# Things\n\n" + sections(body)}) == []


def test_dividers_are_looked_through_and_the_book_itself_is_no_set(tmp_path):
    half = sections("{n} HP, {n} STR", "###")
    found = sets_in(tmp_path, {"index.md": "# Book", "foes/all.md": f"# Foes\n\n## A\n\n{half}## B\n\n{half}"})
    assert [(title, count) for title, count, _ in found] == [("Foes", 18), ("A", 9), ("B", 9)]


def test_the_parts_of_a_split_file_are_a_set(tmp_path):
    files = {"a.md": "---\nsplit: true\n---\n# Foes\n\n" + sections("{n} HP, {n} STR"), "b.md": "B"}
    assert sets_in(tmp_path, files) == [("Foes", 9, ["HP", "STR"])]


@pytest.mark.parametrize(
    "steps", [["0", "1/8", "½", "2", "10"], ["9 cp", "5 sp", "2 gp", "1,000 gp"], ["-1", "+2", "+10"]]
)
def test_numbers_are_ordered_as_numbers(steps):
    facet = facet_of("Cost", steps[::-1])
    assert (facet.is_number, facet.steps) == (True, steps)


def test_dice_and_other_units_are_not_compared():
    assert in_one_unit(["30 feet", "5 ft.", "1 mile", "1d6", "Touch"]) == [30, 5, None, None, None]
    assert in_one_unit(["5 sp", "2 gp"], "gp") == [Fraction(1, 2), 2]


@given(st.lists(st.integers(0, 5000), min_size=2, unique=True))
def test_each_entry_is_at_the_step_of_its_number(numbers):
    facet = facet_of("XP", [f"{number:,} (about)" for number in numbers])
    assert facet.places == [[sorted(numbers).index(number)] for number in numbers]


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return book_tables(write_book(tmp_path_factory.mktemp("beasts"), bestiary()))


@pytest.mark.parametrize(
    ("where", "names"),
    [
        ("challenge<1/2", "Bat Rat"),
        ("Challenge = 1", "Ghoul Wolf"),
        ("Challenge is 1/4-1 and Type is not beast", "Ghoul Shade"),
        ("Size is huge or tiny and Speed has no fly", "Rat Wyrm"),
        ("Bounty <= 1 gp", "Bat Rat Shade"),
    ],
)
def test_a_rule_gets_the_entries_that_pass(tables, where, names):
    assert sorted(entry.name for entry in tables.entries("Beasts", where)) == names.split()


def test_an_entry_has_its_fields(tables):
    (bat,) = tables.entries("beasts", "Name is Bat")
    assert (bat["challenge"].number, bat["Type"].text) == (Fraction(1, 4), "beast")
    with pytest.raises(RollbookError, match="It has: Beasts"):
        tables.entries("Spells")


def with_generator(folder, lines):
    return write_book(folder, bestiary() | {"road.md": f"# Road\n\n```generator\nFoe\n{lines}\n```\n"})


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ("Foe: [Beasts where Challenge > 9]\nIt: @foe.type", "Foe: Wyrm\nIt: dragon"),
        ("Least (hidden): [5 + 5]\n[Beasts where Challenge >= @least]", "Wyrm"),
        ("[2 x Beasts where Challenge > 9: Size]", "huge\nhuge"),
    ],
)
def test_a_generator_draws_on_a_set(tmp_path, lines, text):
    done = run("play", with_generator(tmp_path, lines), "Foe", "--json")
    assert text in json.loads(done.stdout)["text"]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        ("Beasts where Level < 2", "Beasts has no field 'Level'. It has: Name, Size, Type"),
        ("Beasts where Type is ooze", "Beasts has no entry where Type is ooze. Type can be: beast, undead"),
        ("Beasts where Challenge < few", "< needs a number"),
        ("Beasts where Challenge < @few", "No earlier line is called @few"),
        ("Beasts where Challenge < 1 + 2", "< needs a number"),
        ("Beasts where Challenge < @few + 2", "A test reads one earlier line"),
        ("Beasts where Type is beast or Challenge < 2", '"or" joins values'),
        ("Beasts where small", "'small' is no test"),
        ("Beast where Challenge < 2", "No set of entries is called 'Beast'. Did you mean 'Beasts'?"),
    ],
)
def test_a_mistake_is_reported_with_its_line(tmp_path, draw, message):
    (problem,) = json.loads(run("check", with_generator(tmp_path, f"[{draw}]"), "--json").stdout)["problems"]
    assert (problem["file"], problem["line"]) == ("road.md", 5)
    assert message in problem["message"]


def test_a_site_has_only_what_is_public_and_what_its_pages_need(tmp_path):
    book = with_generator(tmp_path / "book", "[Beasts where Type is undead]")
    write_book(book, {"beasts/Mole.md": "---\nsecret: true\n---\n" + bestiary()["beasts/Rat.md"]})
    site = build(book, tmp_path / "site")
    (data,) = lxml.html.parse(site / "beasts/index.html").xpath("//rb-set/@data-set")
    assert [row[0] for row in json.loads(data)["rows"]] == sorted(BEASTS)
    (file,) = (site / "assets/rollbook/tables").rglob("*.js")
    assert [name for name in BEASTS if name in file.read_text()] == ["Ghoul", "Lich", "Shade"]
