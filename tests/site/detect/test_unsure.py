"""A block that may be a table stays as printed, can be picked from, and is settled by one comment."""

import pytest

from rollbook.tables.model import cell_text
from tests.site.detect.books import book, numbered, page, table
from tests.site.detect.test_printings import cases

GOSSIP = "## Gossip\n\n1. Ash\n2. Elm\n3. Fir\n4. Oak\n\n"
UNSURE = [case for case in cases() if "unsure" in case.values[1]]


@pytest.mark.parametrize(("source", "findings"), UNSURE)
def test_the_suggested_comment_makes_it_a_table(source, findings):
    doubt = page(source)["unsure"][0]
    lines = source.split("\n")
    lines.insert(doubt["line"] - 1, doubt["comment"])
    settled = page("\n".join(lines))
    assert [found["line"] for found in settled["tables"]] == [doubt["line"] + 1]
    assert len(settled["unsure"]) == findings.count("unsure") - 1


def test_plain_settles_it_the_other_way():
    got = page(GOSSIP.replace("1.", "<!-- rollbook: plain -->\n1."))
    assert got["unsure"] == got["tables"] == got["problems"] == []


def test_a_pick_has_every_result_apart_and_one_face_for_each():
    (pick,) = book(table("d4 | Lamp", "1-3 | Horn", " | Paper", "4 | Brass")).pages["index"].picks
    assert pick.table.die == "1d3"
    assert sorted(cell_text(row.cells[0]) for row in pick.table.rows) == ["Brass", "Horn", "Paper"]


def test_an_unsure_block_renames_no_table():
    assert [(found["id"], found["title"]) for found in page(GOSSIP + numbered("d4 | Result", 4))["tables"]] == [
        ("index#gossip", "Gossip")
    ]


def test_a_span_on_one_note_does_not_make_a_table_of_the_same_block_id_in_another():
    block = table("Rank", "Petty", "Grim") + "^table\n"
    pages = book({"a.md": "`dice: [[a^table]]`\n\n" + block, "b.md": block}).pages
    assert (len(pages["a"].tables), len(pages["b"].tables)) == (1, 0)
