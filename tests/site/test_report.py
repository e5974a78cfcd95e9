import json

from rollbook_cli.report import as_json, as_text
from tests.site.detect.books import book, numbered, table

SOURCE = "Wait 2d6+1 days.\n\n" + table("d6 | Find", "3 or less | 1d4 ropes", "5+ | Tar") + numbered("Level | Hat", 2)


def test_json():
    report = json.loads(json.dumps(as_json(book({"sea/loot.md": SOURCE}))))
    page = report["pages"]["sea/loot.md"]
    assert (page["rolls"], page["cell_rolls"]) == (["2d6+1"], ["1d4"])
    assert page["tables"] == [
        {"line": 3, "id": "sea/loot#find", "title": "Find", "die": "1d6", "rows": [[1, 3, "1d4 ropes"], [5, 6, "Tar"]]}
        | {"columns": ["Find"], "mode": "row", "modifier": False, "pool": False, "links": []}
        | {"rule": "its header names its die"}
    ]
    (problem,) = report["problems"]
    assert problem.pop("message").startswith("no row for 4")
    assert problem == {"file": "sea/loot.md", "line": 3, "kind": "gap"}


def test_text_says_what_was_skipped_only_on_request():
    assert as_text(book(SOURCE), skipped=True).splitlines() == [
        "index.md:8: skipped: its rows are looked up, not rolled",
        "index.md:3: gap: no row for 4 in 'Find'. Add a row, or widen a range.",
        "",
        "Playable: 2 rolls, 1 table and 0 checks in 1 page.",
        "1 problem.",
    ]
    assert "skipped" not in as_text(book(SOURCE), skipped=False)


def test_why_names_the_rule_for_each_table():
    assert as_text(book(SOURCE), why=True).splitlines()[:2] == [
        "index.md:3: table, 1d6: its header names its die",
        "index.md:8: skipped: its rows are looked up, not rolled",
    ]


def test_an_unsure_block_is_listed_with_its_comment_and_is_no_problem():
    lines = as_text(book("## Gossip\n\n1. Ash\n2. Elm\n3. Fir\n4. Oak")).splitlines()
    assert lines[0].startswith("index.md:3: unsure: ")
    assert lines[0].endswith("put <!-- rollbook: die=d4 --> above.")
    assert lines[-1] == "No problems."
