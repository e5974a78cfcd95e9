"""A book on disk, and the MkDocs runs that build, serve and check it."""

import io
import logging
import os
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml
from mkdocs.commands.build import _populate_page, build
from mkdocs.commands.serve import serve
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.structure.files import get_files, set_exclusions
from mkdocs.structure.nav import get_navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import markdown_extensions
from mkdocs.utils.yaml import yaml_load

from rollbook import RollbookError
from rollbook_mkdocs.commonmark import CommonMarkPlugin
from rollbook_mkdocs.folder import folder_config
from rollbook_mkdocs.playable import SETTINGS_FILE, PlayablePlugin
from rollbook_site.findings import LinkedBook
from rollbook_site.output import replacing
from rollbook_site.rules_files import RulesFiles
from rollbook_site.settings import load_settings

_LOOPBACK = "127.0.0.1"


class Project:
    """A folder with `mkdocs.yml`, a bare folder of Markdown, or one Markdown file."""

    def __init__(self, path: Path, portable: bool = False, **plugin_options: Any) -> None:
        if not path.exists():
            raise RollbookError(f"{path} does not exist. Name a folder of Markdown, or make one with `rollbook new`.")
        self._path = path.resolve()
        self._offline = {"portable": True} if portable else {}
        self._options = {name: value for name, value in plugin_options.items() if value}
        configs = (self._path / "mkdocs.yml", self._path / "mkdocs.yaml")
        self._config_file = next((file for file in configs if file.is_file()), None)
        if self._config_file is None and not _has_markdown(self._path):
            raise RollbookError(f"{path} has no Markdown. Name a .md file, or a folder that holds some.")

    def build(self, output: Path | None, strict: bool) -> Path:
        with _running_mkdocs(logging.INFO), tempfile.TemporaryDirectory() as unused:
            overrides: dict[str, Any] = {} if self._config_file and output is None else {"site_dir": unused}
            config = load_config(**self._arguments(), **overrides, strict=strict or None)
            output = output or (Path(config.site_dir) if self._config_file else self._default_output())
            with replacing(output, Path(config.docs_dir) if self._config_file else self._path) as built:
                config.site_dir = str(built)
                with _plugins_started(config):
                    build(config)
        return output

    def serve(self, port: int) -> None:
        try:
            # MkDocs' server hangs as it shuts down after failing to bind.
            socket.create_server((_LOOPBACK, port)).close()
        except OSError as error:
            raise RollbookError(f"Cannot serve on port {port}, which is in use or reserved. Try --port.") from error
        with _running_mkdocs(logging.INFO):
            serve(**self._arguments(), dev_addr=f"{_LOOPBACK}:{port}")

    def check(self) -> tuple[LinkedBook, RulesFiles]:
        """The steps of a build up to rendered pages. They need no runtime and write nothing."""
        with _running_mkdocs(logging.ERROR), tempfile.TemporaryDirectory() as unused:
            config = load_config(**self._arguments(), site_dir=unused)
            with _plugins_started(config):
                config = config.plugins.on_config(config)
                files = config.plugins.on_files(get_files(config), config=config)
                set_exclusions(files, config)
                config.plugins.on_nav(get_navigation(files, config), config=config, files=files)
                for file in files.documentation_pages():
                    _populate_page(file.page or Page(None, file, config), config, files)
                plugin = config.plugins["rollbook"]
                assert isinstance(plugin, PlayablePlugin)
                book = plugin.read(files)
        renderer = config.plugins.get("rollbook/commonmark")
        in_markdown = renderer.problems if isinstance(renderer, CommonMarkPlugin) else []
        problems = sorted([*book.problems, *in_markdown], key=lambda problem: (problem.file, problem.line))
        return replace(book, problems=tuple(problems)), plugin.rules

    def _default_output(self) -> Path:
        """`site` in the working folder, unless that would be inside the book."""
        inside = Path.cwd().resolve().is_relative_to(self._path)
        return self._path.with_name(f"{self._path.name}-site") if inside else Path("site")

    def _arguments(self) -> dict[str, Any]:
        """For `load_config`. The `rollbook` plugin is added where it is missing, with the command's options."""
        if self._config_file is None:
            settings = Path(self._options.get("settings") or self._path / SETTINGS_FILE)
            config = folder_config(self._path, load_settings(settings).title if settings.is_file() else None)
            config["plugins"]["rollbook"] = self._options
            config["plugins"]["rollbook/offline"] = self._offline
            return {"config_file": _Rereadable(yaml.safe_dump(config, sort_keys=False))}
        with self._config_file.open("rb") as file:
            config = yaml_load(file)
        listed = config.get("plugins", ["search"]) if isinstance(config, dict) else None
        plugins = [{name: options} for name, options in listed.items()] if isinstance(listed, dict) else listed
        arguments: dict[str, Any] = {"config_file": str(self._config_file)}
        if isinstance(plugins, list):
            changed = _with_plugin(plugins, "rollbook", self._options)
            changed = _with_plugin(changed, "rollbook/offline", self._offline) if self._offline else changed
            # Only if it must be, so that under `serve` edits to the list still take effect.
            arguments["plugins"] = changed if changed != plugins else None
        return arguments


class _Rereadable(io.StringIO):
    def close(self) -> None:
        """MkDocs closes its configuration file, and reads it again at each reload."""


def _with_plugin(plugins: list[Any], name: str, options: dict[str, Any]) -> list[Any]:
    for position, entry in enumerate(plugins):
        if entry == name or (isinstance(entry, dict) and name in entry):
            own = entry[name] or {} if isinstance(entry, dict) else {}
            if not options or not isinstance(own, dict):
                return plugins
            rules = {"rules": [*own["rules"], *options["rules"]]} if "rules" in own and "rules" in options else {}
            return [*plugins[:position], {name: own | options | rules}, *plugins[position + 1 :]]
    return [*plugins, {name: options}]


def _has_markdown(path: Path) -> bool:
    if path.is_file():
        return path.name.lower().endswith(markdown_extensions)
    for _, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if any(name.lower().endswith(markdown_extensions) and not name.startswith(".") for name in names):
            return True
    return False


@contextmanager
def _plugins_started(config: MkDocsConfig) -> Iterator[None]:
    config.plugins.on_startup(command="build", dirty=False)
    try:
        yield
    finally:
        config.plugins.on_shutdown()


@contextmanager
def _running_mkdocs(level: int) -> Iterator[None]:
    """Show MkDocs' log, and turn its failures into ours."""
    logger = logging.getLogger("mkdocs")
    log, earlier_level = _Log(), logger.level
    logger.addHandler(log)
    logger.setLevel(level)
    try:
        yield
    except Exception as error:
        if log.has_errors:
            raise SystemExit(1) from error  # the cause is on screen, and "Aborted" adds nothing
        if isinstance(error, MkDocsException):
            raise RollbookError(error.message) from error
        raise
    finally:
        logger.removeHandler(log)
        logger.setLevel(earlier_level)


class _Log(logging.Handler):
    has_errors = False

    def emit(self, record: logging.LogRecord) -> None:
        self.has_errors |= record.levelno >= logging.ERROR
        message = record.getMessage().removeprefix("rollbook: ")
        # These two would name the temporary folder, not the output.
        if not message.startswith(("Cleaning site directory", "Building documentation to")):
            level = f"{record.levelname.capitalize()}: " if record.levelno > logging.INFO else ""
            print(level + message, file=sys.stderr)
