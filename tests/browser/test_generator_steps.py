"""A generator loses nothing: Undo, typed words, and results that outlast a new title."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_generators import records
from tests.core.generators.test_retitling import GUEST, LINES, RELEASED, ROWS, released_state
from tests.site.generators.shelf import TABLES, block
from tests.support.books import build, write_book

BOOK = {
    "index.md": "# Roads\n\n"
    + block("Coach\nName (editable):\nSeats (editable): [d2]\nFare: [d1000000]\nRiders: [@seats x Rider]")
    + block("Rider (hidden)\nAge: [d1000000]\nBags: [more Colours]")
    + block(f"Inn\n{LINES}")
    + block(GUEST),
    "tables.md": f"# Tables\n\n{TABLES}",
}
COACH, INN = (f"rb-generator[data-id='index#{name}']" for name in ("coach", "inn"))
SHOWN = """(coach) => [...coach.querySelectorAll(".rb-parts :is(.rb-cell, textarea, [aria-pressed])")]
  .map((each) => each.ariaPressed ?? each.value ?? each.textContent)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(write_book(tmp_path_factory.mktemp("book"), BOOK), tmp_path_factory.mktemp("site"))


@pytest.fixture
def reader(new_reader, host):
    return new_reader(host, permissions=["clipboard-read", "clipboard-write"]).open()


def button(reader, name, generator=COACH):
    return reader.page.locator(generator).get_by_role("button", name=name, exact=True).first


def field(reader, name):
    return reader.page.locator(COACH).get_by_role("textbox", name=name)


def enter(reader, name, words):
    field(reader, name).fill(words)
    field(reader, name).press("Enter")


def shown(reader):
    return reader.page.locator(COACH).evaluate(SHOWN)


def test_every_kind_of_step_is_undone_and_redone_even_after_a_reload(reader):
    page = reader.page
    reader.tap(COACH)
    button(reader, "Keep").click()
    button(reader, "Copy a link").click()
    page.get_by_text("Copied.").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    button(reader, "Kept (1)").click()
    steps = [shown(reader)]
    for act in (
        lambda: reader.tap(COACH),
        lambda: reader.tap(button(reader, "Reroll Fare")),
        lambda: (button(reader, "Lock Fare").click(), page.wait_for_selector(f"{COACH} [aria-pressed=true]")),
        lambda: (enter(reader, "Name", "Swift"), reader.result(3)),
        lambda: reader.tap(button(reader, "Add to Bags")),
        lambda: reader.tap(button(reader, "Open")),
        lambda: reader.tap(COACH),
        lambda: (page.goto(link), reader.result(7)),
    ):
        act()
        steps.append(shown(reader))
        assert steps[-1] != steps[-2]
    reader.tap(button(reader, "Undo"))
    reader.open()
    for step in steps[-3::-1]:
        reader.tap(button(reader, "Undo"))
        assert shown(reader) == step
    expect(button(reader, "Undo")).to_be_disabled()
    for step in steps[1:]:
        reader.tap(button(reader, "Redo"))
        assert shown(reader) == step


def test_a_link_that_loads_the_page_can_be_undone(reader):
    reader.tap(INN)
    before = reader.page.inner_text(f"{INN} .rb-parts")
    reader.open("tables/", state=None).open(f"#generated=inn/{released_state('Inn')}").result(0)
    reader.tap(button(reader, "Undo", INN))
    assert reader.page.inner_text(f"{INN} .rb-parts") == before


def test_long_words_are_kept_and_refused_ones_stay_and_stop_keep_and_copies(reader):
    page, too_long = reader.page, "word " * 5000
    reader.tap(COACH)
    field(reader, "Name").fill("long " * 500 + "end")
    button(reader, "Keep").click()
    page.get_by_text("Kept (1)").wait_for()
    assert "long " * 500 + "end\n" in json.loads(records(reader)[0][1])["text"]

    enter(reader, "Name", too_long)
    page.get_by_text("Type at most 20,000 characters").wait_for()
    reader.tap(COACH)
    reader.open().page.evaluate("navigator.clipboard.writeText('untouched')")
    for name in ("Keep", "Copy as text", "Copy as Markdown", "Copy a link"):
        reader.tap(button(reader, "Reroll Fare"))
        button(reader, name).click()
        page.get_by_text("First change or clear what you typed in Name.").wait_for()
    expect(field(reader, "Name")).to_have_value(too_long)
    assert (len(records(reader)), page.evaluate("navigator.clipboard.readText()")) == (1, "untouched")

    button(reader, "Kept (1)").click()
    reader.tap(button(reader, "Open"))
    reader.tap(button(reader, "Undo"))
    expect(field(reader, "Name")).to_have_value(too_long)
    field(reader, "Name").fill("Short")
    field(reader, "Name").blur()
    button(reader, "Keep").click()
    page.get_by_text("Kept (2)").wait_for()
    assert page.locator(".rb-error").count() == 0


def test_words_outlast_a_reload_in_mid_typing(reader):
    reader.tap(COACH)
    field(reader, "Name").press_sequentially("Half a na")
    reader.page.reload()
    assert "\nName: Half a na\n" in reader.result(0)


def test_two_taps_that_wait_their_turn_do_one_thing(reader):
    reader.tap(COACH)
    for name in ("Lock Fare", "Add to Bags", "Keep"):
        button(reader, name).evaluate("(button) => { button.click(); button.click(); }")
    reader.page.get_by_text("Kept (1)").wait_for()
    expect(button(reader, "Lock Fare")).to_have_attribute("aria-pressed", "true")
    assert reader.page.locator(f"{COACH} li li li li").count() == 1


def test_a_released_link_and_kept_result_open_under_a_new_title(reader):
    reader.open("tables/", state=None).open(f"#generated=wayside-tavern/{released_state('Wayside Tavern')}")
    assert reader.result(0).partition("\n")[2] == ROWS
    expect(reader.page.locator(f"{COACH} .rb-generator-message")).to_be_empty()
    button(reader, "Keep", INN).click()
    [[key, _]] = records(reader)
    record = json.dumps({"version": 1, "summary": "Bell", "state": RELEASED["state"], "text": RELEASED["text"]})
    reader.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, record])
    reader.tap(INN)
    assert "#" not in reader.page.url
    button(reader, "Kept (1)", INN).click()
    assert reader.tap(button(reader, "Open", INN)).partition("\n")[2] == ROWS
    expect(button(reader, "Reroll Sign", INN)).to_be_visible()


def test_a_link_from_the_tray_leads_to_the_generators_page(reader, host):
    page = reader.open("tables/", state=None).page
    page.locator(".md-header__title + button").click()
    page.get_by_text("Find and pin").click()
    page.locator(".rb-tray rb-find input").fill("Coach")
    page.get_by_role("button", name="Pin Coach").click()
    page.locator(".rb-tray rb-find input").fill("")
    reader.tap(f".rb-pin {COACH}")
    button(reader, "Copy a link").click()
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{host.url}#generated=coach/1~")
