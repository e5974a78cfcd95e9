"""An evening on the Hyperspace Sea."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.books import build

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    rules = [part for file in ROOT.glob("rules_core/games/hyperspace_sea*.py") for part in ("--rules", file)]
    return build(ROOT / "docs/hyperspace-sea", tmp_path_factory.mktemp("site"), *rules, "--strict")


def field(widget, label):
    return widget.get_by_label(label, exact=True).first


def play(reader, title, faces="", **choices):
    form = reader.page.get_by_role("form", name=title).first
    for name, option in choices.items():
        form.locator(f"select[name={name}]").select_option(option)
    if faces:
        field(form, "Your own dice").fill(faces)
    return reader.tap(form.locator("[data-roll]"))


def test_a_new_character_acts_fights_advances_and_survives_a_reload(reader):
    page = reader.open("characters/").page
    sheet = page.locator("rb-sheet")
    field(page.locator("rb-rule"), "Name").fill("Brakka")
    assert "Melee fighting, +1" in play(reader, "Make a character", calling="Centurion", choice="Melee fighting")
    page.get_by_role("button", name="Add to Possessions").click()
    field(sheet, "Item").fill("Sword")

    reader.open("actions/")
    assert "Reputation: 12 → 6" in play(reader, "Action roll", "7", risk="Reputation")

    reader.open("combat/")
    play(reader, "Join the battle on foot", skill="Melee fighting", possession="Sword")
    expect(sheet).to_contain_text("A wins 42.5%")
    assert play(reader, "Fight the battle", "8 3").startswith("Side B wins\nTotals: A 13, B 17")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    reader.open("characters/")
    assert "+1 → +2" in play(reader, "Gain a level", improve="Melee fighting")
    reader.open("characters/")
    for label, value in {"Name": "Brakka", "Level": "2", "Health": "10", "Reputation": "6"}.items():
        expect(field(sheet, label)).to_have_value(value)
