"""Writes small books and runs the real command on them."""

import os
import subprocess
import sys
from textwrap import dedent

from tests.support.command import run_forked

_SECONDS = 300


def write_book(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return folder


def run(*arguments, module="rollbook_cli", cwd=None, **environment):
    """Runs a command to its end. Only another module or another environment needs Python to start anew."""
    if module == "rollbook_cli" and not environment:
        return run_forked([*map(str, arguments)], cwd, _SECONDS)
    command = [sys.executable, "-m", module, *map(str, arguments)]
    environment = {**os.environ, **{name: str(value) for name, value in environment.items()}}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=_SECONDS)


def build(source, output, *options, **environment):
    done = run("build", source, "-o", output, *options, **environment)
    assert done.returncode == 0, done.stderr
    return output


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_refused(done, *phrases):
    """One clear message, and no traceback."""
    assert done.returncode in (1, 2), done.stderr
    assert "Traceback" not in done.stderr
    assert sum(line.startswith("Error: ") for line in done.stderr.splitlines()) == 1, done.stderr
    for phrase in phrases:
        assert phrase in done.stderr
