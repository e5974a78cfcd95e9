import json

import pytest

from rollbook.host import Host
from rollbook.tables.model import CellPart, Row, Table


@pytest.fixture
def ask():
    host = Host()
    return lambda op, **fields: json.loads(host.handle(json.dumps({"op": op, **fields})))


def one_row(name, part):
    return Table(name, name, "1d1", (Row(((1, 1),), ((part,),)),)).to_json()


def test_a_roll_takes_form_fields_as_typed(ask):
    assert ask("roll", expression="1d20+5", modifier=" −2", advantage="1", faces="7, 12")["total"] == "15"
    assert ask("roll", expression="1d1", modifier="", advantage="0", faces="")["total"] == "1"


@pytest.mark.parametrize(
    ("fields", "phrase"),
    [({"modifier": "two"}, "The modifier must be"), ({"faces": "3.5"}, "Each face must be"), ({"faces": "7 1"}, "7")],
)
def test_a_bad_field_is_an_error(ask, fields, phrase):
    assert phrase in ask("roll", expression="2d6", **fields)["error"]


def test_a_draw_asks_for_tables_and_keeps_its_seed(ask):
    assert ask("draw", table="a")["need"] == ["a"]
    ask("load", tables=[one_row("a", CellPart("See b", "table", "b"))])
    assert ask("draw", table="a", seed=5) == {"need": ["b"], "seed": 5}
    assert ask("reach", tables=["a"])["need"] == ["b"]
    ask("load", tables=[one_row("b", CellPart("Gold"))])
    assert ask("draw", table="a")["text"] == "a [1]: See b\n  b [1]: Gold"


def test_a_malformed_request_is_answered_and_the_next_still_works(ask):
    assert "error" in ask("no such thing")
    assert ask("ping") == {}


def test_warming_up_rolls_draws_and_generates_and_loads_nothing(ask):
    assert set(ask("warm up")) == {"roll", "draw", "generate"}
    assert ask("draw", table="Purse")["need"] == ["Purse"]
