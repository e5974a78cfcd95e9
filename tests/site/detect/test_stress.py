"""Odd and oversized input gives findings or a reported problem."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook_site.detect.keys import numbers_in, read_key
from rollbook_site.link.book import link_pages
from rollbook_site.model.findings import Page
from rollbook_site.model.settings import Settings
from rollbook_site.publish.annotate import annotate
from tests.site.detect.books import book, numbered, page, table

KEY_PIECES = [*"0125٣²１⚂-–+,/<≥ ", "00", " or less", " or ", "1,000"]
SETTINGS = ["die=d6", "die=d6!", "die=d6/2", "die=0d6", "die=999d3dl20", "die=", "check", "table", "off", '"', "=", "x"]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(KEY_PIECES), max_size=7).map("".join))
def test_every_span_of_a_key_has_an_end(text):
    for span in read_key(text) or ():
        assert numbers_in((span,)) == sorted(numbers_in((span,))) != []


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.sampled_from(SETTINGS), max_size=3).map(" ".join))
def test_any_comment_is_followed_or_reported(words):
    got = page(f"<!-- rollbook: {words} -->\n\n" + numbered("Level | Title", 6))
    kinds = {problem.partition(":")[0] for problem in got["problems"]}
    assert "unreadable" not in kinds
    assert got["tables"] or got["checks"] or kinds or "off" in words


@pytest.mark.parametrize(
    "source",
    [
        table("d6 | Find", "1-, 2+ | Salt", "3 | Tar", "4 | Rope"),
        table("d6 | d2 | Find", "-1 | 1 | Salt", "-1 | 2 | Tar", "6 | 1 | Rope", "6 | 2 | Wax"),
    ],
    ids=["a key with no end", "a first die below one"],
)
def test_odd_keys_do_not_lose_the_page(source):
    assert page("Take 1d4.\n\n" + source)["rolls"] == ["1d4"]


def test_control_characters_are_spaces():
    html = "<p>Take\x0c1d4.</p><ul><li>Roll+Wits\x1c. On a 10+, yes. On a 7-9, perhaps.</li></ul>"
    found = link_pages([Page("a.md", "a/", html, html)], Settings()).pages["a"]
    assert [check.table.die for check in found.tables] == ["2d6"]
    assert "Take <rb-roll" in annotate(found, "1", "rollbook.js")


@pytest.mark.parametrize("die", ["d1000*d1000", "999d3dl20", "100d100+100d100"])
def test_a_roll_too_big_for_a_table_leaves_it_plain(die):
    got = page(numbered(f"{die} | Find", 2))
    assert not got["tables"]
    assert "too many" in got["skipped"][0]["reason"]


def merged(rows):
    rest = "".join(f"<tr><td>{number}" for number in range(2, rows + 1))
    return f"<table><tr><th>d100<th>Find<tr><td>1<td rowspan=65534 colspan=1000>{'Salt ' * 20}{rest}</table>"


def test_merged_cells_are_spread_up_to_a_limit():
    assert len(page(merged(20))["tables"][0]["rows"]) == 20
    assert "merged cells" in page(merged(200))["skipped"][0]["reason"]


def test_later_comments_on_a_block_win():
    comments = "<!-- rollbook: die=d4 title=Old -->\n<!-- rollbook: title=New -->\n\n"
    got = page(comments + numbered("Level | Title", 4))
    assert ([(found["title"], found["die"]) for found in got["tables"]], got["problems"]) == ([("New", "1d4")], [])


class CountingReads:
    """An element that counts the characters of its text that are read, since lxml copies them each time."""

    def __init__(self, element):
        vars(self).update(element=element, read=0)

    def __getattr__(self, name):
        vars(self)["read"] += len(self.element.text) * (name == "text")
        return getattr(self.element, name)

    def __setattr__(self, name, value):
        setattr(self.element, name, value)


def test_a_long_paragraph_is_read_twice_however_many_rolls_it_has():
    """Once for the rolls' names, and once for their buttons."""
    source = "It takes 2d6 days.\n" * 500
    findings = book(source).pages["index"]
    paragraph = CountingReads(findings.rolls[0].element)
    html = annotate(replace(findings, rolls=tuple(replace(roll, element=paragraph) for roll in findings.rolls)), "", "")
    assert (html.count("2d6</button></rb-roll> days."), paragraph.read) == (500, 2 * (len(source) - 1))
