"""Names that differ only in a sign are different names, though their ids have no signs."""

import pytest

from rollbook_site.blocks.generators.alternatives import Plan
from rollbook_site.blocks.generators.sections import outline
from tests.site.detect.books import book, numbered, table


def page_with(result, *names, **settings):
    source = "# Meetings\n\n" + table("d2 | Meeting", f"1 | {result}", "2 | Nobody")
    source += "".join(f"## {name}\n\n" + numbered("d2 | Mood", 2) for name in names)
    return book(source, **settings)


def titles_drawn(linked):
    first, *others = (found.table for found in linked.pages["index"].tables)
    return [other.title for other in others if other.id in first.links()]


@pytest.mark.parametrize(
    "wording", ["Roll on {}", "Roll on the {} table", "Roll twice on {}.", "`dice: [[#{}]]`", "A [{}] mood"]
)
@pytest.mark.parametrize(
    ("name", "other"),
    [("Reaction -1", "Reaction +1"), ("Reaction +1", "Reaction −1"), ("Level 5+", "Level 5"), ("Hp ≤3", "Hp ≥3")],
)
def test_a_result_rolls_the_table_with_its_own_sign(wording, name, other):
    result = wording.format(name)
    assert titles_drawn(page_with(result, other, name)) == [name]
    assert titles_drawn(page_with(result, name, other)) == [name]
    if other != "Level 5":
        assert titles_drawn(page_with(result, other)) == []


def test_any_minus_will_do_and_a_sign_may_open_a_name():
    assert titles_drawn(page_with("Roll on Reaction −1", "Reaction +1", "Reaction -1")) == ["Reaction -1"]
    assert titles_drawn(page_with("Roll on the -1 Morale table", "+1 Morale", "-1 Morale")) == ["-1 Morale"]


def test_a_link_goes_by_its_exact_anchor():
    assert titles_drawn(page_with("[this](#reaction--1)", "Reaction +1", "Reaction -1")) == ["Reaction -1"]


def test_roll_all_waits_for_the_table_with_the_same_sign():
    page = page_with("Reaction -1", "Reaction +1", "Reaction -1").pages["index"]
    lines = Plan(outline(page)[0], page.tables).lines
    waiting = [(line.label, bool(line.condition)) for line in lines]
    assert waiting == [("Meetings", False), ("Reaction -1", True), ("Reaction +1", False)]


@pytest.mark.parametrize(("heading", "changed"), [("reaction −1", "Reaction -1"), ("Level 5", "Level 5+")])
def test_an_override_goes_to_the_heading_with_its_sign(heading, changed):
    overrides = [{"file": "index.md", "heading": heading, "modifier": True}]
    linked = page_with("Rain", "Reaction +1", "Reaction -1", "Level 5+", overrides=overrides)
    assert [found.table.title for found in linked.pages["index"].tables if found.table.modifier] == [changed]


def test_ids_have_no_signs_and_one_spelling_of_each_letter():
    linked = page_with("Rain", "Reaction +1", "Reaction -1", "Cafe\u0301 \ufb01nds ½")
    ids = [found.table.id for found in linked.pages["index"].tables[1:]]
    assert ids == ["index#reaction-1", "index#reaction-1-2", "index#caf\u00e9-finds-1-2"]
