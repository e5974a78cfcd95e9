"""An evening on the Hyperspace Sea."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, derived, field, fill, play, rule_form


@pytest.fixture
def host(own_host):
    own_host.url += "hyperspace-sea/"
    return own_host


def test_a_new_character_acts_fights_advances_and_survives_a_reload(reader):
    page = reader.open("characters/").page
    sheet = page.locator("rb-sheet")
    choices = {"Name": "Brakka", "Background": "Centurion", "Skill": "Melee fighting"}
    choices |= {"Attribute at 3": "Strength", "Attribute at 2": "Dexterity"}
    assert "Melee fighting, +1" in play(reader, "Make a character", choices)
    field(sheet, "Item").fill("Sword")

    reader.follow_link("actions/")
    expect(field(page, "Difficulty").locator(":checked")).to_have_text("Average (16)")
    assert "Reputation: 12 → 6" in play(
        reader, "Action roll", {"Attribute": "Strength +3", "Pool at risk": "Reputation"}, "7"
    )

    reader.follow_link("combat/")
    play(reader, "Join the battle on foot", {"Skill": "Melee fighting", "Possession": "Sword"})
    expect(sheet).to_contain_text("A wins 42.5%")
    assert "Health (Brakka): 13 → 2" in play(reader, "Fight the battle", faces="1 3")
    assert reader.tap(button(sheet, "Undo")) == "Undone: Side B wins"
    assert play(reader, "Fight the battle", faces="8 3").startswith("Side B wins\nTotals: A 13, B 17")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    reader.follow_link("characters/")
    assert "+1 → +2" in play(reader, "Gain a level", {"Score to raise": "Melee fighting"})
    reader.open("characters/")
    for label, value in {"Name": "Brakka", "Level": "2", "Health": "10", "Reputation": "6"}.items():
        expect(field(sheet, label)).to_have_value(value)


def make_and_join(reader, name):
    reader.follow_link("characters/")
    play(reader, "Make a character", {"Name": name, "Attribute at 3": "Strength", "Attribute at 2": "Dexterity"})
    reader.follow_link("combat/")
    play(reader, "Join the battle on foot")


def test_every_saved_character_is_marked_and_a_name_with_a_comma_is_a_target(reader):
    page = reader.open().page
    for name in ("Ione, the Elder", "Brakka"):
        make_and_join(reader, name)
    fill(page.locator("rb-sheet"), {"B's targets": "Ione, the Elder, Brakka", "Score": "22"})
    assert "Ione, the Elder takes 13: dead. Brakka takes 2" in play(reader, "Fight the battle", faces="1 1 1")
    expect(derived(page, "saved_characters")).to_contain_text("Health 0 (dead) Brakka, side A: +3, Health 11")
    assert "Totals: A 23, B 23" in play(reader, "Fight the battle", faces="20 1")
    reader.follow_link("characters/")
    field(page, "Character").select_option(label="Ione, the Elder")
    expect(field(page, "Health")).to_have_value("0")


def test_a_pilot_is_lost_with_their_vehicle_and_the_working_is_plain(reader):
    page = reader.open().page
    make_and_join(reader, "Ione")
    reader.follow_link("vehicles/")
    fill(page.locator("rb-sheet"), {"Name": "Heron", "Class": "Terra"})
    play(reader, "Join the battle as a pilot")
    reader.follow_link("combat/")
    fill(page.locator("rb-sheet"), {"Class": "Space"})
    result = play(reader, "Fight the battle", faces="2 5")
    for words in ("Heron: 5 × 1/2 counts as 2.", "destroyed with all aboard", "Health (Ione): 13 → 0", "Hull (Heron)"):
        assert words in result
    assert "floor" not in result
    reader.tap(button(rule_form(page, "Fight the battle"), "Undo this"))
    expect(derived(page, "saved_characters")).to_have_text("Heron, side A: +3, Hull 10, pilot Ione")
