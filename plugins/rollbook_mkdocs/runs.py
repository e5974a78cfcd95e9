"""The MkDocs runs that build, serve and read a book, and the configuration that they are given."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import get_files, set_exclusions
from mkdocs.structure.nav import get_navigation

from rollbook_mkdocs.commonmark import CommonMarkPlugin
from rollbook_mkdocs.folder import folder_config
from rollbook_mkdocs.internals import render_page
from rollbook_mkdocs.playable import playable_plugin
from rollbook_mkdocs.privacy import privacy_of
from rollbook_mkdocs.running_code import name_code_in_config
from rollbook_mkdocs.templates import quicken_templates
from rollbook_mkdocs.terminal import Log
from rollbook_site import Book
from rollbook_site.model.findings import Problem
from rollbook_site.publish.site_folder import check_apart, replacing
from rollbook_site.sources.screening import Screening


class Runs:
    def __init__(self, path: Path, config_file: Path | None, options: dict[str, Any], is_portable: bool) -> None:
        """`options` are the command's, for the `rollbook` plugin."""
        self._path, self._config_file, self._options = path, config_file, options
        self._offline = {"portable": True} if is_portable else {}

    def build(self, output: Path | None, strict: bool) -> Path:
        with tempfile.TemporaryDirectory() as unused:
            config = self.load(None if self._config_file and output is None else unused, strict)
            output = output or (Path(config.site_dir) if self._config_file else self._default_output())
            with replacing(output, Path(config.docs_dir) if self._config_file else self._path) as built:
                config.site_dir = str(built)
                with _plugins_started(config):
                    build(config)
                for place in playable_plugin(config).added:
                    check_apart(output.resolve(), place)
        return output

    def serve(self, port: int, terminal: Log) -> None:
        from rollbook_mkdocs.preview import Preview  # the other commands start sooner without a server

        with tempfile.TemporaryDirectory(prefix="rollbook-") as site:
            Preview(lambda: self.load(site), port, terminal).run()

    def read(self) -> tuple[Book, list[Problem], Screening]:
        """Runs a build as far as rendered pages. Returns the book, its Markdown's problems and what was left out."""
        with tempfile.TemporaryDirectory() as unused:
            config = self.load(unused)
            with _plugins_started(config):
                config = config.plugins.on_config(config)
                files = config.plugins.on_files(get_files(config), config=config)
                set_exclusions(files, config)
                config.plugins.on_nav(get_navigation(files, config), config=config, files=files)
                for file in files.documentation_pages():
                    render_page(file, config, files)
                book = playable_plugin(config).read(files)
        renderer = config.plugins.get("rollbook/commonmark")
        return book, renderer.problems if isinstance(renderer, CommonMarkPlugin) else [], privacy_of(config).screening

    def load(self, site_dir: str | None, strict: bool = False) -> MkDocsConfig:
        """The configuration as it is on disk now. The `rollbook` plugin is added where it is missing."""
        source = self._own_config(self._config_file) if self._config_file else self._folder_config()
        config = load_config(**source, site_dir=site_dir, strict=strict or None)
        quicken_templates(config.theme)
        return config

    def _default_output(self) -> Path:
        """`site` in the working folder, unless that would be inside the book."""
        inside = Path.cwd().resolve().is_relative_to(self._path)
        return self._path.with_name(f"{self._path.name}-site") if inside else Path("site")

    def _folder_config(self) -> dict[str, Any]:
        config = folder_config(self._path)
        config["plugins"] |= {"rollbook": self._options, "rollbook/offline": self._offline}
        return {"config_file": io.StringIO(yaml.safe_dump(config, sort_keys=False))}

    def _own_config(self, path: Path) -> dict[str, Any]:
        name_code_in_config(path)
        config = MkDocsConfig(config_file_path=str(path))
        with path.open("rb") as file:
            config.load_file(file)
        if isinstance(config["docs_dir"], str | None):  # `!relative` in a plugin's options looks here
            config["docs_dir"] = str(path.parent / (config["docs_dir"] or "docs"))
        listed = config["plugins"] or []
        plugins = [{name: options} for name, options in listed.items()] if isinstance(listed, dict) else listed
        if not isinstance(plugins, list):
            return {"config_file": str(path)}  # for MkDocs to say what is wrong with it
        plugins = _with_plugin(plugins, "rollbook", self._options)
        plugins = _with_plugin(plugins, "rollbook/offline", self._offline) if self._offline else plugins
        return {"config_file": str(path), "plugins": plugins}


def _with_plugin(plugins: list[Any], name: str, options: dict[str, Any]) -> list[Any]:
    """The command's options win over the file's, but its rules and pages are added to the file's."""
    for position, entry in enumerate(plugins):
        if entry == name or (isinstance(entry, dict) and name in entry):
            own = entry[name] or {} if isinstance(entry, dict) else {}
            lists = [option for option in ("rules", "add") if option in options]
            if not isinstance(own, dict) or not all(isinstance(own.get(option, []), list) for option in lists):
                return plugins
            joined = {option: [*own.get(option, []), *options[option]] for option in lists}
            return [*plugins[:position], {name: own | options | joined}, *plugins[position + 1 :]]
    return [*plugins, {name: options}]


@contextmanager
def _plugins_started(config: MkDocsConfig) -> Iterator[None]:
    config.plugins.on_startup(command="build", dirty=False)
    try:
        yield
    finally:
        config.plugins.on_shutdown()
