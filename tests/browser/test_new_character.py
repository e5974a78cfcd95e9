"""A generator that fills a sheet."""

import pytest
from playwright.sync_api import expect

from tests.site.generators.guild import GUILD, MAKER
from tests.site.generators.shelf import block
from tests.support.books import build, write_book

SAVED = """() => Object.values(localStorage).filter((text) => text.includes('"rollbook-character"'))
  .map((text) => JSON.parse(text).values)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guild")
    write_book(folder, {"maker.md": f"# Maker\n\n{block(MAKER)}"})
    return build(write_book(folder / "book", GUILD), folder / "site", "--add", folder / "maker.md")


def test_a_double_tap_makes_one_character_and_a_chosen_one_is_saved_beside_it(reader):
    page = reader.open("maker/").page
    page.locator("[data-new-character]").dblclick()
    name = page.locator("rb-sheet").get_by_label("Name", exact=True)
    expect(name).not_to_have_value("")
    [first] = page.evaluate(SAVED)
    assert name.input_value() == first["name"]

    page.go_back()
    reader.tap("rb-generator")
    page.get_by_role("combobox", name="Calling").select_option("Sweep")
    expect(page.locator("rb-generator")).to_contain_text("Brush")
    page.get_by_role("textbox", name="Name").fill("<b>Jo</b>")
    page.get_by_role("button", name="Save this character").first.click()
    expect(name).to_have_value("<b>Jo</b>")
    saved = page.evaluate(SAVED)
    saved.remove(first)
    assert [(values["calling"], len(values["kit"])) for values in saved] == [("Sweep", 2)]

    page.go_back()
    expect(page.get_by_role("button", name="New character")).to_be_visible()
