import pytest

from tests.site.detect.books import book, numbered, page, table


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (table("d8 | Find", "1-3 | Mud", "5 | Tar", "8 | Gold"), "gap: no row for 4, 6-7 in 'Find'. Add a row"),
        (table("d6 | Find", "1-4 | Mud", "3-6 | Tar"), "overlap: more than one row for 3-4 in 'Find'."),
        (numbered("d20 | Find", 4), "gap: no row for 5-20 in 'Find'. The rows fit d4, not d20"),
        (numbered("d6 | Find", 8), "unreachable: d6 cannot roll 7-8 in 'Find'. The rows fit d8, not d6"),
        (numbered("2d6 | Find", 12), "unreachable: 2d6 cannot roll 1 in 'Find'. The rows fit d12"),
        (numbered("d12 | Find", 11, start=2), "gap: no row for 1 in 'Find'. The rows fit 2d6"),
        (numbered("d6 | Find", 7), "unreachable: d6 cannot roll 7 in 'Find'. Correct the rows"),
        (table("d4 | Find", "1 | Mud", "2 | Tar", "2 | Wax", "3-4 | Gold"), "overlap: more than one row for 2"),
        (table("d66 | Find", "11-26 | Mud", "32-66 | Tar"), "gap: no row for 31 in"),
        ("## d6 trees\n\n1. Ash\n2. Elm\n3. Fir\n4. Oak\n5. Yew", "gap: no row for 6 in 'Trees'"),
        ("Roll 2d6.\n\n- 10+: Yes\n- 8-9: Maybe\n- 6-: No", "gap: no row for 7"),
    ],
)
def test_rows_against_the_die(source, problem):
    (got,) = page(source)["problems"]
    assert got.startswith(problem)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("[Bottles](#botles)", "Did you mean '#bottles'?"),
        ("Roll on [Kegs](#kegs)", "index.md has no #kegs"),
        ("Roll on [Art](artt.md)", "Did you mean 'art.md'?"),
        ("Roll on the Botles table", "Did you mean 'Bottles'?"),
        ("`dice: [[art^nothing]]`", "art.md has no #nothing"),
    ],
)
def test_dead_links(text, hint):
    source = table("d2 | Find", "1 | Mud", f"2 | {text}") + "## Bottles\n\n" + numbered("d2 | Inside", 2)
    (problem,) = book({"index.md": source, "art.md": numbered("d2 | Art", 2)}).problems
    assert (problem.kind, problem.line) == ("dead-link", 4)
    assert hint in problem.message


def linked_tables(**rows):
    return "".join(f"## {name}\n\n" + table("d2 | Result", f"1 | {a}", f"2 | {b}") for name, (a, b) in rows.items())


def test_a_loop_with_no_way_out_is_reported_once():
    source = linked_tables(In=("[A](#a)", "[A](#a)"), A=("[B](#b)", "[B](#b)"), B=("[A](#a)", "Roll again"))
    (problem,) = page(source)["problems"]
    assert problem.startswith("cycle:")
    assert "A -> B -> A" in problem


def test_a_loop_that_a_row_leaves_is_fine():
    assert not page(linked_tables(A=("[B](#b)", "[B](#b)"), B=("[A](#a)", "Mud")))["problems"]
