"""One file, given as several pages."""

import re

import markdown
import pytest

from rollbook_site.blocks.find import find_blocks
from rollbook_site.link.book import link_pages
from rollbook_site.markdown import render_html
from rollbook_site.model.findings import Page
from rollbook_site.model.settings import Settings
from tests.site.detect.books import numbered, table

GEMS = "## Gems\n\n" + numbered("d2 | Gem", 2)
ART = "## Art\n\n" + numbered("d2 | Work", 2)


def without_lines(source):
    return markdown.markdown(source, extensions=["tables", "fenced_code", "toc"])


@pytest.fixture(params=[render_html, without_lines])
def split(request):
    def pages_of(source, path="loot.md"):
        """A page for what comes first, and one for each `##`: `loot`, `loot/1`, `loot/2`."""
        stem, pieces = path.removesuffix(".md"), re.split("(?=<h2)", request.param(source))
        parts = ["", *map(str, range(1, len(pieces)))]
        return [
            Page(path, f"{stem}/{part}/".replace("//", "/"), source, html, part=part)
            for part, html in zip(parts, pieces, strict=True)
        ]

    return pages_of


def read(pages, *overrides):
    return link_pages(pages, Settings.from_mapping({"overrides": list(overrides)}, "settings"))


def tables(book):
    return {found.table.id: found for page in book.pages.values() for found in page.tables}


def leading_to(result):
    return table("d2 | Find", f"1 | {result}", "2 | Mud")


def test_ids_are_unique_and_lines_are_the_files(split):
    book = read(split(GEMS * 3))
    lines = {name: found.line for name, found in tables(book).items()}
    assert lines == {"loot/1#gems": 3, "loot/2#gems": 10, "loot/3#gems": 17}


def test_a_part_gives_way_to_a_file_of_its_name(split):
    book = read([*split(GEMS), Page("loot/1.md", "other/", html=render_html(GEMS))])
    files = {found.table.id: page.page.path for page in book.pages.values() for found in page.tables}
    assert files == {"loot/1-2#gems": "loot.md", "loot/1#gems": "loot/1.md"}


def test_a_name_means_the_table_on_its_page_and_then_in_its_file(split):
    asking = "### Ask\n\n" + leading_to("A [Gem], and roll on the Art table")
    book = read([*split(GEMS + asking + GEMS + asking + ART), *split(ART, "other.md")])
    assert tables(book)["loot/1#ask"].table.links() == {"loot/1#gems", "loot/3#art"}
    assert tables(book)["loot/2#ask"].table.links() == {"loot/2#gems", "loot/3#art"}


def test_problems_name_the_file_and_its_line(split):
    faulty = "## Gems\n\n<!-- rollbook: nonsense -->\n\n" + numbered("d4 | Gem", 3)
    places = [(problem.file, problem.line, problem.kind) for problem in read(split(faulty * 2)).problems]
    assert places == [("loot.md", *place) for place in [(3, "override"), (5, "gap"), (13, "override"), (15, "gap")]]


@pytest.mark.parametrize(
    ("place", "changed"),
    [
        ({}, [True, True]),
        ({"heading": "Art"}, [False, True]),
        ({"heading": "Loot"}, [True, True]),
        ({"line": 5}, [True, False]),
        ({"line": 12}, [False, True]),
    ],
)
def test_an_override_reaches_the_page_that_has_its_place(split, place, changed):
    book = read(split(f"# Loot\n\n{GEMS}{ART}"), {"file": "loot.md", "modifier": True, **place})
    assert ([found.table.modifier for found in tables(book).values()], book.problems) == (changed, ())


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ({"heading": "Arts"}, "this page has no heading 'Arts'. Did you mean 'Art'?"),
        ({"line": 9}, "no block starts at line 9. The nearest starts at line 10."),
        ({"die": "many"}, "'many' is not a roll for a table. Write it like d6 or 2d6."),
    ],
)
def test_an_override_that_no_page_has_is_reported_once(split, override, message):
    (problem,) = read(split(GEMS + ART), {"file": "loot.md", "modifier": True, **override}).problems
    assert (problem.file, problem.message) == ("loot.md", f"settings, override 1: {message}")


def test_a_page_that_cannot_be_read_costs_only_itself(split):
    broken = Page("loot.md", "loot/x/", html="<h2>Art</h2></body>", part="x")
    book = read([*split(GEMS), broken], {"file": "loot.md", "heading": "Art", "modifier": True})
    assert (list(tables(book)), [problem.kind for problem in book.problems]) == (["loot/1#gems"], ["unreadable"])


@pytest.mark.parametrize(
    ("result", "kind", "target"),
    [
        ('<a href="../loot.md#art">it</a>', "table", "loot/2#art"),
        ('<a href="../loot/#art">it</a>', "table", "loot/2#art"),
        ('<a href="../loot/1/#art">it</a>', "table", "loot/2#art"),
        ('<a href="../loot/2/">it</a>', "table", "loot/2#art"),
        ("`dice: [[loot#Art]]`", "blank", "loot/2#art"),
        ('<a href="../loot/#notes">it</a>', "link", "loot/3/#notes"),
        ('<a href="../loot/">it</a>', "link", "loot/"),
    ],
)
def test_a_link_finds_the_page_that_has_its_anchor(split, result, kind, target):
    source = numbered("d2 | Coin", 2) + GEMS + ART + "## Notes\n\nNone."
    book = read([*split(source), Page("a.md", "a/", html=render_html(leading_to(result)))])
    (part,) = tables(book)["a#find"].table.rows[0].cells[0]
    assert (part.kind, part.target, book.problems) == (kind, target, ())


def test_a_link_within_the_file_crosses_pages_and_a_dead_one_names_the_file(split):
    book = read(split(leading_to('Roll on <a href="#art">it</a> and <a href="#gem">that</a>') + GEMS + ART))
    assert tables(book)["loot#find"].table.links() == {"loot/2#art"}
    (problem,) = book.problems
    assert problem.message.endswith("loot.md has no #gem. Did you mean '#gems'?")


def test_a_files_way_of_writing_dice_holds_on_all_of_its_pages(split):
    book = read(split("Dice are six-sided.\n\n## Axe\n\nIt does 3D."))
    assert [roll.expression for roll in book.pages["loot/1"].rolls] == ["3d6"]


def test_fences_of_one_text_keep_their_own_language_and_line(split):
    book = read(split("```text\nName: d6\n```\n\n## Live\n\n```generator\nName: d6\n```\n"))
    blocks = [block for page in book.pages.values() for block in find_blocks(page)]
    assert [(block.page.name, block.language, block.line) for block in blocks] == [("loot/1", "generator", 7)]
