"""Exact answers that were worked out by other software."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from rollbook import RollbookError, odds, roll

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["expr"] for case in CASES])
def test_case(case):
    expr, variables = case["expr"], case.get("vars")
    if case.get("error"):
        for function in (roll, odds):
            with pytest.raises(RollbookError):
                function(expr)
    elif "faces" in case:
        assert roll(expr, variables, faces=case["faces"]).total == Fraction(case["total"])
    else:
        got = odds(expr, variables)
        assert got.exact
        for name in {"min", "max"} & case.keys():
            assert getattr(got, name) == (None if case[name] is None else Fraction(case[name]))
        if case.get("mean"):
            assert got.mean == Fraction(case["mean"])
        for outcome, chance in case.get("p", {}).items():
            assert got.probability(Fraction(outcome)) == Fraction(chance)
