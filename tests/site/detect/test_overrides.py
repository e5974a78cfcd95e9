import pytest

from tests.site.detect.books import book, brief, numbered, page, table

LOOT = table("d4 | Loot", "1-3 | 2d6 coins", "4 | A gem")
CHART = numbered("Level | Hat | Shoe", 4)


def test_a_comment_makes_a_chart_rollable():
    got = page('<!-- rollbook: die=d4, mode=each title="Fine clothes" modifier -->\n' + CHART)
    (found,) = got["tables"]
    assert [found[key] for key in ("die", "mode", "title", "modifier")] == ["1d4", "each", "Fine clothes", True]
    assert not got["problems"]


def test_a_die_numbers_a_list():
    assert brief(page("<!-- rollbook: die=2d2 -->\n- Ash\n- Elm\n- Fir")["tables"][0]["rows"]) == "2 Ash; 3 Elm; 4 Fir"


@pytest.mark.parametrize(("word", "cell_rolls"), [("off", []), ("plain", ["2d6"])])
def test_switching_a_table_off(word, cell_rolls):
    got = page(f"<!-- rollbook: {word} -->\n\n{LOOT}")
    assert (got["tables"], got["cell_rolls"], got["problems"]) == ([], cell_rolls, [])
    assert "override" in got["skipped"][0]["reason"]


def test_off_covers_a_paragraph_or_a_section():
    source = "<!-- rollbook: off -->\nd4\n\nd6\n\n<!-- rollbook: off -->\n## A\n\nd8\n\n### B\n\nd10\n\n## C\n\nd12"
    assert page(source)["rolls"] == ["1d6", "1d12"]


def test_a_table_can_be_made_a_check():
    assert page(f"<!-- rollbook: check -->\n{LOOT}")["checks"][0]["die"] == "1d4"


@pytest.mark.parametrize("place", [{"heading": "the HATS"}, {"line": 3}, {}])
def test_settings_reach_a_block(place):
    got = page("## The hats\n\n" + CHART, overrides=[{"file": "./index.md", "die": "d4", **place}])
    assert (got["tables"][0]["die"], got["problems"]) == ("1d4", [])


def test_the_nearest_override_wins():
    got = page(
        "<!-- rollbook: mode=pick table -->\n" + CHART, overrides=[{"file": "index.md", "mode": "each", "title": "T"}]
    )
    assert (got["tables"][0]["mode"], got["tables"][0]["title"]) == ("pick", "T")


@pytest.mark.parametrize(
    ("comment", "below", "message"),
    [
        ("mod=each", LOOT, "Did you mean 'mode'?"),
        ("mode=eech", LOOT, "Did you mean 'each'?"),
        ("of", LOOT, "Did you mean 'off'?"),
        ("title=Two words", LOOT, "quotes"),
        ("die=banana", LOOT, "'banana' is not a roll"),
        ("die=99999d99999", LOOT, "is not a roll"),
        ("", LOOT, "empty"),
        ("die=d6", "Only words.", "applies to no table"),
        ("off", "", "nothing follows"),
    ],
)
def test_a_mistaken_comment_is_reported_at_its_line(comment, below, message):
    (problem,) = book(f"Text.\n\n<!-- rollbook: {comment} -->\n{below}").problems
    assert (problem.kind, problem.line) == ("override", 3)
    assert message in problem.message


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ({"file": "indx.md"}, "Did you mean 'index.md'?"),
        ({"file": "index.md", "heading": "Lot"}, "Did you mean 'Loot'?"),
        ({"file": "index.md", "line": 4}, "nearest starts at line 3"),
    ],
)
def test_a_stale_setting_is_reported(place, message):
    (problem,) = page("## Loot\n\n" + LOOT, overrides=[place | {"kind": "off"}])["problems"]
    assert problem.startswith("override: settings, override 1:")
    assert message in problem


def test_a_wide_override_leaves_steps_and_charts_alone():
    source = "## Hats\n\n1. Pay\n2. Leave\n\n- a\n- b\n\n" + CHART
    by_heading = page(source, overrides=[{"file": "index.md", "heading": "Hats", "die": "d4"}])
    assert [found["line"] for found in by_heading["tables"]] == [9]
    assert page(source, overrides=[{"file": "index.md", "mode": "each"}])["tables"] == []
