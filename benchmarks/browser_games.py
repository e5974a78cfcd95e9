"""Times our own games at their largest: `python -m benchmarks.browser_games`."""

import tempfile
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.browser import TAPS, TIME_EDITS, TIME_TAPS, report_times, timing
from tests.support import chromium
from tests.support.books import build
from tests.support.reader import Reader
from tests.support.server import hosting

BUILDINGS = 60
CHARACTERS = 100
ADD_CHARACTERS = """(count) => {
  const add = [...document.querySelectorAll("rb-sheet .rb-menu button")].find((button) => button.textContent === "New");
  for (let added = 0; added < count; added++) add.click();
}"""
TIME_SWITCHES = timing(
    '"rollbook:sheet"',
    '".rb-roster select"',
    'control.selectedIndex = times.length; control.dispatchEvent(new Event("change"))',
)
# Up to the new character's sheet, with all its figures.
TIME_NEW_CHARACTERS = timing('"rollbook:sheet"', '"[data-new-character]"', "control.click()")


def large_suburb(reader):
    """Adds streets until it has enough buildings, and opens the first of them."""
    page = reader.open("infinigrad/").page
    reader.tap("rb-generator")
    for number, streets in enumerate(count(11), 1):
        page.get_by_role("textbox", name="Number of streets").fill(str(streets))
        page.keyboard.press("Enter")
        if reader.result(number).count("Stocking:") >= BUILDINGS:
            break
    page.locator(".rb-map button").first.click()
    page.locator(".rb-map").nth(1).locator("button").first.click()
    page.wait_for_timeout(1000)
    return page


def full_roster(reader):
    page = reader.open("starfaring/characters/").page
    page.evaluate(ADD_CHARACTERS, CHARACTERS)
    page.wait_for_timeout(1000)
    return page


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = build(Path(__file__).parent.parent, Path(scratch, "site"))
        with chromium.launch(playwright) as browser, hosting(site) as host:
            print(f"Our games, ms                 first  median  95th of {TAPS}")
            line = '[aria-label="Reroll Building 1"]'
            report_times(f"reroll among {BUILDINGS}+ buildings", large_suburb(Reader(browser, host)), TIME_TAPS, [line])
            report_times(f"switch of {CHARACTERS} characters", full_roster(Reader(browser, host)), TIME_SWITCHES, [])
            edit = ["rb-sheet", "rollbook:sheet"]
            report_times(f"edit one of {CHARACTERS} characters", full_roster(Reader(browser, host)), TIME_EDITS, edit)
            for game in ("starfaring", "hyperspace-sea"):
                page = Reader(browser, host).open(f"{game}/characters/").page
                page.wait_for_timeout(1000)
                report_times(f"make one in {game}", page, TIME_NEW_CHARACTERS, [])


if __name__ == "__main__":
    main()
