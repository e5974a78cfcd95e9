import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from infinigrad.procedures import (
    InfinigradLog,
    is_disturbed,
    rest_in_infinigrad,
    roll_infinigrad_price,
    stock_infinigrad_room,
)
from rollbook import Dice, RollbookError, Tables, odds, rule, rule_odds
from rollbook.generators import Generator, generate, operations
from rollbook.generators.model import Line, Piece, Template
from rollbook.tables.store import TableStore
from rollbook_mkdocs.project import Project
from rollbook_mkdocs.testing import book_tables
from tests.support.books import run

BOOK = Path(__file__).parents[2] / "docs/infinigrad"
ROWS = range(1, 49)
PRICED_ROWS = {
    "1d10": [5, 6, 14, 16, 21, 25, 29],
    "2d10": [5, 5, 7, 8, 9, 10, 11, 13, 13, 16, 22, 24, 30, 31, 35],
    "3d10": [8, 16, 17, 18, 21, 21, 26, 27, 32, 33, 35, 42, 44],
    "4d10": [1, 4, 7, 16, 18, 22, 22, 23, 34, 37, 43, 46, 47],
    "5d10": [3, 37],
    "5d6": [34],
    "6d10": [2, 36],
}


class Stocker:
    """The book's generator blocks, rolled with given faces."""

    def __init__(self):
        pages = Project(BOOK).check()[0].pages.values()
        self.book = TableStore(found.table for page in pages for found in page.tables)
        self.generators = {
            found.title: found.model for page in pages for found in page.widgets if found.kind == "generator"
        }

    def lines(self, title, faces):
        return [line.strip() for line in str(generate(self.generators[title], self.book, faces=faces)).split("\n")[1:]]

    def first_room(self, title, faces):
        """The purpose and contents of a room, rolled at once rather than added by the reader."""
        generator = self.generators[title]
        room = Line("Room", (Piece("generator", self.generators["Room"].id),))
        lines = (*generator.templates[generator.id].lines, room)
        made = Generator(generator.id, {**generator.templates, generator.id: Template(title, lines)})
        return [part.text() for part in generate(made, self.book, faces=faces).parts[-1].parts]


@pytest.fixture(scope="module")
def stocker():
    return Stocker()


@pytest.fixture(scope="module")
def tables():
    return book_tables(BOOK)


def building_faces(row):
    """The building, with a 1 on each of its price dice."""
    return [row, *[1] * sum(int(dice[0]) * rows.count(row) for dice, rows in PRICED_ROWS.items())]


def rows_with(stocker, start):
    return [
        row for row in ROWS if any(line.startswith(start) for line in stocker.lines("Building", building_faces(row)))
    ]


@pytest.mark.parametrize(
    ("dice", "faces", "coins", "row", "other_faces"),
    [
        ("3d10", [3, 9, 6], 396, 32, []),
        ("3d10", [4, 10, 7], 407, 32, []),
        ("4d10", [10, 5, 10, 2], 502, 23, []),
        ("2d10", [10, 10], 100, 31, []),
        ("1d10", [10], 10, 29, []),
        ("5d6", [1, 6, 2, 5, 3], 16253, 34, [1, 1, 1, 1]),
    ],
)
def test_prices_are_digits(stocker, dice, faces, coins, row, other_faces):
    assert roll_infinigrad_price(Dice(faces=faces), dice).result == f"{coins} coins"
    assert f", {coins} in coin" in stocker.lines("Building", [row, *faces, *other_faces])[1]


def test_all_zeros_can_be_free():
    assert roll_infinigrad_price(Dice(faces=[10, 10]), "2d10", all_zeros_is_free=True).result == "Free"
    assert roll_infinigrad_price(Dice(faces=[10, 1]), "2d10", all_zeros_is_free=True).result == "1 coin"


def test_a_three_digit_price_is_under_100_in_99_of_1000():
    chances = rule_odds(roll_infinigrad_price, price_dice="3d10").chances
    assert sum(chance for price, chance in chances.items() if int(price.split()[0]) < 100) == Fraction(99, 1000)


