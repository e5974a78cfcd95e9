"""BX Space, from a new character through a fight to a reload."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_game_bad_things import play
from tests.support.books import build


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    rules = [part for file in Path("rules_core/games").glob("bx_space*.py") for part in ("--rules", file)]
    return build("docs/bx-space", tmp_path_factory.mktemp("site"), *rules, "--strict")


def test_a_dwarf_fights_on_either_die_meets_vacuum_and_is_still_there_after_a_reload(reader):
    page = reader.open("characters/").page
    sheet = page.locator("rb-sheet")
    sheet.get_by_label("Name", exact=True).fill("Borin")
    sheet.get_by_label("Class", exact=True).select_option("Dwarf")
    expect(page.locator("[data-name=puncture_or_salvage] b")).to_have_text("46")

    reader.open("combat/")
    spray = {"Fire": "Spray", "Range in feet": "10", "Target's AC": "5", "Your own dice": "51 7"}
    assert play(reader, "Attack", spray).startswith("Hit\nDamage: 7\nTotal: 66, needing 66 on d100")

    reader.open("tests/")
    page.get_by_label("Roll everything on").select_option("d20")
    assert play(reader, "Make a test", {"Your own dice": "15"}).startswith("Success\nTotal: 15, needing 15 on d20")
    expect(page.locator("[data-in-use]").first).to_have_text("71")

    reader.open("hazards/")
    assert "Hit points: 6 → 2" in play(reader, "Endure a hazard", {"Your own dice": "11 4"})

    reader.open("characters/")
    expect(sheet.get_by_label("Hit points", exact=True)).to_have_value("2")
    expect(sheet.get_by_label("Ammunition", exact=True)).to_have_value("10")
