"""Bad Things Happen In Space, from a new fugitive to a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import play


@pytest.fixture
def host(own_host):
    own_host.url += "bad-things/"
    return own_host


def test_a_fugitive_is_made_fails_learns_and_is_still_there_after_a_reload(reader):
    page = reader.open("characters/").page
    play(reader, "Step 1: name and stats", {"Name": "Ixa", "+20 to": "Intellect", "+10 to": "Brawn"})
    play(reader, "Step 2: a skill and a pursuer", {"First skill": "Surgery", "Commander's name": "Varga"})
    expect(page.locator("rb-sheet .rb-error")).to_have_count(0)

    reader.follow_link("moves/")
    expect(page.locator(".rb-bars").first.locator("tr")).to_have_text(
        ["Failure61%", "Partial success25%", "Success14%"]
    )
    assert "Surgery: 15 → 20" in play(reader, "Make a move", {"Stat": "Intellect 50", "Skill": "Surgery 15"}, "50")
    untrained = {"Skill": "Untrained", "If untrained, in what?": "Piloting"}
    assert "Learned: Piloting 15" in play(reader, "Make a move", untrained, "9")
    assert "Health: 4 → 3" in play(reader, "Spend from a pool")

    sheet = reader.open("characters/").page.locator("rb-sheet")
    expect(sheet).to_contain_text("Describe the hook for Piloting")
    assert [rating.input_value() for rating in sheet.get_by_label("Rating", exact=True).all()] == ["20", "15"]
    expect(sheet.get_by_label("Health", exact=True)).to_have_value("3")
