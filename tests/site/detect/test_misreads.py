"""Small books that once gave a wrong result. `misreads/expected.json` says what each must give, and why."""

import json
from pathlib import Path

import pytest

from rollbook import Dice, RollbookError, odds
from rollbook.tables.draw import draw
from rollbook_site.blocks.tables import store_of
from rollbook_site.publish.annotate import annotate
from tests.site.detect.books import book, page

FOLDER = Path(__file__).parent / "misreads"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def shape(expression):
    """A roll's odds. One that asks for its count has none yet."""
    if "@" in expression:
        return expression
    found = odds(expression)
    return {total: found.probability(total) for total in found.weights}


def results(blocks, die, total):
    rows = (row for block in blocks if block["die"] == die for row in block.get("rows") or block["bands"])
    return [cell.strip(" .") for low, high, text in rows if low <= total <= high for cell in text.split(" | ")]


def drawn(source, faces):
    linked = book(source)
    dice = Dice(faces=[int(face) for face in faces.split(",")])
    return str(draw(store_of(linked), linked.pages["index"].tables[0].table.id, dice))


@pytest.mark.parametrize("name", EXPECTED)
def test_misread(name):
    want, source = EXPECTED[name], (FOLDER / name).read_text(encoding="utf-8")
    got = page(source)
    shapes, blocks = list(map(shape, got["rolls"] + got["cell_rolls"])), got["tables"] + got["checks"]
    if "rolls" in want:
        assert shapes == list(map(shape, want["rolls"]))
    assert not any(shape(roll) in shapes for roll in want.get("never_rolls", []))
    assert len(got["tables"]) == want.get("tables", len(got["tables"]))
    assert {block["die"] for block in blocks}.isdisjoint(want.get("never_die", []))
    assert all(text in results(blocks, die, total) for die, total, text in want.get("gives", []))
    assert not any(text in results(blocks, die, total) for die, total, text in want.get("never", []))
    assert all(blocks[-1][key] == want[key] for key in ("mode", "modifier") if key in want)
    assert not (want.get("quiet") and got["problems"])
    for text, chance in want.get("chances", {}).items():
        die = shape(blocks[0]["die"])
        assert (
            str(sum(share for total, share in die.items() if text in results(blocks, blocks[0]["die"], total)))
            == chance
        )
    if "draw" in want:
        text = drawn(source, want["draw"]["faces"])
        assert all(word in text for word in want["draw"]["has"])
        assert not any(word in text for word in want["draw"]["lacks"])
    if "refuses" in want:
        with pytest.raises(RollbookError):
            drawn(source, want["refuses"])
    findings = book(source).pages["index"]
    annotate(findings, "1", "rollbook.js")
    assert not any(text in findings.tree.text_content() for text in want.get("hides", []))
