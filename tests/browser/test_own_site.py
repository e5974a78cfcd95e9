import doctest
from pathlib import Path

from tests.support.books import build
from tests.support.server import hosting

ROOT = Path(__file__).parents[2]


def test_our_site_builds_strictly_and_every_planet_table_rolls(tmp_path, new_reader):
    with hosting(build(ROOT, tmp_path / "site", "--strict")) as host:
        reader = new_reader(host).open()
        assert "Planet type" in reader.roll_with("rb-table", faces="4")
        buttons = reader.open("hyperspace-sea/planets/").page.locator("rb-table > .rb-bar [data-roll]").all()
        assert len(buttons) == 12
        for button in buttons:
            reader.page.keyboard.press("Escape")
            assert "no row" not in reader.tap(button)
        assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_manuals_python_example_is_true():
    failed, attempted = doctest.testfile(str(ROOT / "docs/guide/start.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
