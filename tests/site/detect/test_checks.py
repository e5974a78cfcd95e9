import pytest

from rollbook.tables.store import TableStore
from tests.site.detect.books import book, brief, page, table

MOVE = "2d6: 2..6 No; 7..9 Maybe; 10..12 Yes"


@pytest.mark.parametrize(
    ("source", "want"),
    [
        ("Roll +Cool.\n\n- On a 10+, Yes\n- On a 7–9, Maybe\n- On a miss, No", MOVE),
        ("Roll 2d6+Wits.\n\n**10+** Yes\n\n**7-9** Maybe\n\n**6 or less** No", MOVE),
        ("When you pry, roll+INT. On a **10+**, Yes On a 7-9, Maybe On a 6-, No", MOVE),
        ("Roll 2d6.\n10+: Yes\n7-9: Maybe\n6-: No", MOVE),
        ("Roll 2d6.\n\n" + table("Total | Outcome", "6- | No", "7-9 | Maybe", "10+ | Yes"), MOVE),
        (table("2d6+Stat | Outcome", "≤6 | No", "7-9 | Maybe", "10+ | Yes"), MOVE),
        ("Deal 1d6 damage, and roll +Hard.\n\n- 10+: Yes\n- 7-9: Maybe\n- 6-: No", MOVE),
        ("Würfle 2W6.\n\n- Bei 10+: Yes\n- Bei 7-9: Maybe\n- Bei 6-: No", MOVE),
        ("Roll 2d6.\n\n- 12+: Wow\n- 10+: Yes\n- 7-9: Maybe", "2d6: 7..9 Maybe; 10..11 Yes; 12 Wow"),
        ("Roll +Hot. On a 10+, Yes On a 7-9, pick 1:", "2d6: 7..9 pick 1:; 10..12 Yes"),
        ("Roll +Int.\n\n- On a hit, learn\n- On a 10+, Yes\n- On a 7-9, Maybe", "2d6: 7..9 Maybe; 10..12 Yes"),
        ("Roll 1d20.\n\n- 15+: Yes\n- 14 or less: No", "1d20: 1..14 No; 15..20 Yes"),
        ("Roll 2d6 and keep the highest.\n\n- 6: Success\n- 1-5: Failure", "2d6kh1: 1..5 Failure; 6 Success"),
        ("Roll 2d6.\n\n- Hit (8+): in\n- Miss (7-): out", "2d6: 2..7 Miss (7-): out; 8..12 Hit (8+): in"),
        ("Roll +Hot.\n\nOn a 10+, pick:\n\n- Ash\n- Elm\n\nOn a 7-9, Maybe", "2d6: 7..9 Maybe; 10..12 pick: Ash Elm"),
    ],
)
def test_checks(source, want):
    got = page(source)
    assert [f"{check['die']}: {brief(check['bands'])}" for check in got["checks"]] == [want]
    assert got["tables"] == got["problems"] == []


@pytest.mark.parametrize(
    "source",
    [
        "Roll a pool of dice.\n\n- Critical: Wow\n- 6: Success\n- 1-5: Failure",
        "Group rates:\n\n- 1-4: Full price\n- 5+: Half price",
        "Roll 2d6.\n\n" + table("Level | Outcome", "6- | No", "7-9 | Maybe", "10+ | Yes"),
    ],
)
def test_not_checks(source):
    assert page(source)["checks"] == []


def test_a_total_below_every_band_is_not_a_success():
    (found,) = book("When you **pry**, roll +Wits. On a 10+, yes. On a 7-9, maybe.").pages["index"].tables
    lookup = TableStore([found.table]).table_roll(found.table.id)
    assert found.table.title == "Pry"
    assert found.table.rows[lookup.row(4)].cells == ((),)
    assert len(found.places) == len(found.table.rows)


def test_moves_in_a_tight_list_take_their_own_names():
    moves = "".join(f"- **{name}:** roll +Dex. On a 10+, Yes On a 7-9, Maybe\n" for name in ("Sneak", "Climb"))
    assert [(check["title"], check["line"]) for check in page(moves)["checks"]] == [("Sneak", 1), ("Climb", 2)]
