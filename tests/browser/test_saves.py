"""Characters in storage, in files, and across tabs and books."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.forms_book import FILL_STORAGE, KEY, SAVE, build_forms, field, press, stored, with_storage
from tests.browser.playing import derived, fill


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build_forms(tmp_path_factory)


def import_file(page, content):
    page.locator("rb-sheet [type=file]").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": content}
    )


def test_characters_are_copied_renamed_exported_and_imported_as_text(reader, tmp_path):
    name = '<img src=x onerror="alert(1)">'
    page = with_storage(reader, {KEY: json.dumps({**SAVE, "values": {"name": "Ada", "since_removed": [1]}})})
    press(page, "Manage")
    press(page, "Duplicate")
    expect(field(page, "Saved as")).to_have_count(0)
    field(page, "Name").fill(name)
    with page.expect_download() as download:
        press(page, "Export")
    download.value.save_as(tmp_path / "hero.json")
    assert json.loads((tmp_path / "hero.json").read_bytes())["values"] == {"name": name, "since_removed": [1]}
    import_file(page, (tmp_path / "hero.json").read_bytes())
    expect(field(page, "Character").locator("option")).to_have_text(["Ada", name, f"{name} 2"])
    expect(page.locator("img[src=x]")).to_have_count(0)
    press(page, "Delete")
    import_file(page, b"{")
    expect(page.locator("rb-sheet")).to_contain_text("a.json was not imported. It is damaged")
    assert len(stored(page)) == 2


def test_any_imported_file_is_opened_or_refused_and_the_sheet_goes_on(reader):
    def save(encoding="utf-8", **values):
        return json.dumps({**SAVE, "values": values}, ensure_ascii=False).encode(encoding)

    unprintable = {"toString": 1, "valueOf": 1}
    manual = (Path(__file__).parents[2] / "docs/guide/sheets.md").read_bytes()
    files = [
        (manual.partition(b"```json")[2].partition(b"```")[0], "It was made for another sheet."),
        (save("utf-16", name="Zoë"), "Imported Zoë."),
        (save("utf-8-sig", name="Noël"), "Imported Noël."),
        (save("cp1252", name="Chloë"), "Save the file as UTF-8"),
        (save(name=unprintable, charm=[1], ills=[unprintable], gear=[7], __proto__={}), "Name must be text."),
        (json.dumps({**SAVE, "version": unprintable}).encode(), "It is damaged."),
        (save(notes=[]).replace(b"[]", b"[" * 5000 + b"]" * 5000), "too large"),
        (save(gear=[{}] * 600), "Gear holds at most 500 items."),
        (save(gear=[0] * 100_000), "too large"),
        (save(name="Di", calm="yes", charm=" +2", role="Gone", ills=["Gone"]), "Imported Di."),
    ]
    page = with_storage(reader, {KEY: json.dumps(SAVE)})
    for content, words in files:
        import_file(page, content)
        expect(page.locator("rb-sheet")).to_contain_text(words)
    expect(derived(page, "allure")).to_have_text("12")
    assert (field(page, "Calm").is_checked(), field(page, "Charm").input_value()) == (True, "2")
    field(page, "Gone").click()
    fill(page.locator("rb-sheet"), {"Role": "Guard", "Luck": "1"})
    expect(page.locator("rb-sheet .rb-error")).to_have_count(0)
    assert (len(stored(page)), stored(page)[0][1]) == (8, json.dumps(SAVE))


def test_saves_that_cannot_be_opened_are_kept_and_offered(reader):
    orphan = KEY.replace("hero", "old-title")
    records = {KEY: "{damaged", f"{KEY}2": json.dumps({**SAVE, "version": 2}), orphan: json.dumps(SAVE)}
    page = with_storage(reader, records)
    field(page, "Name").fill("Bo")
    for reason in ("damaged", "newer version", "no longer in the book"):
        expect(page.locator("rb-sheet")).to_contain_text(reason)
    with page.expect_download() as download:
        press(page, "Download")
    assert download.value.path().read_text() == "{damaged"
    assert records.items() < dict(stored(page)).items()


def test_two_tabs_keep_each_others_edits(reader):
    first = with_storage(reader, {KEY: json.dumps(SAVE)})
    second = first.context.new_page()
    second.goto(first.url)
    field(first, "Charm").fill("3")
    field(second, "Name").fill("Bo")
    expect(field(second, "Charm")).to_have_value("3")
    expect(field(first, "Name")).to_have_value("Bo")
    assert [json.loads(text)["values"] for _, text in stored(first)] == [{"name": "Bo", "charm": "3"}]


BLOCK = "Storage.prototype.setItem = () => { throw new DOMException('No', 'SecurityError') }; 0"


@pytest.mark.parametrize(("script", "word"), [(FILL_STORAGE, "full"), (BLOCK, "blocked")])
def test_full_or_blocked_storage_is_said_and_the_sheet_still_plays(reader, script, word):
    page = reader.open().page
    page.evaluate(script)
    field(page, "Charm").fill("3")
    expect(page.locator("rb-sheet")).to_contain_text(f"Not saved: this browser's storage for the site is {word}.")
    expect(derived(page, "allure")).to_have_text("13")
