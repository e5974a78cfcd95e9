"""Imports go one way: rollbook_mkdocs -> rollbook_site -> rollbook -> the standard library."""

import ast
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def imported_by(package):
    nodes = [node for path in (ROOT / package).rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.level == 0]
    return {name.partition(".")[0] for name in names}


def test_the_core_needs_only_the_standard_library():
    assert imported_by("rules_core/rollbook") - sys.stdlib_module_names == {"rollbook"}


def test_the_site_builder_knows_nothing_of_mkdocs():
    imported = imported_by("site_build/rollbook_site")
    assert "rollbook" in imported
    assert not imported & {"mkdocs", "material", "rollbook_mkdocs"}


def test_rolling_on_the_command_line_does_not_load_mkdocs():
    command = [sys.executable, "-X", "importtime", "-m", "rollbook_cli", "roll", "2d6"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "rollbook" in loaded
    assert not loaded & {"mkdocs", "lxml"}
