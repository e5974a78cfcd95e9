"""Starfaring d20, from a new character through a fight to a reload."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.books import build

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    rules = [part for file in sorted(ROOT.glob("rules_core/games/starfaring_*.py")) for part in ("--rules", file)]
    return build(ROOT / "docs/starfaring", tmp_path_factory.mktemp("site"), *rules, "--strict")


def field(widget, label):
    return widget.get_by_label(label, exact=True).first


def derived(page, name):
    return page.locator(f".rb-derived[data-name={name}] b")


def play(reader, title, faces="", **choices):
    form = reader.page.get_by_role("form", name=title, exact=True)
    for name, option in choices.items():
        form.locator(f"select[name={name}]").select_option(option)
    if faces:
        field(form, "Your own dice").fill(faces)
    return reader.tap(form.locator("[data-roll]"))


def test_a_new_commando_wins_a_fight_trains_and_is_still_there_after_a_reload(reader):
    page = reader.open("characters/").page
    field(page, "Name").fill("Ada")
    field(page, "Class").select_option("Commando")
    field(page, "Military past").select_option("Military training")
    field(page, "Health").select_option("Healthy")
    expect(derived(page, "physical_force")).to_have_text("200")
    assert reader.tap(page.get_by_role("button", name="Roll starting IQ")).startswith("IQ ")

    reader.open("combat/")
    expect(page.locator(".rb-bars tr")).to_have_text(["Mishap5%", "Miss45%", "Hit45%", "Critical hit5%"])
    assert play(reader, "Attack", "20 3", weapon="Unarmed").startswith("Critical hit\nDamage: 10 ")

    reader.open("encounters/")
    play(reader, "Add your character")
    play(reader, "Add foes or allies")
    next_round = page.get_by_role("button", name="Next round")
    assert reader.tap(next_round).startswith("Round 1")
    play(reader, "Attack in the encounter", "15 6", attacker="Guard: Pistol", target="Ada")
    play(reader, "Attack in the encounter", "20 6", attacker="Ada: Pistol", target="Guard")
    play(reader, "Start or end a condition", who="Guard")
    assert "damage from Bleeding Out" in reader.tap(next_round)
    play(reader, "Take the result home")

    reader.open("missions/")
    play(reader, "Finish a mission", "4")
    assert play(reader, "Spend points", improve="Force").startswith("Force 210")

    reader.open("encounters/")
    for words in ("Round 2", "14 of 20 HP", "Unconscious, Bleeding Out"):
        expect(derived(page, "turn_order")).to_contain_text(words)
    reader.open("characters/")
    expect(derived(page, "hit_points")).to_have_text("14 of 20")
    expect(derived(page, "physical_force")).to_have_text("210")
