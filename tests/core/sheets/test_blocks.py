import json
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import RollbookError, Tables
from rollbook.blocks.sheet import compile_block
from rollbook.forms.choices import rows_in
from rollbook.rules.play import RuleCall
from rollbook.rules.rule import actions_of
from rollbook.sheets.sheet import layout_of
from rollbook.sheets.starting_values import offered_values
from rollbook.sheets.view import view
from rollbook.tables.lookup_table import AxisKey, FoundCell, LookupTable
from rollbook.tables.store import INDEX_ID, TableStore
from rollbook_site.blocks.form_json import rule_json, sheet_items

BLOCK = """Scout
# Defence uses a value from further down.
Defence = 10 + @bonus + @role.guard
Bonus = floor((@might - 10) / 2)
Might: 3 to 18, start 14
Luck: number, start 2d6
Role: one of Guide, Guard
Task: one of Easy (8), Hard (−2), start Hard
Ills: any of Wet, Cold
Größe: 0 or more
Hit Points: track up to 4 + @bonus
Gear: list of Item, Weight (number), Worn (yes or no)
Load = @gear.weight + @gear.worn + @gear + @ills + @ills.wet + @task + @größe
Save = look up @role, @might in Saves
Margin = @save - @hit_points.max
Points: budget @might of 15
require @luck < 12: Nobody is that lucky.
Strike: roll 1d20 + @bonus
Rest: set Hit Points to @hit_points + 1d8; set Luck to @luck - 1
"""
SAVES = {
    "rows": [["Guide", []], ["Guard", []]],
    "columns": [["up to 12", [[None, 12]]], ["13+", [[13, None]]]],
    "cells": [["9", "+7"], ["8", "none"]],
}


@pytest.fixture
def tables():
    store = TableStore()
    store.load({"id": "p#=saves", "title": "Saves", "lookup": SAVES})
    store.load({"id": INDEX_ID, "names": [["p#=saves", "Saves", [], ["lookup"]]]})
    return Tables(store, "p")


def seen(tables, **values):
    return view(compile_block(BLOCK).from_raw(values, tables))


def test_every_kind_of_value_feeds_formulas(tables):
    gear = [{"weight": "3", "worn": True}, {"weight": 2}]
    sheet = seen(tables, luck=5, gear=gear, ills=["Wet", "Cold"], grösse="100", hit_points=99)
    assert {name: value for name, (value, _) in sheet["derived"].items()} == {
        "defence": "12",
        "bonus": "2",
        "load": "109",
        "save": "+7",
        "margin": "1",
        "points": "14 of 15",
    }
    assert sheet["derived"]["bonus"][1] == "(14 − 10) ÷ 2, rounded down"
    assert (sheet["tracks"]["hit_points"]["value"], sheet["errors"], sheet["problems"]) == (6, {}, [])
    assert sheet["rolls"] == {"line_18": {"variables": {"bonus": "2"}}}
    assert tables.marks() == [("p#=saves", 0, 1)]


def test_an_empty_field_blanks_what_depends_on_it_and_nothing_else(tables):
    sheet = seen(tables, might="")
    assert sheet["errors"] == {"might": "Might is empty.", "luck": "Luck is empty."}
    assert sheet["derived"]["defence"] == ("—", "Might is empty.")
    assert sheet["derived"]["load"][0] == "-2"
    assert sheet["tracks"]["hit_points"] is None
    assert sheet["rolls"]["line_18"] == {"error": "Might is empty."}


def test_budgets_requirements_and_cells_that_are_no_number_give_reasons(tables):
    sheet = seen(tables, might=18, luck=12, role="Guard")
    assert sheet["problems"] == ["Points: 3 too many.", "Nobody is that lucky."]
    assert sheet["derived"]["margin"] == ("—", "Saves, Guard, 13+ is 'none', which is not one number.")


def test_an_action_changes_the_sheet_and_a_track_stops_at_its_top(tables):
    rest = actions_of(compile_block(BLOCK))["line_19"]
    played = RuleCall(rest, {}, {"sheet": {"hit_points": 1, "luck": 4}}, tables).play(faces=[8])
    assert played.changes == {"sheet": {"hit_points": 6, "luck": 3}}


def test_choices_come_from_a_tables_rows(tables):
    lines = "Role: one from Saves\nAlso: any from Saves, start guard\nCrew: list of Job (one from Saves)"
    kind = compile_block(f"Post\n{lines}\nSave = look up @role in Saves\nHats = @also + @crew")
    role, also, crew = layout_of(kind).with_rows(rows_in(tables)).fields.values()
    assert (role.default, also.default, crew.fields[0].default) == ("Guide", ["Guard"], {"job": "Guide"})
    assert [view(kind.from_raw(raw, tables))["derived"]["save"][0] for raw in ({}, {"role": "guard"})] == ["9", "8"]
    assert view(kind.from_raw({"crew": [{"job": "Cook"}]}, tables))["errors"] == {
        "crew.0.job": "Job is 'Cook', but must be one of Guide, Guard."
    }
    with pytest.raises(RollbookError, match="default of role"):
        layout_of(compile_block("Post\nRole: one from Saves, start Cook")).with_rows(rows_in(tables))


