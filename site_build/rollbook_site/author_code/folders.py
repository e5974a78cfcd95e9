"""Finds the rules files among the files and folders that an author names."""

import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rollbook import RollbookError
from rollbook.rules.modules import dotted_name

log = logging.getLogger(__name__)

_TOOLS_FILES = {"conftest.py", "noxfile.py", "__main__.py"}
_TOOLS_FOLDERS = {"test", "tests", "venv", "node_modules", "__pycache__", "site-packages", "build", "dist"}
_SIGNS_OF_A_TOOLS_FOLDER = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "sitemap.xml.gz")
"""A virtual environment, a cache or a built site, under any name."""
_PRIVATE_FOLDERS = {"private", "_private", "drafts", "_drafts"}
_TOOLS_CODE = re.compile(rb"^(?:import|from) (?:pytest|unittest|setuptools)\b", re.MULTILINE)
_TEST_FUNCTION = re.compile(rb"^def test_", re.MULTILINE)


def find_rules_files(paths: Sequence[Path]) -> dict[str, Path]:
    """Each file by its path from the nearest folder that is named, without `.py`. A named file has only its stem."""
    names: dict[Path, str] = {}
    for path in map(Path.absolute, paths):
        for file in _rules_in(path, ()) if path.is_dir() else [path]:
            name = file.stem if file == path else file.relative_to(path).with_suffix("").as_posix()
            names[file] = min(name, names.get(file, name), key=len)
    _check_names(names)
    return {name: file for file, name in names.items()}


def _check_names(names: dict[Path, str]) -> None:
    folders = {folder.as_posix(): file for file, name in names.items() for folder in Path(name).parents}
    taken: dict[str, Path] = {}
    for file, name in names.items():
        other = folders.get(name) or taken.setdefault(dotted_name(name), file)
        if not other.samefile(file):
            raise RollbookError(
                f"The rules files {other} and {file} both need the name {dotted_name(name)}. Rename one, "
                "or keep them in two folders and name only the folder that holds both."
            )


def _rules_in(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """`above` is the way here, to which a link might lead back."""
    if folder.resolve() in above:
        return
    entries = sorted(entry for entry in folder.glob("*") if not entry.name.startswith("."))
    yield from (entry for entry in entries if entry.suffix == ".py" and entry.is_file() and _may_hold_rules(entry))
    for entry in filter(Path.is_dir, entries):
        if entry.name.lower() in _PRIVATE_FOLDERS:
            if any(entry.rglob("*.py")):
                log.info("%s is left out, since rules are published. To use it, name it as rules too.", entry)
        elif not _is_tools_folder(entry):
            yield from _rules_in(entry, (*above, folder.resolve()))


def _is_tools_folder(folder: Path) -> bool:
    return folder.name.lower() in _TOOLS_FOLDERS or any(any(folder.glob(sign)) for sign in _SIGNS_OF_A_TOOLS_FOLDER)


def _may_hold_rules(file: Path) -> bool:
    """`skill_test.py` and `setup.py` may well be about the game, so their code decides."""
    if file.name.startswith("test_") or file.name in _TOOLS_FILES:
        return False
    code = file.read_bytes()
    if file.name == "__init__.py":
        return bool(code.strip())
    is_suspect = file.stem.endswith("_test") or file.stem in ("test", "tests", "setup")
    is_tools = _TOOLS_CODE.search(code) or (_TEST_FUNCTION.search(code) and b"@rule" not in code)
    return not (is_suspect and is_tools)
