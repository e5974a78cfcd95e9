"""New characters, rules that act on several, and characters that travel."""

import json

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
