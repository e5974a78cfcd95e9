import pytest

from rollbook_cli.report import as_json, as_text
from tests.site.detect.books import book, brief, numbered, page

PLUS = "With two weapons, keep the **highest** of both\ndice (written with a plus, as in d6+d6)."
POOLS = "You roll several dice at once, and read the *single highest*."
BANDS = "- **6:** Yes.\n- **4/5:** Maybe.\n- **1-3:** No."


def with_rules(rules, text, **settings):
    return book({"index.md": text, "rules.md": f"# Rules\n\n{rules}"}, **settings)


def first_page(rules, text, **settings):
    return as_json(with_rules(rules, text, **settings))["pages"]["index.md"]


@pytest.mark.parametrize(
    "rules",
    [
        PLUS,
        "A plus sign between dice means that you keep the higher.",
        "Damage such as `d6+d6` means roll both and use the highest, rather than adding them.",
    ],
)
def test_a_plus_keeps_the_highest_where_the_book_says_so(rules):
    assert first_page(rules, "Claws (d8+d8), and 1d6+1d6 coins.")["rolls"] == ["{1d8,1d8}kh1", "1d6+1d6"]


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "With advantage, roll d20+d20 and keep the highest.",
        "Keep the highest die. Damage is written as d6+d6.",
        "d6+d6 means that you add both dice, and do not keep the highest.",
        "In other games d6+d6 means keep the highest.",
        "- d6+d6 means two attacks\n- Keep the highest initiative",
    ],
)
def test_other_books_add(rules):
    report = as_json(with_rules(rules, "Claws (d8+d8)"))
    assert (report["pages"]["index.md"]["rolls"], report["notes"]) == (["1d8+1d8"], [])


def test_check_says_where_it_read_that_and_the_setting_overrules_it():
    linked = with_rules(PLUS, "Claws (d8+d8)")
    assert as_text(linked).startswith("rules.md:3: note: the book says here that dice joined by a plus keep")
    assert not linked.problems
    report = as_json(with_rules(PLUS, "Claws (d8+d8)", added_dice="sum"))
    assert (report["pages"]["index.md"]["rolls"], report["notes"]) == (["1d8+1d8"], [])


def test_a_tables_keys_still_show_what_its_dice_mean():
    tables = first_page(PLUS, numbered("d6+d6 | Find", 11, start=2) + numbered("d4+d4 | Head | Foot", 4))["tables"]
    assert [(table["die"], table["mode"]) for table in tables] == [("1d6+1d6", "row"), ("1d4", "each")]


@pytest.mark.parametrize(
    ("rules", "text", "pools"),
    [
        (POOLS, f"Roll your Tier.\n\n{BANDS}", [True]),
        ("", f"Roll 1d6 for each dot, and take the highest.\n\n{BANDS}", [True]),
        ("", f"Roll your Tier.\n\n{BANDS}", []),
        (POOLS, f"Roll 1d6.\n\n{BANDS}", [False]),
        (POOLS, f"Roll 3d6 and keep the highest.\n\n{BANDS}", [False]),
        (POOLS, f"Are they hunted, at each level of heat?\n\n{BANDS}", []),
        (POOLS, "You roll to win (on a 6), to win at a cost (on a 4/5), or to lose (on a 1-3).", []),
    ],
)
def test_bands_are_a_pools_where_the_book_reads_the_highest(rules, text, pools):
    assert [check["pool"] for check in first_page(rules, text)["checks"]] == pools


@pytest.mark.parametrize(
    "bands",
    [
        f"- **Critical**: Wow.\n{BANDS}",
        f"{BANDS}\n- More than one 6: Wow.",
        f"- **Critical:** Wow.\n{BANDS}".replace("- ", "\n"),
        "Result | Effect\n-|-\n1-3 | No.\n4/5 | Maybe.\n6 | Yes.\nCritical | Wow.",
    ],
)
def test_a_six_does_not_hide_a_critical(bands):
    got = page(f"Roll your dice pool, and take the highest.\n\n{bands}")
    (found,) = got["checks"] + got["tables"]
    assert brief(found.get("bands") or found["rows"]) == "1..3 No.; 4..5 Maybe.; 6 Yes. If it is a critical: Wow."


@pytest.mark.parametrize(
    ("rules", "kept"),
    [
        ("Roll an extra d20: with **advantage** the lower result is used and with disadvantage, the higher.", "low"),
        ("You may roll with Advantage. Roll 2d20 and take the **lowest** result.", "low"),
        ("Use the higher of the two rolls if you have advantage, and the lower if you have disadvantage.", "high"),
        ("With disadvantage, roll twice and drop the lower die.", "low"),
        ("Mit Vorteil würfelst du zweimal und nimmst das niedrigere Ergebnis.", "low"),
        ("With advantage, keep the better die.", ""),
        ("For an advantage, take the higher ground, or use some high-powered guns.", ""),
        ("Advantage and disadvantage: roll twice and take the higher.", ""),
        ("With advantage, keep the lower.\n\nFor damage with advantage, keep the higher.", ""),
        ("<!-- With advantage, keep the lower. --><p hidden>With advantage, keep the lower.</p>", ""),
    ],
)
def test_advantage_is_what_the_book_defines(rules, kept):
    assert with_rules(rules, "Roll d20.").pages["index"].advantage == kept
