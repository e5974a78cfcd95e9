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
    ]
    (problem,) = report["problems"]
    assert problem.pop("message").startswith("no row for 4")
    assert problem == {"file": "sea/loot.md", "line": 3, "kind": "gap"}


def test_text_says_what_was_skipped_only_on_request():
    assert as_text(book(SOURCE), skipped=True).splitlines() == [
        "index.md:3: gap: no row for 4 in 'Find'. Add a row, or widen a range.",
        "index.md:8: skipped: its rows are looked up by 'Level', not rolled",
        "",
        "Playable: 2 rolls, 1 table and 0 checks in 1 page.",
        "1 problem.",
    ]
    assert "skipped" not in as_text(book(SOURCE), skipped=False)
