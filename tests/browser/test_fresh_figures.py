"""A figure on screen, or in a roll, belongs to the values now shown, or is marked as waiting."""

import json
import re
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button, derived, field, rule_form
from tests.support.books import build, write_book
from tests.support.rules import RULES
from tests.support.server import hosting

SAVE_DATA = "Object.defineProperty(navigator.connection, 'saveData', {value: true})"
BOOK = {
    "rules.py": RULES,
    "index.md": """
        # Crew

        ```sheet
        Hand
        Name: text
        Sinew: 0 to 3, start 1
        Warmth: track up to 4 + @sinew
        Pennies: number, start 5
        Luck: number, start 1d1 + 6
        Age: number, start 1d1 + 20
        Reach = 10 + @sinew
        Haul: roll 1d1 + @sinew
        Earn: set Pennies to @pennies + 1
        ```

        ```rule
        lift
        ```

        ```rule
        weigh
        ```

        ```rule
        spin
        ```
    """,
    "fare.md": """
        # Rates

        | Passengers | Rate |
        |---|---|
        | 1-4 | 3 |
        | 5+ | 2 |

        ```calculator
        Fare
        Passengers: 1 to 12, start 2
        Rate = look up @passengers in Rates
        Due = @passengers * @rate
        ```

        ## Risk

        When you steer, roll 2d6 + Nerve.

        - **10+:** Clean.
        - **7-9:** Scraped.
        - **6-:** Lost.
    """,
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("fresh"), BOOK)
    return build(book, tmp_path_factory.mktemp("site"), "--rules", book / "rules.py", "--strict")


@pytest.fixture
def release(host):
    """Holds Python's download back until it is called."""
    released = threading.Event()
    host.alter = lambda path, body: (released.wait(60), body)[1] if "snapshot" in path else body
    yield released.set
    released.set()


def fail_loading(host):
    host.alter = lambda path, body: None if "wasm" in path else body


def try_again(reader):
    reader.wait_for("failed")
    reader.host.alter = lambda path, body: body
    button(reader.page.locator(".rb-status"), "Try again").click()


def on_sheet(page, label):
    return field(page.locator("rb-sheet"), label)


def chances(page):
    return page.locator(".rb-bars td:last-child")


def with_hands(reader, **sinews):
    """Saves characters. The first is active."""
    save = {"format": "rollbook-character", "version": 1, "sheet": "hand", "name": ""}
    records = {
        f"rollbook:/games/my-book/:character:hand:{place}": json.dumps(
            {**save, "values": {"name": name, "sinew": sinew}}
        )
        for place, (name, sinew) in enumerate(sinews.items())
    }
    reader.store(records)


def test_a_roll_tapped_while_loading_uses_the_values_shown_when_it_falls(reader, release):
    page = reader.open(state="loading").page
    expect(derived(page, "reach")).to_have_text("11")
    on_sheet(page, "Sinew").fill("2")
    expect(derived(page, "reach")).to_have_text("…")
    expect(on_sheet(page, "Warmth")).to_have_value("")
    expect(page.locator(".rb-pips > span")).to_be_hidden()
    button(page, "Haul").click()
    on_sheet(page, "Sinew").fill("3")
    release()
    assert reader.result(0).endswith("= 4")
    expect(on_sheet(page, "Warmth")).to_have_value("7")


def test_everything_catches_up_after_try_again(reader, host):
    fail_loading(host)
    page = reader.open(state="failed").page
    on_sheet(page, "Sinew").fill("3")
    expect(rule_form(page, "Lift")).to_contain_text("No values from")
    try_again(reader)
    expect(derived(page, "reach")).to_have_text("13")
    expect(page.locator(".rb-bars tr", has_text="up")).to_have_text("up75%")
    expect(field(rule_form(page, "Lift"), "Sinew")).to_have_value("3")
    assert reader.tap(button(page, "Haul")).endswith("= 4")
    expect(page.locator("article")).not_to_contain_text("could not load")


def test_a_calculator_its_marked_cell_and_a_checks_chances_wait_and_catch_up(reader, host):
    fail_loading(host)
    page = reader.open("fare/", state="failed").page
    expect(page.locator("[data-in-use]")).to_have_text("3")
    on_sheet(page, "Passengers").fill("10")
    field(page.locator("rb-check"), "Modifier").fill("1")
    expect(derived(page, "due")).to_have_text("…")
    expect(page.locator("[data-in-use]")).to_have_count(0)
    expect(page.locator("[data-chance]").first).to_have_attribute("data-chance", "…")
    try_again(reader)
    expect(derived(page, "due")).to_have_text("20")
    expect(page.locator("[data-in-use]")).to_have_text("2")
    expect(page.locator("[data-chance]").first).to_have_attribute("data-chance", "27.8%")


def test_odds_wait_after_an_edit(reader, release):
    page = reader.open(state="loading").page
    field(rule_form(page, "Lift"), "Sinew").fill("2")
    expect(chances(page)).to_have_text(["…", "…"])
    release()
    expect(chances(page)).to_have_text(["50%", "50%"])


