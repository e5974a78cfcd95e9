"""Runs the `rollbook` command in this process, which spares each case the time that Python takes to start."""

from contextlib import chdir
from subprocess import CompletedProcess

from click.testing import CliRunner

from rollbook.text.labels import use_labels
from rollbook_cli import main


def run(*arguments, cwd=".", **environment):
    words, variables = list(map(str, arguments)), {name: str(value) for name, value in environment.items()}
    with chdir(cwd):
        result = CliRunner().invoke(main, words, env=variables, catch_exceptions=False)
    use_labels({})
    return CompletedProcess(words, result.exit_code, result.stdout, result.stderr)


def build(source, output, *options):
    done = run("build", source, "-o", output, *options)
    assert done.returncode == 0, done.stderr
    return output
