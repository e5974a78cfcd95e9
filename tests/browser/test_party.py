"""New characters, rules that act on several, and characters that travel."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.forms_book import build_forms, field, press, stored


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_forms(tmp_path_factory)


def names(page):
    return [json.loads(text)["values"]["name"] for key, text in stored(page) if "Medic" in key]


def test_a_rule_makes_one_character_opens_its_sheet_and_undo_takes_it_back(reader):
    page = reader.open("ward/").page
    field(page, "Name").fill("Ada")
    reader.follow_link("recruits/")
    page.locator("[data-new-character]").dblclick()
    name = reader.result(0).splitlines()[0]
    expect(field(page, "Name")).to_have_value(name)
    expect(page.locator("rb-sheet")).to_be_in_viewport()
    assert names(page) == ["Ada", name]
    press(page, "Undo")
    expect(field(page, "Name")).to_have_value("Ada")
    assert names(page) == ["Ada"]
