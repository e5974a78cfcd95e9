"""Saves follow their book to a new address, and their sheets, fields and widgets to new names."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.playing import derived, field, fill
from tests.browser.tray import open_tray, press
from tests.support.books import build, write_book
from tests.support.server import hosting

HOME = "# Night Ferry\n\nYou crew the last ferry across the river.\n\nThe lantern has oil for 1d4 hours.\n"
SHEET = "Name: text\nSinew: 0 to 3, start 1\nGear: list of Item, Bulk (number)\nLift = 10 * @sinew\n"
LUGGAGE = "## Luggage\n\n| d4 | Bag |\n|---|---|\n| 1-2 | A cage of moths |\n| 3-4 | A locked door |\n\n"
NAMES = ["## Names\n\n| d4 | Name |\n|---|---|\n" + f"| 1-2 | {one} |\n| 3-4 | {one}a |\n\n" for one in ("Ann", "Bel")]
RULES = """
    from typing import Annotated
    from rollbook import Sheet, Was

    class {}(Sheet):
        {}
"""


def block(language, title, lines):
    return f"```{language}\n{title}\n{lines}```\n\n"


def crew(title="Ferry hand", lines=SHEET):
    return "# Crew\n\n" + block("sheet", title, lines)


def generator(title, lines="Bag: [Luggage]\n"):
    return block("generator", title, lines)


FIRST = {
    "index.md": HOME,
    "crew.md": crew(),
    "tables.md": "# Tables\n\n" + generator("Crossing") + LUGGAGE + "".join(NAMES),
    "boat.md": "# Boat\n\n```sheet\nBoat\n```\n",
    "rules.py": RULES.format("Boat", "hull: int = 5"),
}
EDITIONS = {
    "first": FIRST,
    "edited": FIRST | {"index.md": HOME + "\nA new paragraph about the fog.\n", "fog.md": "# Fog\n\nIt is thick."},
    "retitled": FIRST | {"index.md": HOME.replace("Night Ferry", "Dawn Ferry")},
    "namesake": {
        "index.md": "# Night Ferry\n\n" + "".join(f"Rule {n} of another game.\n\n" for n in range(9)),
        "crew.md": crew(lines="Name: text\nCalm: number\n"),
    },
    "renamed": {
        "index.md": HOME,
        "hands.md": crew("Deckhand"),
        "oracles.md": "# Oracles\n\n" + generator("Tonight") + LUGGAGE + "".join(reversed(NAMES)),
        "boat.md": "# Boat\n\n```sheet\nSkiff\n```\n",
        "boats.py": RULES.format("Skiff", "hull: int = 5"),
    },
    "rewritten": {
        "index.md": HOME,
        "crew.md": crew("Pilot", "Name: text\nNerve: number\n"),
        "tables.md": "# Tables\n\n" + generator("Omen", "Birds: [1d6]\n") + "".join(NAMES),
    },
    "undeclared": FIRST | {"crew.md": crew(lines=SHEET.replace("inew", "pine").replace("Bulk", "Weight"))},
    "declared": {
        "index.md": HOME,
        "crew.md": crew(
            lines="Name: text\nBrawn: 0 to 3, start 1\nKit: list of Item, Weight (number)\nLift = 10 * @brawn\n"
            "Brawn was Might, Sinew\nKit was Gear\nKit.Weight was Bulk\n"
        ),
        "boat.md": "# Boat\n\n```sheet\nShip\n```\n",
        "ships.py": RULES.format("Ship", 'saved_as = "rules.Boat"\n        keel: Annotated[int, Was("hull")] = 5'),
    },
}


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    built = {}

    def site_of(name):
        if name not in built:
            book = write_book(tmp_path_factory.mktemp("book"), EDITIONS[name])
            rules = [word for file in book.glob("*.py") for word in ("--rules", file)]
            built[name] = build(book, tmp_path_factory.mktemp("site"), *rules, "--strict")
        return built[name]

    return site_of


@pytest.fixture
def host(tmp_path):
    with hosting(tmp_path) as served:
        yield served


@pytest.fixture
def publish(edition, tmp_path):
    def upload(name, path):
        shutil.rmtree(tmp_path / path, ignore_errors=True)
        shutil.copytree(edition(name), tmp_path / path)

    return upload


def make_ada(reader, book):
    sheet = reader.open(f"{book}/crew/").page.locator("article rb-sheet")
    press(sheet, "Add to Gear")
    fill(sheet, {"Name": "Ada", "Sinew": "3", "Item": "Oar", "Bulk": "2"})
    noted(reader, "saves:ferry-hand")
    return sheet


def noted(reader, address):
    """A reader would not close the page within a moment of saving."""
    script = "(name) => Object.entries(localStorage).some(([key, it]) => /:owners$/.test(key) && it.includes(name))"
    reader.page.wait_for_function(script, arg=address)


def keep_and_pin(reader):
    """Returns the kept result's bag."""
    reader.page.keyboard.press("Escape")
    bag = reader.tap("rb-generator").rpartition("Bag: ")[2]
    press(reader.page, "Keep")
    tray = open_tray(reader, "Find and pin")
    for title in ("Luggage", "Names 1", "Crossing"):
        press(tray, f"Pin {title}")
    noted(reader, "tables#generator:crossing")
    noted(reader, "tables#table:names")
    return bag


