"""How rules files are named, by pages and by one another.

A file's path is from its rules folder, without `.py`: `moves`, `salt/sheets` or `salt/__init__`.
"""

import sys
from collections.abc import Iterable


def names_ending(end: str, names: Iterable[str]) -> list[str]:
    """The dotted names that `end` could mean. A whole name means only itself, so every name can be written."""
    matches = [name for name in names if f".{name}".endswith(f".{end}")]
    return [end] if end in matches else matches


def dotted_name(path: str) -> str:
    return path.removesuffix("/__init__").replace("/", ".")


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def joined(*parts: str) -> str:
    return "/".join(filter(None, parts))


class ModuleTree:
    """The files and folders that an import can reach. The top folder's path is empty."""

    def __init__(self, files: Iterable[str], top_names: Iterable[str] = ()) -> None:
        """`top_names` are those that the top folder has on disk, by which its files may import it."""
        self.files = set(files)
        self.folders = {""} | {path[:end] for path in self.files for end, mark in enumerate(path) if mark == "/"}
        self._top_names = set(top_names)

    def __contains__(self, path: str) -> bool:
        return path in self.files or path in self.folders

    def find(self, importer: str, name: str, level: int = 0) -> str | None:
        """The path that an import means, if it is the book's. A plain name is sought nearest to the importer first."""
        wanted, parts = name.replace(".", "/"), importer.split("/")
        scopes = ["/".join(parts[:depth]) for depth in reversed(range(len(parts)))]
        if level:
            return next((path for scope in scopes[level - 1 : level] if (path := joined(scope, wanted)) in self), None)
        head, _, rest = wanted.partition("/")
        # A folder called `types` is more likely about the game than meant to hide Python's.
        reachable = self.files if head in sys.stdlib_module_names or head == "rollbook" else self
        paths = [joined(scope, wanted) for scope in scopes] + ([rest] if head in self._top_names else [])
        return next((path for path in paths if path in reachable and path != importer), None)
