"""Infinigrad, played as a referee would."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def host(own_host):
    own_host.url += "infinigrad/"
    return own_host


def button(reader, name):
    return reader.page.get_by_role("button", name=name, exact=True)


def test_a_suburb_is_explored_kept_shared_and_printed(new_reader, host):
    reader = new_reader(host, permissions=["clipboard-read", "clipboard-write"]).open()
    page = reader.page
    reader.tap("rb-generator")
    page.get_by_label("Theme").fill("Drowned bell foundries")
    streets = page.get_by_role("textbox", name="Number of streets")
    streets.select_text()
    streets.focus()
    assert reader.result(1).startswith("Theme: Drowned bell foundries\n")
    page.keyboard.insert_text("12")
    page.keyboard.press("Enter")
    stocked = reader.result(2)
    assert stocked.startswith("Number of streets: 12\nSuburb\nTheme: Drowned bell foundries\nNumber of streets: 12\n")
    expect(page.locator("[data-cell]")).to_have_count(12)
    page.get_by_role("button", name="Street 1 ").first.click()
    page.get_by_role("button", name="Building 1 ").first.click()
    explored = reader.tap(button(reader, "Add to Rooms"))
    assert (stocked.count("Purpose: "), explored.count("Purpose: ")) == (0, 1)
    expect(page.get_by_text("Room 1", exact=True)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    button(reader, "Keep").click()
    button(reader, "Copy a link").click()
    page.get_by_text("Copied.").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")

    page.reload()
    button(reader, "Kept (1)").click()
    reopened = reader.tap(button(reader, "Open"))
    assert explored.startswith("Room 1: ")
    assert reopened.startswith("Suburb: Drowned bell foundries · Number of streets 12 · ")
    assert reopened.split("\n")[1:] == explored.split("\n")[2:]

    friend = new_reader(host).open(link.removeprefix(host.url))
    assert friend.result(0) == reopened
    friend.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    friend.page.emulate_media(media="print")
    printed = " ".join(friend.page.inner_text("rb-generator").split())
    details = [line.partition("Details: ")[2] for line in explored.split("\n") if "Details: " in line]
    assert "Drowned bell foundries" in printed
    assert printed.lower().count("details ") == len(details)
    assert all(words in printed for words in details)


def test_a_night_of_luxury_is_spent_and_survives_a_reload(reader):
    page = reader.open("rest-and-trade/").page
    left = page.locator("rb-sheet").get_by_label("Tests with advantage", exact=True)
    page.get_by_label("Lodging", exact=True).select_option(label="Opulent housing")
    assert reader.tap("rb-rule").startswith("A night of luxury")
    expect(left).not_to_have_value("0")
    fewer = str(int(left.input_value()) - 1)
    button(reader, "Use advantage").click()
    expect(left).to_have_value(fewer)
    button(reader, "Walk a street").click()
    expect(page.locator("rb-sheet").first).to_contain_text("1/4 day")
    page.reload()
    expect(page.locator("rb-sheet").first).to_contain_text("1/4 day")
    expect(left).to_have_value(fewer)


def test_streets_are_counted_whole_and_moved_and_shared_with_their_theme(new_reader, host):
    reader = new_reader(host, permissions=["clipboard-read", "clipboard-write"]).open()
    page = reader.page
    reader.tap("rb-generator")
    streets = page.get_by_role("textbox", name="Number of streets")
    for words, is_refused in (("-3", 1), ("4", 0), ("2.5", 1), ("4", 0)):
        streets.fill(words)
        streets.press("Enter")
        expect(page.get_by_text("Type a whole number, 0 or more.")).to_have_count(is_refused)
    cells = page.locator("[data-cell] > small")
    cells.first.click()
    button(reader, "Move down").click()
    button(reader, "Move right").click()
    moved = ["Street 3", "Street 2", "Street 4", "Street 1"]
    expect(page.locator(".rb-map").first.locator("small")).to_have_text(moved)

    page.get_by_label("Theme").fill("Glass orchards")
    button(reader, "Copy a link").click()
    page.get_by_text("Copied.").wait_for()
    friend = new_reader(host).open(page.evaluate("navigator.clipboard.readText()").removeprefix(host.url))
    expect(friend.page.get_by_label("Theme")).to_have_value("Glass orchards")
    expect(friend.page.locator("[data-cell] > small")).to_have_text(moved)


def test_a_price_shows_its_dice_and_no_sum(reader):
    price, *_, working = reader.open("buildings/").tap("rb-rule").split("\n")
    assert price.endswith(("coins", "coin"))
    assert working.startswith("3d10: ")
    assert "=" not in working + reader.page.inner_text(".rb-played")
