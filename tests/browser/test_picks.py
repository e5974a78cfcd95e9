"""Blocks that may be tables."""

import pytest
from playwright.sync_api import expect

from tests.support.books import build, write_book
from tests.support.server import hosting

GOSSIP = ["The well is <salty>", "Wolves talk", "The bridge is out", "A comet is due"]
BOOK = {
    "index.md": "# Inn\n\n## Gossip\n\n" + "".join(f"1. {text.replace('<', '&lt;')}\n" for text in GOSSIP),
    "news.md": "# News\n\n```generator\nNews\nHeard: [Gossip]\n```\n",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(write_book(tmp_path_factory.mktemp("book"), BOOK), tmp_path_factory.mktemp("site"), "--strict")


def test_a_pick_marks_one_item_and_a_generator_can_name_the_list(new_reader, site):
    with hosting(site) as host:
        reader = new_reader(host).open()
        assert reader.page.locator("rb-table").count() == 0
        for _ in range(2):
            text = reader.tap("rb-pick")
            expect(reader.page.locator("rb-pick [data-rolled]")).to_have_count(1)
            assert text.endswith(reader.page.inner_text("rb-pick [data-rolled]"))
        text = reader.open("news/").tap("rb-generator")
        assert any(item in text for item in GOSSIP)
