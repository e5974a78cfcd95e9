"""Reads a book's Python rules, and checks that a browser can run them. This runs the author's code."""

import ast
import sys
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path

from rollbook.author_faults import SourceError
from rollbook.rules.library import Library
from rollbook.rules.modules import ModuleTree
from rollbook_site.author_code.folders import find_rules_files
from rollbook_site.author_code.sandbox import NO_FILES, as_in_a_browser, is_in_browsers
from rollbook_site.author_code.time_limit import time_limit
from rollbook_site.model.findings import Problem

_FILE_CALLS = {"open", "read_text", "read_bytes", "write_text", "write_bytes", "listdir", "scandir", "iterdir"}
_IMPORT_CALLS = {"__import__", "import_module", "importlib.import_module"}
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
    top_names: Sequence[str] = ()
    """Those of the folders that the files came from, where a file imports by one."""

    def entry_module(self) -> bytes:
        """The module that a browser imports to get `handle`. A snapshot holds only what is imported by then."""
        modules = ModuleTree(self.sources, self.top_names)
        named = {
            module
            for path, source in self.sources.items()
            for _, module in _outside_imports(path, ast.parse(source), modules)
        }
        return (
            f"for name in {sorted(named)!r}:\n"
            "    try: __import__(name)\n"
            "    except ImportError: pass\n"  # the file that needs it says so
            "from rollbook.host import Host\n"
            "from rollbook.rules.library import Library\n"
            f"library = Library({dict(self.sources)!r}, {self.top_names!r}, keeps_going=True)\n"
            "handle = Host(library).handle\n"
        ).encode()


def load_rules_files(paths: Sequence[Path]) -> RulesFiles:
    """A folder stands for the rules files in it and in its subfolders."""
    try:
        sources = {path: _read(path, file) for path, file in find_rules_files(paths).items()}
        trees = {path: _parsed(path, source) for path, source in sources.items()}
        imported = {module.partition(".")[0] for tree in trees.values() for _, module, _ in _imports(tree)}
        top_names = sorted(imported & {(path if path.is_dir() else path.parent).name for path in paths})
        for path, line, message in _faults(trees, ModuleTree(sources, top_names)):
            raise SourceError(f"{path}.py", line, message)
        if not sources:
            return RulesFiles()
        with time_limit(), redirect_stdout(sys.stderr), as_in_a_browser():  # standard output may be JSON
            return RulesFiles(sources, Library(sources, top_names), top_names=top_names)
    except SourceError as error:
        return RulesFiles(fault=Problem(error.file, error.line, "rule", error.message))


def _read(path: str, file: Path) -> str:
    try:
        with tokenize.open(file) as text:
            return text.read()
    except (SyntaxError, UnicodeDecodeError):
        raise SourceError(f"{path}.py", 1, "The file is not UTF-8 text. Save it as UTF-8.") from None


def _parsed(path: str, source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError) as error:
        raise SourceError(f"{path}.py", getattr(error, "lineno", None) or 1, f"SyntaxError: {error.args[0]}") from None


def _faults(trees: Mapping[str, ast.Module], modules: ModuleTree) -> Iterator[tuple[str, int, str]]:
    """What reading the code shows, inside functions too, which would fail only when a reader tapped."""
    own_names = {name for tree in trees.values() for name in _names_defined(tree)}
    for path, tree in trees.items():
        for line, module in _outside_imports(path, tree, modules):
            if fault := _import_fault(module):
                yield path, line, fault
        yield from ((path, line, _NO_ODDS.format(f"{name}()")) for line, name in _own_chance(tree))
        yield from ((path, line, NO_FILES.format(use)) for line, use in _file_uses(tree, own_names))


def _played_nodes(tree: ast.Module) -> Iterator[ast.AST]:
    """All but what runs only as a script."""
    for statement in tree.body:
        if not (isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)):
            yield from ast.walk(statement)


def _names_defined(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _file_uses(tree: ast.Module, own_names: set[str]) -> Iterator[tuple[int, str]]:
    """An author's own `open`, as of a door, is not one."""
    for node in _played_nodes(tree):
        if isinstance(node, ast.Name) and node.id == "__file__":
            yield node.lineno, node.id
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
            name = node.func.id if isinstance(node.func, ast.Name) else node.func.attr
            if name in _FILE_CALLS and name not in own_names:
                yield node.lineno, ast.unparse(node)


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
    for call in (node for node in _played_nodes(tree) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func)
        is_fixed = any(word.arg in ("seed", "faces") for word in call.keywords)
        if name in names and name not in defined and not is_fixed and len(call.args) <= _ROLLERS[names[name]]:
            yield call.lineno, name


def _imports(tree: ast.Module) -> Iterator[tuple[int, str, int]]:
    """Each one's line, module and number of leading dots."""
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                yield from ((node.lineno, alias.name, 0) for alias in node.names)
            case ast.ImportFrom():
                yield node.lineno, node.module or "", node.level
            case ast.Call(args=[ast.Constant(str(module)), *_]) if ast.unparse(node.func) in _IMPORT_CALLS:
                yield node.lineno, module, 0


def _outside_imports(path: str, tree: ast.Module, modules: ModuleTree) -> Iterator[tuple[int, str]]:
    for line, module, level in _imports(tree):
        if modules.find(path, module, level) is None:
            yield line, "." * level + module


def _import_fault(module: str) -> str:
    if (top := module.partition(".")[0]) in _CHANCE:
        return _NO_ODDS.format(top)
    if is_in_browsers(module):
        return ""
    if top in sys.stdlib_module_names:
        return f"{module} cannot be imported in a browser, whose Python lacks it."
    return (
        f"{module} cannot be imported in a browser. Use the standard library and rollbook, "
        "or name its file or folder as rules too."
    )
