"""Material's templates are indented for people. In a built page, that white space is a quarter of the bytes."""

import re

from jinja2.ext import Extension

_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_AFTER_STATEMENT = re.compile(r"^(\{%[^\n]*%\})\n", re.MULTILINE)
_MATERIAL = re.compile(r"[\\/](?:material[\\/]templates|rollbook_mkdocs)[\\/]")


class CompactMaterial(Extension):
    """Leaves an author's own templates alone, since they may hold `pre`."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if filename is None or not _MATERIAL.search(filename):
            return source
        return _AFTER_STATEMENT.sub(r"\1", _INDENT.sub("", source))
