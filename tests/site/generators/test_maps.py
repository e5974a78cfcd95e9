"""Maps, dice read as digits, and inherited lines."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import RollbookError
from tests.site.generators.shelf import TABLES, shelf, titled

TOWN = shelf(
    "Town\nLanes (as a map): [d6 x Lane]\nFirsts: @lanes\nPaints (as a map): [2 different Colours]",
    "Lane\nSize (hidden): [d4]\nPaint: [Colours]\nHomes (as a map): [@size x Home]",
    "Home\nPaint (inherited): [Colours]\nDoor: @paint\nPrice: [6d10 as digits]",
)


@pytest.mark.parametrize(
    ("dice", "faces", "number"),
    [
        ("3d10", [3, 9, 6], 396),
        ("3d10", [10, 4, 10], 40),
        ("2d10", [10, 10], 100),
        ("d10", [10], 10),
        ("2D6", [6, 1], 61),
    ],
)
def test_dice_are_read_as_digits(dice, faces, number):
    made = shelf(f"Test\nN: [{dice} as digits]\nTwice: [@n * 2]")
    assert made.lines(faces=faces) == [f"N: {number}", f"Twice: {2 * number}"]


def test_the_dice_in_a_lines_words_are_read_as_digits():
    wares = titled("Wares", "Ware", "Ale `2d10`, bed `d6`, mule `2d20`", "Rope 2d6 pence")
    made = shelf("Test\nWare (hidden): [Wares]\nPrice: [@ware as digits]", tables=TABLES + wares)
    assert made.lines(faces=[1, 4, 2, 5]) == ["Price: Ale 42, bed 5, mule 2d20"]
    assert made.lines(faces=[2, 1, 1, 6, 3]) == ["Price: Rope 63 pence"]


def test_digits_show_their_working_and_words_without_dice_cannot_be_rerolled():
    _, number, words = shelf("Test\nA: free\nN: [2d6 as digits]\nB: [@a as digits]").ask("generate")["parts"]
    [span] = number["spans"]
    assert span["roll"] == f"2d6 as digits: [{', '.join(span['text'])}] = {span['text']}"
    assert (number.get("random"), words.get("random")) == (True, None)


def test_a_line_is_inherited_from_the_nearest_generator_that_has_it():
    made = shelf(
        "Top\nTrade: [Trades: Trade]\nA: [Between]\nB: [Own]",
        "Between\n[Pay]",
        "Own\nTrade (hidden): [Trades: Trade]\n[Pay]",
        "Pay\nTrade (inherited): [Trades: Trade]\n@trade for @trade.wage",
    )
    assert made.lines(faces=[1, 2]) == ["Trade: Smith", "A: Smith for 5", "B: Judge for 1,200"]


def test_a_line_with_nothing_to_inherit_is_rolled_and_shown():
    made = shelf("Door\nPaint (inherited): [Colours]\nLook (if @paint is Gold): Rich", "Palace\nPaint: Gold\n[Door]")
    assert made.lines(faces=[3]) == ["Paint: Blue"]


def test_a_lock_holds_the_line_that_it_inherits():
    made = shelf("Top\nN: [d1000000]\nInner: [Inner]", "Inner\nN (inherited): 0\nCopy: @n")
    first = made.ask("generate")
    assert made.ask("generate", first, seed=1)["text"] != first["text"]
    locked = made.ask("generator_lock", first, path=first["parts"][1]["parts"][0]["path"])
    assert made.ask("generate", locked, seed=1)["text"] == first["text"]


@given(st.integers(0, 10**6), st.booleans())
@settings(derandomize=True, deadline=None, max_examples=30)
def test_an_outline_has_the_cells_of_the_whole_result_and_no_more(seed, is_first):
    before = None if is_first else TOWN.ask("generate", seed="before")
    outline = TOWN.ask("generate", before, seed, outline=True)
    whole = TOWN.ask("generate", before, outline["seed"])
    lanes, *others = whole["parts"]
    cells = [{**lane, "parts": lane["parts"][:1]} for lane in lanes["parts"]]
    assert lanes["map"]
    assert outline == {"seed": str(seed), "parts": [{**lanes, "parts": cells}, *others]}
    assert whole["text"].count("Price") >= len(cells)


def test_without_a_map_the_first_answer_is_whole():
    plain = shelf("Test\nX: [Colours]")
    assert plain.ask("generate", outline=True) == plain.ask("generate")


def test_cells_change_places_and_stay_there_until_the_map_is_rolled():
    made = shelf("Town\nSize (editable): 4\nWards (as a map): [@size x Colours]")

    def cells(result):
        return [cell["path"][-1] for cell in result["parts"][1]["parts"]]

    moved = made.ask("generator_swap", made.ask("generate"), path=".1.0.0", other=".1.0.2")
    moved = made.ask("generator_swap", moved, path=".1.0.0", other=".1.0.3")
    assert cells(moved) == list("2130")
    assert made.ask("generator_reopen", moved, forget=True) == moved
    assert cells(made.ask("generate", moved, path=".1.0.3")) == list("2130")
    assert cells(made.ask("generator_edit", moved, path=".0", words="3")) == list("210")
    assert cells(made.ask("generate", moved, path=".1")) == list("0123")


@pytest.mark.parametrize("words", ["-3", "2.5", "1½"])
def test_a_typed_count_is_a_whole_number(words):
    made = shelf("Town\nSize (editable): [d4]\nWards: [@size x Colours]")
    with pytest.raises(RollbookError, match="whole number, 0 or more"):
        made.ask("generator_edit", made.ask("generate"), path=".0", words=words)
