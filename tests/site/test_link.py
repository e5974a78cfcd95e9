import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook.dice import Dice
from rollbook.tables.draw import draw
from rollbook.tables.model import BLANKS, CellPart
from rollbook.tables.store import TableStore
from rollbook_cli.report import as_json
from rollbook_site.html.parse import parse_html
from rollbook_site.link.book import link_pages
from rollbook_site.markdown import render_html
from rollbook_site.model.findings import Page
from rollbook_site.model.settings import Settings
from rollbook_site.publish.annotate import annotate
from tests.site.detect.books import book, numbered, table

GEMS = "## Gems\n\n" + numbered("d2 | Gem", 2)
ART = "# Art\n\n" + numbered("d2 | Piece", 2) + "^pieces\n"
SPELL = "# Daze\n\nOne.\n\nTwo.\n\nThree.\n\n" + numbered("d2 | Act", 2)


def first_cell(text):
    source = "## Loot\n\n" + table("d2 | Find", f"1 | {text}", "2 | Mud") + GEMS
    linked = book({"sea/loot.md": source, "art.md": ART, "daze.md": SPELL})
    assert not linked.problems
    return linked.pages["sea/loot"].tables[0].table.rows[0].cells[0]


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("2d4 kegs and d6 × 10 pips", "roll 2d4 1, roll 1d6*10 1"),
        ("Wolves (2d6), for d4 days", "roll 2d6 1, roll 1d4 1"),
        ("You take 1d6 damage", "roll 1d6 1"),
        ("A dagger (d6), an axe (1d8 damage) and a maul (Heavy, d10)", ""),
        ("If you fall, lose 1d4 teeth. Heals 1d4 STR per day.", ""),
        ("[Gems](#gems)", "table sea/loot#gems 1"),
        ("Roll 1d4 times on [Gems](#gems)", "table sea/loot#gems 1d4"),
        ("Roll 1d2 on [Gems](#gems)", "table sea/loot#gems 1"),
        ("1d4 [gems](#gems)", "table sea/loot#gems 1d4"),
        ("Roll on [Gems](#gems) three times", "table sea/loot#gems 3"),
        ("Roll twice on [Gems](#gems) and once on [Art](../art.html)", "table sea/loot#gems 2, table art#piece 1"),
        ("[A painting](../art.md#pieces)", "table art#piece 1"),
        ("[A painting](/art/)", "table art#piece 1"),
        ("Roll for **Gem**", "table sea/loot#gems 1"),
        ("roll twice on the Gems table", "table sea/loot#gems 2"),
        ("Roll on the Art table", "table art#piece 1"),
        ("Würfle zweimal auf der Tabelle Gems", "table sea/loot#gems 2"),
        ("`dice: 2[[art^pieces]]` and `dice: 1d4`", "blank art#piece 2, roll 1d4 1"),
        ("Gems, or roll for initiative, or roll on a Gems table", ""),
        ("A ring (see [Gems](#gems))", "table sea/loot#gems 1"),
        ("Roll twice for luck, then see [Gems](#gems)", "table sea/loot#gems 1"),
        ("If it is opened, see [Gems](#gems)", "link sea/loot.html#gems 1"),
        ("Roll a save (see [daze](../daze.html))", "link daze.html 1"),
        ("A scroll of [daze](../daze.html)", "link daze.html 1"),
        ("[Map](map.png) [Web](https://example.org/a)", "link sea/map.png 1, link https://example.org/a 1"),
        ('<a href="javascript:x()">a</a> <a href="http://[">c</a>', ""),
        ("Roll twice", "again  2"),
        ("Reroll", "again  1"),
        ("Roll 1d4 more times on this table", "again  1d4"),
        ("Roll again twice, ignoring 2s", "other  2"),
        ("Roll three times. Ignore this result.", "other  3"),
        ("Roll twice on [this table](#loot)", "again  2"),
        ("2回振る", "again  2"),
        ("Roll twice and take the higher", ""),
        ("You may reroll a save. Roll damage twice. Once mended, roll.", ""),
        ("A drum roll sounds twice", ""),
    ],
)
def test_what_a_result_asks_for(text, actions):
    parts = [part for part in first_cell(text) if part.kind != "text"]
    assert ", ".join(f"{part.kind} {part.target} {part.times}" for part in parts) == actions


def test_styles_are_kept():
    assert first_cell("**Big  2d6**+1 *eels*") == (
        CellPart("Big ", style="strong"),
        CellPart("2d6+1", "roll", "2d6+1", style="strong"),
        CellPart(" "),
        CellPart("eels", style="em"),
    )


def test_links_as_mkdocs_writes_them():
    loot = table("d2 | Find", "1 | [Gem](../../caf%C3%A9%20x/#gems)", "2 | Mud")
    pages = [
        Page("sea/loot.md", "sea/loot/", loot, render_html(loot)),
        Page("café x.md", "caf%C3%A9%20x/", GEMS, render_html(GEMS)),
    ]
    assert link_pages(pages, Settings()).pages["sea/loot"].tables[0].table.links() == {"café x#gems"}


def test_a_dice_span_makes_its_list_rollable():
    source = table("d2 | Find", "1 | `dice: [[Trees^trees]]`", "2 | Mud")
    linked = book({"a.md": source, "wood/Trees.md": "- Ash\n- Elm\n- Fir\n\n^trees\n"})
    assert linked.pages["wood/Trees"].tables[0].table.die == "1d3"
    assert linked.pages["a"].tables[0].table.links() == {"wood/Trees#trees"}


