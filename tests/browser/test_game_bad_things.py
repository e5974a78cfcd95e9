"""Bad Things Happen In Space, from a new fugitive to a reload."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.books import build


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    rules = [part for file in Path("rules_core/games").glob("bad_things*.py") for part in ("--rules", file)]
    return build("docs/bad-things", tmp_path_factory.mktemp("site"), *rules, "--strict")


def play(reader, title, fields):
    """Fills in the rule with this title, and returns its result."""
    form = reader.page.get_by_role("form", name=title, exact=True)
    for label, value in fields.items():
        field = form.get_by_label(label, exact=True)
        if field.evaluate("(field) => field.tagName") == "SELECT" or label == "Skill":
            field.select_option(label=value)
        else:
            field.fill(value)
    return reader.tap(form.locator("[data-roll]"))


def test_a_fugitive_is_made_fails_learns_and_is_still_there_after_a_reload(reader):
    page = reader.open("characters/").page
    play(reader, "Step 1: name and stats", {"Name": "Ixa", "+20 to": "Intellect", "+10 to": "Brawn"})
    play(reader, "Step 2: a skill and a pursuer", {"First skill": "Surgery", "Commander's name": "Varga"})
    expect(page.locator("rb-sheet .rb-error")).to_have_count(0)

    reader.open("moves/")
    expect(page.locator(".rb-bars").first.locator("tr")).to_have_text(
        ["Success14%", "Partial success25%", "Failure61%"]
    )
    assert "Surgery: 15 → 20" in play(reader, "Make a move", {"Stat": "Intellect", "Your own dice": "50"})
    untrained = {"Skill": "Untrained", "If untrained, in what?": "Piloting", "Your own dice": "9"}
    assert "Learned: Piloting 15" in play(reader, "Make a move", untrained)
    assert "Health: 4 → 3" in play(reader, "Spend from a pool", {})

    sheet = reader.open("characters/").page.locator("rb-sheet")
    expect(sheet).to_contain_text("Describe the hook for Piloting")
    assert [rating.input_value() for rating in sheet.get_by_label("Rating", exact=True).all()] == ["20", "15"]
    expect(sheet.get_by_label("Health", exact=True)).to_have_value("3")
