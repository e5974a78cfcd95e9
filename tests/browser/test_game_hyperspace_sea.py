"""An evening on the Hyperspace Sea."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, field, play


@pytest.fixture
def host(own_host):
    own_host.url += "hyperspace-sea/"
    return own_host


def test_a_new_character_acts_fights_advances_and_survives_a_reload(reader):
    page = reader.open("characters/").page
    sheet = page.locator("rb-sheet")
    choices = {"Name": "Brakka", "Background": "Centurion", "Skill (if a choice)": "Melee fighting"}
    assert "Melee fighting, +1" in play(reader, "Make a character", choices)
    page.get_by_role("button", name="Add to Possessions").click()
    field(sheet, "Item").fill("Sword")

    reader.follow_link("actions/")
    expect(field(page, "Difficulty").locator(":checked")).to_have_text("Average (16)")
    assert "Reputation: 12 → 6" in play(
        reader, "Action roll", {"Attribute": "Strength +3", "Pool at risk": "Reputation"}, "7"
    )

    reader.follow_link("combat/")
    play(reader, "Join the battle on foot", {"Skill": "Melee fighting", "Possession": "Sword"})
    expect(sheet).to_contain_text("A wins 42.5%")
    assert "Health: 13 → 2" in play(reader, "Fight the battle", faces="1 3")
    assert reader.tap(button(sheet, "Undo")) == "Undone: Brakka: Side B wins"
    assert play(reader, "Fight the battle", faces="8 3").startswith("Brakka: Side B wins\nTotals: A 13, B 17")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    reader.follow_link("characters/")
    assert "+1 → +2" in play(reader, "Gain a level", {"Score to raise": "Melee fighting"})
    reader.open("characters/")
    for label, value in {"Name": "Brakka", "Level": "2", "Health": "10", "Reputation": "6"}.items():
        expect(field(sheet, label)).to_have_value(value)
