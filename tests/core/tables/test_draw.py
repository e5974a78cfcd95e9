from collections import Counter

import pytest

from rollbook import Dice, RollbookError
from rollbook.tables.draw import MAX_DEPTH, MAX_ROWS, draw
from rollbook.tables.model import CellPart, Row, Table
from rollbook.tables.store import TableStore


def table(name, die, rows, **options):
    """Rows map a total or a span to a cell, or to a list of cells. A cell is text or a tuple of parts."""
    made = []
    for key, cells in rows.items():
        cells = cells if isinstance(cells, list) else [cells]
        span = key if isinstance(key, tuple) else (key, key)
        made.append(Row((span,), tuple((CellPart(cell),) if isinstance(cell, str) else cell for cell in cells)))
    return Table(name, name, die, tuple(made), **options)


BOOK = TableStore(
    [
        table("Wind", "2d6", {(None, 5): "Calm", (6, 9): "Breeze", (10, None): "Gale"}),
        table("Gap", "1d6", {(1, 2): "Low", (4, 5): "High"}),
        table("Inn", "1d2", {1: ["Red", "Eel"], 2: ["Old", "Oar"]}, columns=("First", "Second"), mode="each"),
        table("Percent", "1d100", {(1, 99): "Weed", 100: "Crown"}),
        table(
            "Find",
            "1d4",
            {
                1: (CellPart("2d4", "roll", "2d4"), CellPart(" kegs")),
                2: (CellPart("Winds", "table", "Wind", "1d2"),),
                3: (CellPart("Twice", "other", times="2"),),
                4: (CellPart("Again", "again", times="2"),),
            },
        ),
        table("Loop", "1d1", {1: (CellPart("On", "again"),)}),
        table("Swarm", "1d1", {1: (CellPart("More", "again", times="50"),)}),
        table("Heavy", "1d1", {1: (CellPart("9000d6", "roll", "9000d6"), CellPart("More", "again", times="2"))}),
        table("Bell", "10d10", {10: "Least", 11: "Next", (12, 100): "Most"}),
    ]
)


def drawn(name, faces=(), **options):
    dice = Dice(faces=list(faces))
    result = draw(BOOK, name, dice, **options)
    dice.finish()
    return str(result)


def test_a_total_finds_its_range_and_open_ends():
    assert drawn("Wind", [1, 1, 3, 3, 6, 6], count=3) == "Wind [2]: Calm\nWind [6]: Breeze\nWind [12]: Gale"


def test_a_roll_in_a_gap_or_past_the_rows_says_so():
    assert drawn("Gap", [3]) == "Gap [3]: The table has no row for 3."
    assert drawn("Gap", [6]) == "Gap [6]: The table has no row for 6."


def test_a_modified_roll_past_the_end_takes_the_end_row():
    assert drawn("Gap", [5], modifier=3) == "Gap [8]: High (8 is off the table, so the nearest row is used.)"


def test_columns_are_read_together_apart_or_alone():
    assert drawn("Inn", [1, 2]) == "Inn [1]: First: Red\nInn [2]: Second: Oar"
    assert drawn("Inn", [2], mode="row") == "Inn [2]: First: Old; Second: Oar"
    assert drawn("Inn", [1], column=1) == "Inn [1]: Second: Eel"


def test_dice_and_tables_in_a_row_are_resolved():
    assert drawn("Find", [1, 2, 3]) == "Find [1]: 5 (2d4) kegs"
    assert drawn("Find", [2, 2, 1, 1, 6, 5]) == "Find [2]: Winds\n  Wind [2]: Calm\n  Wind [11]: Gale"


def test_words_that_only_point_to_other_draws_give_way_to_them():
    result = draw(BOOK, "Find", Dice(faces=[4, 1, 2, 3, 2, 2, 1, 1, 6, 6]))
    assert (result.text, result.results) == ("5 (2d4) kegs; Calm; Gale", ["5 (2d4) kegs", "Calm", "Gale"])


def test_a_draw_of_too_many_dice_is_refused():
    with pytest.raises(RollbookError, match="too many dice"):
        draw(BOOK, "Heavy", Dice(seed=1))


def test_a_row_that_ignores_itself_is_rerolled_at_every_depth():
    lines = drawn("Find", [3, 3, 1, 1, 1, 4, 3, 1, 2, 2, 1, 3, 3]).splitlines()
    assert lines[:3] == ["Find [3]: Twice", "  Find [1]: 2 (2d4) kegs", "  Find [4]: Again"]
    assert lines[3:] == ["    Find [1]: 4 (2d4) kegs", "    Find [1]: 6 (2d4) kegs"]


def test_without_repeats_a_drawn_row_is_rerolled_until_none_is_left():
    text = drawn("Wind", [1, 1, 2, 2, 4, 4, 5, 5], count=4, repeats=False)
    assert text == "Wind [2]: Calm\nWind [8]: Breeze\nWind [10]: Gale\nNo rows are left to draw."


def test_rare_rows_are_reached_without_repeats_in_proportion():
    dice = Dice(seed=1)
    seconds = Counter(draw(BOOK, "Bell", dice, count=2, repeats=False).rows[1].row for _ in range(440))
    assert set(seconds) == {0, 1}
    assert 20 < seconds[0] < 60  # one way to roll 10, ten ways to roll 11


def test_physical_dice_are_read_as_faces():
    assert drawn("Wind", [4, 5], modifier=1) == "Wind [10]: Gale"
    assert drawn("Inn", [2, 1]) == "Inn [2]: First: Old\nInn [1]: Second: Eel"
    assert drawn("Percent", [0]) == "Percent [100]: Crown"
    with pytest.raises(RollbookError, match="d6 cannot show 13"):
        drawn("Wind", [13])


def test_endless_results_stop_at_the_limits():
    lines = str(draw(BOOK, "Loop", Dice(seed=1))).splitlines()
    assert len(lines) == MAX_DEPTH + 2
    assert "nest at most" in lines[-1]
    text = str(draw(BOOK, "Swarm", Dice(seed=1)))
    assert text.count("Swarm [1]") == MAX_ROWS
    assert f"at most {MAX_ROWS} rows" in text


@pytest.mark.parametrize("options", [{"count": 0}, {"count": 101}, {"column": 2}, {"die": "2d"}])
def test_impossible_requests_are_refused(options):
    with pytest.raises(RollbookError):
        drawn("Wind", [1, 1] * 200, **options)


def test_each_rows_chance_follows_the_modifier():
    assert BOOK.table_roll("Wind").weights() == [10, 20, 6]
    assert BOOK.table_roll("Wind", modifier=2).weights() == [3, 18, 15]


def test_a_lone_die_is_sent_as_its_sides_and_other_rolls_as_their_working():
    def row(name, faces, **options):
        [sent] = draw(BOOK, name, Dice(faces=faces), **options).to_json()["rows"]
        return sent["sides"], bool(sent["roll"])

    assert row("Percent", [7]) == ("100", False)
    assert row("Wind", [3, 4]) == row("Percent", [7], modifier=1) == ("", True)