@pytest.mark.parametrize("html", ["<div>" * 300 + "1d6", "<div>" * 5000 + "1d6", "1d4</HTML><p>1d6</p>"], ids=len)
def test_one_bad_page_does_not_lose_the_others(html):
    linked = link_pages([Page("bad.md", "bad/", "", html), Page("ok.md", "ok/", "", "<p>1d6</p>")], Settings())
    assert [(problem.file, problem.kind) for problem in linked.problems] == [("bad.md", "unreadable")]
    assert [len(page.rolls) for page in linked.pages.values()] == [0, 1]


@pytest.mark.parametrize(
    "html", ["", " ", "<!-- x -->", "<table></table><ol></ol>", "\x00\ud800", "<meta charset=latin1>é"]
)
def test_pages_with_nothing_in_them(html):
    assert not link_pages([Page("a.md", "a/", "", html)], Settings()).problems


KEYS = ["", "-", "1", "2", "3", "4", "1-2", "3-4", "5-6", "4+", "2-", "00", "0", "-1", "1, 3", "7-9", "10+"]
WORDS = [
    "d4",
    "d6",
    "d66",
    "2d6+",
    "Roll",
    "Mud",
    "1. Ash",
    "2: Elm",
    "d4 or d6",
    "Weight",
    "Miss",
    "Roll twice",
    "<b>1d4</b> eels",
]
CELLS = st.sampled_from([*KEYS, *WORDS, '<a href="#t">T</a>'])
SPANS = st.sampled_from(["", "", "", "", "", " rowspan=2", " colspan=2"])
ROWS = st.lists(st.lists(st.tuples(SPANS, CELLS), min_size=1, max_size=4), min_size=1, max_size=6)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from(["", "Roll 1d4:", "<!-- rollbook: die=d4 -->", "<!-- rollbook: check die=2d6 -->"]), ROWS)
def test_any_table_is_left_unchanged_and_can_be_drawn_on(lead, rows):
    body = "".join("<tr>" + "".join(f"<td{span}>{text}</td>" for span, text in row) + "</tr>" for row in rows)
    items = "".join(f"<li>{text} x</li>" for _, text in rows[0])
    html = f'<h2 id="t">T</h2><p>{lead}</p><table>{body}</table><p>{lead}</p><ul>{items}</ul>'
    linked = link_pages([Page("a.md", "a/", html, html)], Settings())
    page = linked.pages["a"]
    assert "unreadable" not in [problem.kind for problem in linked.problems]
    assert lxml.html.tostring(page.tree) == lxml.html.tostring(parse_html(html))
    assert as_json(linked)
    tables = TableStore(found.table for found in page.tables_and_picks)
    for found in page.tables_and_picks:
        assert {len(row.cells) for row in found.table.rows} == {len(found.table.columns)}
        assert len(found.places) == len(found.table.rows)
        assert draw(tables, found.table.id, Dice(seed=1)).rows
    assert annotate(page, "1", "rollbook.js").count("data-table=") == len(page.tables_and_picks)


@pytest.mark.parametrize(
    ("formula", "drawn_on"),
    [
        ("(The) **[Colour]** [Company]", ["colours", "companies"]),
        ("[Beasts] of [Nowhere]", ["kinds-of-beast"]),
        ("[Title]", []),
        ("[Tail] and [Head] of [Colour]", ["halves", "halves", "colours"]),
        ("[Head]", []),
        ("[Formula], `[Colour]` and [Gem]", []),
    ],
    ids=["names", "a column", "two tables", "all columns", "one of two columns", "itself, code and another page"],
)
def test_blanks_draw_on_the_one_table_of_that_name_on_the_page(formula, drawn_on):
    headers = {"Colours": "Hue", "Companies": "Kind", "Kinds of beast": "Beast", "Lords": "Title", "Popes": "Title"}
    headers["Halves"] = "Heads | Tails"
    source = "## Formula\n\n" + table("d2 | Name", f"1 | {formula}", "2 | Mud")
    source += "".join(f"## {title}\n\n" + numbered(f"d2 | {column}", 2) for title, column in headers.items())
    cell = book({"index.md": source, "gems.md": GEMS}).pages["index"].tables[0].table.rows[0].cells[0]
    assert [part.target.partition("#")[2] for part in cell if part.kind in BLANKS] == drawn_on


@pytest.mark.parametrize("unfit", ["\uffff", "\ufffe", "&#12;", "&#x0C;", "&#1", "&#031;", "&#xFFFF;", "&#65534;"])
def test_characters_that_a_tree_cannot_hold_are_spaces(unfit):
    html = f"<p>Take{unfit} 2d6{unfit} coins&#33;&#120;&#x1F600;</p>"
    findings = link_pages([Page("a.md", "a/", html, html)], Settings()).pages["a"]
    annotated = lxml.html.fromstring(annotate(findings, "", ""))
    assert annotated.text_content() == "Take  2d6  coins!x\U0001f600"
    assert annotated.xpath("//rb-roll/@data-dice") == ["2d6"]


def test_neither_a_name_nor_a_link_takes_a_table_that_is_a_choice_of_dice():
    gems = "## Gems\n\n" + table("d2 | d4 | Gem", "1 | 1-3 | Jet", "2 | 4 | Opal")
    loot = "## Loot\n\n" + table("d2 | Find", "1 | [Gems](#gems)", "2 | Roll on the Gems table")
    found, *choices = book(loot + gems).pages["index"].tables
    assert [choice.is_choice for choice in choices] == [True, True]
    assert not found.table.links()
