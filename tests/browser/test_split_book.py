"""Old addresses and records of a file that has since been split."""

import re

import pytest

from tests.support.books import build, write_book
from tests.support.server import hosting, on_disk

CHAPTER = (
    "# {0}\n\n## Épée\n\n| d2 | Gem |\n|---|---|\n| 1 | Jet |\n| 2 | Opal |\n\n"
    "```generator\n{0} hoard\n[d100] {1}\n```\n\n"
)
RULES = CHAPTER.format("Sea", "pearls") + CHAPTER.format("Land", "rubies")


@pytest.fixture(scope="module")
def split(tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("book"), {"rules.md": f"---\nsplit: true\n---\n{RULES}"})
    return build(book, tmp_path_factory.mktemp("site"), "--portable")


def test_an_old_anchor_leads_on_from_disk_and_shows_a_link_without_scripts(new_reader, split):
    page = new_reader(on_disk(split)).open("index.html#épée-1", state=None).page
    page.wait_for_url(re.compile("/land.html#"))
    assert page.locator(":target").inner_text() == "Épée"
    page = new_reader(on_disk(split), java_script_enabled=False).open("index.html#épée-1", state=None).page
    page.locator("rb-moved a:visible").click()
    page.wait_for_url(re.compile("/land.html#"))


def test_a_shared_result_and_a_kept_one_follow_their_generator(new_reader, split, tmp_path):
    whole = build(write_book(tmp_path / "book", {"rules.md": RULES}), tmp_path / "site")
    with hosting(whole) as host:
        reader = new_reader(host, permissions=["clipboard-read", "clipboard-write"]).open()
        page, second = reader.page, reader.page.locator("rb-generator").nth(1)
        result = reader.tap(second.locator("[data-roll]").first)
        second.get_by_role("button", name="Link").click()
        link = page.evaluate("navigator.clipboard.readText()")
        second.get_by_role("button", name="Keep", exact=True).click()
        page.goto("about:blank")
        host.folder = split
        page.goto(link)
        page.wait_for_url(re.compile("/land.html#"))
        page.locator("rb-generator").get_by_text(" ".join(result.split()[-2:])).locator("visible=true").first.wait_for()
        page.wait_for_function("() => Object.keys(localStorage).some((key) => /generated:.*land/.test(key))")
