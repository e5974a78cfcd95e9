import json

import pytest

from rollbook_site.publish.annotate import annotate
from rollbook_site.publish.screen_data import screen_data
from tests.site.detect.books import book, numbered


@pytest.mark.parametrize(
    ("opening", "place"),
    [
        ({"Rules/index.md": "Read these first."}, "Rules › Loot"),
        ({"Rules/readme.md": "# House rules"}, "House rules › Loot"),
        ({"index.md": "# Home"}, "Rules › Loot"),
    ],
)
def test_a_page_is_placed_under_its_folders_title(opening, place):
    linked = book({**opening, "Rules/loot.md": numbered("d4 | Find", 4)})
    annotate(linked.pages["Rules/loot"], "", "")
    script = screen_data(linked)["widgets.js"].decode()
    (page,) = json.loads(json.loads(script.partition("= ")[2].rstrip(";\n")))
    assert page["place"] == place
