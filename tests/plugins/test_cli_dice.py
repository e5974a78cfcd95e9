import json

import pytest
from click.testing import CliRunner

from rollbook import roll
from rollbook_cli import main
from tests.support.books import run


def invoke(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_a_seed_gives_the_librarys_roll():
    assert invoke("roll", "4d6kh3", "--seed", "7").stdout.splitlines()[0] == str(roll("4d6kh3", seed=7))


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["2d20kh1+3", "--faces", "7,12"], 15),
        (["-1d4", "+", "10", "--faces", "3"], 7),
        (["2d6/2", "--faces", "3 4"], "7/2"),
        (["1d6+@might", "--faces", "1", "--set", "might=2"], 3),
    ],
)
def test_rolls_as_json(arguments, total):
    assert json.loads(invoke("roll", *arguments, "--json").stdout)["total"] == total


def test_odds_as_a_chart_and_as_json():
    lines = invoke("odds", "2d6").stdout.splitlines()
    assert lines[0] == "2d6: mean 7, range 2 to 12, deviation 2.42"
    assert lines[7].split() == ["7", "16.7%", "58.3%", "58.3%", "█" * 36]
    report = json.loads(invoke("odds", "2d6", "--json").stdout)
    assert (report["exact"], report["mean"], report["odds"]["8"]) == (True, 7, "5/36")


def test_a_chart_can_be_sent_to_a_file_on_windows():
    assert "█" in run("odds", "1d4", PYTHONIOENCODING="cp1252").stdout


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [(["roll", "4d6r1"], "^"), (["roll", "2d6", "--faces", "x"], "whole number"), (["odds", "1d6+@x"], "@x")],
)
def test_a_mistake_is_a_message(arguments, phrase):
    result = invoke(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert phrase in result.stderr
