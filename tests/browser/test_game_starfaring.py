"""Starfaring d20, from a new character through a fight to a reload."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, derived, field, fill, play, rule_form


@pytest.fixture
def host(own_host):
    own_host.url += "starfaring/"
    return own_host


def test_a_new_commando_wins_a_fight_trains_and_is_still_there_after_a_reload(reader):
    page = reader.open("characters/").page
    fill(
        page.locator("rb-sheet"),
        {"Name": "Ada", "Class": "Commando", "Military past": "Military training", "Health": "Healthy"},
    )
    expect(derived(page, "physical_force")).to_have_text("200")
    assert reader.tap(page.get_by_role("button", name="Roll starting IQ")).startswith("Ada: IQ ")

    reader.follow_link("combat/")
    expect(page.locator(".rb-bars tr")).to_have_text(["Mishap5%", "Miss45%", "Hit45%", "Critical hit5%"])
    assert play(reader, "Attack", {"Weapon": "Unarmed"}, "20 3").startswith("Ada: Critical hit\nDamage: 10 ")

    reader.follow_link("encounters/")
    play(reader, "Add the crew")
    expect(field(rule_form(page, "Add foes or allies"), "Name")).to_have_value("Guard")
    play(reader, "Add foes or allies")
    expect(field(rule_form(page, "Attack in the encounter"), "Target")).to_have_value("Guard")
    next_round = page.get_by_role("button", name="Next round")
    assert reader.tap(next_round).startswith("Round 1")
    play(reader, "Attack in the encounter", {"Attacker": "Guard: Pistol", "Target": "Ada"}, "15 6")
    play(reader, "Attack in the encounter", {"Attacker": "Ada: Pistol", "Target": "Guard"}, "20 6")
    play(reader, "Start or end a condition", {"Who": "Guard"})
    assert "damage from Bleeding Out" in reader.tap(next_round)

    reader.follow_link("missions/")
    play(reader, "Finish a mission", faces="4")
    assert play(reader, "Spend points", {"Improve": "Force"}).startswith("Ada: Force 210")

    reader.open("encounters/")
    for words in ("Round 2", "14 of 20 HP", "Unconscious, Bleeding Out"):
        expect(derived(page, "turn_order")).to_contain_text(words)
    reader.follow_link("characters/")
    expect(derived(page, "hit_points")).to_have_text("14 of 20")
    expect(derived(page, "physical_force")).to_have_text("210")


def test_a_double_tap_on_remove_takes_one_combatant_out(reader):
    page = reader.open("encounters/").page
    for name in ("Ash", "Birch", "Cedar"):
        play(reader, "Add foes or allies", {"Name": name})
    form = page.get_by_role("form").filter(has=page.get_by_role("option", name="Finish off"))
    fill(form, {"Change": "Remove"})
    form.locator("[data-roll]").dblclick()
    reader.result(3)
    reader.tap(page.get_by_role("button", name="Next round"))
    order = derived(reader.open("encounters/").page, "turn_order")
    expect(order).to_contain_text("Cedar")
    assert ("Ash" in order.inner_text(), "Birch" in order.inner_text()) == (False, True)


def make_crew(reader, *names):
    reader.open("characters/")
    for name in names:
        play(reader, "Make a character", {"Name": "Recruit"})
        fill(reader.page.locator("rb-sheet"), {"Name": name, "Luck": "10"})
    reader.follow_link("encounters/")
    play(reader, "Add the crew")
    return reader.page


def adjust(reader, who, change, amount):
    return play(reader, "Damage, healing and cover", {"Who": who, "Change": change, "Amount": amount})


def test_the_sheet_and_the_tracker_never_undo_each_others_changes(reader):
    page = make_crew(reader, "Ada")
    adjust(reader, "Ada", "Damage", "3")
    reader.follow_link("characters/")
    expect(field(page, "Damage taken")).to_have_value("3")
    fill(page.locator("rb-sheet"), {"Name": "Adele", "Damage taken": "9", "Maximum HP": "22", "Armour": "heavy"})
    throw = derived(page, "throw")
    fill(page.locator("rb-sheet"), {"Racial base Force": "60"})
    expect(derived(page, "force_cap")).to_have_text("—")
    force, spaces = int(derived(page, "physical_force").inner_text()), throw.inner_text()
    reader.follow_link("checks/")
    further = int(spaces.split()[0]) + 1
    assert f"Force {force + 200}\nExtra Force: 100\nThrow: {further} spaces" in play(
        reader, "Limit Breaker", faces="10"
    )

    reader.follow_link("encounters/")
    expect(derived(page, "turn_order")).to_contain_text("Adele: 13 of 22 HP")
    adjust(reader, "Adele", "Damage", "50")
    assert "Luck (Adele): 10 → 8" in adjust(reader, "Adele", "Spend Luck", "2")
    assert play(reader, "Add the crew") == "Already in"
    reader.tap(button(page, "Clear the encounter"))
    reader.follow_link("characters/")
    expect(derived(page, "hit_points")).to_have_text("-21 of 22, Unconscious")
    expect(field(page, "Luck")).to_have_value("8")


def test_namesakes_have_their_own_wounds_and_a_called_shot_is_for_one_attack(reader):
    page = make_crew(reader, "", "", "Ada", "Ada")
    attack = {"Attacker": "Unnamed 1: Pistol", "Target": "Ada 2", "Called shot": "Torso"}
    assert "Damage taken (Ada 2): 0 → 6" in play(reader, "Attack in the encounter", attack, "20 3")
    expect(field(page, "Called shot")).to_have_value("None")
    adjust(reader, "Unnamed 2", "Damage", "1")
    lines = "Unnamed 1: 20 of 20 HP Unnamed 2: 19 of 20 HP Ada: 20 of 20 HP Ada 2: 14 of 20 HP"
    expect(derived(page, "turn_order")).to_contain_text(lines)
