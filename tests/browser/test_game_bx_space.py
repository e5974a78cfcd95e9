"""BX Space, from a new character through a fight to a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, derived, field, fill, play, rule_form


@pytest.fixture
def host(own_host):
    own_host.url += "bx-space/"
    return own_host


def test_a_dwarf_fights_on_either_die_meets_vacuum_and_is_still_there_after_a_reload(reader):
    page = reader.open("characters/").page
    sheet = page.locator("rb-sheet")
    fill(sheet, {"Name": "Borin", "Class": "Dwarf"})
    expect(derived(page, "puncture_or_salvage")).to_have_text("46")

    reader.follow_link("combat/")
    spray = {"Fire": "Spray", "Range in feet": "10", "Target's AC": "5"}
    assert play(reader, "Attack", spray, "51 7").startswith("Borin: Hit\nDamage: 7\nTotal: 66, needing 66 on d100")

    attack = rule_form(page, "Attack")
    expect(field(attack, "Fire")).to_have_value("Single")
    for name, modifier in (("more", "5"), ("less", "0"), ("less", "-5")):
        button(attack, f"Modifier in %: {name}").click()
        expect(field(attack, "Modifier in %")).to_have_value(modifier)

    reader.follow_link("tests/")
    page.get_by_label("Roll everything on").select_option("d20")
    assert play(reader, "Make a test", faces="15").startswith("Borin: Success\nTotal: 15, needing 15 on d20")
    expect(page.locator("[data-in-use]").first).to_have_text("71")

    reader.follow_link("hazards/")
    assert "Hit points: 6 → 2" in play(reader, "Endure a hazard", faces="11 4")

    reader.open("characters/")
    expect(field(sheet, "Hit points")).to_have_value("2")
    expect(field(sheet, "Ammunition")).to_have_value("10")


def test_a_quick_spacer_stays_within_their_hit_points_and_the_ship_follows_the_switches(reader):
    page = reader.open("characters/").page
    sheet = page.locator("rb-sheet")
    reader.tap(page.locator("[data-new-character]"))
    fill(sheet, {"Class": "Fighter", "Maximum hit points": "6", "Hit points": "12"})
    expect(field(sheet, "Hit points")).to_have_value("6")

    reader.follow_link("rulings/")
    fill(sheet, {"Use the shifted save columns": True, "A cannon's blast dice hit ships too": True})
    reader.follow_link("ships/")
    assert "Damage: 23" in play(reader, "Fire our cannon at a ship", faces="99,6,6,6,5")
    assert "needing 61" in play(reader, "Repair or salvage", faces="50")
    field(sheet, "Ship name").fill("Moth")
    sheet.locator(".rb-roster [aria-expanded]").click()
    with page.expect_download() as download:
        button(sheet, "Export").click()
    assert download.value.suggested_filename == "Moth.json"
