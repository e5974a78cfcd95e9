"""Each case in `printings/` is a line `=== name: findings`, then a page of Markdown.

The findings are the rolls in text, then `table=die/rows/mode/+/pool>linked table`, `check=die/bands`, `unsure` and the
kinds of problem. The `+` is a modifier. The findings are model-labelled.
"""

import re
from pathlib import Path

import pytest

from tests.site.detect.books import page


def cases():
    for path in sorted(Path(__file__).with_name("printings").glob("*.txt")):
        for case in re.split(r"(?m)^=== ", path.read_text(encoding="utf-8"))[1:]:
            header, _, source = case.partition("\n")
            name, _, findings = header.partition(":")
            yield pytest.param(source, findings.split(), id=f"{path.stem}: {name}")


def described(table):
    mode = "" if table["mode"] == "row" else f"/{table['mode']}"
    links = "".join(">" + link.partition("#")[2] for link in table["links"])
    return f"table={table['die']}/{len(table['rows'])}{mode}{'/+' * table['modifier']}{'/pool' * table['pool']}{links}"


def findings_of(source):
    got = page(source)
    checks = [f"check={check['die']}/{len(check['bands'])}" for check in got["checks"]]
    problems = sorted({problem.partition(":")[0] for problem in got["problems"]})
    return [*got["rolls"], *map(described, got["tables"]), *checks, *["unsure"] * len(got["unsure"]), *problems]


@pytest.mark.parametrize(("source", "findings"), list(cases()))
def test_printing(source, findings):
    assert findings_of(source) == findings
