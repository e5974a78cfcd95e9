"""The reader has the last word: fields, edits, chosen dice and physical dice."""

import json
import re
from html import escape

import pytest
from playwright.sync_api import expect

from tests.browser.test_first_tap import release  # noqa: F401
from tests.browser.tray import open_tray, press
from tests.support.books import build, write_book


def roll_html(label, dice, **data):
    attributes = "".join(f' data-{key}="{escape(value)}"' for key, value in {"dice": dice, **data}.items())
    return f'<div><rb-roll id="{label}"{attributes}><button data-roll title="Roll">{label}</button></rb-roll></div>\n\n'


def level(start):
    return json.dumps({"level": {"label": "your level", "start": start}})


PAGE = (
    "# Mill\n\n"
    + roll_html("heal", "1d6+@level", fields=level("0"), name="Healing <b>", omits="per day", advantage="low")
    + roll_html("blast", "(@level)d6", fields=level(""))
    + roll_html("might", "3d6")
    + roll_html("luck", "1d6<=2")
    + "## Wind\n\n| 2d6 | Wind |\n|---|---|\n| 2-7 | Calm |\n| 8-11 | Gale for 1d4 hours |\n| 12 | Storm |\n"
    + "\n```generator\nDay\nSky: [Wind]\nMiles: [d20]\n```\n"
)
CHOICES = """
    # Goblins

    | d4 or d6 | Knack |
    |---|---|
    | 1 | Sneaks |
    | 2 | Bites |
    | 3-4 | Climbs |
    | 5-6 | Flies |

    ## Lanterns

    | B: d4 | X: d% | Lantern |
    |---|---|---|
    | 1-2 | 01–20 | Horn |
    | | 21–60 | Paper |
    | 3-4 | 61–00 | Brass |
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("card")
    return build(write_book(folder / "book", {"index.md": PAGE, "choices.md": CHOICES}), folder / "site")


def after(reader, action, *arguments):
    count = reader.page.evaluate("results.length")
    action(*arguments)
    return reader.result(count)


def chart(reader):
    press(reader.card, "Odds")
    return reader.card.locator(".rb-chart")


def test_a_field_counts_the_same_dice_again_and_is_remembered(reader):
    caption = "Healing <b> (Not included: per day): 1d6+@level"
    assert reader.open().roll_with("#heal", faces="4") == f"{caption}: [4] + 0 = 4"
    expect(reader.card.locator("header strong")).to_have_text("Healing <b>")
    expect(reader.card.get_by_text("Not included: per day")).to_be_visible()
    field = reader.card.get_by_label("your level", exact=True)
    assert after(reader, field.fill, "2").endswith("[4] + 2 = 6")
    expect(chart(reader)).to_contain_text("range 3 to 8")
    assert after(reader, field.fill, "3").endswith("[4] + 3 = 7")
    expect(reader.card.locator(".rb-chart")).to_contain_text("range 4 to 9")
    reader.open().tap("#blast")
    expect(reader.card.locator(".rb-die")).to_have_count(3)
    entries = open_tray(reader, "Rolls").locator(".rb-log li")
    expect(entries).to_contain_text(["(@level)d6", f"{caption}: [4] + 3 = 7", f"{caption}: [4] + 0 = 4"])
    expect(entries).to_have_count(3)
    assert re.fullmatch(
        re.escape(caption) + r": \[\d\] \+ 0 = \d", reader.tap(entries.last.get_by_label("Roll this again"))
    )


def test_there_is_no_result_until_a_field_is_filled_and_python_has_its_latest_value(reader, release):  # noqa: F811
    reader.open(state="loading").button("#blast").click()
    expect(reader.card).to_contain_text("needs a number for your level")
    field = reader.card.get_by_label("your level", exact=True)
    expect(field).to_be_focused()
    field.fill("2")
    field.press("Enter")
    field.fill("5")
    expect(reader.card.locator(".rb-total")).to_have_count(0)
    release()
    assert reader.result(0).count(",") == 4
    field.fill("")
    expect(reader.card.locator(".rb-total")).to_have_count(0)


def test_any_roll_is_edited_and_put_back(reader):
    assert reader.open().roll_with("#might", dice="4d6kh3", faces="1 2 3 4").endswith("= 9")
    expect(chart(reader)).to_contain_text("mean 12.24")
    press(reader.card, "Back to 3d6")
    expect(reader.card.locator(".rb-chart")).to_contain_text("mean 10.5")
    assert reader.tap(reader.card.locator(".rb-go")).startswith("3d6:")
    assert reader.roll_with("rb-table", dice="1d12", faces="12") == "Wind [12]: Storm"
    expect(reader.card.get_by_role("button", name="Back to 2d6")).to_be_visible()


def test_a_tap_or_a_key_drops_a_die_and_keeps_it_again(reader):
    reader.open().roll_with("#might", faces="5 1 4")
    one = reader.card.get_by_role("button", name="Keep the 1 on the d6")
    assert after(reader, one.press, "Enter") == "3d6: [5, (1), 4] = 9"
    expect(one).to_be_focused()
    expect(one).to_have_attribute("aria-pressed", "false")
    expect(chart(reader)).to_contain_text("mean 8.46")
    assert after(reader, one.click).endswith("= 10")
    reader.roll_with("rb-table", faces="6 6")
    assert after(reader, reader.card.locator(".rb-choice").first.click) == "Wind [6]: Calm"


def test_two_tries_are_named_for_what_they_keep_and_an_old_log_keeps_its_meaning(reader):
    reader.open().button("#heal").click(button="right")
    expect(reader.card.get_by_role("radio", name="Advantage")).to_have_accessible_name(re.compile("keep lower"))
    reader.page.keyboard.press("Escape")
    reader.tap("#luck")
    expect(reader.card.get_by_text("Advantage")).to_have_count(0)
    key = reader.page.wait_for_function("Object.keys(localStorage).find((key) => key.endsWith(':log'))").json_value()
    again = {"dice": "1d6<=2", "options": {"advantage": "1"}}
    entry = {"time": 1, "text": "old", "source": "Mill", "url": "", "again": again}
    reader.store({key: json.dumps({"version": 1, "entries": [entry]})})
    assert reader.tap(open_tray(reader.open(), "Rolls").get_by_label("Roll this again")).startswith("2d6kl1 <= 2")
    assert reader.tap(reader.card.locator(".rb-go")).startswith("2d6kl1 <= 2")


def test_the_card_asks_for_each_physical_die_or_rolls_the_rest(reader):
    reader.open().button("rb-table").click(button="right")
    faces = reader.card.get_by_label("Your own dice")
    faces.fill("3")
    for wanted, face in (("1d6", "5"), ("1d4", "")):
        faces.press("Enter")
        expect(reader.card.get_by_role("alert")).to_contain_text(f"Now roll {wanted}")
        reader.page.keyboard.type(face)
    assert reader.tap(reader.card.get_by_role("button", name="Roll the rest")).startswith("Wind [8]: Gale for")
    expect(faces).to_have_value("")


def test_a_generator_asks_for_physical_dice_line_by_line(reader):
    generator = reader.open().page.locator("rb-generator")
    press(generator, "Your own dice")
    reader.page.keyboard.type("6 6\n")
    expect(generator.get_by_role("alert")).to_contain_text("Miles: Too few faces. Now roll 1d20")
    assert after(reader, reader.page.keyboard.type, "17\n").split()[-4:] == ["Sky:", "Storm", "Miles:", "17"]
    expect(generator.get_by_role("textbox")).to_have_value("")
    expect(reader.open().page.locator("rb-generator")).to_contain_text("Storm")


def test_a_choice_of_dice_has_a_button_for_each_and_one_marked_row(reader):
    page = reader.open("choices/").page
    labels = [button.get_attribute("data-label") for button in page.locator("[data-roll]").all()]
    assert labels == ["Roll d4", "Roll d6", "Roll d4: B", "Roll d100: X"]
    for number, face, row, chances in ((0, "2", "Bites", 3), (1, "5", "Flies", 4), (0, "1", "Sneaks", 3)):
        bar = f'rb-table[data-number="{number}"] > .rb-bar'
        reader.roll_with(bar, faces=face)
        expect(page.locator("[data-rolled]:not([data-key])")).to_have_text([row])
        page.keyboard.press("Escape")
        page.locator(f"{bar} [data-chances]").click()
        expect(page.locator("[data-chance$='%']")).to_have_count(chances)
    for number, face in ((2, "1"), (3, "40 7")):
        reader.roll_with(f'rb-table[data-number="{number}"] > .rb-bar', faces=face)
    expect(page.locator('[data-number="2"] [data-rolled]')).to_have_text(["21–60", "Paper"])


def test_the_log_is_exported_oldest_first_from_above_its_entries(reader):
    first, second = reader.open().tap("#might"), reader.tap("#luck")
    tray = open_tray(reader, "Rolls")
    assert tray.get_by_text("Copy all").bounding_box()["y"] < tray.locator(".rb-log").bounding_box()["y"]
    with reader.page.expect_download() as download:
        press(tray, "Export")
    assert download.value.path().read_text(encoding="utf-8").splitlines()[1::3] == [first, second]
