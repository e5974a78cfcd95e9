"""Finding, naming and checking a book's Python rules."""

import json

import pytest

from rollbook import RollbookError
from rollbook.host import Host
from rollbook.rules.library import Library
from rollbook.rules.modules import names_ending
from rollbook_site.author_code.load import load_rules_files
from rollbook_site.blocks.widgets import add_widgets
from tests.site.detect.books import book
from tests.support.books import write_book

HEADER = "from rollbook import Sheet, rule\n"
SHEET = HEADER + "WORD = %r\nclass Hero(Sheet):\n    name: str = ''"
BOMB = "raise ValueError('this was run')"


def move(imports, result):
    return f"{HEADER}{imports}\n@rule\ndef go() -> str:\n    return {result}"


def load(folder, files, *named):
    write_book(folder, files)
    return load_rules_files([folder / name for name in named or ["."]])


@pytest.mark.parametrize(
    ("imports", "result"),
    [
        ("from .sheets import WORD", "WORD"),
        ("from . import sheets", "sheets.WORD"),
        ("import sheets", "sheets.WORD"),
        ("import salt.sheets", "salt.sheets.WORD"),
        ("import salt.sheets as own", "own.WORD"),
        ("from salt import sheets", "sheets.WORD"),
        ("from salt.sheets import *", "WORD"),
    ],
)
@pytest.mark.parametrize(("named", "prefix"), [(".", "salt."), ("salt", "")])
def test_a_games_files_import_one_another(tmp_path, imports, result, named, prefix):
    files = {"salt/moves.py": move(imports, result), "salt/sheets.py": SHEET % "salt", "ash/sheets.py": SHEET % "ash"}
    rules = load(tmp_path, files, named)
    assert rules.fault is None
    assert rules.library.rules[f"{prefix}moves.go"].function() == "salt"
    assert f"{prefix}sheets.Hero" in rules.library.sheets


def test_a_package_may_have_code_of_its_own_and_reach_its_neighbours(tmp_path):
    files = {
        "common.py": "WORD = 'shared'",
        "salt/__init__.py": move("from .deep.words import WORD", "WORD"),
        "salt/deep/words.py": "from ...common import WORD\nimport types\nassert types.ModuleType",
        "types/kinds.py": "",
    }
    assert load(tmp_path, files).library.rules["salt.go"].function() == "shared"


def test_a_file_keeps_its_short_name_where_it_or_its_folder_is_named(tmp_path):
    files = {"top.py": SHEET % "", "salt/crew.py": SHEET % "", "ash/band.py": SHEET % ""}
    assert set(load(tmp_path, files, ".", "salt", "ash/band.py").library.sheets) == {
        "top.Hero",
        "crew.Hero",
        "band.Hero",
    }


def test_what_is_plainly_not_rules_is_not_run(tmp_path):
    skipped = [".hidden/a.py", "._a.py", "tests/a.py", "salt/test_a.py", "salt/conftest.py", "env/a.py", "Private/a.py"]
    files = dict.fromkeys(skipped, BOMB) | {"env/pyvenv.cfg": "", "salt/a_test.py": f"def test_a(): pass\n{BOMB}"}
    write_book(tmp_path, files | {"salt/skill_test.py": move("", "'ok'")})
    (tmp_path / "salt/loop").symlink_to(tmp_path)
    assert list(load(tmp_path, {}).sources) == ["salt/skill_test"]


@pytest.mark.parametrize(("other", "named"), [("b/salt.py", ["a", "b"]), ("a/salt/moves.py", ["a"])])
def test_a_clash_names_both_files(tmp_path, other, named):
    with pytest.raises(RollbookError, match="both need the name salt") as refusal:
        load(tmp_path, {"a/salt.py": "", other: ""}, *named)
    assert str(tmp_path / "a/salt.py") in str(refusal.value)
    assert str(tmp_path / other) in str(refusal.value)


def test_a_rule_answers_to_any_end_of_its_name():
    names = ["salt.moves.go", "ash.moves.go", "moves.go", "ash.moves.forgo"]
    assert names_ending("go", names) == names[:3]
    assert names_ending("moves.go", names) == ["moves.go"]
    assert names_ending("forgo", names) == ["ash.moves.forgo"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("NAMES = open({path!r}).read()", "no files"),
        ("def late(): return open({path!r}).read()", "no files"),
        ("def late(): return pathlib.Path({path!r}).read_text()", "no files"),
        ("HERE = pathlib.Path(__file__).parent", "no files"),
        ("import configparser; configparser.ConfigParser().read({path!r})", "no files"),
        ("NAMES = list(pathlib.Path({path!r}).parent.glob('*'))", "no files"),
        ("with contextlib.suppress(Exception): io.FileIO({path!r})", "no files"),
        ("import os; os.system('exit')", "other programs"),
        ("import importlib; importlib.import_module('yaml')", "yaml cannot be imported"),
        ("def late(): import readline", "whose Python lacks it"),
        ("from .missing import x", ".missing cannot be imported"),
    ],
)
def test_what_a_browser_cannot_do_is_named_at_its_line(tmp_path, code, cause):
    source = "import contextlib, io, pathlib\n" + code.format(path=str(tmp_path / "names.txt"))
    fault = load(tmp_path, {"salt/moves.py": source, "names.txt": ""}).fault
    assert (fault.file, fault.line) == ("salt/moves.py", 2)
    assert cause in fault.message


def test_imports_a_door_and_a_script_are_not_taken_for_reading_files(tmp_path):
    door = "import colorsys\n'é'.encode('cp850')\nclass Door:\n    def open(self): pass\nDoor().open()\n"
    assert load(tmp_path, {"a.py": door + "if __name__ == '__main__':\n    print(__file__)"}).fault is None


def test_a_file_that_fails_costs_only_the_rules_that_need_it():
    sources = {"user": move("import bad", "'x'"), "bad": move("1 / 0", "'x'"), "good": move("", "'fine'")}
    host = Host(Library(sources, keeps_going=True))

    def play(name):
        return json.loads(host.handle(json.dumps({"op": "play", "rule": name, "page": "", "values": {}, "sheets": {}})))

    assert play("good.go")["result"] == "fine"
    assert play("bad.go")["error"] == play("user.go")["error"] == "bad.py:2: ZeroDivisionError: division by zero"


def test_a_page_names_a_rule_in_a_subfolder_by_its_own_name(tmp_path):
    linked = add_widgets(book("```rule\ngo\n```"), load(tmp_path, {"salt/moves.py": move("", "'on'")}))
    assert (linked.problems, [widget.title for widget in linked.pages["index"].widgets]) == ((), ["Go"])