def test_a_characters_values_are_offered_as_the_form_would_hold_them(tables):
    form = compile_block("Form\nSave: number\nRole: one of GUIDE, GUARD\nLuck: number\nGear: text\nOther: text")
    offered = offered_values(compile_block(BLOCK).from_raw({}, tables), layout_of(form).fields.values())
    assert offered == {"save": 7, "role": "GUIDE", "luck": ""}


def test_a_value_of_any_depth_is_marked_where_one_is_wanted(tables):
    deep = []
    for _ in range(20_000):
        deep = [deep]
    assert seen(tables, might=deep, role=deep, ills=deep, luck=1)["errors"].keys() == {"might", "role", "ills"}


def test_a_long_chain_of_formulas_needs_no_deep_stack():
    lines = [f"V{n} = @v{n + 1} + 1" for n in range(2000)]
    sheet = compile_block("\n".join(["Chain", *lines, "V2000: number"])).from_raw({})
    assert view(sheet)["derived"]["v0"][0] == "2000"


@pytest.mark.parametrize(
    ("lines", "line", "phrase"),
    [
        ("A = @b\nB = @c\nC: track up to @a", 2, "A cycle: @a needs @b needs @c needs @a"),
        ("A: number\nB = @z", 3, "@z is not on this sheet"),
        ("A: number\na: text", 3, "above already"),
        ("A: numbr", 2, "no kind of line"),
        ("A = 1d6", 2, "must hold still"),
        ("A = 1 +", 2, r"\^"),
        ("A: text\nB = @a", 3, "is text"),
        ("A: 1 to 6, start 9", 2, "at most 6"),
        ("A = 1\nGo: set A to 2", 3, "set LABEL to FORMULA"),
        ("A: one of Hard (8), Hard (12)", 2, "listed twice"),
        ("just words", 2, "Write `Label: kind`"),
    ],
)
def test_a_mistake_names_its_line(lines, line, phrase):
    with pytest.raises(RollbookError, match=phrase) as caught:
        compile_block(f"Title\n{lines}")
    assert caught.value.line == line


WORDS = [*BLOCK.split(), "\n", "\n", "\n", ",", "(", ")", ":", "=", "of", "shared", "saved as"]
raw = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["weight", "worn"]), inner),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(BLOCK)), st.integers(0, 9), st.sampled_from(WORDS)), max_size=3))
def test_any_edit_of_a_block_compiles_or_is_our_error(edits):
    text = BLOCK
    for position, cut, word in edits:
        text = text[:position] + word + text[position + cut :]
    try:
        kind = compile_block(text)
    except RollbookError:
        return
    items = sheet_items(layout_of(kind), lambda name: rule_json(actions_of(kind)[name], {}, []))
    assert json.dumps([*items, view(kind.from_raw({}))])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.dictionaries(st.sampled_from(["might", "role", "ills", "gear", "hit_points", "task", "gone"]), raw))
def test_any_imported_values_can_be_shown(values):
    assert view(compile_block(BLOCK).from_raw(values))["derived"].keys() >= {"defence", "load"}


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("+2", 2),
        ("−3", -3),
        ("1,000 gp", 1000),
        ("×½", Fraction(1, 2)),
        ("0.75", Fraction(3, 4)),
        (".5", Fraction(1, 2)),
        ("—2", -2),
        ("x3", 3),
        ("1½", Fraction(3, 2)),
        ("−1⅓", Fraction(-4, 3)),
        ("2 1/2 days", Fraction(5, 2)),
    ],
)
def test_a_cells_number(text, number):
    assert FoundCell(text, "", 0, 0, "").number == number


@pytest.mark.parametrize("text", ["", "2d6", "5-10", "3 or 4", "1,5", "d8", "2×3", "5k", "2 million", "9" * 5000])
def test_a_cell_that_is_not_one_number_is_never_guessed_at(text):
    with pytest.raises(RollbookError, match="not one number"):
        _ = FoundCell(text, "", 0, 0, "").number


def test_a_key_finds_the_row_with_its_own_sign():
    names = ["A+", "A", "A−", "Sword +1", "Half-elf"]
    rows = [*map(AxisKey, names), AxisKey("4-6", [[4, 6]])]
    grid = LookupTable("", "Grades", [AxisKey("Pay")], rows, [[""]] * len(rows))
    assert [grid.entry(key).row for key in ("a+", "a", "A-", "sword+1", "half elf", "5")] == [0, 1, 2, 3, 4, 5]
    for key in ("Sword -1", "", None):
        with pytest.raises(RollbookError, match="Grades"):
            grid.entry(key)


def test_tracks_that_top_one_another_are_each_worked_out_once():
    lines = [f"T{n + 1}: track up to (@t{n} + @t{n}.max) / 2" for n in reversed(range(600))]
    assert (
        view(compile_block("\n".join(["Chain", "T0: track up to 4", *lines])).from_raw({}))["tracks"]["t600"]["max"]
        == 4
    )
