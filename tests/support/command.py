"""Runs the real `rollbook` command in a process of its own, forked from one that has already imported it.

Importing MkDocs and the core takes several times as long as building a small book.
"""

import multiprocessing
import os
import tempfile
from importlib.metadata import entry_points
from pathlib import Path
from subprocess import CompletedProcess

_PLUGINS = [each.module for each in entry_points(group="mkdocs.plugins") if each.name.startswith("rollbook")]
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["rollbook_cli", "rollbook_mkdocs.project", "material.plugins.search.plugin", *_PLUGINS])


def run_forked(arguments, cwd, timeout):
    with tempfile.TemporaryDirectory() as scratch:
        outputs = [Path(scratch, name) for name in ("stdout", "stderr")]
        process = _FORKS.Process(target=_run, args=(arguments, cwd or Path.cwd(), dict(os.environ), outputs))
        process.start()
        try:
            process.join(timeout)
            assert process.exitcode is not None, f"rollbook {arguments} did not end"
        finally:
            process.kill()
        return CompletedProcess(arguments, process.exitcode, *(file.read_text(encoding="utf-8") for file in outputs))


def _run(arguments, cwd, environment, outputs):
    from rollbook_cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, file in enumerate(outputs, 1):
        os.dup2(os.open(file, os.O_WRONLY | os.O_CREAT), descriptor)
    main(arguments, prog_name="rollbook")
