"""A state opens for as long as its tables give the same words."""

import pytest

from rollbook.generators.state import checksum
from rollbook.text.names import name_slug
from tests.site.generators.shelf import TABLES, Shelf, block, shelf

LINES = "Name (editable):\nSign: [Colours]\nGuests: [2 x Guest]"
GUEST = "Guest\nAge: [d100]"
RELEASED = {
    "state": "1~_-3a30cddf04f8~_.0-42656c6c~~5110a2a0~42c9af5f",
    "text": "The King's Road-house of Ärn\nName: Bell\nSign: Red\n"
    "Guests\n  Guest 1\n    Age: 28\n  Guest 2\n    Age: 48",
    "name": "the-king-s-road-house-of-ärn",
}
"""As 0.1.0 made it."""
ROWS = RELEASED["text"].partition("\n")[2]
RETITLED = shelf(f"Inn\n{LINES}", GUEST)
ALL_RENAMED = Shelf(
    {
        "inns.md": block(f"Inn\n{LINES}\n\n".replace("x Guest", "x Patron")) + block("Patron\nAge: [d100]"),
        "b.md": TABLES,
    }
)


def released_state(title):
    body = f"{RELEASED['state'].rsplit('~', 2)[0]}~{checksum(f'{title}{chr(10)}{ROWS}')}"
    return f"{body}~{checksum(body)}"


def test_a_released_state_gives_the_same_text():
    title = RELEASED["text"].partition("\n")[0]
    assert shelf(f"{title}\n{LINES}", GUEST).ask("generator_reopen", RELEASED)["text"] == RELEASED["text"]
    assert released_state(title) == RELEASED["state"]


def test_a_state_outlasts_new_names_for_its_generators_and_pages():
    result = shelf(f"Tavern\n{LINES}", GUEST).ask("generate")
    reopened = ALL_RENAMED.ask("generator_reopen", result)
    assert reopened["text"] == result["text"].replace("Tavern", "Inn").replace("Guest ", "Patron ")
    assert reopened["state"] == result["state"]


def test_a_released_kept_result_is_recognised_by_its_text():
    reopened = ALL_RENAMED.ask("generator_reopen", RELEASED, text=RELEASED["text"])
    assert reopened["text"] == f"Inn\n{ROWS}".replace("Guest ", "Patron ")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        *(
            (title, name_slug(title))
            for title in ("Suburb", "NPC name", "Name of the Inn", "Who's there?", "Inn (old)")
        ),
        ("Ärn's Inn & Stables", "ärn-s-inn-stables"),
        ("Cargo", "all-cargo"),
        ("Inn sign", "inn-sign-2"),
    ],
)
def test_a_released_link_is_recognised_by_its_name(title, name):
    assert RETITLED.ask("generator_reopen", state=released_state(title), name=name)["text"] == f"Inn\n{ROWS}"


@pytest.mark.parametrize(
    "edited",
    [
        shelf(f"Inn\n{LINES}", GUEST, tables=TABLES.replace("Red", "Pink")),
        shelf(f"Inn\n{LINES}", GUEST.replace("Age", "Coins")),
        shelf(f"Inn\n{LINES}\nBeds: 4", GUEST),
    ],
)
def test_other_words_are_another_result(edited):
    current = RETITLED.ask("generator_reopen", RELEASED, text=RELEASED["text"])
    for hint in ({"text": RELEASED["text"]}, {"name": "tavern"}):
        for state in (RELEASED["state"], released_state("Tavern"), current["state"]):
            assert edited.ask("generator_reopen", state=state, **hint) == {"changed": True}
