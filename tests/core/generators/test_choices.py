import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook.errors import RollbookError
from rollbook.generators.state import checksum
from tests.site.generators.shelf import TABLES, shelf

TOWN = shelf(
    """
    Town
    Size: [d4]
    Flag: [3 different Colours]
    Gate: [different Colours]
    Wall (if @size > 2): [d1000] feet
    Wall (if d2 = 1): [Colours] fence
    Homes: [@size x Home]
    Finds: [d3 different Loot]
    Guests: [more Home]
    Next (on demand): [Town]
    """,
    """
    Home
    Owner: [Trades: Trade]
    Purse: [@owner.wage * d100] and @owner.tools
    Rooms (if @owner is Judge): [d3 x Colours]
    Cellar (on demand): [Loot]
    Shed: [Shed]
    """,
    """
    Shed
    Size (inherited): [d4]
    Tools: [@size different Colours]
    """,
)


def parts(node):
    for part in node.get("parts", ()):
        yield part
        yield from parts(part)


def words(part):
    """All that a part says, by path, but for what is still closed."""
    return {inner["path"]: inner.get("spans") for inner in (part, *parts(part)) if not inner.get("closed")}


def labelled(result, label):
    return next(part for part in parts(result) if part.get("label") == label)


def taps(result):
    found = [("generate", "")] * 5
    for part in parts(result):
        ops = ["generator_expand"] if part.get("closed") else ["generate", "generator_lock"]
        found += [(op, part["path"]) for op in ops] + [("generator_expand", part.get("more"))] * ("more" in part)
    return found


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.randoms(use_true_random=True))
def test_whatever_is_tapped_locks_hold_and_the_link_reproduces_it(random):
    result = TOWN.ask("generate", seed=random.random())
    for _ in range(20):
        op, path = random.choice(taps(result))
        before, seed = result, random.random()
        result = TOWN.ask(op, before, seed, path=path)
        assert TOWN.ask(op, before, seed, path=path, forget=True) == result
        now = words({"path": "", **result})
        for part in parts(before):
            if part.get("locked") or op != "generate":
                assert words(part).items() <= now.items()
        assert TOWN.ask("generator_reopen", result) == result
        colours = [*labelled(result, "Flag")["parts"], labelled(result, "Gate")]
        assert len({part["spans"][0] for part in colours}) == 4


def test_rerolling_one_part_changes_only_it_and_what_uses_it():
    made = shelf("Test\nA: [d1000000]\nB: [d1000000]\nC: [@a + 1]")
    first = made.ask("generate")
    second = made.ask("generate", first, 1, path=labelled(first, "A")["path"])
    (a, b, _), (new_a, new_b, new_c) = ([int(p["spans"][0]["text"]) for p in r["parts"]] for r in (first, second))
    assert (new_a != a, new_b, new_c) == (True, b, new_a + 1)
    assert [part.get("random") for part in second["parts"]] == [True, True, None]


def test_a_lock_holds_what_it_uses_and_no_more_until_it_is_undone():
    made = shelf("Test\nA: [d1000000]\nB: [d1000000]\nC: [@a + d6]")
    first = made.ask("generate")
    locked = made.ask("generator_lock", first, path=".2")
    assert [part.get("held") for part in locked["parts"]] == [True, None, True]
    rolled = made.ask("generate", locked, 1)
    assert [words(a) == words(b) for a, b in zip(first["parts"], rolled["parts"], strict=True)] == [True, False, True]
    freed = made.ask("generate", made.ask("generator_lock", rolled, path=".2"), 2)
    assert words(freed["parts"][0]) != words(first["parts"][0])
    assert len(freed["state"]) < len(rolled["state"])


@pytest.mark.parametrize(
    "blocks",
    [
        ["Test\nA (if d2 = 1): [3 different Colours]\nB: [different Colours]"],
        ["Test\nA (hidden, if d2 = 1): 0\n[Inner]", "Inner\nA (inherited): [d100]\nB: @a"],
    ],
)
def test_a_lock_holds_whatever_left_out_a_line_that_would_change_it(blocks):
    made = shelf(*blocks)
    for seed in range(20):
        before = labelled(first := made.ask("generate", seed=seed), "B")
        after = made.ask("generate", made.ask("generator_lock", first, path=before["path"]), seed + 100)
        assert labelled(after, "B")["spans"] == before["spans"]


def test_rerolling_one_of_two_different_results_leaves_the_other():
    made = shelf("Test\nX: [2 different Colours]")
    result = made.ask("generate")
    second, firsts = result["parts"][0]["parts"][1]["spans"], set()
    for seed in range(40):
        result = made.ask("generate", result, seed, path=".0.0.0")
        assert result["parts"][0]["parts"][1]["spans"] == second
        firsts.add(result["parts"][0]["parts"][0]["spans"][0])
    assert firsts == {"Red", "Green", "Blue", "Dark grey"} - set(second)


def test_adding_stops_when_nothing_different_is_left():
    made = shelf("Test\nX: [more different Colours]")
    result = made.ask("generate")
    for _ in range(5):
        result = made.ask("generator_expand", result, path=result["parts"][0]["more"])
    line = result["parts"][0]
    assert (len(line["parts"]), line.get("more"), line["note"]) == (4, None, "No different results are left.")


def test_any_slip_in_a_link_is_noticed():
    state = TOWN.ask("generator_lock", TOWN.ask("generate"), path=".1")["state"]
    cut = [state[:end] for end in range(len(state))]
    altered = [state[:n] + ("1" if state[n] == "0" else "0") + state[n + 1 :] for n in range(len(state))]
    for damaged in (*cut, *altered):
        with pytest.raises(RollbookError, match="damaged"):
            TOWN.ask("generator_reopen", state=damaged)


@pytest.mark.parametrize("seeds", ["_-" + "f" * 9000, "_-1_" + ".0" * 9000 + "-1", "_-1_.٣-1", "_.0-1", ""])
def test_a_link_that_no_result_could_give_is_damaged(seeds):
    body = f"1~{seeds}~~~0"
    with pytest.raises(RollbookError, match="damaged"):
        TOWN.ask("generate", state=f"{body}~{checksum(body)}")


def test_a_table_that_is_loaded_again_is_not_answered_from_memory():
    made = shelf("Test\nX: [Inner]", "Inner\nY: [Colours with 1]")
    result = made.ask("generate")
    made.book.add(shelf(tables=TABLES.replace("Red", "Pink")).book.table_roll("tables#colours").table)
    assert made.ask("generator_reopen", result) == {"changed": True}


def test_a_link_in_a_later_format_says_so():
    with pytest.raises(RollbookError, match="newer version"):
        TOWN.ask("generator_reopen", state=f"2~anything~{checksum('2~anything')}")


def test_a_link_survives_only_those_changes_that_leave_its_result_alone():
    block = "Test\nX: [4 different Colours]"
    result = shelf(block).ask("generate")
    assert shelf(block, tables=TABLES.replace("Smith", "Cook")).ask("generator_reopen", result) == result
    assert shelf(block, tables=TABLES.replace("Red", "Pink")).ask("generator_reopen", result) == {"changed": True}


def test_a_link_to_a_result_that_can_no_longer_be_made_says_that_it_changed():
    block = "Test\nT: [Trades: Wage]\nX: [@t * 2]"
    result = shelf(block).ask("generate")
    edited = shelf(block, tables=TABLES.replace("| 5 |", "| Low |").replace("1,200", "High"))
    assert edited.ask("generator_reopen", result) == {"changed": True}
