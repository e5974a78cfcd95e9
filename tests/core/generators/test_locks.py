"""What is locked never changes or vanishes, and what is out of sight is not lost."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from rollbook.errors import RollbookError
from tests.core.generators.test_choices import TOWN, labelled, parts
from tests.site.generators.shelf import Shelf, shelf

INFINIGRAD = Path(__file__).parents[3] / "docs/infinigrad"
STREETS = ".1"
TYPED = ("", "0", "1", "2", "3", "5", "Bells")
FLEET = shelf(
    """
    Fleet
    Early (on demand): [Colours]
    Spares: [more different Colours]
    Motto (editable): [Colours]
    Flag: [different Colours]
    Ships (editable): [d3]
    Rank (if @ships > 1): [d1000]
    Line: [@ships x Ship]
    Flagship: [Ship]
    Toast: To [Ship] and @flagship.name
    """,
    "Ship\nName (editable): [Streets]\nDecks (editable): [d2]\nCrew: [@decks x Hand]\nBoats: [more Hand]",
    "Hand\nRank (inherited): [d6]\nPay: [@rank * d100]\nKit (on demand): [2 different Loot]",
)


@cache
def infinigrad(first):
    names = dict.fromkeys([first, "index", "streets", "buildings", "rooms"])
    made = Shelf({f"{name}.md": (INFINIGRAD / f"{name}.md").read_text(encoding="utf-8") for name in names})
    made.widgets = {key: widget for key, widget in made.widgets.items() if key.startswith(first)}
    return made


def said(part):
    return {inner["path"]: (inner.get("label"), inner.get("spans")) for inner in (part, *parts(part))}


def random_action(result, random):
    """Each kind is as likely as the next, however few parts offer it."""
    shown = [part for part in parts(result) if not part.get("closed")]
    locked = [part["path"] for part in shown if part.get("locked")]
    kinds = [
        ("generate", ["", *(part["path"] for part in shown)]),
        ("generate", [part["path"] for part in shown if any(path.startswith(f"{part['path']}.") for path in locked)]),
        ("generator_lock", [part["path"] for part in shown]),
        ("generator_lock", [part["path"] for part in shown if part.get("label", "").startswith(("Room", "Hand"))]),
        ("generator_edit", [part["path"] for part in shown if part.get("editable")]),
        ("generator_expand", [part["path"] for part in parts(result) if part.get("closed")]),
        ("generator_expand", [part["more"] for part in shown if "more" in part]),
    ]
    op, paths = random.choice([kind for kind in kinds if kind[1]])
    return op, random.choice(paths)


@pytest.mark.parametrize("name", ["index", "buildings", "town", "fleet"])
def test_what_is_locked_never_changes_or_vanishes(name):
    made = {"town": TOWN, "fleet": FLEET}.get(name) or infinigrad(name)
    checked = 0
    for seed in range(12):
        random, result = Random(seed), made.ask("generate", seed=seed)
        for _ in range(25):
            before, (op, path) = result, random_action(result, random)
            try:
                result = made.ask(op, before, random.random(), path=path, words=random.choice(TYPED))
            except RollbookError:
                assert op != "generate"
                continue
            now = {part["path"]: part for part in parts(result)}
            for part in parts(before):
                if part.get("locked") and (part["path"] != path or op == "generate"):
                    was, after = said(part), said(now[part["path"]])
                    if op == "generator_expand":
                        was, after = ({key: rows[key] for key in was if key != path} for rows in (was, after))
                    assert (after, now[part["path"]].get("locked")) == (was, True), (seed, op, path)
                    checked += 1
        assert made.ask("generator_reopen", result, forget=True) == result
    assert checked > 300


def test_a_locked_room_holds_its_buildings_kind_and_nothing_else():
    made = infinigrad("buildings")
    for seed in range(30):
        result = made.ask("generate", seed=seed)
        for _ in range(2):
            result = made.ask("generator_expand", result, path=labelled(result, "Rooms")["more"])
        locked = made.ask("generator_lock", result, path=labelled(result, "Room 2")["path"])
        assert [labelled(locked, label).get("held") for label in ("Stocking", "Details")] == [True, None]
        rolled = made.ask("generate", locked, seed + 100)
        assert said(labelled(rolled, "Room 2")) == said(labelled(result, "Room 2"))


def test_what_is_opened_gives_way_to_a_locked_draw_that_must_differ():
    made = shelf("Test\nA: [more different Colours]\nB: [different Colours]")
    for seed in range(10):
        result = locked = made.ask("generator_lock", made.ask("generate", seed=seed), path=".1")
        for number in range(3):
            result = made.ask("generator_expand", result, path=f".0.0.{number}")
        assert labelled(result, "B") == labelled(locked, "B")
        with pytest.raises(RollbookError, match="Unlock that first"):
            made.ask("generator_expand", result, path=".0.0.3")


def test_streets_come_back_as_they_were_even_through_a_link():
    made = infinigrad("index")
    result = made.ask("generator_edit", made.ask("generate"), path=STREETS, words="6")
    building = labelled(labelled(result, "Street 6"), "Building 1")
    result = made.ask("generate", result, 1, path=building["path"])
    result = made.ask("generator_expand", result, path=labelled(labelled(result, "Street 6"), "Rooms")["more"])
    result = made.ask("generate", result, 2, path=labelled(result, "Purpose")["path"])
    fewer = made.ask("generator_reopen", made.ask("generator_edit", result, path=STREETS, words="2"), forget=True)
    assert "Room 1" not in fewer["text"]
    assert made.ask("generator_edit", fewer, path=STREETS, words="6") == result

    rolled = made.ask("generator_edit", made.ask("generate", fewer, 3), path=STREETS, words="6")
    assert "Room 1" not in rolled["text"]


def test_a_list_that_has_run_out_opens_again():
    made = shelf("Test\nX: [more different Colours]")
    result = made.ask("generate")
    for number in range(5):
        result = made.ask("generator_expand", result, path=f".0.0.{number}")
    assert made.ask("generator_reopen", result) == result
