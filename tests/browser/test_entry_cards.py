import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import AXE, FAULTS
from tests.browser.tray import open_tray
from tests.support.books import build, write_book
from tests.support.offline import stop, wait_until_offline
from tests.support.server import hosting, on_disk

WIDTH_OF_PICTURE = "(image) => image.decode().then(() => image.naturalWidth)"
BOOK = {
    "index.md": "# Marsh\n\nBegin with [the witch](folk/witch.md).\n",
    "folk/witch.md": "# Witch\n\n"
    + "Reeds grow here.\n\n" * 40
    + """She casts [a spark](../magic/charms.md#spark) and knows [the saga](../saga.md) and [a riddle](../locked.md).
She sells [a lamp](../magic/charms.md#lamp) and is [dazed](../magic/charms.md#dazed).

## Spark

- [Charms](../magic/charms.md)
""",
    "magic/charms.md": """
        # Charms

        ## Spark

        It burns for 3d4, unless it is [doused](#douse). ![A spark](spark.svg)

        ### Mishaps

        | d4 | Mishap |
        |---|---|
        | 1-2 | Smoke |
        | 3-4 | Soot |

        ## Douse

        Water falls.

        <a id="dazed"></a>**Dazed.** You lose a turn.

        **Deaf.** You hear nothing.

        | Ware | Cost |
        |---|---|
        | Rope | 1 |
        | <a id="lamp"></a>Lamp | 5 |
    """,
    "magic/spark.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "beasts.md": "# Beasts\n\n"
    + "".join(f"## {name}\n\n*Small beast*\n\nBites.\n\n" for name in ("Eel", "Newt", "Toad")),
    "fen.md": """
        # Fen

        | d3 | Meeting |
        |---|---|
        | 1 | 2d4 eels |
        | 2 | Newt |
        | 3 | Toad |

        ```generator
        Outing
        Met: [Meeting]
        ```
    """,
    "locked.md": '# Locked\n\n<input type="password" aria-label="Password">\n',
    "saga.md": "# Saga\n\n" + "The tide came in and the tide went out again.\n\n" * 400,
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return write_book(tmp_path_factory.mktemp("marsh"), BOOK)


@pytest.fixture(scope="module")
def site(book, tmp_path_factory):
    return build(book, tmp_path_factory.mktemp("marsh site"))


@pytest.fixture(scope="module")
def marsh(site):
    with hosting(site) as served:
        yield served


def follow(within, name):
    within.get_by_role("link", name=name, exact=True).click()


def test_a_link_opens_a_live_card_and_the_reader_keeps_their_place(marsh, new_reader):
    reader = new_reader(marsh).open("", state=None)
    page, card = reader.page, reader.page.locator(".rb-entry")
    follow(page, "the witch")
    link = page.get_by_role("link", name="a spark")
    link.focus()
    place = page.evaluate("scrollY")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Spark")).to_be_focused()
    expect(card).not_to_contain_text("Water falls")
    assert reader.tap(".rb-entry rb-roll").startswith("3d4")
    page.keyboard.press("Escape")
    assert reader.tap(".rb-entry rb-table").startswith("Mishaps")
    page.keyboard.press("Escape")
    assert card.locator("img").evaluate(WIDTH_OF_PICTURE) == 9
    page.add_script_tag(path=AXE)
    assert page.evaluate(FAULTS) == []
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(({id}) => id)")
    assert len(ids) == len(set(ids))

    follow(card, "doused")
    expect(card).to_contain_text("Water falls")
    card.get_by_role("button", name="Back to Spark").click()
    expect(card.get_by_role("link", name="doused")).to_be_focused()
    page.go_back()
    expect(card).to_have_count(0)
    expect(link).to_be_focused()
    assert (page.url, page.evaluate("scrollY")) == (marsh.url + "folk/witch/", place)

    for name, text in (("a lamp", "WareLampCost5"), ("dazed", "Dazed. You lose a turn.")):
        follow(page, name)
        expect(card.locator(".rb-entry-body")).to_have_text(text)
        page.keyboard.press("Escape")
    link.click()
    follow(card, "Go to the page")
    page.wait_for_url("**/magic/charms/#spark")
    # No card has left a step behind.
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Witch")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Marsh")


@pytest.mark.parametrize(
    ("name", "address"), [("the saga", "saga/"), ("a riddle", "locked/"), ("Charms", "magic/charms/")]
)
def test_a_long_page_a_locked_one_and_a_line_of_contents_are_gone_to(marsh, new_reader, name, address):
    page = new_reader(marsh).open("folk/witch/", state=None).page
    follow(page.locator("article"), name)
    page.wait_for_url(marsh.url + address)
    expect(page.locator(".rb-entry")).to_have_count(0)


def test_a_card_opens_offline_with_its_pictures(site, new_reader):
    with hosting(site) as host:
        page = wait_until_offline(new_reader(host, service_workers="allow").open("folk/witch/", state=None))
        stop(host)
        follow(page, "a spark")
        assert page.locator(".rb-entry img").evaluate(WIDTH_OF_PICTURE) == 9


def test_a_card_opens_and_rolls_from_disk(book, tmp_path, new_reader):
    reader = new_reader(on_disk(build(book, tmp_path / "copy", "--portable"))).open("folk/witch.html", state=None)
    follow(reader.page, "a spark")
    assert reader.tap(".rb-entry rb-roll").startswith("3d4")
    reader.page.go_back()
    expect(reader.page.locator(".rb-entry")).to_have_count(0)
    assert reader.page.url.endswith("witch.html")


def test_a_name_in_a_rolled_result_opens_its_card(marsh, new_reader):
    reader = new_reader(marsh).open("fen/")
    reader.tap("rb-table")
    link = reader.card.get_by_role("link")
    name = link.inner_text()
    link.click()
    expect(reader.page.get_by_role("dialog", name=name.removesuffix("s"))).to_contain_text("Bites")
    reader.page.keyboard.press("Escape")
    expect(link).to_be_focused()
    reader.page.keyboard.press("Escape")
    reader.tap("rb-generator")
    expect(reader.page.locator("rb-generator").get_by_role("link")).to_have_attribute("href", re.compile("/beasts/#"))


def test_pinned_entries_are_live_and_follow_a_page_that_moves(tmp_path, new_reader):
    site = build(write_book(tmp_path / "first", BOOK), tmp_path / "site")
    with hosting(site) as host:
        reader = new_reader(host).open("folk/witch/", state=None)
        for name in ("a spark", "a lamp"):
            follow(reader.page, name)
            pin = reader.page.locator(".rb-entry").get_by_role("button", name="Pin")
            pin.click()
            expect(pin).to_have_attribute("aria-pressed", "true")
            reader.page.keyboard.press("Escape")
        reader.page.wait_for_function("Object.values(localStorage).some((text) => /marks.*Lamp/.test(text))")
        moved = {"index.md": "# Marsh", "lore.md": BOOK["magic/charms.md"].replace("## Spark", "## Ember")}
        build(write_book(tmp_path / "second", moved), site)
        pins = open_tray(reader.open(state=None), "Find and pin").locator(".rb-pin")
        expect(pins).to_contain_text([re.compile("Ember.*It burns", re.DOTALL), "Cost5"])
        assert reader.tap(".rb-pin rb-roll").startswith("3d4")
