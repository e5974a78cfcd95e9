"""A book on disk, and the MkDocs runs that build, serve and check it."""

import io
import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml
from mkdocs.commands.build import _populate_page, build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import get_files, set_exclusions
from mkdocs.structure.nav import get_navigation
from mkdocs.structure.pages import Page

from rollbook import RollbookError
from rollbook_mkdocs.commonmark import CommonMarkPlugin
from rollbook_mkdocs.folder import folder_config
from rollbook_mkdocs.folder.selection import Selection, is_markdown
from rollbook_mkdocs.playable import playable_plugin
from rollbook_mkdocs.privacy import privacy_of
from rollbook_mkdocs.running_code import name_code_in_config, naming_code
from rollbook_mkdocs.templates import quicken_templates
from rollbook_mkdocs.terminal import Log, running_mkdocs
from rollbook_site import Book, RulesFiles
from rollbook_site.publish.site_folder import replacing


class Project:
    """A MkDocs configuration or the folder that holds it, a bare folder of Markdown, or one Markdown file."""

    def __init__(self, path: Path, portable: bool = False, **plugin_options: Any) -> None:
        if not path.exists():
            raise RollbookError(f"{path} does not exist. Name a folder of Markdown, or make one with `rollbook new`.")
        self._path = path.resolve()
        self._offline = {"portable": True} if portable else {}
        self._options = {name: value for name, value in plugin_options.items() if value}
        configs = (self._path, self._path / "mkdocs.yml", self._path / "mkdocs.yaml")
        self._config_file = next(
            (file for file in configs if file.suffix in (".yml", ".yaml") and file.is_file()), None
        )
        if self._config_file is None and not any(is_markdown(file.name) for file in Selection(self._path).files()):
            raise RollbookError(f"{path} has no Markdown to publish. Name a .md file, or a folder that holds some.")

    def build(self, output: Path | None, strict: bool) -> Path:
        with self._running(logging.INFO), tempfile.TemporaryDirectory() as unused:
            config = self.load(None if self._config_file and output is None else unused, strict)
            output = output or (Path(config.site_dir) if self._config_file else self._default_output())
            with replacing(output, Path(config.docs_dir) if self._config_file else self._path) as built:
                config.site_dir = str(built)
                with _plugins_started(config):
                    build(config)
        return output

    def serve(self, port: int) -> None:
        from rollbook_mkdocs.preview import Preview  # the other commands start sooner without a server

        with self._running(logging.INFO) as terminal, tempfile.TemporaryDirectory(prefix="rollbook-") as site:
            Preview(lambda: self.load(site), port, terminal).run()

    def check(self) -> tuple[Book, RulesFiles]:
        """The steps of a build up to rendered pages. They need no runtime and write nothing."""
        with self._running(logging.ERROR), tempfile.TemporaryDirectory() as unused:
            config = self.load(unused)
            with _plugins_started(config):
                config = config.plugins.on_config(config)
                files = config.plugins.on_files(get_files(config), config=config)
                set_exclusions(files, config)
                config.plugins.on_nav(get_navigation(files, config), config=config, files=files)
                for file in files.documentation_pages():
                    _populate_page(file.page or Page(None, file, config), config, files)
                plugin = playable_plugin(config)
                book = plugin.read(files)
        renderer = config.plugins.get("rollbook/commonmark")
        in_markdown = renderer.problems if isinstance(renderer, CommonMarkPlugin) else []
        privacy = privacy_of(config)
        problems = [*book.problems, *in_markdown, *privacy.account.problems]
        problems.sort(key=lambda problem: (problem.file, problem.line))
        notes = (*book.notes, *privacy.account.notes(privacy.referee))
        return replace(book, problems=tuple(problems), notes=notes), plugin.rules

    def load(self, site_dir: str | None, strict: bool = False) -> MkDocsConfig:
        """The configuration as it is on disk now. The `rollbook` plugin is added where it is missing."""
        source = self._own_config(self._config_file) if self._config_file else self._folder_config()
        config = load_config(**source, site_dir=site_dir, strict=strict or None)
        quicken_templates(config.theme)
        return config

    @contextmanager
    def _running(self, level: int) -> Iterator[Log]:
        with running_mkdocs(level) as terminal, naming_code(self._config_file):
            yield terminal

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
    """The command's options win over the file's, but its rules are added to the file's."""
    for position, entry in enumerate(plugins):
        if entry == name or (isinstance(entry, dict) and name in entry):
            own = entry[name] or {} if isinstance(entry, dict) else {}
            if not isinstance(own, dict) or not isinstance(own.get("rules", []), list):
                return plugins
            rules = {"rules": [*own.get("rules", []), *options["rules"]]} if "rules" in options else {}
            return [*plugins[:position], {name: own | options | rules}, *plugins[position + 1 :]]
    return [*plugins, {name: options}]


@contextmanager
def _plugins_started(config: MkDocsConfig) -> Iterator[None]:
    config.plugins.on_startup(command="build", dirty=False)
    try:
        yield
    finally:
        config.plugins.on_shutdown()
