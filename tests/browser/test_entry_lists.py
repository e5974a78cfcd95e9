"""The list that filters a set of like entries."""

import pytest
from playwright.sync_api import expect

from tests.support.bestiary import bestiary
from tests.support.books import build, write_book

ROAD = """# Road

```generator
Foe
Least (hidden): [d2 + 2]
[Beasts where Challenge > @least and Type is undead]
```

```rule
worst
```
"""
RULES = """
from rollbook import Dice, Tables, rule

@rule
def worst(dice: Dice, tables: Tables) -> str:
    return dice.pick(tables.entries("Beasts", where="Challenge > 9")).name
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("book"), bestiary() | {"road.md": ROAD, "rules.py": RULES})
    return build(book, tmp_path_factory.mktemp("site"), "--rules", book / "rules.py")


def test_a_filter_sorts_by_number_and_is_restored_by_back(reader):
    page = reader.open("beasts/", state=None).page
    names = page.locator("rb-set tbody th")
    expect(page.locator(".rb-contents a")).to_have_text(["About"])
    page.get_by_role("button", name="Filters").click()
    page.get_by_label("Challenge, at most").select_option("1")
    page.get_by_label("Sort by").select_option("bounty")
    page.get_by_role("button", name="Bounty").press("Enter")
    expect(page.locator("[aria-sort=descending] button")).to_be_focused()
    expect(names).to_have_text(["Ghoul", "Wolf", "Shade", "Bat", "Rat"])
    page.get_by_role("searchbox", name="Filter Beasts").fill("UNDEAD")
    reader.follow_link("road/").page.go_back()
    expect(names).to_have_text(["Ghoul", "Shade"])
    names.get_by_text("Shade").click()
    expect(page.locator(".rb-entry")).to_contain_text("Medium undead")
    page.go_back()
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(names).to_have_count(8)
    assert page.url == reader.host.url + "beasts/"


def test_random_stays_within_the_filter_before_and_after_python_loads(reader):
    page = reader.open("beasts/?challenge.from=9&size.is=gone", state=None).page
    for _ in range(2):
        name = reader.tap("rb-set").removeprefix("Beasts: ")
        assert name in ("Lich", "Wyrm")
        expect(page.locator("#rb-entry-title")).to_have_text(name)
        page.keyboard.press("Escape")
        reader.wait_for("ready")


def test_generators_and_rules_load_the_set(reader):
    reader.open("road/")
    assert "Lich" in reader.tap("rb-generator")
    assert "Wyrm" in reader.tap("rb-rule")
