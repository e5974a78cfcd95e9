import json
from pathlib import Path

import pytest

from tests.site.detect.books import page

FORMS = Path(__file__).parent / "forms"
EXPECTED = json.loads((FORMS / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", EXPECTED)
def test_form(name, newline):
    want, got = EXPECTED[name], page((FORMS / name).read_text(encoding="utf-8").replace("\n", newline))
    for key in ("rolls", "cell_rolls", "bands"):
        assert got[key] == want.get(key, [])
    for found, wanted in zip(got["tables"], want["tables"], strict=True):
        assert {key: found[key] for key in wanted} == wanted
        assert found["modifier"] == wanted.get("modifier", False)
    kinds = [problem.partition(":")[0] for problem in got["problems"]]
    assert kinds == ([want["problem"]] if "problem" in want else [])
