"""No double tap does a second thing, every deletion can be undone, and backups are asked for and restored whole."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser.forms_book import FILL_STORAGE, KEY, SAVE, build_forms, field, stored, with_storage
from tests.browser.tray import open_tray, press

TOUCH = {"has_touch": True, "is_mobile": True}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Mobile Safari/604.1"
DAY = 86_400_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_forms(tmp_path_factory)


def characters(*names, made=None, saved=None, **values):
    now = int(time.time() * 1000)
    saves = [{**SAVE, "saved": saved or now, "values": {"name": name, **values}} for name in names]
    return {f"{KEY[:-1]}{made or now}-{number}": json.dumps(save) for number, save in enumerate(saves)}


def double_tap(page, name, is_touch):
    button = page.get_by_role("button", name=name, exact=True).first
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if not is_touch:
        return page.mouse.dblclick(x, y)
    # With its own clock, since a busy machine could stretch two taps past a double tap.
    devtools, now = page.context.new_cdp_session(page), time.time()
    for delay, kind in ((0, "touchStart"), (0.03, "touchEnd"), (0.15, "touchStart"), (0.18, "touchEnd")):
        points = [{"x": x, "y": y}] * (kind == "touchStart")
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + delay})
    return page.evaluate("new Promise((done) => setTimeout(done, 100))")


@pytest.mark.parametrize("is_touch", [False, True])
def test_a_double_tap_removes_one_row_plays_once_and_deletes_one_character(new_reader, host, is_touch):
    reader = new_reader(host, **(TOUCH if is_touch else {}))
    page = with_storage(reader, characters("Ada", "Bo", gear=[{"item": name} for name in ("Oar", "Net", "Pot")]))
    double_tap(page, "Remove Gear 1", is_touch)
    double_tap(page, "Bleed", is_touch)
    double_tap(page, "Charm: more", is_touch)
    reader.tap("rb-rule")
    ada = json.loads(stored(page)[0][1])["values"]
    assert ([row["item"] for row in ada["gear"]], ada["grit"], ada["charm"]) == (["Net", "Pot"], 3, "2")
    press(page, "Manage")
    double_tap(page, "Delete", is_touch)
    expect(field(page, "Character").locator("option")).to_have_text(["Bo"])
    press(page.locator(".rb-notices"), "Undo")
    expect(field(page, "Name")).to_have_value("Ada")
    expect(field(page, "Grit")).to_have_value("3")


def test_a_held_key_plays_once(reader):
    page = with_storage(reader, characters("Ada"))
    page.get_by_role("button", name="Bleed").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    reader.tap("rb-rule")
    expect(field(page, "Grit")).to_have_value("3")


def test_a_deletion_can_be_undone_after_a_reload(reader):
    page = with_storage(reader, characters("Ada"))
    press(page, "Manage")
    press(page, "Delete")
    tray = open_tray(reader, "Find and pin")
    press(tray, "Pin Haggle")
    press(tray, "Unpin Haggle")
    tray = open_tray(reader.open(), "Backup")
    rows = tray.locator(".rb-recovery li")
    expect(rows).to_contain_text(["Unpinned Haggle.", "Deleted Ada."])
    for left in (1, 0):
        press(rows, "Undo")
        expect(rows).to_have_count(left)
    expect(field(page, "Name", "article rb-sheet")).to_have_value("Ada")
    tray.get_by_text("Find and pin").click()
    expect(tray.locator(".rb-pin")).to_have_count(1)


def test_what_is_deleted_gives_up_its_room_when_storage_is_full(reader):
    page = with_storage(reader, characters("Ada", notes="x" * 2_000_000) | {f"{KEY}0": json.dumps(SAVE)})
    field(page, "Character").select_option(index=1)
    press(page, "Manage")
    press(page, "Delete")
    page.evaluate(FILL_STORAGE)
    field(page, "Name").fill("Ada the Long-Named")
    assert [json.loads(text)["values"]["name"] for _, text in stored(page)] == ["Ada the Long-Named"]


def test_a_restore_shows_the_restored_shared_sheet_and_the_character_that_was_active(reader, new_reader, host):
    page = with_storage(reader, characters("Ada", "Bo", "Cy"))
    field(page, "Character").select_option(label="Bo")
    field(reader.follow_link("siege/").page, "Wall").fill("4")
    tray = open_tray(reader, "Backup")
    with page.expect_download() as download:
        press(tray, "Back up")

    friend = new_reader(host).open("siege/")
    field(friend.page, "Wall").fill("8")
    open_tray(friend, "Backup").locator("[type=file]").last.set_input_files(download.value.path())
    expect(field(friend.page, "Wall")).to_have_value("4")
    expect(field(friend.page, "Character").locator("option")).to_contain_text(["Siege 1 (", "Siege 2 ("])
    expect(field(friend.follow_link("").page, "Name")).to_have_value("Bo")


@pytest.mark.parametrize(
    ("names", "age", "options", "words"),
    [
        (("Ada", "Bo", "Cy"), 0, {}, "only in this browser"),
        (("Ada",), 2 * DAY, {}, "only in this browser"),
        (("Ada",), 0, {"user_agent": IPHONE}, "seven days"),
    ],
)
def test_a_reader_with_much_to_lose_is_asked_to_back_up_once(new_reader, host, names, age, options, words):
    reader = new_reader(host, **options)
    page = with_storage(reader, characters(*names, made=int(time.time() * 1000) - age))
    notice = page.locator(".rb-notice", has_text=words)
    with page.expect_download() as download:
        press(notice, "Back up now")
    assert len(json.loads(download.value.path().read_bytes())["records"]) == len(names)
    reader.open().tap("rb-rule")
    expect(notice).to_have_count(0)


def test_a_reader_with_one_new_character_is_not_asked_but_storage_is_asked_to_last(reader):
    reader.page.add_init_script("navigator.storage.persist = async () => (window.wasAsked = true)")
    page = with_storage(reader, characters("Ada"))
    field(page, "Charm").fill("2")
    reader.tap("rb-rule")
    expect(page.locator(".rb-notice")).to_have_count(0)
    assert page.evaluate("window.wasAsked")
