"""The `rollbook` plugin, added to a site that already exists."""

import json

import lxml.html
import pytest

from tests.plugins.commands import mkdocs_build, run
from tests.support import books
from tests.support.books import write_book

CONFIG = """
    site_name: Existing
    theme: {name: material, font: false}
    markdown_extensions:
      - admonition
      - attr_list
      - footnotes
      - md_in_html
      - toc: {permalink: true}
      - pymdownx.superfences
      - pymdownx.tabbed: {alternate_style: true}
      - pymdownx.emoji:
          emoji_index: !!python/name:material.extensions.emoji.twemoji
          emoji_generator: !!python/name:material.extensions.emoji.to_svg
    plugins: [search%s]
"""
PAGE = """
    # Café &amp; rules

    A blow :material-sword: deals **1d8** damage,[^1] or 2d6 <kbd>&lt;b&gt;</kbd> in the dark.
    [Go](other.md){ .md-button }

    !!! note "Ammunition"

        === "Bow"

            | d4 | Arrow |
            |---|---|
            | 1-3 | Plain |
            | 4 | Barbed: roll on [Wounds](other.md#wounds) |

    ```python
    roll("3d6") < 4
    ```

    <div class="grid" markdown><video><source src="a.mp4"><p>No d4 video</p></video></div>

    [^1]: Or 1d10.
"""
OTHER = "# Other\n\n## Wounds\n\n| d4 | Wound |\n|---|---|\n| 1-3 | Scar |\n| 4 | Limp |\n"


def write(folder, plugin):
    return write_book(folder, {"mkdocs.yml": CONFIG % plugin, "docs/index.md": PAGE, "docs/other.md": OTHER})


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return mkdocs_build(write(tmp_path_factory.mktemp("plain"), ""), strict=True)


def article(site):
    return lxml.html.parse(site / "index.html").find(".//article")


@pytest.mark.parametrize("program", ["mkdocs", "properdocs"])
def test_it_adds_widgets_and_changes_nothing_else(tmp_path, plain, program):
    done = books.run("build", "--strict", module=program, cwd=write(tmp_path, ", rollbook"))
    assert done.returncode == 0, done.stderr
    playable = tmp_path / "site"
    page = article(playable)
    assert page.xpath(".//rb-roll/@data-dice")[:2] == ["1d8", "2d6"]
    assert "other#wounds" in page.xpath(".//*[@class='tabbed-block']/rb-table/@data-table")[0]
    assert (playable / "assets/rollbook/tables/other.js").exists()
    for bar in [*page.find_class("rb-bar"), page.find("rb-page")]:
        bar.drop_tree()
    for wrapper in page.xpath(".//rb-roll | .//rb-roll/button | .//rb-table"):
        wrapper.drop_tag()
    lxml.etree.strip_attributes(page, "data-row", "data-column", "data-key")
    assert lxml.html.tostring(page) == lxml.html.tostring(article(plain))
    index = "search/search_index.json"
    assert (playable / index).read_bytes() == (plain / index).read_bytes()


def test_the_command_adds_the_plugin_and_finds_source_lines(tmp_path):
    write(tmp_path, "")
    pages = json.loads(run("check", tmp_path, "--json").stdout)["pages"]
    assert [table["line"] for page in pages.values() for table in page["tables"]] == [10, 5]
    assert run("build", tmp_path).returncode == 0
    assert article(tmp_path / "site").find(".//rb-table") is not None
