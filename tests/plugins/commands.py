"""Runs the `rollbook` command in this process, which spares each case the time that Python takes to start."""

import signal
from contextlib import chdir
from subprocess import CompletedProcess

from click.testing import CliRunner
from mkdocs.commands.build import build as build_site
from mkdocs.config import load_config

from rollbook.text.labels import use_labels
from rollbook_cli import main


def run(*arguments, cwd=".", **environment):
    words, variables = list(map(str, arguments)), {name: str(value) for name, value in environment.items()}
    on_termination = signal.getsignal(signal.SIGTERM)
    with chdir(cwd):
        result = CliRunner().invoke(main, words, env=variables, catch_exceptions=False)
    signal.signal(signal.SIGTERM, on_termination)
    use_labels({})
    return CompletedProcess(words, result.exit_code, result.stdout, result.stderr)


def build(source, output, *options):
    done = run("build", source, "-o", output, *options)
    assert done.returncode == 0, done.stderr
    return output


def mkdocs_build(project, strict=False):
    """What `mkdocs build` does, with nothing of our command's around it."""
    config = load_config(str(project / "mkdocs.yml"), strict=strict)
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build_site(config)
    finally:
        config.plugins.on_shutdown()
    return project / "site"
