import re

from playwright.sync_api import expect

from tests.support.books import build, write_book
from tests.support.server import hosting

CARGO, RUMOURS, INNS = (f'rb-table[data-id="index#{name}"]' for name in ("cargo", "rumours", "inns"))
HOOK = 'rb-roll[data-dice="1d20+5"]'
POOL = """
    # Sneaking

    Roll a die for each dot, and take the highest.

    - **6:** Unseen.
    - **4/5:** Heard.
    - **1-3:** Caught.
"""
LAYOUT = (
    "() => [scrollY, ...[...document.querySelectorAll('h2, td, li')].map((e) => e.getBoundingClientRect().toJSON())]"
)


def test_a_tap_shows_the_total_and_each_die(reader):
    text = reader.open().tap("rb-roll")
    faces = [int(face) for face in reader.card.locator(".rb-die").all_inner_texts()]
    assert len(faces) == 2
    assert reader.card.locator(".rb-total").inner_text() == str(sum(faces) + 1)
    assert text.endswith(f"= {sum(faces) + 1}")


def test_a_table_marks_its_row_and_the_page_stays_still(reader):
    reader.open().button(INNS).scroll_into_view_if_needed()
    before = reader.page.evaluate(LAYOUT)
    words = [line.split()[-1] for line in reader.tap(INNS).splitlines()]
    marked = reader.page.locator(f"{INNS} [data-rolled][data-column]").all_inner_texts()
    assert sorted(marked) == sorted(words)
    assert len(words) == 2
    assert reader.page.evaluate(LAYOUT) == before
    expect(reader.card).to_be_in_viewport(ratio=1)


def test_the_card_never_covers_the_tapped_button(reader):
    button = reader.open().button(INNS)
    button.evaluate("(button) => button.scrollIntoView({block: 'end'})")
    for _ in range(2):
        reader.tap(INNS)
        card = reader.card.bounding_box()
        assert card["y"] + card["height"] <= button.bounding_box()["y"]


def test_options_change_a_roll_and_a_tap_on_the_page_does_not_keep_them(reader):
    reader.open().tap(HOOK)
    reader.card.get_by_role("button", name="Options").click()
    reader.card.get_by_text("Roll twice, keep higher").click()
    reader.card.get_by_role("button", name="Modifier: less").click()
    reader.card.get_by_label("Your own dice").fill("7 12")
    assert reader.tap(reader.card.locator(".rb-go")).endswith("= 16")
    expect(reader.card.locator('.rb-die[data-marks~="dropped"]')).to_contain_text("7")
    expect(reader.card.get_by_label("Your own dice")).to_have_value("")
    assert reader.tap(HOOK).startswith("1d20+5:")


def test_an_impossible_face_is_an_error_that_keeps_what_was_typed(reader):
    reader.open().button(HOOK).click(button="right")
    reader.card.get_by_label("Your own dice").fill("21")
    reader.card.locator(".rb-go").click()
    expect(reader.card.get_by_role("alert")).to_contain_text("21")
    expect(reader.card.get_by_label("Your own dice")).to_have_value("21")


def test_odds_mark_the_rolled_value(reader):
    reader.open().roll_with("rb-roll", faces="4 4")
    reader.card.get_by_role("button", name="Odds").click()
    expect(reader.card.locator(".rb-chart")).to_contain_text("mean 8, range 3 to 13")
    assert reader.card.locator(".rb-figures tbody tr").inner_text().split() == ["9", "13.9%", "41.7%", "72.2%"]
    expect(reader.card.locator("rect[data-rolled]")).to_have_count(1)
    reader.card.get_by_role("slider").press("ArrowLeft")
    expect(reader.card.locator(".rb-figures")).to_contain_text("16.7%")


def test_one_tap_resolves_dice_and_a_table_on_another_page(reader, host):
    assert re.fullmatch(r"Cargo \[2\]: [2-8] \(2d4\) geese", reader.open().roll_with(CARGO, faces="2 1 3"))
    assert re.search(r"\n  Bottles \[\d\]: A letter", reader.roll_with(CARGO, faces="3 1"))
    assert reader.card.get_by_role("link", name="letter").get_attribute("href") == host.url + "plain/"


def test_a_linked_table_that_cannot_load_is_an_error_and_then_recovers(reader, host):
    host.alter = lambda path, body: None if "/tables/" in path else body
    reader.open().button(CARGO).click(button="right")
    reader.card.get_by_label("Your own dice").fill("3 1")
    reader.card.locator(".rb-go").click()
    expect(reader.card.get_by_role("alert")).to_contain_text("did not load")
    host.alter = lambda path, body: body
    assert "A letter" in reader.roll_with(CARGO, faces="3 1")


def test_a_rows_text_stays_text(reader):
    assert "<img src=x" in reader.open().roll_with(CARGO, faces="4")
    expect(reader.card).to_contain_text("<img src=x")
    expect(reader.page.locator("img[src=x]")).to_have_count(0)