def test_a_rule_follows_a_switch_of_character_but_keeps_what_was_typed(reader, release):
    with_hands(reader, Ada=2, Bo=3)
    page = reader.open(state="loading").page
    expect(rule_form(page, "Weigh")).to_contain_text("Waiting for values from Ada")
    rule_form(page, "Weigh").locator("[data-roll]").click()
    field(page, "Character").select_option(label="Bo")
    field(rule_form(page, "Lift"), "Sinew").fill("0")
    release()
    assert reader.result(0) == "Bo: 300"
    expect(rule_form(page, "Lift")).to_contain_text("Values from Bo")
    expect(field(rule_form(page, "Lift"), "Sinew")).to_have_value("0")


def test_a_waiting_action_keeps_its_character_and_an_edit_from_another_tab(reader, release):
    with_hands(reader, Ada=2, Bo=3)
    page = reader.open(state="loading").page
    button(page, "Earn").click()
    other = page.context.new_page()
    other.goto(reader.host.url)
    on_sheet(other, "Pennies").fill("40")
    expect(on_sheet(page, "Pennies")).to_have_value("40")
    field(page, "Character").select_option(label="Bo")
    release()
    assert re.match(r"Ada: .*40 → 41", reader.result(0), re.DOTALL)
    expect(on_sheet(page, "Pennies")).to_have_value("5")


def test_starting_rolls_spare_a_value_typed_while_they_wait(reader, release):
    page = reader.open(state="loading").page
    button(page, "Roll starting values").click()
    on_sheet(page, "Luck").fill("2")
    release()
    expect(on_sheet(page, "Age")).to_have_value("21")
    expect(on_sheet(page, "Luck")).to_have_value("2")


def test_a_reader_saving_data_loads_nothing_and_can_roll_a_saved_character(reader):
    reader.page.add_init_script(SAVE_DATA)
    with_hands(reader, Ada=3)
    page = reader.open(state=None).page
    expect(derived(page, "reach")).to_have_text("…")
    assert page.get_attribute("html", "data-rollbook") is None
    button(page, "Haul").press("Enter")
    assert reader.result(0).endswith("= 4")
    expect(field(rule_form(page, "Lift"), "Sinew")).to_have_value("3")


def test_a_tap_in_the_same_instant_as_an_edit_uses_it(reader):
    page = reader.open().page
    on_sheet(page, "Sinew").evaluate("""(input) => {
      input.value = "3";
      input.dispatchEvent(new Event("input"));
      document.querySelector("rb-sheet rb-roll button").click();
    }""")
    assert reader.result(0).endswith("= 4")


def test_figures_wait_while_python_is_busy(reader):
    page = reader.open().page
    rule_form(page, "Spin").locator("[data-roll]").click()
    on_sheet(page, "Sinew").fill("3")
    expect(derived(page, "reach")).to_have_text("…")


def test_the_card_follows_a_sheets_values_and_a_typed_roll(reader):
    page = reader.open().page
    reader.tap(button(page, "Haul"))
    button(reader.card, "Odds").click()
    on_sheet(page, "Sinew").fill("3")
    expect(reader.card.locator(".rb-total")).to_have_count(0)
    expect(reader.card.locator(".rb-figures tbody th")).to_have_text("4")
    assert reader.tap(reader.card.locator(".rb-go")).endswith("= 4")
    page.keyboard.press("Escape")
    button(page, "Dice tray").click()
    typed = field(page.locator(".rb-tray"), "Dice")
    typed.fill("1d1")
    typed.press("Enter")
    expect(reader.card.locator(".rb-total")).to_have_text("1")
    typed.fill("7d1")
    expect(reader.card.locator("header strong")).to_have_text("7d1")
    expect(reader.card.locator(".rb-total")).to_have_count(0)
    assert reader.tap(reader.card.locator(".rb-go")).endswith("= 7")


def test_a_package_runs_in_a_browser_where_another_file_fails(tmp_path, new_reader):
    move = "from rollbook import rule\n%s\n@rule\ndef %s() -> str:\n    return WORD"
    files = {
        "index.md": "Roll 30d6.\n\n```rule\nmoves.go\n```\n\n```rule\nmoves.sink\n```",
        "games/salt/words.py": "WORD = 'onward'",
        "games/salt/moves.py": move % ("from .words import WORD", "go"),
        "games/ash/moves.py": move % ("import sys; WORD = str(1 / (sys.platform != 'emscripten'))", "sink"),
    }
    book = write_book(tmp_path / "book", files)
    with hosting(build(book, tmp_path / "site", "--rules", book / "games", "--runtime", "stock")) as host:
        reader = new_reader(host).open()
        assert reader.tap("rb-rule") == "onward"
        rule_form(reader.page, "Sink").locator("[data-roll]").click()
        expect(rule_form(reader.page, "Sink")).to_contain_text("ash/moves.py:2: ZeroDivisionError")
        assert reader.tap("rb-roll").startswith("30d6: [")
