"""Rules, calculators, sheets and saved characters."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.books import build, write_book
from tests.support.server import hosting

RULES = """
    from typing import Annotated
    from rollbook import Choices, Dice, Outcome, Sheet, Tables, Track, rule

    @rule
    def haggle(dice: Dice, charm: int = 0) -> str:
        total = dice.roll("2d6").total + charm
        return "deal" if total >= 10 else "favour" if total >= 7 else "watch"

    @rule
    def salvage(dice: Dice, tables: Tables) -> str:
        return tables.draw("Wreck", dice).text

    @rule
    def faulty(dice: Dice, kind: str = "") -> str:
        while kind == "loop":
            pass
        if kind == "late":
            import statistics
            return f"median {statistics.median([1, 2, 3])}"
        if kind == "codec":
            return "é".encode("cp437").hex()
        return str(1 // len(kind))

    class Siege(Sheet):
        shared = True
        wall: Annotated[int, Track(9)]
        engines: tuple[str, ...] = ("Ram",)
        last_used: str = ""
        sections = {"Attackers": ("engines",)}
        hidden = ("last_used",)

    @rule(button="Send")
    def send(siege: Siege, engine: Annotated[str, Choices(lambda siege: siege.engines)]) -> Outcome:
        return Outcome(engine, state=siege.replace(last_used=engine))

    @rule
    def batter(dice: Dice, siege: Siege) -> Outcome:
        return Outcome("crack", state=siege.replace(wall=siege.wall - dice.roll("1d1").total))
"""
PAGES = {
    "rules.py": RULES,
    "index.md": """
        # Hero

        ```sheet
        Hero
        Name: text
        Charm: -3 to 3
        Luck: number, start 1d1 + 6
        Allure = 10 + @charm
        Grit: track up to 4
        Gear: list of Item, Weight (number, start 1)
        Load = @gear.weight
        require @load < 5: Too heavy.
        Flirt: roll 1d1 + @allure
        Bleed: set Grit to @grit - 1
        ```

        ```rule
        haggle
        ```
    """,
    "tolls.md": """
        # Tolls

        | Carts | Toll |
        |---|---|
        | 1-2 | 5 gp |
        | 3+ | 9 gp |

        ```calculator
        Gate
        Carts: 1 to 9
        Toll = look up @carts in Tolls
        ```

        ```rule
        salvage
        ```
    """,
    "wreck.md": "# Wreck\n\n| d2 | Find |\n|---|---|\n| 1 | Rope |\n| 2 | Tar |\n",
    "faults.md": "# Faults\n\nRoll 1d6.\n\n```rule\nfaulty\n```\n",
    "siege.md": "# Siege\n\n```rule\nbatter\n```\n\n```sheet\nSiege\n```\n\n```rule\nsend\n```\n",
}
SAVE = {"format": "rollbook-character", "version": 1, "sheet": "hero", "name": "", "values": {"name": "Ada"}}
KEY = "rollbook:/games/my-book/:character:hero:1"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("forms"), PAGES)
    return build(book, tmp_path_factory.mktemp("site"), "--rules", book / "rules.py", "--strict")


def field(page, label, widget="rb-sheet"):
    return page.locator(widget).get_by_label(label, exact=True).first


def derived(page, name):
    return page.locator(f".rb-derived[data-name={name}] b")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def stored(page):
    return page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes(':character:')).sort()")


def with_storage(reader, records):
    reader.open("wreck/", state=None).page.evaluate("(records) => Object.assign(localStorage, records)", records)
    return reader.open().page


def odds(page):
    return page.locator(".rb-bars tr")


def test_a_rules_odds_follow_its_form_and_it_replays_physical_dice(reader):
    page = reader.open().page
    field(page, "Charm", "rb-rule").fill("1")
    expect(odds(page)).to_have_text(["watch27.8%", "favour44.4%", "deal27.8%"])
    field(page, "Your own dice", "rb-rule").fill("4 5")
    assert reader.tap("rb-rule") == "deal\n2d6: [4, 5] = 9"


def test_an_empty_field_is_marked_and_never_read_as_zero(reader):
    page = reader.open().page
    field(page, "Charm", "rb-rule").fill("")
    reader.button("rb-rule").click()
    expect(page.locator("rb-rule")).to_contain_text("Correct the marked fields")
    field(page, "Charm").fill("7")
    expect(page.locator("rb-sheet")).to_contain_text("Charm must be at least -3 and at most 3.")
    expect(derived(page, "allure")).to_have_text("—")
    expect(page.get_by_role("button", name="Flirt")).to_be_disabled()
    expect(field(reader.open().page, "Charm")).to_have_value("7")
    assert page.evaluate("results") == []


def test_a_sheet_calculates_rolls_acts_undoes_and_survives_a_reload(reader):
    page = reader.open().page
    assert reader.tap(page.get_by_role("button", name="Roll starting values")).startswith("Luck:")
    field(page, "Charm").fill("2")
    expect(derived(page, "allure")).to_have_text("12")
    expect(odds(page).last).to_have_text("deal41.7%")
    assert reader.tap(page.get_by_role("button", name="Flirt")).endswith("= 13")
    page.keyboard.press("Escape")
    press(page, "Add to Gear")
    field(page, "Weight").fill("6")
    expect(page.locator("rb-sheet")).to_contain_text("Too heavy.")
    page.locator(".rb-pips button").nth(2).click()
    page.get_by_role("button", name="Bleed").dblclick()
    expect(field(page, "Grit")).to_have_value("1")
    press(page, "Undo")
    reader.open()
    expect(derived(page, "load")).to_have_text("6")
    assert [field(page, label).input_value() for label in ("Luck", "Grit", "Charm")] == ["7", "2", "2"]


def test_a_calculator_marks_the_cell_in_use_and_a_rule_draws_from_another_page(reader):
    page = reader.open("tolls/").page
    expect(page.locator("[data-in-use]")).to_have_text("5 gp")
    field(page, "Carts").fill("4")
    expect(page.locator("[data-in-use]")).to_have_text("9 gp")
    expect(odds(page)).to_have_text(["Rope50%", "Tar50%"])
    assert stored(page) == []


def test_a_rule_changes_shared_state_step_by_step(reader):
    page = reader.open("siege/").page
    reader.tap("rb-rule")
    assert "Wall: 8 → 7" in reader.tap("rb-rule")
    press(page, "Undo this")
    expect(field(reader.open("siege/").page, "Wall")).to_have_value("8")


def test_a_rule_offers_what_a_sheet_holds_and_hidden_values_stay_off_the_page(reader):
    page = reader.open("siege/").page
    press(page, "Add to Engines")
    page.locator("rb-sheet textarea").last.fill("Tower")
    field(page, "Engine", "rb-rule").select_option("Tower")
    assert reader.tap(page.get_by_role("button", name="Send")) == "Tower"
    assert json.loads(stored(page)[0][1])["values"]["last_used"] == "Tower"
    expect(page.locator("article")).not_to_contain_text("Last used")
    press(page, "Attackers")
    expect(page.locator("rb-sheet textarea").last).to_be_hidden()


def test_a_rule_that_raises_or_never_ends_says_so_and_the_page_goes_on(reader):
    page = reader.open("faults/").page
    expect(page.locator("rb-rule")).to_contain_text("rules.py:22: ZeroDivisionError")
    field(page, "Kind", "rb-rule").fill("loop")
    assert reader.tap("rb-roll").startswith("1d6")
    expect(page.locator("rb-rule")).to_contain_text("stopped after 10 seconds")
    assert reader.tap("rb-roll").startswith("1d6")


def test_a_late_import_is_in_the_snapshot_and_an_unnamed_one_moves_to_stock(reader):
    field(reader.open("faults/").page, "Kind", "rb-rule").fill("late")
    assert (reader.tap("rb-rule"), reader.runtime) == ("median 2", "snapshot")
    field(reader.page, "Kind", "rb-rule").fill("codec")
    assert (reader.tap("rb-rule"), reader.runtime) == ("82", "stock")


def test_characters_are_copied_renamed_exported_and_imported_as_text(reader, tmp_path):
    name = '<img src=x onerror="alert(1)">'
    page = with_storage(reader, {KEY: json.dumps({**SAVE, "values": {"name": "Ada", "since_removed": [1]}})})
    press(page, "Manage")
    press(page, "Duplicate")
    field(page, "Saved as").fill(name)
    with page.expect_download() as download:
        press(page, "Export")
    download.value.save_as(tmp_path / "hero.json")
    assert json.loads((tmp_path / "hero.json").read_bytes())["values"] == {"name": name, "since_removed": [1]}
    page.locator("[type=file]").set_input_files(tmp_path / "hero.json")
    expect(field(page, "Character").locator("option")).to_have_text(["Ada", name, name])
    expect(page.locator("img[src=x]")).to_have_count(0)
    press(page, "Delete")
    press(page, "Delete?")
    page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    expect(page.locator("rb-sheet")).to_contain_text("a.json was not imported: it is damaged")
    assert len(stored(page)) == 2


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


FILL = (
    "for (let n = 0, size = 1 << 22; size; n++) try { localStorage[`x${n}`] = 'x'.repeat(size) } catch { size >>= 1 }"
)
BLOCK = "Storage.prototype.setItem = () => { throw new DOMException('No', 'SecurityError') }; 0"


@pytest.mark.parametrize(("script", "word"), [(FILL, "full"), (BLOCK, "blocked")])
def test_full_or_blocked_storage_is_said_and_the_sheet_still_plays(reader, script, word):
    page = reader.open().page
    page.evaluate(script)
    field(page, "Charm").fill("3")
    expect(page.locator("rb-sheet")).to_contain_text(f"Not saved: this browser's storage for the site is {word}.")
    expect(derived(page, "allure")).to_have_text("13")


def test_books_on_one_host_do_not_share_saves(site, tmp_path, new_reader):
    for name in ("one", "two"):
        shutil.copytree(site, tmp_path / name)
    with hosting(tmp_path) as host:
        reader = new_reader(host)
        field(reader.open("one/").page, "Name").fill("Ada")
        expect(field(reader.open("two/").page, "Name")).to_have_value("")
        expect(field(reader.open("one/").page, "Name")).to_have_value("Ada")


def test_printing_shows_the_sheet_alone(reader):
    page = reader.open().page
    page.evaluate("window.print = () => {}")
    press(page, "Manage")
    press(page, "Print")
    page.emulate_media(media="print")
    expect(derived(page, "allure")).to_be_visible()
    for hidden in ("h1", "rb-rule", ".rb-saves"):
        expect(page.locator(hidden)).to_be_hidden()
