import pytest

from rollbook.errors import RollbookError
from tests.site.generators.shelf import shelf

TOWN = shelf("Town\nName (editable):\nSize (editable): [d2]\nHomes: [@size x Home]", "Home\nAge: [d1000000]")
NAME, SIZE, FIRST_HOME = ".0", ".1", ".2.0.0"


def typed(result, path, words):
    return TOWN.ask("generator_edit", result, path=path, words=words)


def test_typed_words_outlast_a_roll_and_travel_with_the_state():
    result = TOWN.ask("generate", typed(TOWN.ask("generate"), NAME, " Île~_-\n *bell* "), seed=1)
    assert result["text"].startswith("Town\nName: Île~_- *bell*\nSize: ")
    assert r"Île\~\_- \*bell\*" in result["markdown"]
    assert result["state"].isascii()
    assert TOWN.ask("generator_reopen", result, forget=True) == result


def test_later_lines_follow_a_typed_number_until_it_is_cleared_or_unlocked():
    first = TOWN.ask("generate")
    larger = typed(first, SIZE, "7 or so")
    assert larger["text"].count("Age: ") == 7
    assert first["text"].partition("Homes")[2] in larger["text"]
    assert typed(larger, SIZE, " ") == TOWN.ask("generator_lock", larger, path=SIZE) == first


def test_a_line_that_a_lock_depends_on_cannot_be_changed():
    locked = TOWN.ask("generator_lock", typed(TOWN.ask("generate"), SIZE, "5"), path=FIRST_HOME)
    for op in ("generator_edit", "generator_lock"):
        with pytest.raises(RollbookError, match="Unlock that first"):
            TOWN.ask(op, locked, path=SIZE, words="0")


@pytest.mark.parametrize(
    ("words", "message"), [("few", "must hold a number"), ("101", "at most 100"), ("a" * 20_001, "at most 20,000")]
)
def test_words_that_cannot_be_used_are_refused(words, message):
    with pytest.raises(RollbookError, match=message):
        typed(TOWN.ask("generate"), SIZE, words)


def test_the_longest_words_in_any_script_travel_with_the_state():
    result = typed(TOWN.ask("generate"), NAME, "𐌰" * 20_000)
    assert TOWN.ask("generator_reopen", result)["text"].startswith(f"Town\nName: {'𐌰' * 20_000}\n")


def test_a_list_may_grow_and_shrink_around_a_locked_item():
    locked = TOWN.ask("generator_lock", typed(TOWN.ask("generate"), SIZE, "5"), path=FIRST_HOME)
    assert [typed(locked, SIZE, size)["text"].count("Age: ") for size in "91"] == [9, 1]


def test_words_for_a_line_that_has_gone_are_refused():
    with pytest.raises(RollbookError, match="no longer has this line"):
        typed(TOWN.ask("generate"), ".9", "Late")


def test_a_reader_chooses_a_row_by_its_number():
    made = shelf("Test\nNumber (editable): [d2]\n[Trades: Trade with @number]")
    texts = [made.ask("generator_edit", made.ask("generate"), path=".0", words=number)["text"] for number in "12"]
    assert [text.split()[-1] for text in texts] == ["Smith", "Judge"]


def test_a_line_with_a_lock_inside_it_cannot_be_typed_over():
    made = shelf("Test\nX (editable): [Home]", "Home\nAge: [d6]")
    with pytest.raises(RollbookError, match="Unlock that first"):
        made.ask(
            "generator_edit", made.ask("generator_lock", made.ask("generate"), path=".0.0.0.0"), path=".0", words="a"
        )
