"""Detection reads what the reader sees. The source only tells line numbers."""

import os
from pathlib import Path

import markdown
import pytest

from rollbook_cli.report import as_json
from rollbook_site.link.book import link_pages
from rollbook_site.markdown import render_html
from rollbook_site.model.findings import Page
from rollbook_site.model.settings import Settings
from tests.site.detect.books import page

HERE = Path(__file__).parent
# ROLLBOOK_BOOKS may name a folder of further books to try.
MORE_BOOKS = sorted(Path(os.environ["ROLLBOOK_BOOKS"]).glob("*/")) if "ROLLBOOK_BOOKS" in os.environ else []
BOOKS = [HERE / "forms", HERE.parents[2] / "docs", *(path for path in MORE_BOOKS if path.is_dir())]
PLUS = "A plus sign between dice means that you keep the higher."


def without_lines(pages):
    def stripped(value):
        if isinstance(value, dict):
            return {key: stripped(inner) for key, inner in value.items() if key != "line"}
        return list(map(stripped, value)) if isinstance(value, list) else value

    report = stripped(as_json(link_pages(pages, Settings())))
    return report | {"problems": sorted(map(str, report["problems"]))}


@pytest.mark.parametrize("render", [render_html, markdown.Markdown(extensions=["extra", "toc"]).convert])
@pytest.mark.parametrize("folder", BOOKS, ids=lambda folder: folder.name)
def test_findings_are_the_same_without_the_source(folder, render):
    sources = {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in sorted(folder.rglob("*.md"))}
    pages = [Page(path, path.replace(".md", "/"), text, render(text)) for path, text in sources.items()]
    expected = without_lines(pages)
    assert any(found["tables"] or found["rolls"] for found in expected["pages"].values())
    assert without_lines([Page(each.path, each.url, html=each.html) for each in pages]) == expected


@pytest.mark.parametrize(
    ("html", "rolls"),
    [
        (f"<h2>Rules</h2><div>{PLUS}</div><p>d8+d8</p>", ["{1d8,1d8}kh1"]),
        ("<p>A plus sign between dice means<br>that you <b>keep</b> the\n<i>higher</i>: d8+d8</p>", ["{1d8,1d8}kh1"]),
        ("<ul><li>d6+d6 means two dice</li><li>Keep the highest</li></ul>", ["1d6+1d6"]),
        ("<p>Throw <b>2D</b> now.</p>", ["2d6"]),
        ("<table><tr><td>Axe</td><td>3D</td><td>5</td></tr></table><p>It does 2D.</p>", ["3d6", "2d6"]),
        ("<p>Nimm <b>2W6</b> Schaden.</p>", ["2d6"]),
        ("<ul><li>D1</li><li>D5</li><li>D6</li></ul>", []),
    ],
)
def test_a_books_ways_are_read_from_its_html(html, rolls):
    found = link_pages([Page("a.md", "a/", html=html)], Settings()).pages["a"]
    assert [roll.expression for roll in found.rolls] == rolls


def test_a_dice_span_makes_a_list_rollable_from_html():
    html = '<p><code>dice: [[a^trees]]</code></p><ul id="trees"><li>Ash</li><li>Elm</li><li>Fir</li></ul>'
    (found,) = link_pages([Page("a.md", "a/", html=html)], Settings()).pages["a"].tables
    assert found.table.die == "1d3"


@pytest.mark.parametrize("unseen", ["<!-- {} -->", "<script>// {}</script>", '[Map](map.png "{}")'])
def test_what_the_reader_cannot_see_is_no_evidence(unseen):
    source = unseen.format(f"{PLUS} Dice are six-sided.") + "\n\nClaws (d8+d8) in 3D."
    assert page(source)["rolls"] == ["1d8+1d8"]
