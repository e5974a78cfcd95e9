"""Galaxy XXX, from a new character through a Moment and a duel to a reload."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.books import build

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    rules = [word for path in sorted(ROOT.glob("rules_core/games/galaxy_xxx*.py")) for word in ("--rules", path)]
    return build(ROOT / "docs/galaxy-xxx", tmp_path_factory.mktemp("site"), *rules, "--strict")


def field(widget, label):
    return widget.get_by_label(label, exact=True)


def button(widget, name):
    return widget.get_by_role("button", name=name, exact=True)


def derived(page, name):
    return page.locator(f".rb-derived[data-name={name}] b")


def create_character(page):
    sheet = page.locator("rb-sheet")
    field(sheet, "Name").first.fill("Vex")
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
        field(skills, "Name").last.fill(name)
        field(skills, "Trait").last.select_option(trait)
    button(powers, "Add to Powers").click()
    field(powers, "Rank").last.fill("3")
    button(sheet, "Add to Traits raised by 1").click()
    expect(derived(page, "traits")).to_have_text("Action 3, Sex 2, Sneak 2, Talk 2, Tech 4")
    expect(derived(page, "bonus_points")).to_have_text("3 of 12 bonus points spent: Trait 3")
    expect(sheet.locator(".rb-error")).to_have_count(0)


def test_a_new_voyeur_rolls_duels_and_is_still_there_after_a_reload(reader):
    page = reader.open("characters/").page
    create_character(page)

    moment = reader.open("moments/").page.get_by_role("form", name="Resolve a Moment")
    field(moment, "Gear").select_option("Stun pistol")
    expect(moment.locator(".rb-bars tr").first).to_have_text("GM's Consequence2.1%")
    field(moment, "Your own dice").fill("9 9 1 1")
    assert reader.tap(button(moment, "Roll")).startswith("Success, 1 spare\nBangs: 2 made, 1 needed, 1 spare")
    assert "Hero Points: 0 → 1" in reader.tap(button(page, "Rest to the Hero Pool"))

    start = reader.open("duel/").page.get_by_role("form", name="Start a duel")
    expect(field(start, "Your name")).to_have_value("Vex")
    field(start, "Name").fill("Io")
    field(start, "Energy").fill("2")
    reader.tap(button(start, "Start"))
    assert "Feint" not in reader.tap(button(page, "Feint"))
    reader.open("duel/")
    expect(derived(page, "now")).to_have_text("Phase 1: Io chooses a Tactic")
    reader.tap(button(page, "Protect"))
    reveal = page.get_by_role("form", name="The phase")
    field(reveal, "Your own dice").fill("6 5 3 7 4")
    assert reader.tap(button(reveal, "Reveal and roll")).startswith("Vex wins the duel")

    expect(derived(reader.open("duel/").page, "second_duellist")).to_have_text("Io, with 0 of 3 Energy left")
    expect(field(reader.open("hero-points/").page.locator("rb-sheet"), "Hero Points")).to_have_value("1")
    expect(derived(reader.open("characters/").page, "traits")).to_contain_text("Action 3")
    assert reader.faults == []
