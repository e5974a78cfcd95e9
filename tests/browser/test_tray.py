"""The dice tray, the roll log, the referee's screen and backups."""

import json
import random
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.tray import open_tray, press
from tests.support.ferry import build_ferry


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_ferry(tmp_path_factory.mktemp("ferry"))


def test_the_log_holds_results_from_every_page_and_rolls_them_again(reader):
    first = reader.open("far/isle é/").tap("rb-table")
    tray = open_tray(reader.follow_link("crew/"), "Rolls")
    tray.get_by_label("Dice", exact=True).fill("4d6kh3 # <b>")
    second = reader.tap(tray.locator(".rb-go"))
    entries = tray.locator(".rb-log li")
    expect(entries).to_contain_text([second, first])
    expect(entries.last.get_by_role("link")).to_have_text("Isle")
    reader.page.keyboard.press("Escape")
    assert reader.tap(entries.last.get_by_label("Roll this again")).startswith("Trésor [")
    expect(entries).to_have_count(3)
    expect(tray.locator("b")).to_have_count(0)
    tray = open_tray(reader.open(), "Rolls")
    with reader.page.expect_download() as download:
        press(tray, "Export")
    assert second in download.value.path().read_text(encoding="utf-8")
    press(tray, "Clear")
    expect(entries).to_have_count(0)
    reader.tap(tray.get_by_role("button", name="d20"))
    press(reader.page.locator(".rb-notices"), "Undo")
    expect(entries).to_have_count(4)


def test_the_log_keeps_the_last_two_hundred(reader):
    # With the clock stopped, rolls on either side of a write would share a time, and equal ones would become one.
    reader.open().page.evaluate("Date.now = () => 1_800_000_000_000")
    for burst in range(1, 4):
        reader.page.evaluate("for (let n = 0; n < 70; n++) document.querySelector('rb-roll button').click()")
        reader.result(70 * burst - 1)
        reader.page.evaluate("dispatchEvent(new Event('pagehide'))")
    expect(open_tray(reader.open("crew/"), "Rolls").locator(".rb-log li")).to_have_count(200)


def test_widgets_from_any_page_are_found_rolled_pinned_and_reordered(reader, host):
    tray = open_tray(reader.open(), "Find and pin")
    press(tray, "Pin Hero")
    press(tray, "Pin Toss")
    tray.get_by_role("combobox", name="Search").fill("tresor")
    assert reader.tap(tray.get_by_label("Roll Trésor")).startswith("Trésor [")
    assert reader.page.url == host.url
    press(tray, "Pin Trésor")
    tray = open_tray(reader.open("crew/"), "Find and pin")
    press(tray, "Move Trésor earlier")
    expect(tray.locator(".rb-pin > .rb-line a")).to_have_text(["Hero", "Trésor", "Toss"])
    assert tray.get_by_role("link", name="pearls").first.get_attribute("href") == host.url + "crew/"
    tray.get_by_label("Might", exact=True).fill("5")
    expect(tray.locator(".rb-derived b")).to_have_text("50")
    assert reader.tap(tray.locator("rb-rule [data-roll]")).startswith(("heads", "tails"))
    press(tray, "Unpin Hero")
    expect(tray.locator(".rb-pin")).to_have_count(2)


def test_a_backup_restores_what_is_missing_and_leaves_what_is_newer(reader, new_reader, host):
    def restore(someone):
        tray = open_tray(someone, "Backup")
        tray.locator("[type=file]").last.set_input_files(backup)
        return tray

    name = reader.open().page.get_by_label("Name", exact=True)
    name.fill("Ada")
    tray = open_tray(reader, "Find and pin")
    press(tray, "Pin Wind")
    tray.get_by_text("Backup", exact=True).click()
    with reader.page.expect_download() as download:
        press(tray, "Back up")
    backup = download.value.path()
    friend = new_reader(host).open()
    expect(restore(friend)).to_contain_text("Restored 2.")
    expect(friend.page.get_by_label("Name", exact=True)).to_have_value("Ada")
    reader.open()
    name.fill("Ada the Bold")
    expect(restore(reader)).to_contain_text("Restored 0. Left 1")
    expect(name).to_have_value("Ada the Bold")