def recover(reader):
    press(reader.page.locator(".rb-notices"), "Recover")
    return reader.page.get_by_role("dialog", name="Recover saves")


def test_a_book_finds_its_saves_at_a_new_path_and_another_book_does_not(reader, publish):
    for name, path in (("first", "1001"), ("edited", "1002"), ("namesake", "2001")):
        publish(name, path)
    sheet = make_ada(reader, "1001")
    reader.open("2001/crew/")
    expect(field(sheet, "Name")).to_have_value("")
    field(sheet, "Name").fill("Zed")
    reader.open("1002/crew/")
    expect(field(sheet, "Character").locator("option")).to_have_text(["Ada"])
    expect(derived(reader.page, "lift")).to_have_text("30")


def test_two_books_served_in_turn_at_one_address_keep_their_own_saves(reader, tmp_path, edition):
    def serve(book_id):
        shutil.copytree(edition("first"), tmp_path / "b", dirs_exist_ok=True)
        script = tmp_path / "b/assets/rollbook/identity.js"
        script.write_text(script.read_text().replace('"id": ""', f'"id": "{book_id}"'))
        return field(reader.open("b/crew/").page, "Name")

    serve("one").fill("Ada")
    expect(serve("two")).to_have_value("")
    serve("two").fill("Bo")
    expect(serve("one")).to_have_value("Ada")
    expect(serve("two")).to_have_value("Bo")


def test_a_retitled_book_keeps_its_saves_in_place_and_is_offered_them_at_a_new_path(reader, publish):
    publish("first", "1001")
    sheet = make_ada(reader, "1001")
    publish("retitled", "1002")
    expect(field(reader.open("1002/crew/").page, "Name")).to_have_value("")
    dialog = recover(reader)
    expect(dialog).to_contain_text("Ada1 saved at Night Ferry /games/my-book/1001/")
    press(dialog, "Copy them here")
    expect(dialog.get_by_role("listitem")).to_have_count(0)
    expect(field(sheet, "Name")).to_have_value("Ada")
    publish("retitled", "1001")
    expect(field(reader.open("1001/crew/").page, "Name")).to_have_value("Ada")


def test_saves_with_no_card_are_offered_only_to_a_book_that_has_their_sheet(reader, publish):
    publish("first", "1002")
    page = reader.open("1002/").page
    for path, sheet, name in (("1001", "ferry-hand", "Ada"), ("77", "wizard", "Zed")):
        save = {"format": "rollbook-character", "version": 1, "sheet": sheet, "name": "", "values": {"name": name}}
        key = f"rollbook:/html/{path}/:character:{sheet}:1-a"
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(save)])
    dialog = recover(reader.open("1002/crew/"))
    expect(dialog.get_by_role("listitem")).to_contain_text(["Ada"])
    assert "Zed" not in dialog.inner_text()
    press(dialog, "Copy them here")
    expect(field(page, "Name")).to_have_value("Ada")


