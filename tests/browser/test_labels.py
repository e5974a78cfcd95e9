import re

import pytest
import yaml

from rollbook_site.model.labels import english_labels
from tests.support.books import build, run

# Every word that a control shows or is named by, except the book's own.
WORDS = """() => [...document.querySelectorAll(":is(.rb-ui, .rb-bar, rb-roll) *, .rb-tray-button")]
.flatMap((element) => [
  ...["aria-label", "placeholder", "data-label", "data-empty"].map((name) => element.getAttribute(name) ?? ""),
  ...(element.matches("button, label *, th, .rb-note:not(.rb-reading)") ? element.childNodes : []),
]).map((found) => found.nodeValue ?? found).filter((found) => typeof found === "string")"""


def marked(label):
    return f"«{label}»"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translated")
    run("new", folder / "book")
    labels = {label: marked(label) for label in yaml.safe_load(run("labels").stdout)["labels"]}
    labels["Odds"] = marked("<b>Odds</b>")
    settings = yaml.safe_dump({"language": "de", "labels": labels}, allow_unicode=True)
    (folder / "book/docs/rollbook.yml").write_text(settings, encoding="utf-8")
    return build(folder / "book", folder / "site")


def test_no_widget_is_left_with_an_english_label(reader):
    page, words = reader.page, set()
    for go, path in ((reader.open, ""), (reader.follow_link, "tables/"), (reader.follow_link, "crew/")):
        for button in go(path).page.locator("article [data-roll]").all():
            page.keyboard.press("Escape")
            reader.tap(button)
        words |= set(page.evaluate(WORDS))
    reader.follow_link("").tap("rb-roll")
    reader.card.get_by_role("button", name="«<b>Odds</b>»").click()
    assert re.match("«mean .*», «range «.* to .*»»", reader.card.locator(".rb-chart .rb-note").inner_text().strip())
    assert not reader.card.locator(".rb-reading").is_visible()
    page.get_by_role("button", name="«Dice tray»").click()
    page.locator(".rb-tray").get_by_text("«Find and pin»").click()
    page.wait_for_selector(".rb-found button")
    words |= set(page.evaluate(WORDS))
    assert len([word for word in words if word.startswith("«")]) > 60
    assert words & set(english_labels()) <= {"Name"}, "only the starter's own field may match a label"
    assert page.get_attribute("html", "lang") == "de"
