"""Bad Things Happen In Space, from a new fugitive to a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import field, play, rule_form


@pytest.fixture
def host(own_host):
    own_host.url += "bad-things/"
    return own_host


def test_a_fugitive_is_made_fails_learns_and_is_still_there_after_a_reload(reader):
    assert "Only a trial" in play(reader.open("moves/"), "Make a move", faces="99")
    page = reader.follow_link("characters/").page
    play(reader, "Step 1: name and stats", {"Name": "Ixa", "+20 to": "Intellect", "+10 to": "Brawn"})
    play(reader, "Step 2: a skill and a pursuer", {"First skill": "Surgery", "Commander's name": "Varga"})
    expect(page.locator("rb-sheet .rb-error")).to_have_count(0)

    field(rule_form(reader.follow_link("moves/").page, "Make a move"), "Skill").select_option("Surgery 15")
    expect(page.locator(".rb-bars").first.locator("tr")).to_have_text(
        ["Failure61%", "Partial success25%", "Success14%"]
    )
    assert "Surgery: 15 → 20" in play(reader, "Make a move", {"Stat": "Intellect 50", "Skill": "Surgery 15"}, "50")
    untrained = {"Skill": "Untrained", "If untrained, in what?": "Piloting"}
    assert "Learned: Piloting 15" in play(reader, "Make a move", untrained, "9")
    expect(field(rule_form(page, "Make a move"), "If untrained, in what?")).to_have_value("")
    assert "Success" in play(reader, "Make a move", {"Skill": "Surgery 20"}, "1")
    assert "Health: 4 → 3" in play(reader, "Spend from a pool")

    sheet = reader.open("characters/").page.locator("rb-sheet")
    expect(sheet).to_contain_text("Describe the hook for Piloting")
    assert [rating.input_value() for rating in sheet.get_by_label("Rating", exact=True).all()] == ["20", "15"]
    expect(sheet.get_by_label("Health", exact=True)).to_have_value("3")

    reader.tap(page.locator("[data-new-character]"))
    expect(field(sheet, "Character").locator("option")).to_have_count(2)
    expect(sheet.locator(".rb-error")).to_have_count(0)
