"""New characters, rules that act on several, and characters that travel."""

import base64
import json
import random
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.forms_book import KEY, SAVE, build_forms, field, press, stored
from tests.browser.playing import button, derived, play, rule_form


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_forms(tmp_path_factory)


def names(page):
    return saved(page, "name")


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


def medics(*names):
    saves = [{**SAVE, "sheet": "rules.Medic", "values": {"name": name, "trade": "Leech"}} for name in names]
    return {KEY.replace("hero:1", f"rules.Medic:1-{n}"): json.dumps(save) for n, save in enumerate(saves)}


def saved(page, name):
    return [json.loads(text)["values"].get(name) for key, text in stored(page) if "Medic" in key]


def test_a_part_is_rerolled_alone_and_what_was_previewed_is_kept(reader):
    page = reader.open("recruits/").page
    press(page, "Preview")
    cells = page.locator(".rb-preview .rb-cell")
    expect(cells).to_have_count(3)
    name, salves, _ = cells.all_text_contents()
    press(page, "Reroll Salves")
    expect(cells.nth(1)).not_to_have_text(salves)
    expect(cells.first).to_have_text(name)
    salves = cells.nth(1).text_content()
    assert names(page) == []
    reader.tap(button(page, "Keep this character"))
    assert (f"Name {names(page)[0]}", f"Salves {saved(page, 'salves')[0]}") == (name, salves)


def test_a_rule_changes_the_whole_party_in_one_step(reader):
    page = reader.store(medics("Ada", "Ada", "", "Bo")).open("rota/").page
    form = rule_form(page, "Rest")
    expect(form.locator(".rb-chip")).to_have_text(["Ada", "Ada 2", "Unnamed", "Bo"])
    field(form, "Bo", "[data-kind=flags]").uncheck()
    assert "Health (Ada 2): 1 → 3" in play(reader, "Rest")
    assert saved(page, "health") == [3, 3, 3, None]
    press(form, "Undo this")
    assert saved(page, "health") == [None] * 4


def test_a_shared_sheet_follows_its_characters_through_another_tabs_changes(reader):
    page = reader.store(medics("Ada", "Bo")).open("rota/").page
    for name in ("Ada", "Bo"):
        field(page, name).check()
    at_hand = derived(page, "salves_at_hand")
    reader.tap(button(page, "Work"))
    expect(at_hand).to_have_text("Ada 4, Bo 4")
    other = page.context.new_page()
    other.goto(f"{reader.host.url}ward/")
    field(other, "Name").fill("Adele")
    field(other, "Salves").fill("9")
    expect(at_hand).to_have_text("Adele 9, Bo 4")
    press(page, "Undo this")
    expect(page.get_by_role("alert")).to_contain_text("another tab has changed")
    for name in ("Manage", "Delete"):
        press(other, name)
    expect(at_hand).to_have_text("Bo 4")
    reader.tap(button(page, "Work"))
    press(other.locator(".rb-notice"), "Undo")
    expect(at_hand).to_have_text("Adele 9, Bo 3")
    for name in ("Manage", "Duplicate"):
        press(other, name)
    expect(field(page, "Adele (copy)")).not_to_be_checked()


def send(page):
    if not button(page, "Send").is_visible():
        press(page, "Manage")
    press(page, "Send")
    return page.locator(".rb-dialog")


def scanned(image):
    import zxingcpp

    pixels = image.evaluate(
        """async (image) => {
          await image.decode();
          const context = new OffscreenCanvas(700, 700).getContext("2d");
          context.drawImage(image, 0, 0, 700, 700);
          return context.getImageData(0, 0, 700, 700).data.filter((_, place) => place % 4 === 0).join();
        }"""
    )
    (code,) = zxingcpp.read_barcodes(memoryview(bytes(map(int, pixels.split(",")))).cast("B", (700, 700)))
    return code.text


def test_a_character_is_sent_by_qr_code_offline_and_only_ever_added(new_reader, host):
    name = "Zoë <b>雨</b>"
    sender = new_reader(host, service_workers="allow", permissions=["clipboard-read", "clipboard-write"])
    page = sender.store(medics(name)).open("ward/").page
    assert not page.evaluate("performance.getEntriesByType('resource').some(({ name }) => name.includes('qrcodegen'))")
    expect(page.locator("html")).to_have_attribute("data-rollbook-offline", "ready")
    page.context.set_offline(True)
    dialog = send(sender.open("ward/").page)
    link = scanned(dialog.get_by_role("img"))
    press(dialog, "Copy link")
    expect(dialog).to_contain_text("Copied.")
    assert (page.evaluate("navigator.clipboard.readText()"), sender.runtime) == (link, "snapshot")

    page = new_reader(host).store(medics(name)).page
    page.goto(link)
    press(page.locator(".rb-dialog"), "Not now")
    expect(page).to_have_url(f"{host.url}ward/")
    assert names(page) == [name]
    page.goto(f"{link}).")
    button(page.locator(".rb-dialog"), "Add").dblclick()
    expect(field(page, "Character").locator(":checked")).to_have_text(f"{name} 2")
    assert (names(page), page.url) == ([name, name], f"{host.url}ward/")


def fragment(save):
    return "#character=" + base64.urlsafe_b64encode(zlib.compress(json.dumps(save).encode())).decode().rstrip("=")


def test_a_link_that_cannot_be_made_or_opened_says_why(reader):
    page, whole = reader.open("ward/").page, fragment(SAVE)
    for length, words in ((4000, "too long for a QR code"), (18_000, "too long for a link")):
        field(page, "Name").fill(base64.b64encode(random.Random(1).randbytes(length)).decode()[:length])
        expect(send(page)).to_contain_text(words)
        page.keyboard.press("Escape")
    reader.follow_link("recruits/")
    for address, words in {
        whole[:-9]: "damaged or cut short",
        whole[:30] + whole[30:].swapcase(): "damaged or cut short",
        "#character=": "damaged or cut short",
        fragment([1]): "not a Rollbook character",
        fragment({**SAVE, "version": 2}): "newer version",
        fragment({**SAVE, "name": "x" * 3_000_000}): "too large",
        fragment({**SAVE, "sheet": "constructor"}): "no sheet for it",
    }.items():
        page.goto(f"{reader.host.url}recruits/{address}")
        expect(page.locator(".rb-dialog")).to_contain_text(words)
        page.keyboard.press("Escape")
        expect(page).to_have_url(f"{reader.host.url}recruits/")
    assert len(stored(page)) == 1