def test_each_building_has_its_prices(tables):
    found = {}
    for row in ROWS:
        for dice in re.findall(r"\dd\d+", tables.look_up("Building types", row, "Details").text):
            found.setdefault(dice, []).append(row)
    assert found == PRICED_ROWS


def test_17_buildings_in_48_offer_jobs_and_9_are_dangerous(stocker):
    assert stocker.book.table_roll("buildings#building-types").chances() == [Fraction(1, 48)] * 48
    assert rows_with(stocker, "Job: ") == [5, 6, 7, 10, 12, 14, 15, 16, 17, 18, 23, 24, 25, 26, 27, 28, 48]
    assert rows_with(stocker, "Stocking: Dangerous") == [18, 19, 20, 24, 27, 28, 39, 40, 41]
    assert rows_with(stocker, "Stocking: None") == [38]
    assert len(rows_with(stocker, "Stocking: Safe")) == 38


@pytest.mark.parametrize(
    ("faces", "encounter"),
    [
        ([13], "Empty"),
        ([9, 6], "Resource with a guard → Aggressive beast"),
        ([11, 2, 2], "Fight between one side and another → Aggressive NPC; Aggressive NPC"),
        ([20, 14, 9, 1], "Device; Resource with a guard → Neutral NPC"),
        ([20, 20, 12, 15, 17], "Empty; Treasure; Vegetation"),
    ],
)
def test_street_encounters(stocker, faces, encounter):
    assert stocker.lines("Street", [*faces, 1, 38])[0] == f"Encounter: {encounter}"


def test_guards_are_the_first_eight_encounters_and_a_tenth_of_streets_are_empty(stocker, tables):
    encounters = [tables.look_up("Street encounters", row).text for row in range(1, 21)]
    assert [tables.look_up("Guards and fighters", row).text for row in range(1, 9)] == encounters[:8]
    chances = zip(encounters, stocker.book.table_roll("streets#street-encounters").chances(), strict=True)
    assert sum(chance for name, chance in chances if name == "Empty") == Fraction(1, 10)


@pytest.mark.parametrize(
    ("row", "faces", "purpose", "contents"),
    [
        (5, [7, 6], "Eating", "Unexpected beast"),
        (27, [2, 6], "Physical work or storage", "Aggressive great beast"),
        (38, [3], "Sleep", None),
        (39, [1, 9], "Rest or recreation", "Group of aggressive NPCs or beasts"),
        (40, [11, 12, 11, 10], "Machinery", "Disease or trap + Treasure"),
        (41, [4, 11], "Ornament", "Collapsed or collapsing room"),
        (7, [5, 6], "Ritual and worship", "Unexpected beast"),
        (28, [5, 12, 12, 9, 9, 11], "Ritual and worship", "Device + Device + Strangeness"),
    ],
)
def test_rooms_follow_their_buildings_rule(stocker, tables, row, faces, purpose, contents):
    assert stocker.first_room("Building", [*building_faces(row), *faces]) == [purpose, *filter(None, [contents])]
    room = stock_infinigrad_room(Dice(faces=faces), tables, row)
    assert (room.details["Room purpose"], room.result) == (purpose, contents or "Nothing")


def test_the_room_roller_and_the_generator_agree_everywhere(stocker, tables):
    for row in set(ROWS) - {38}:
        for face in range(1, 12):
            contents = stock_infinigrad_room(Dice(faces=[1, face]), tables, row).result
            assert stocker.first_room("Building", [*building_faces(row), 1, face])[1] == contents


def test_a_chaotic_god_makes_only_a_temple_dangerous(stocker, tables):
    assert stocker.first_room("Chaotic temple", [1, 6])[1] == "Aggressive great beast"
    found = [stock_infinigrad_room(Dice(faces=[1, 6]), tables, row, chaotic_god=True).result for row in (7, 8)]
    assert found == ["Aggressive great beast", "Unexpected beast"]


