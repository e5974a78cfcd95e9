"""Names a project's own code as it runs, since whoever builds a project may not have written it."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import yaml

import rollbook
import rollbook_site
from rollbook_mkdocs.terminal import code_log

_PYTHON_TAG = "tag:yaml.org,2002:python/"
_INSTALLED = (sys.prefix, sys.base_prefix, *rollbook.__path__, *rollbook_site.__path__, str(Path(__file__).parent))
_projects: list[str] = []


@contextmanager
def naming_code(config_file: Path | None) -> Iterator[None]:
    """Python tells us of each file that it is about to run, so hooks, macros, extensions and templates all count."""
    if config_file is None:
        yield
        return
    _listen()
    _projects.append(f"{config_file.parent}{os.sep}")
    try:
        yield
    finally:
        _projects.pop()


def name_code(path: str) -> None:
    code_log.info("Running the book's code in %s", path)


def load_named_rules(paths: Sequence[str]) -> rollbook_site.RulesFiles:
    for path in paths:
        name_code(path)
    return rollbook_site.load_rules_files([Path(path) for path in paths])


def name_code_in_config(file: Path) -> None:
    """The code that a configuration calls as it is read, or takes from outside the project's folder."""
    pending, seen = [file], set()
    while pending and (file := pending.pop().resolve()) not in seen:
        seen.add(file)
        try:
            data = file.read_bytes()
            tags = [getattr(event, "tag", None) or "" for event in yaml.parse(data, yaml.BaseLoader)]
            config = yaml.load(data, yaml.BaseLoader)
        except (OSError, yaml.YAMLError):
            return  # for MkDocs to say what is wrong with it
        for tag in tags:
            if tag.startswith(f"{_PYTHON_TAG}object"):
                name_code(f"{file} (!!python/{tag.removeprefix(_PYTHON_TAG)})")
        if isinstance(config, dict):
            for hook in config["hooks"] if isinstance(config.get("hooks"), list) else ():
                name_code(os.path.normpath(file.parent / str(hook)))
            pending += [file.parent / config["INHERIT"]] if isinstance(config.get("INHERIT"), str) else []


@cache
def _listen() -> None:
    """Once, since a listener cannot be taken off."""
    sys.addaudithook(_heard)


def _heard(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "exec" and _projects:
        path = getattr(arguments[0], "co_filename", "")
        is_installed = any(path.startswith(place) and not _projects[-1].startswith(place) for place in _INSTALLED)
        if path.startswith(_projects[-1]) and not is_installed:
            name_code(path)
