"""A sheet's lists on a phone: slots, and the tracks and rolls in their rows."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.forms_book import KEY, SAVE, build_forms, field, press, stored
from tests.browser.playing import button, derived


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_forms(tmp_path_factory)


def test_rows_are_one_line_and_roll_in_the_characters_name(reader):
    page = reader.open("pack/").page
    gear = page.locator("[data-path=gear]")
    assert reader.tap(button(page, "Roll starting values")) == "Name: Ada"
    assert reader.tap(button(page, "Knife (d1)")).startswith("Ada: Knife (d1): ")
    assert reader.tap(button(page, "Club, Hit")).endswith("= 9")
    assert reader.tap(button(page, "Shove")).startswith("Ada: Shove: ")
    page.keyboard.press("Escape")
    assert all(row.bounding_box()["height"] < 52 for row in page.locator(".rb-item").all())
    boxes = [control.bounding_box() for control in page.locator(".rb-item :is(button, input, textarea):visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44

    for left in (3, 2, 1, 0, 3):
        press(page, f"Uses: {left} of 3")
    expect(page.locator("rb-sheet")).to_contain_text("Gear: 1 too many.")
    press(page, "Remove Gear 1")
    expect(gear).to_contain_text("4 of 4 slots")
    expect(gear.locator("rb-roll")).to_have_count(0)
    field(page, "Item").fill("<b>Pie</b> (2d1, 3 uses)")
    assert reader.tap(gear.locator("[data-roll]")).endswith("= 2")
    expect(button(reader.open("pack/").page, "Uses: 2 of 3")).to_be_visible()


def test_a_track_is_never_above_its_top_and_a_saved_die_number_finds_its_name(reader):
    save = {**SAVE, "sheet": "porter", "values": {"job": "3-4", "vigour": "9"}}
    page = reader.store({KEY.replace("hero", "porter"): json.dumps(save)}).open("pack/").page
    expect(field(page, "Job").locator("option")).to_have_text(["Carter", "Docker"])
    expect(field(page, "Job")).to_have_value("Docker")
    expect(derived(page, "wage")).to_have_text("5")
    expect(field(page, "Vigour")).to_have_value("6")
    field(page, "Vigour").fill("12")
    expect(field(page, "Vigour")).to_have_value("6")
    assert json.loads(stored(page)[0][1])["values"]["vigour"] == "6"
