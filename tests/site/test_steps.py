"""`read_book` and `publish_book`, which need no MkDocs."""

import json
import subprocess
import sys
from dataclasses import replace

import lxml.html
import pytest

from rollbook_site import Page, RulesFiles, Settings, make_bundle, publish_book, read_book
from rollbook_site.markdown import render_html
from tests.support.books import write_book

BOOK = {
    "index.md": """
        # Quay

        | d4 | Find |
        |---|---|
        | 1-3 | Rope |
        | 4 | Roll on [Gems](gems.md#gems) |

        ```generator
        Stall
        Sells [Gems]
        ```

        ```sheet
        Hero
        Might: 1 to 9
        Arm = 2 * @might
        ```

        ```rule
        haggle
        ```
    """,
    "gems.md": "# Gems\n\n| d4 | Gem |\n|---|---|\n| 1-3 | Jet |\n| 4 | Opal |\n",
    "plain.md": "Nothing to roll.",
    "rules.py": "from rollbook import Dice, rule\n@rule\ndef haggle(dice: Dice):\n    return dice.roll('d4').total",
}
PROGRAM = """
import json, sys
from pathlib import Path
from rollbook_site import Page, Settings, load_rules_files, publish_book, read_book
from rollbook_site.markdown import render_html

texts = {path.name: path.read_text() for path in Path().glob("*.md")}
pages = [Page(name, name.replace(".md", ".html"), text, render_html(text)) for name, text in texts.items()]
book = read_book(pages, Settings(), load_rules_files([Path("rules.py")]))
site = publish_book(book)
assert not book.problems, book.problems
assert {*site.scripts, *site.stylesheets} < site.assets.keys()
print(json.dumps([site.pages, list(site.assets), list(sys.modules)]))
"""


def test_a_book_is_read_and_published_without_mkdocs(tmp_path):
    command = [sys.executable, "-c", PROGRAM]
    done = subprocess.run(command, cwd=write_book(tmp_path, BOOK), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    pages, assets, modules = json.loads(done.stdout)
    assert not {"mkdocs", "material", "rollbook_mkdocs"} & set(modules)
    home = lxml.html.fromstring(pages["index"])
    assert '"table","gems#gem"' in home.find(".//rb-table").get("data-table")
    assert home.xpath(".//rb-generator/@data-id") == ["index#stall"]
    assert "derived" in home.find(".//rb-sheet").get("data-first")
    assert "bars" in home.find(".//rb-rule").get("data-first")
    assert pages["plain"] == render_html(BOOK["plain.md"])
    assert {"assets/rollbook/tables/gems.js", "assets/rollbook/widgets/index.js"} < set(assets)
    assert any(name.endswith(".whl") for name in assets)


@pytest.fixture(scope="module")
def bundle():
    return make_bundle("stock", RulesFiles()).without_files()


def read(text, **settings):
    return read_book([Page("a.md", "a/", text, render_html(text))], Settings(**settings), RulesFiles())


def test_a_book_is_published_once_and_the_same_when_it_is_read_again(bundle):
    book = read("Roll 2d6.")
    first = publish_book(book, bundle)
    for again in (book, replace(book, notes=())):
        with pytest.raises(ValueError, match="has been published"):
            publish_book(again, bundle)
    assert publish_book(read("Roll 2d6."), bundle) == first
    assert not any(name.endswith(".whl") for name in first.assets)


def test_a_bundle_for_another_book_is_refused(bundle):
    with pytest.raises(ValueError, match="other rules or labels"):
        publish_book(read("Roll 2d6.", labels={"Roll": "Wirf"}), bundle)


@pytest.mark.parametrize("shows_mistakes", [False, True])
def test_mistakes_are_shown_only_when_asked_for(bundle, shows_mistakes):
    html = publish_book(read("```rule\nmissing\n```"), bundle, shows_mistakes=shows_mistakes).pages["a"]
    assert ("a.md:2: There is no rule called 'missing'" in html) == shows_mistakes
