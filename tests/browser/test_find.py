"""The book's one search, in the header and in the tray."""

import pytest
from playwright.sync_api import expect

from tests.support.books import build, write_book
from tests.support.server import hosting

SPELLS = {"Ward": "A pane of air.", "Warding Bell": "It rings.", "Fire Dart": "A mote of ward-breaking flame."}
PAGES = {
    "index.md": "# Quay\n\nThe harbourmaster keeps a marmalade cat.",
    **{f"Spells/{name}.md": f"# {name}\n\n*Charm*\n\n{text}" for name, text in SPELLS.items()},
    "Beasts/Wolf.md": "---\naliases: [Grey walker]\n---\n# Wolf\n\n**Ward.** It guards the den.\n\n**Bite.** Deep.",
    "Beasts/Rat.md": "# Rat\n\n**Bite.** Shallow.\n\n## `<b>Épée</b>`\n\n> [!secret]\n> A wererat.",
    "first-edition/combat.md": "# Combat\n\nOld.",
    "second-edition/combat.md": "# Combat\n\nNew.",
    "second-edition/gear.md": "# Gear\n\nEin Großschwert, l’œuf, ΟΔΥΣΣΕΥΣ, кольчуга, ﬁre, 갑옷, कवच.",
    "ja.md": "# 魔法の呪文\n\n冒険者はダンジョンで火の玉を投げる。",
}
TYPE = """async (text) => {
  const input = document.querySelector("rb-find input");
  const found = new Promise((resolve, reject) => {
    addEventListener("rollbook:found", resolve, { once: true });
    setTimeout(reject, 30_000, new Error(`No answer for ${text}`));
  });
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  await found;
  return [...document.querySelectorAll("[data-entry]")].map((at) => [at.dataset.entry, at.children[1].textContent]);
}"""
FIRSTS = {
    "ward": "Ward",
    "wardi": "Warding Bell",
    "wrading bell": "Warding Bell",
    "firedart": "Fire Dart",
    "dart fire": "Fire Dart",
    "ward spell": "Ward",
    "who keeps the marmalade here": "Quay",
    "wolves": "Wolf",
    "grey walker": "Wolf",
    "epee": "<b>Épée</b>",
    "marmalade cats": "Quay",
    "marmelade": "Quay",
    "呪文": "魔法の呪文",
    "火の玉": "魔法の呪文",
    "玉": "魔法の呪文",
    # The build and the page must take each of these apart in the same way.
    **dict.fromkeys(["grossschwert", "l'oeuf", "οδυσσευς", "Кольчуга", "갑옷", "कवच"], "Gear"),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return write_book(tmp_path_factory.mktemp("book"), PAGES)


@pytest.fixture(scope="module")
def site(book, tmp_path_factory):
    return build(book, tmp_path_factory.mktemp("site"))


def test_names_come_first_and_slips_accents_and_plurals_are_forgiven_without_python(reader, host):
    page = reader.open(state=None).page
    assert {typed: page.evaluate(TYPE, typed)[0][0] for typed in FIRSTS} == FIRSTS
    assert [kind for _, kind in page.evaluate(TYPE, "ward")[:2]] == ["Spell", "Term · Beasts › Wolf"]
    assert page.evaluate(TYPE, "rat bite")[0] == ["Bite", "Term · Beasts › Rat"]
    for nothing in ("wererat", "constructor", "(((", " ", "x" * 5000):
        assert page.evaluate(TYPE, nothing) == []
    page.evaluate(TYPE, "marmalade")
    expect(page.locator("[data-entry] mark")).to_have_text("marmalade")
    assert not [path for path, _ in host.sent if "worker" in path or "search_index" in path]


def test_the_readers_own_edition_comes_first(reader):
    for path, place in (("second-edition/gear/", "Second edition"), ("first-edition/combat/", "First edition")):
        assert reader.open(path, state=None).page.evaluate(TYPE, "combat")[0] == ["Combat", f"Page · {place}"]


def test_the_keyboard_opens_moves_closes_and_rolls(reader):
    page = reader.open(state=None).page
    field = page.get_by_role("combobox")
    page.keyboard.press("/")
    page.keyboard.type("ward")
    expect(page.get_by_role("option").nth(2)).to_contain_text("Warding Bell")
    page.keyboard.press("ArrowDown")
    expect(page.locator(f"#{field.get_attribute('aria-activedescendant')}")).to_contain_text("Wolf")
    page.keyboard.press("Escape")
    expect(field).to_have_attribute("aria-expanded", "false")
    page.keyboard.press("/")
    page.keyboard.type("3d1 + 4")
    page.keyboard.press("Enter")
    assert reader.result(0).endswith("7")


def test_a_failed_download_is_said_and_the_next_key_tries_again(reader, host):
    page = reader.open(state=None).page
    host.alter = lambda path, body: None if "/find" in path else body
    assert page.evaluate(TYPE, "wolf") == []
    expect(page.locator("rb-find .rb-error")).to_be_visible()
    host.alter = lambda path, body: body
    assert page.evaluate(TYPE, "wolf")[0][0] == "Wolf"


def test_a_site_with_its_own_theme_keeps_its_search_and_has_ours_in_the_tray(tmp_path, new_reader):
    files = {
        "mkdocs.yml": "site_name: B\ntheme: {name: material, font: false}",
        "docs/index.md": PAGES["Beasts/Wolf.md"],
    }
    with hosting(build(write_book(tmp_path / "book", files), tmp_path / "site")) as host:
        page = new_reader(host).open(state=None).page
        expect(page.locator("[name=query]")).to_be_attached()
        page.locator(".rb-tray-button").click()
        page.get_by_text("Find and pin").click()
        assert page.evaluate(TYPE, "bite")[0][0] == "Bite"
