import json

from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook.tables.coverage import Fault, faults
from rollbook.tables.index import RowIndex
from rollbook.tables.model import CellPart, Row, Table

ends = st.none() | st.integers(-3, 14)
spans = st.tuples(ends, ends).filter(lambda span: None in span or span[0] <= span[1])
rows = st.lists(st.lists(spans, min_size=1, max_size=2), max_size=6)


def table(die, keyed, **options):
    cell = (CellPart("x"), CellPart("d6", "roll", "1d6", style="em"))
    return Table("t", "T", die, tuple(Row(tuple(row), (cell,)) for row in keyed), **options)


def claimants(keyed, total):
    return [
        number
        for number, row in enumerate(keyed)
        if any((low is None or low <= total) and (high is None or total <= high) for low, high in row)
    ]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(rows)
def test_the_index_and_the_faults_agree_with_trying_every_total(keyed):
    made = table("2d6", keyed)
    index = RowIndex(made)
    for total in range(-6, 18):
        assert index.find(total) == next(iter(claimants(keyed, total)), None)
    found = {fault.kind: fault for fault in faults(made)}
    rolled = {total: claimants(keyed, total) for total in range(2, 13)}
    gaps = [total for low, high in found.get("gap", Fault("gap", ())).spans for total in range(low, high + 1)]
    assert gaps == [total for total, claiming in rolled.items() if not claiming]
    assert ("overlap" in found) == any(len(claiming) > 1 for claiming in rolled.values())
    reached = {number for claiming in rolled.values() for number in claiming}
    assert set(found.get("unreachable", Fault("unreachable", ())).rows) == set(range(len(keyed))) - reached
    assert Table.from_json(json.loads(json.dumps(made.to_json()))) == made


def test_numbers_that_a_d66_cannot_show_are_no_gap():
    assert faults(table("d66", [[(11, 16)], [(21, 36)], [(41, 66)]])) == []
    assert faults(table("d66", [[(11, 15)], [(22, 66)]])) == [Fault("gap", ((16, 21),))]


def test_with_a_modifier_only_holes_between_rows_are_faults():
    assert faults(table("1d6", [[(2, 7)], [(8, 12)]], modifier=True)) == []
    assert faults(table("1d6", [[(2, 7)], [(9, 12)]], modifier=True)) == [Fault("gap", ((8, 8),))]
