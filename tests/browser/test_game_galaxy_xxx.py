"""Galaxy XXX, from a new character through a Moment and a duel to a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, derived, field, play, rule_form


@pytest.fixture
def host(own_host):
    own_host.url += "galaxy-xxx/"
    return own_host


def create_character(page):
    sheet = page.locator("rb-sheet")
    field(sheet, "Name").fill("Vex")
    field(sheet, "Details, with commas").fill("tall, silver eyes, calm, scarf, freckles")
    field(sheet, "Kinks, with commas").fill("blue hair, fur, bold, boots, deep voice")
    skills, powers = sheet.locator("[data-path=specialties]"), sheet.locator("[data-path=powers]")
    for name, trait in {
        "Pistols": "Action",
        "Duels": "Sex",
        "Shadows": "Sneak",
        "Lie": "Talk",
        "Ships": "Tech",
    }.items():
        button(skills, "Add to Specialties").click()
        field(skills.locator(".rb-item").last, "Name").fill(name)
        field(skills.locator(".rb-item").last, "Trait").select_option(trait)
    button(powers, "Add to Powers").click()
    field(powers.locator(".rb-item").last, "Rank").fill("3")
    button(sheet, "Add to Traits raised by 1").click()
    expect(derived(page, "traits")).to_have_text("Action 3, Sex 2, Sneak 2, Talk 2, Tech 4")
    expect(derived(page, "bonus_points")).to_have_text("3 of 12 bonus points spent: Trait 3")
    expect(sheet.locator(".rb-error")).to_have_count(0)


def test_a_new_voyeur_rolls_duels_and_is_still_there_after_a_reload(reader):
    page = reader.open("characters/").page
    create_character(page)

    moment = rule_form(reader.follow_link("moments/").page, "Resolve a Moment")
    field(moment, "Gear").select_option("Stun pistol")
    expect(moment.locator(".rb-bars tr").first).to_have_text("GM's Consequence2.1%")
    assert play(reader, "Resolve a Moment", faces="9 9 1 1").startswith(
        "Vex: Success, 1 spare\nBangs: 2 made, 1 needed, 1 spare"
    )
    assert "Hero Points: 0 → 1" in reader.tap(button(page, "Rest to the Hero Pool"))

    play(reader.follow_link("duel/"), "Start a duel", {"Name": "Io", "Energy": "2"})
    assert "Feint" not in reader.tap(button(page, "Feint"))
    reader.open("duel/")
    expect(derived(page, "now")).to_have_text("Phase 1: Io chooses a Tactic")
    reader.tap(button(page, "Protect"))
    assert play(reader, "The phase", faces="6 5 3 7 4").startswith("Vex wins the duel")

    expect(derived(reader.open("duel/").page, "second_duellist")).to_have_text("Io, with 0 of 3 Energy left")
    expect(field(reader.follow_link("hero-points/").page.locator("rb-sheet"), "Hero Points")).to_have_value("1")
    expect(derived(reader.follow_link("characters/").page, "traits")).to_contain_text("Action 3")
    assert "Energy: 2 → 1" in play(reader.follow_link("moments/"), "Resolve a Moment", {"Spend 1 Energy: +4d6": True})
    assert "Energy" not in play(reader, "Resolve a Moment")


def test_two_quick_voyeurs_duel_on_their_own_sheets_and_nobody_finishes_overspent(reader):
    page = reader.open("characters/").page
    sheet = page.locator("rb-sheet")
    for name in ("Io", "Vex"):
        reader.tap(page.locator("[data-new-character]"))
        field(sheet, "Name").fill(name)
        expect(sheet.locator(".rb-error")).to_have_count(0)
        field(sheet, "Energy").fill("1")
    button(sheet, "Add to Gear").click()
    field(sheet, "Creation is finished").check()
    expect(sheet.locator(".rb-error")).to_contain_text(["and have only", "cannot finish overspent"])

    play(reader.follow_link("duel/"), "Start a duel", {"Saved opponent": "Io"})
    count = page.evaluate("results.length")
    button(page, "Protect").dblclick()
    reader.result(count)
    assert reader.tap(button(page, "Feint")).startswith("Io chose for phase 1")
    assert play(reader, "The phase", faces="1 9 6").startswith("Io wins the duel")
    expect(page.locator("rb-sheet")).not_to_contain_text("Reveal and roll")
    expect(field(reader.follow_link("characters/").page.locator("rb-sheet"), "Energy")).to_have_value("0")
    field(sheet, "Energy").fill("1")
    expect(derived(reader.follow_link("duel/").page, "now")).to_have_text("Io wins the duel")
