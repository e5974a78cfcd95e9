"""Generators, sheets and rules share one store, in which a printed table stands once."""

import json

import pytest

from rollbook import Dice, Tables
from rollbook.generators import generate
from rollbook_site.blocks.tables import store_of, table_records
from rollbook_site.detect.lookup_tables import with_grids
from tests.site.detect.books import book, table
from tests.site.generators.shelf import shelf

WRECK = (
    "## Wrecks\n\n" + table("d4 | Salvage", "1-3 | Rope", "4 | Tar") + table("d4 | Hazard", "1-2 | Rot", "3-4 | Eels")
)
FARES = "## Fares\n\n" + table("Water | Pennies", "Still | 2", "Rough | 5")


def test_a_table_has_one_record_and_one_title():
    *records, index = json.loads(json.dumps(list(table_records(with_grids(book(WRECK + FARES))))))
    assert [(record["title"], "die" in record) for record in records] == [
        ("Salvage", True),
        ("Hazard", True),
        ("Fares", False),
    ]
    assert json.dumps(records).count("Rope") == 1
    assert [uses for *_, uses in index["names"]] == [["random", "lookup"], ["random", "lookup"], ["lookup"]]


@pytest.mark.parametrize("name", ["Hazard", "index#hazard"])
def test_one_name_both_rolls_a_table_and_looks_it_up(name):
    tables = Tables(store_of(with_grids(book(WRECK))), "index")
    assert (tables.draw(name, Dice(faces=[3])).text, tables.look_up(name, 3).text) == ("Eels", "Eels")


def test_a_table_still_answers_to_the_heading_above_it_when_it_has_another_title():
    source = "## Wrecks\n\n<!-- rollbook: title=Flotsam -->\n\n" + table("d4 | Find", "1-3 | Rope", "4 | Tar")
    tables = Tables(store_of(with_grids(book(source))), "index")
    assert [tables.look_up(name, 4).text for name in ("Wrecks", "Flotsam")] == ["Tar", "Tar"]


def test_a_generators_result_has_a_value_for_each_labelled_line():
    made = shelf("Hand\nEye colour: [Colours]\nAge (hidden): [d6 + 20]\nAged @age\nRich (if @age > 25): yes")
    result = generate(made.first, made.book, faces=[2, 3])
    assert result.to_json()["values"] == {"eye_colour": "Green", "age": "23"}