@pytest.mark.parametrize("name", ["safe-rooms", "dangerous-rooms"])
def test_a_contents_roll_gives_eleven_tenths_of_a_result(stocker, name):
    lookup = stocker.book.table_roll(f"rooms#{name}")
    again = [sum(int(part.times) for part in row.cells[0] if part.kind == "again") for row in lookup.table.rows]
    rows = list(zip(again, lookup.chances(), strict=True))
    final, further = sum(chance for times, chance in rows if not times), sum(times * chance for times, chance in rows)
    assert final / (1 - further) == Fraction(11, 10)


def test_a_suburb_of_three_streets(stocker):
    lines = stocker.lines("Suburb", [3, *(face for count in (2, 6, 1) for face in (12, count, *[38] * count))])
    counts = [sum(line.startswith(start) for line in lines) for start in ("Street ", "Building ", "Encounter")]
    assert counts == [3, 9, 3]
    assert InfinigradLog().walk_a_street().walk_a_street().walk_a_street().time_walking == "3/4 day"
    assert [InfinigradLog(streets_walked=n).time_walking for n in (0, 4, 6)] == ["0 days", "1 day", "1 1/2 days"]


def test_the_odds_of_a_suburbs_size(stocker):
    suburb, street = (stocker.generators[title] for title in ("Suburb", "Street"))
    streets = suburb.templates[suburb.id].lines[1].pieces[0].source
    buildings = street.templates[street.id].lines[-1].pieces[0].times
    size = odds(f"({streets}){buildings}")
    assert (size.probability(1), size.mean) == (Fraction(1, 60), Fraction(77, 4))


def test_prices_stay_when_a_room_is_added(stocker):
    ask, request = operations(stocker.book), {"generator": stocker.generators["Building"].to_json()}
    for seed in range(20):
        before = ask["generate"]({**request, "seed": seed})
        [path] = [part["more"] for part in before["parts"] if "more" in part]
        after = ask["generator_expand"]({**request, "state": before["state"], "path": path})
        assert after["text"].startswith(before["text"] + "\nRooms\n  Room 1\n    Purpose: ")


@pytest.mark.parametrize(
    ("away", "switch", "price"), [(0, "no", 396), (1, "no", 396), (3, "no", 1188), (1, "yes", 792)]
)
def test_resale(away, switch, price):
    values = ("price_paid=396", f"suburbs_away={away}", f"profit_from_the_first_suburb={switch}")
    done = run("play", BOOK, "Resale", "--json", *(f"--set={value}" for value in values))
    assert json.loads(done.stdout)["values"]["sale_price"] == str(price)


def test_rests_in_a_slum(tables):
    disturbed = rest_in_infinigrad(Dice(faces=[1, 20, 14, 9, 1]), tables, InfinigradLog())
    assert disturbed.details == {"At the door": "Device + Resource with a guard (Neutral NPC)"}
    assert rest_in_infinigrad(Dice(faces=[2]), tables, InfinigradLog()).result == "A quiet night"


@pytest.mark.parametrize(
    ("lodging", "chance"),
    [
        ("Slum housing", Fraction(39, 400)),
        ("Run-down housing", Fraction(199, 10000)),
        ("Inn or hotel", 0),
        ("High-security housing", 0),
        ("Opulent housing", 0),
    ],
)
def test_the_odds_of_an_encounter_in_two_rests(tables, lodging, chance):
    @rule
    def two_rests(dice: Dice, tables: Tables) -> bool:
        return is_disturbed(dice, tables, lodging) or is_disturbed(dice, tables, lodging)

    assert rule_odds(two_rests, tables=tables).chances["no"] == 1 - chance


def test_an_opulent_rest_replaces_the_count_of_tests(tables):
    log = rest_in_infinigrad(Dice(faces=[4]), tables, InfinigradLog(tests_with_advantage=5), "Opulent housing").state
    assert log.use_advantage().tests_with_advantage == 3
    with pytest.raises(RollbookError, match="No advantage is left"):
        InfinigradLog().use_advantage()