def test_a_roll_from_the_log_has_the_options_that_it_had(reader):
    reader.open().roll_with("rb-roll", modifier="700")
    again = open_tray(reader, "Rolls").get_by_label("Roll this again")
    assert "700" in reader.tap(again)
    expect(reader.card.locator("[name=modifier]")).to_have_value("700")


ODD_VALUES = [None, True, -1, 1, 2, 1e308, "", "1", "<img src=x>", [], [[]], {}, {"__proto__": 1}]
STORE = "([key, text]) => { localStorage[key] = text; dispatchEvent(new StorageEvent('storage', { key })); }"


def damaged(value, rng):
    """One part, at any depth, replaced with something odd."""
    if isinstance(value, str) and value.startswith("{") and rng.random() < 0.8:
        return json.dumps(damaged(json.loads(value), rng))
    if isinstance(value, dict) and value and rng.random() < 0.9:
        key = rng.choice([*value, *(name for name in value if name in ("records", "entries"))])
        return {**value, key: damaged(value[key], rng)}
    if isinstance(value, list) and value and rng.random() < 0.9:
        return [damaged(value[0], rng), *value[1:]]
    return rng.choice(ODD_VALUES)


def test_a_damaged_backup_or_log_costs_nothing_that_is_here(reader):
    page, rng = reader.open().page, random.Random(3)
    page.get_by_label("Name", exact=True).fill("Ada")
    reader.tap("rb-roll")
    tray = open_tray(reader, "Backup")
    with page.expect_download() as download:
        press(tray, "Back up")
    backup = json.loads(download.value.path().read_bytes())
    ((key, text),) = backup["records"].items()
    newer = {**backup, "records": {key: json.dumps({**json.loads(text), "saved": 4e12, "values": None})}}
    message = tray.locator(".rb-menu > [role=status]").last
    for attempt in [newer, *(damaged(backup, rng) for _ in range(40))]:
        message.evaluate("(element) => element.replaceChildren()")
        file = {"name": "b.json", "mimeType": "application/json", "buffer": json.dumps(attempt).encode()}
        tray.locator("[type=file]").last.set_input_files(file)
        expect(message).to_contain_text(re.compile("Restored|b.json is"))
    expect(page.get_by_label("Name", exact=True)).to_have_value("Ada")
    log_key = page.wait_for_function("Object.keys(localStorage).find((key) => key.endsWith(':log'))").json_value()
    log = json.loads(page.evaluate("(key) => localStorage[key]", log_key))
    tray.get_by_text("Rolls", exact=True).click()
    for _ in range(60):
        page.evaluate(STORE, [log_key, json.dumps(damaged(log, rng))])
    assert reader.tap(tray.get_by_role("button", name="d20")).startswith("1d20")
    expect(tray.locator(".rb-log li").first).to_contain_text("1d20")


def test_links_from_the_log_and_from_pins_lead_to_the_widgets_heading(reader, host):
    reader.open("far/isle é/").tap("rb-table")
    tray = open_tray(reader, "Find and pin")
    press(tray, "Pin Trésor")
    heading = reader.page.locator("article h2").get_attribute("id")
    reader.tap(tray.locator(".rb-pin rb-table [data-roll]").first)
    links = open_tray(reader.open(), "Rolls").locator(".rb-log a")
    expect(links).to_have_count(2)
    tray.get_by_text("Find and pin").click()
    addresses = [link.get_attribute("href") for link in (*links.all(), tray.locator(".rb-pin > .rb-line a"))]
    assert {unquote(address) for address in addresses} == {f"{host.url}far/isle é/#{heading}"}