def test_records_follow_renamed_pages_widgets_sheets_and_classes(reader, publish, new_reader, host):
    publish("first", "b")
    sheet = make_ada(reader, "b")
    field(reader.follow_link("b/boat/").page, "Hull").fill("2")
    noted(reader, "saves:rules.Boat")
    reader.follow_link("b/tables/").tap("rb-table")
    bag = keep_and_pin(reader)
    tray = open_tray(reader.open("b/", state=None), "Backup")
    with reader.page.expect_download() as download:
        press(tray, "Back up")
    publish("renamed", "b")
    friend = new_reader(host).open("b/")
    open_tray(friend, "Backup").locator("[type=file]").set_input_files(download.value.path())
    friend.page.wait_for_function("Object.keys(localStorage).some((key) => key.includes('deckhand'))")

    for someone in (friend, reader):
        page = someone.open("b/oracles/").page
        press(page, "Kept (1)")
        expect(page.locator(".rb-kept")).to_contain_text(bag)
        tray = open_tray(someone, "Find and pin")
        expect(tray.locator(".rb-pin > .rb-line a")).to_have_text(["Luggage", "Names 2", "Tonight"])
        expect(tray.locator(".rb-pin").nth(1)).to_contain_text("Anna")
        press(tray, "Close the tray")
        expect(field(someone.follow_link("b/boat/").page, "Hull")).to_have_value("2")
        expect(field(someone.follow_link("b/hands/").page, "Name")).to_have_value("Ada")
    expect(sheet.locator(".rb-error")).to_have_count(0)
    logged = open_tray(reader, "Rolls").get_by_label("Roll this again").last
    assert reader.tap(logged).startswith("Luggage [")


def test_records_whose_owner_is_gone_are_shown_and_can_be_moved(reader, publish):
    publish("first", "b")
    sheet = make_ada(reader, "b")
    bag = keep_and_pin(reader.follow_link("b/tables/"))
    publish("rewritten", "b")
    dialog = recover(reader.open("b/tables/"))
    expect(dialog.get_by_role("listitem")).to_contain_text(["AdaFerry hand", bag])
    dialog.get_by_role("combobox").last.select_option(label="Omen")
    press(dialog, "Move")
    press(dialog, "Close")
    expect(reader.page.get_by_role("button", name="Kept (1)")).to_be_visible()
    expect(open_tray(reader, "Find and pin").locator(".rb-pin").first).to_contain_text("Luggage is no longer in")
    reader.open("b/crew/")
    press(sheet, "Open here")
    expect(field(sheet, "Name")).to_have_value("Ada")
    expect(sheet.locator(".rb-lost")).to_contain_text(["Sinew was saved as 3", "Gear was saved as Oar 2"])
    expect(reader.page.locator(".rb-notices").get_by_role("button", name="Recover")).to_have_count(0)


def test_a_value_that_has_lost_its_field_is_shown_and_placed(reader, publish):
    publish("first", "b")
    sheet = make_ada(reader, "b")
    publish("undeclared", "b")
    lost = reader.open("b/crew/").page.locator(".rb-lost")
    expect(lost).to_contain_text(["Sinew was saved as 3", "Gear › Bulk was saved as 2"])
    press(lost, "Put it there")
    expect(derived(reader.page, "lift")).to_have_text("30")
    press(lost, "Discard")
    expect(lost).to_have_count(0)
    press(sheet, "Undo")
    press(lost, "Put it there")
    reader.open("b/crew/")
    expect(field(sheet, "Weight")).to_have_value("2")
    expect(field(sheet, "Spine")).to_have_value("3")
    expect(lost).to_have_count(0)


def test_values_follow_the_old_names_that_an_author_declares(reader, publish):
    publish("first", "b")
    sheet = make_ada(reader, "b")
    field(reader.follow_link("b/boat/").page, "Hull").fill("2")
    publish("declared", "b")
    expect(field(reader.open("b/boat/").page, "Keel")).to_have_value("2")
    expect(derived(reader.follow_link("b/crew/").page, "lift")).to_have_text("30")
    expect(field(sheet, "Weight")).to_have_value("2")
    field(sheet, "Brawn").fill("2")
    expect(derived(reader.open("b/crew/").page, "lift")).to_have_text("20")
    expect(sheet.locator(".rb-lost")).to_have_count(0)
