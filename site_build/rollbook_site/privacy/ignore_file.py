"""A `.rollbookignore`: the patterns of `.gitignore`, and what a line that is no such pattern must have meant."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from pathspec import GitIgnoreSpec

from rollbook import RollbookError
from rollbook_site.model.decoding import decoded
from rollbook_site.model.findings import Problem
from rollbook_site.model.suggestions import did_you_mean

IGNORE_FILE = ".rollbookignore"
IGNORE_FILES = (IGNORE_FILE, f"{IGNORE_FILE}.txt")
"""Notepad adds an ending, which Windows then hides."""


class IgnoreFile:
    def __init__(self, path: Path, label: str, folder: Path, names: Sequence[str] | None) -> None:
        """`names` are the paths in the `folder` that it governs, with a slash after each folder, if they are known."""
        self.problems: list[Problem] = []
        self._label, self._folder, self._names = label, folder, names
        self._numbers: list[int] = []
        self._exceptions: list[GitIgnoreSpec] = []
        try:
            lines = decoded(path.read_bytes()).split("\n")
        except OSError as error:
            raise RollbookError(f"{path} cannot be read, so nothing is published: {error.strerror}.") from error
        patterns = []
        for number, line in enumerate(lines, 1):
            meanings = self._meanings(folded(line), number, line.strip()) if line.strip() else []
            patterns += meanings
            self._numbers += [number] * len(meanings)
        self._spec = GitIgnoreSpec.from_lines(patterns)

    def reason(self, name: str) -> str | None:
        """Why it leaves out this path, if it does."""
        found = self._spec.check_file(folded(name))
        if not found.include or found.index is None:
            return None
        return f"line {self._numbers[found.index]} of {self._label} names it"

    def brings_back(self, name: str) -> bool:
        """Whether a `!` line names this very path. One for the folder around it, or for everything, does not."""
        around = name.rstrip("/").rpartition("/")[0] + "/"
        return any(spec.match_file(folded(name)) and not spec.match_file(folded(around)) for spec in self._exceptions)

    def _meanings(self, line: str, number: int, written: str) -> list[str]:
        if line.startswith("!"):
            wanted = _valid([line[1:], self._from_folder(line[1:].replace("\\", "/"))])
            self._exceptions += [GitIgnoreSpec.from_lines([each]) for each in wanted if each.strip("*/ ")]
            return [f"!{each}" for each in wanted]
        if line.startswith("#"):
            return _valid([_literal(line)])  # a remark, unless a file has that name
        strict = _valid([line, _literal(line)])
        if self._matches(strict):
            return strict
        meanings = strict + self._loosely(line)
        if self._names is not None and not self._matches(meanings) and not line.startswith("*."):
            hint = did_you_mean(line, self._names) or " Correct the line or delete it."
            self.problems.append(Problem(self._label, number, "privacy", f"'{written}' names no file.{hint}"))
        return meanings

    def _loosely(self, line: str) -> list[str]:
        """The line as a path that was pasted, quoted, listed or remarked on, from any folder and with any ending."""
        line = re.sub(r"^\s*[-*+] +|\s#.*", "", line)
        patterns = []
        for item in (line, unquote(line), *re.split(r"[,;]", line)):
            path = re.sub(r"^\[\[(.*)\]\]$", r"\1", item.strip().strip("\"'`“”‘’"))
            path = self._from_folder(re.sub(r"[\\/]+", "/", path))
            for pattern in (path, _literal(path)) if path.strip("*/. ") else ():
                pattern = pattern if pattern.startswith("/") else f"**/{pattern}"
                patterns += [pattern, f"{pattern.rstrip('/')}.*"]
        return _valid(patterns)

    def _from_folder(self, path: str) -> str:
        """Without the way to the governed folder: `./`, its whole path, or its name."""
        own = re.escape(folded(self._folder.name))
        return re.sub(rf"^(?:.*/)?{own}/(?=.)|^\./", "/", re.sub(rf"^\./(?={own}/)", "", path), count=1)

    def _matches(self, patterns: list[str]) -> bool:
        return any(map(GitIgnoreSpec.from_lines(patterns).match_file, self._names or ()))


def folded(text: str) -> str:
    """A name in one case and one form of accents, so that neither can get a private note published."""
    return unicodedata.normalize("NFC", text.lower())


def _literal(pattern: str) -> str:
    """With brackets and a leading sign as plain characters."""
    return re.sub(r"(?<!\\)[\[\]]|^[#!]", r"\\\g<0>", pattern)


def _valid(patterns: list[str]) -> list[str]:
    valid = []
    for pattern in dict.fromkeys(filter(str.strip, patterns)):
        try:
            GitIgnoreSpec.from_lines([pattern])
        except (ValueError, re.error):  # such as `GM\`, which one of the line's other meanings covers
            continue
        valid.append(pattern)
    return valid
