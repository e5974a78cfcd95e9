import json
import subprocess
import sys

import pytest

from rollbook import RollbookError
from rollbook.rules.library import Library
from rollbook_site.author_code.time_limit import time_limit
from tests.plugins.commands import run
from tests.support.books import assert_refused, write_book

RULES = '''
    from rollbook import Dice, RollbookError, odds, roll, rule

    @rule
    def haggle(dice: Dice, charm: int = 0) -> str:
        """Haggle with a trader."""
        total = dice.roll("2d6").total + charm
        return "deal" if total >= 10 else "favour" if total >= 7 else "watch"
'''
PAGE = """
    # Market

    ```rule
    haggle
    ```

    ## Wares

    | d4 | Ware |
    |---|---|
    | 1-3 | Salt |
    | 4 | Geese |

    ```calculator
    Toll
    Carts: 1 to 9
    Due = 3 * @carts
    ```

    ```generator
    Stall
    Sells [Wares]
    ```
"""


@pytest.fixture
def book(tmp_path):
    return write_book(tmp_path / "book", {"index.md": PAGE, "rules.py": RULES})


def play(book, *arguments):
    done = run("play", book, *arguments, "--rules", book / "rules.py", "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_everything_in_a_book_is_listed_and_plays(book):
    assert {item["kind"] for item in play(book)["playable"]} == {"table", "generator", "calculator", "rule"}
    assert play(book, "haggle", "--set", "charm=1", "--faces", "4,5")["text"].startswith("deal\n")
    assert play(book, "haggle", "--set", "charm=1", "--odds") == {
        "exact": True,
        "odds": {"deal": "5/18", "favour": "4/9", "watch": "5/18"},
    }
    assert play(book, "wares", "--odds")["odds"] == {"Salt": "3/4", "Geese": "1/4"}
    assert "Sells Geese" in play(book, "Stall", "--faces", "4")["text"]
    assert play(book, "toll", "--set", "carts=4")["values"]["due"] == "12"


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["hagle"], "Did you mean 'Haggle'"),
        (["haggle", "--set", "charm="], "Charm is empty"),
        (["haggle", "--set", "chram=1"], "'charm'"),
    ],
)
def test_a_mistake_is_a_message(book, arguments, phrase):
    assert_refused(run("play", book, *arguments, "--rules", book / "rules.py"), phrase)


def test_what_rules_print_stays_out_of_the_json(book):
    write_book(book, {"rules.py": RULES.replace("total = ", "print(charm); total = ") + "    print('loaded')"})
    assert play(book, "haggle", "--faces", "6,6")["result"] == "deal"
    assert play(book, "haggle", "--odds")["exact"]


def test_code_that_never_ends_is_stopped_at_its_line():
    spin = Library({"game": "from rollbook import rule\n@rule\ndef spin():\n    while True: abs(1)"}).rules["game.spin"]
    with pytest.raises(RollbookError, match=r"game.py:4: .* never ends"), time_limit(0.05):
        spin.function()


def test_a_lookup_keeps_its_title_past_a_comment(tmp_path):
    page = "**Fare #1**\n\n<!-- rollbook: plain -->\n\n| To | Cost |\n|---|---|\n| Moon | 7 |\n\n"
    write_book(tmp_path, {"index.md": page + "```calculator\nTrip\nDue = look up Moon in Fare #1\n```"})
    assert "Due: 7" in run("play", tmp_path, "trip").stdout


def test_playing_a_broken_block_names_its_mistake(tmp_path):
    write_book(tmp_path, {"index.md": "```calculator\nTrip\nDue = @miles\n```"})
    assert_refused(run("play", tmp_path, "trip"), "@miles is not on this sheet")


def problems(book, *options):
    found = json.loads(run("check", book, "--json", *options).stdout)["problems"]
    return [f"{problem['file']}:{problem['line']}: {problem['message']}" for problem in found]


def test_choices_from_the_book_and_sheets_are_checked_at_their_block(book):
    rules = """
        from typing import Annotated
        from rollbook import Choices, Sheet, rule

        @rule
        def haggle(ware: Annotated[str, Choices("Wears")]): return ware

        class Crew:
            class Hand(Sheet): pay: int = 1

        @rule
        def hire(hand: Crew.Hand): return hand

        @rule(title="Ring\\a")
        def ring(): return 1
    """
    write_book(book, {"rules.py": rules, "more.md": "```rule\nhire\n```\n\n```sheet\nCart\nLoad: one from Wears\n```"})
    write_book(book, {"ring.md": "```rule\nring\n```"})
    assert problems(book, "--rules", book / "rules.py") == [
        "index.md:4: The book has no lookup table called 'Wears'. Use the heading above it.",
        "more.md:2: Define the sheet Hand at the top level of a rules file.",
        "more.md:7: There is no table called 'Wears'. Did you mean 'Wares'?",
        r"ring.md:2: 'Ring\x07' holds a control character, which a page cannot show. Remove it.",
    ]


def test_a_folders_code_is_not_run_unless_it_is_named(book):
    write_book(book, {"rules.py": f"open({str(book / 'ran')!r}, 'w')"})
    (problem,) = problems(book)
    assert problem.startswith("index.md:4: There is no rule called 'haggle'. Name its file with --rules")
    assert not (book / "ran").exists()


@pytest.mark.parametrize("config", [None, "site_name: X\ntheme: material\nmarkdown_extensions: [pymdownx.superfences]"])
def test_a_mistake_in_a_block_has_its_file_line_and_fix(tmp_path, config):
    page = "---\ntitle: X\n---\n\n```sheet\nHero\nMight: number\n\nArm = @mihgt\n```\n\n"
    page += "```calculator\nB\nA = look up x in Nothing\n```\n"
    write_book(tmp_path, {"mkdocs.yml": config, "docs/index.md": page} if config else {"index.md": page})
    assert problems(tmp_path) == [
        "index.md:9: @mihgt is not on this sheet. Did you mean '@might'?",
        "index.md:14: There is no table called 'Nothing'. Use the heading above the table.",
    ]


@pytest.mark.parametrize(
    ("code", "phrase"),
    [
        ("def late():\n    import yaml", "rules.py:2: rule: yaml cannot be imported in a browser"),
        ("from rollbook import roll\ndef go():\n    return roll('d6')", "rules.py:3: rule: Chance from roll()"),
        ("import random", "rules.py:1: rule: Chance from random"),
        ("\nNOTES = open({path!r}).read()", "rules.py:2: rule: open("),
    ],
)
def test_rules_that_cannot_load_in_a_browser_fail_the_build(book, tmp_path, code, phrase):
    write_book(book, {"rules.py": "pass;" * code.startswith("\n") + code.format(path=str(book / "index.md"))})
    assert_refused(run("build", book, "-o", tmp_path / "site", "--rules", book / "rules.py"), phrase)


def test_the_starters_own_tests_pass(tmp_path):
    run("new", tmp_path / "game")
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=tmp_path / "game", capture_output=True, text=True, check=False
    )
    assert "3 passed" in done.stdout
