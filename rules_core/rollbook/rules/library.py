"""Loads a book's rules files from their text, the same way at build time and in the browser."""

import builtins
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from rollbook.errors import RollbookError
from rollbook.rules.faults import RULES_PACKAGE, SourceError, authors_line
from rollbook.rules.rule import Rule, is_rule
from rollbook.sheets.sheet import Sheet, layout_of


class Library:
    """Rules and sheets by `file.name`. One rules file may import another by its name."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        """`sources` maps each file's name, without `.py`, to its text."""
        self.rules: dict[str, Rule] = {}
        self.sheets: dict[str, type[Sheet]] = {}
        self._sources = sources
        self._modules: dict[str, ModuleType] = {}
        for stem in sources:
            module = self._module(stem)
            for name, value in vars(module).items():
                if getattr(value, "__module__", None) == module.__name__:
                    self._add(stem, name, value)

    def _add(self, stem: str, name: str, value: Any) -> None:
        try:
            if is_rule(value):
                self.rules[f"{stem}.{name}"] = Rule.of(value)
            elif isinstance(value, type) and issubclass(value, Sheet):
                layout_of(value)
                self.sheets[f"{stem}.{name}"] = value
        except Exception as error:
            starts = (f"def {name}(", f"class {name}(")
            line = next((n for n, text in enumerate(self._sources[stem].split("\n"), 1) if text.startswith(starts)), 1)
            raise SourceError(f"{stem}.py", line, f"in {name}: {_described(error)}") from error

    def _module(self, stem: str) -> ModuleType:
        if stem not in self._modules:
            # Under a package of its own, a file called `random.py` hides nothing. Dataclasses need it in sys.modules.
            module = self._modules[stem] = ModuleType(f"{RULES_PACKAGE}.{stem}")
            sys.modules[module.__name__] = module
            vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
            try:
                exec(compile(self._sources[stem], f"{stem}.py", "exec", dont_inherit=True, optimize=0), vars(module))
            except SourceError:
                raise
            except SyntaxError as error:
                raise SourceError(f"{stem}.py", error.lineno or 1, f"SyntaxError: {error.msg}") from error
            except (Exception, SystemExit) as error:
                raise SourceError(*(authors_line(error) or (f"{stem}.py", 1)), _described(error)) from error
        return self._modules[stem]

    def _import(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        importer: Callable[..., ModuleType] = builtins.__import__
        return self._module(name) if name in self._sources else importer(name, *arguments, **options)


def _described(error: BaseException) -> str:
    return str(error) if isinstance(error, RollbookError) else f"{type(error).__name__}: {error}"
