"""Finding and compiling the theme's templates, which would otherwise be most of a small book's build."""

import os
from pathlib import Path
from types import CodeType

from jinja2 import BytecodeCache, Environment, FileSystemLoader
from jinja2.bccache import Bucket
from mkdocs.theme import Theme

from rollbook_mkdocs.internals import adjust_environment

_compiled: dict[tuple[str, ...], CodeType | None] = {}


def quicken_templates(theme: Theme) -> None:
    def quicken(env: Environment) -> None:
        env.loader, env.bytecode_cache = _Loader(theme.dirs), _KeptInMemory()

    adjust_environment(theme, quicken)


class _Loader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs lists them to copy the theme's files, and drops what is under a dot: Material's 14,000 icons."""
        found: set[str] = set()
        for top in self.searchpath:
            for folder, folders, names in os.walk(top):
                folders[:] = [name for name in folders if not name.startswith(".")]
                found.update(Path(folder, name).relative_to(top).as_posix() for name in names)
        return sorted(found)


class _KeptInMemory(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = _compiled.get(_key(bucket))

    def dump_bytecode(self, bucket: Bucket) -> None:
        _compiled[_key(bucket)] = bucket.code


def _key(bucket: Bucket) -> tuple[str, ...]:
    """The checksum is of the source before any extension has changed it."""
    return bucket.key, bucket.checksum, *bucket.environment.extensions