def test_several_results_without_repeats(reader):
    reader.open().page.locator(f"{RUMOURS} [data-options]").click()
    reader.card.get_by_label("Results", exact=True).fill("4")
    reader.card.get_by_label("No repeats").check()
    reader.card.get_by_label("Your own dice").fill("4 1 2 8")
    assert reader.tap(reader.card.locator(".rb-go")).splitlines() == [
        "Rumours [4]: The table has no row for 4.",
        "Rumours [1]: The well is salty",
        "Rumours [8]: The mayor is two boys",
        "No rows are left to draw.",
    ]


def test_a_table_shows_each_rows_chance_on_request(reader):
    chances = reader.open().page.locator(f"{RUMOURS} [data-chance]")
    reader.page.locator(f"{RUMOURS} [data-chances]").click()
    expect(chances).to_have_count(2)
    assert [cell.get_attribute("data-chance") for cell in chances.all()] == ["37.5%", "50%"]
    reader.page.locator(f"{RUMOURS} [data-chances]").click()
    expect(chances).to_have_count(0)


def test_a_checks_odds_follow_its_modifier(reader):
    best = reader.open().page.locator("rb-check li").first
    expect(best).to_have_attribute("data-chance", "16.7%")
    reader.page.locator("rb-check").get_by_label("Modifier").fill("8")
    expect(best).to_have_attribute("data-chance", "100%")
    assert "take your price" in reader.tap("rb-check")
    expect(best).to_have_attribute("data-rolled", "")


def test_the_keyboard_rolls_and_escape_closes(reader):
    reader.open().button("rb-roll").press("Enter")
    expect(reader.page.locator("body > [role=status]")).to_have_text(reader.result(0))
    reader.page.keyboard.press("Escape")
    expect(reader.card).to_be_hidden()


def test_python_stays_loaded_across_pages(reader, host):
    reader.open().page.get_by_role("link", name="the far shore").click()
    assert "A letter" in reader.tap('rb-table[data-id$="#bottles"]')
    assert sum("snapshot" in path for path, _ in host.sent) == 1


def test_without_javascript_the_page_reads_as_written(new_reader, host):
    page = new_reader(host, java_script_enabled=False).open(state=None).page
    expect(page.locator("article")).to_contain_text("The ferry waits 2d6+1 minutes.")
    expect(page.locator(f"{CARGO} table")).to_be_visible()
    expect(page.locator(f"{CARGO} .rb-bar")).to_be_hidden()


def test_tables_printed_side_by_side_or_stacked_mark_only_their_own_rows(reader):
    page = reader.open("shapes/").page
    assert page.locator("rb-table").count() == 4
    for number, face in enumerate("1634"):
        reader.roll_with(f'rb-table[data-number="{number}"] > .rb-bar', faces=face)
    expect(page.locator("[data-rolled]:not([data-key])")).to_have_text(["Straw", "Wader", "Whittles", "Geese"])


def test_a_pools_roll_chances_and_odds_follow_its_number_of_dice(new_reader, tmp_path):
    with hosting(build(write_book(tmp_path / "book", {"index.md": POOL}), tmp_path / "site")) as host:
        reader = new_reader(host).open()
        dice, six = reader.page.locator("rb-check select"), reader.page.locator("rb-check li").first
        dice.select_option(label="3 dice")
        expect(six).to_have_attribute("data-chance", "42.1%")
        for button in ("rb-check", reader.card.locator(".rb-go")):
            text = reader.tap(button)
            faces = reader.card.locator(".rb-die").all_inner_texts()
            assert len(faces) == 3
            assert f"[{max(face.strip()[0] for face in faces)}]" in text
        reader.card.get_by_role("button", name="Options").click()
        expect(reader.card.get_by_text("Roll twice")).to_have_count(0)
        reader.card.locator("[name=advantage]").select_option(label="0 dice")
        reader.tap(reader.card.locator(".rb-go"))
        expect(six).to_have_attribute("data-chance", "2.8%")
        reader.card.get_by_role("button", name="Odds").click()
        expect(reader.card.locator(".rb-chart")).to_contain_text("mean 2.53")
        reader.page.keyboard.press("Escape")
        dice.select_option(label="8 dice")
        reader.page.locator(".rb-tray-button").click()
        reader.tap(reader.page.locator(".rb-tray").get_by_role("button", name="again").first)
        expect(reader.card.locator(".rb-die")).to_have_count(2)


def test_a_span_in_a_sentence_draws_on_another_pages_table_and_fills_its_blanks(new_reader, tmp_path):
    signs = (
        "# Signs\n\n- The [[1t[beast]]] Inn\n- The [[1t[beast]]] Arms\n\n^signs\n\n## Beast (d2)\n\n1. Eel\n2. Owl\n"
    )
    files = {"index.md": "Sleep at `dice: [[signs#^signs]]` tonight.", "signs.md": signs}
    with hosting(build(write_book(tmp_path / "book", files), tmp_path / "site")) as host:
        reader = new_reader(host).open()
        assert reader.roll_with("rb-draw", faces="2 1").startswith("Signs [2]: The Eel Arms")
        expect(reader.card.locator(".rb-cell")).to_have_text("The Eel Arms")
        expect(reader.card).to_contain_text("Beast [1]")
