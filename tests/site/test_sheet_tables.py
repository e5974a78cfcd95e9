"""Sheets that choose from, and start with, a book's random tables."""

import json

import pytest

from tests.support.books import run, write_book

TABLES = """
## Jobs

| d4 | Job | d4 | Job |
|---|---|---|---|
| 1 | Carter | 3 | Smith |
| 2 | Docker | 4 | Smith |

## Purses

| Roll of the job | Coins |
|---|---|
| 1-3 | 5 |
| 4+ | 9 |

## Tools

| Job | Tool |
|---|---|
| Docker | Hook |

## Moods

Roll 1d4.

1. Glum
2. Merry
3. Sly
4. Calm
"""


def book(folder, *lines):
    return write_book(folder, {"index.md": "\n".join(["# Town", "```sheet", "Hand", *lines, "```", TABLES])})


@pytest.mark.parametrize(
    ("job", "expected"),
    [
        ("Docker", ["Job: Docker", "Coins: 5", "Tool: Hook", "Same: Docker"]),
        ("2", ["Job: Docker", "Tool: Hook"]),
        ("4", ["Job: Smith (4)", "Coins: 9", "Same: Smith"]),
    ],
)
def test_a_choice_from_a_random_table_is_a_name_that_still_finds_rows_by_number(tmp_path, job, expected):
    looked_up = {"Coins": "Purses", "Tool": "Tools", "Same": "Jobs"}
    lines = [f"{label} = look up @job in {table}" for label, table in looked_up.items()]
    folder = book(tmp_path, "Job: one from Jobs", "Mood: one from Moods, start Sly", *lines)
    played = run("play", folder, "Hand", "--set", f"job={job}")
    assert [line for line in [*expected, "Mood: Sly"] if line not in played.stdout] == [], played.stderr


def test_a_value_starts_from_a_table(tmp_path):
    folder = book(tmp_path, "Name: text, start [Moods] Bo", "Job: one from Jobs, start random")
    name, job = run("play", folder, "Hand", "--seed", "1").stdout.splitlines()[-2:]
    assert name in [f"Name: {mood} Bo" for mood in ("Glum", "Merry", "Sly", "Calm")]
    assert job.split()[1] in ("Carter", "Docker", "Smith")


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("Name: text, start [Mods]", "no random table called 'Mods'. Did you mean"),
        ("Name: text, start [Tools]", "no random table called 'Tools'"),
        ("Job: one from Jobs, start Cook", "must be one of Carter"),
        ("Crew: list of Job (one from Jbos)", "no table called 'Jbos'"),
    ],
)
def test_a_wrong_table_or_row_is_reported_at_its_line(tmp_path, line, phrase):
    [problem] = json.loads(run("check", book(tmp_path, "Age: number", line), "--json").stdout)["problems"]
    assert (problem["line"], phrase in problem["message"]) == (5, True)
