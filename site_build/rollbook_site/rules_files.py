"""Reads a book's Python rules, and checks that a browser can run them. This runs the author's code."""

import ast
import sys
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path

from rollbook import RollbookError
from rollbook.rules.faults import SourceError
from rollbook.rules.library import Library
from rollbook_site.findings import Problem
from rollbook_site.time_limit import time_limit

# Pyodide leaves these out, or has them but cannot make them work.
_NOT_IN_BROWSERS = {"curses", "dbm", "ensurepip", "fcntl", "grp", "idlelib", "msvcrt", "multiprocessing", "pwd"}
_NOT_IN_BROWSERS |= {"resource", "socket", "subprocess", "syslog", "termios", "tkinter", "turtle", "venv", "winreg"}
_CHANCE = {"random", "secrets"}
_ROLLERS = {"roll": 2, "Dice": 0}
"""How many arguments come before each one's seed."""
_NO_ODDS = "Chance from {} has no odds and no replay. Take a `dice: Dice` parameter and call dice.roll."


@dataclass(frozen=True)
class RulesFiles:
    sources: Mapping[str, str] = field(default_factory=dict)
    library: Library = field(default_factory=lambda: Library({}))
    fault: Problem | None = None
    """Why they could not be loaded."""

    def entry_module(self) -> bytes:
        """The module that a browser imports to get `handle`. A snapshot holds only what is imported by then."""
        named = {module for source in self.sources.values() for _, module in _imports(ast.parse(source))}
        return (
            f"for name in {sorted(named - self.sources.keys())!r}: __import__(name)\n"
            "from rollbook.host import Host\n"
            "from rollbook.rules.library import Library\n"
            f"handle = Host(Library({dict(self.sources)!r})).handle\n"
        ).encode()


def load_rules_files(paths: Sequence[Path]) -> RulesFiles:
    """A folder stands for the Python files in it, apart from its tests."""
    paths = [file for path in paths for file in (_rules_in(path) if path.is_dir() else [path])]
    by_stem = {path.stem: path for path in paths}
    if len(by_stem) < len(set(paths)):
        raise RollbookError("Two rules files have the same name. Rename one, since they import each other by name.")
    try:
        sources = {stem: _read(path) for stem, path in by_stem.items()}
        for stem, source in sources.items():
            tree = _parsed(stem, source)
            for line, module in _imports(tree):
                if fault := _import_fault(module, sources):
                    raise SourceError(f"{stem}.py", line, fault)
            for line, name in _own_chance(tree):
                raise SourceError(f"{stem}.py", line, _NO_ODDS.format(f"{name}()"))
        with time_limit(), redirect_stdout(sys.stderr):  # standard output may be JSON
            return RulesFiles(sources, Library(sources))
    except SourceError as error:
        return RulesFiles(fault=Problem(error.file, error.line, "rule", error.message))


def _rules_in(folder: Path) -> list[Path]:
    return sorted({*folder.glob("*.py")} - {*folder.glob("test_*.py"), folder / "conftest.py"})


def _read(path: Path) -> str:
    try:
        with tokenize.open(path) as file:
            return file.read()
    except (SyntaxError, UnicodeDecodeError):
        raise SourceError(f"{path.stem}.py", 1, "The file is not UTF-8 text. Save it as UTF-8.") from None


def _parsed(stem: str, source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError) as error:
        raise SourceError(f"{stem}.py", getattr(error, "lineno", None) or 1, f"SyntaxError: {error.args[0]}") from None


def _own_chance(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Calls of `roll` or `Dice` with no seed or faces, whose one throw the odds would take for a certainty."""
    names: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules = [alias.asname or alias.name for alias in node.names if alias.name == "rollbook"]
            names |= {f"{module}.{name}": name for module in modules for name in _ROLLERS}
        elif isinstance(node, ast.ImportFrom) and node.module in ("rollbook", "rollbook.dice"):
            for alias in node.names:
                names |= {alias.asname or name: name for name in _ROLLERS if alias.name in (name, "*")}
    defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    for statement in tree.body:
        if isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test):
            continue
        for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
            name = ast.unparse(call.func)
            is_fixed = any(word.arg in ("seed", "faces") for word in call.keywords)
            if name in names and name not in defined and not is_fixed and len(call.args) <= _ROLLERS[names[name]]:
                yield call.lineno, name


def _imports(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Those inside functions too, which would fail only when a reader tapped."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.lineno, "." * node.level + (node.module or "")


def _import_fault(module: str, sources: Mapping[str, str]) -> str:
    top = module.partition(".")[0]
    if module in sources or top == "rollbook":
        return ""
    if top in _CHANCE:
        return _NO_ODDS.format(top)
    if top in sys.stdlib_module_names and top not in _NOT_IN_BROWSERS:
        return ""
    return (
        f"{module} cannot be imported in a browser. Use the standard library and rollbook, "
        "or name it as a rules file too and import it by its plain name."
    )
