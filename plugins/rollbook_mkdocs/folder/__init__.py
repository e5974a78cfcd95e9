"""A bare folder of Markdown, or one file, as a MkDocs site."""

import re
from html import escape
from pathlib import Path
from string import capwords
from typing import Any

from rollbook_mkdocs.folder.selection import Selection, is_markdown
from rollbook_mkdocs.theme import FILES
from rollbook_site.markdown.document import Document
from rollbook_site.markdown.titles import is_index, title_from_name, written_title
from rollbook_site.model.decoding import decoded
from rollbook_site.privacy.marks import private_mark

HOOKS = str(Path(__file__).with_name("hooks.py"))
_SAYS_NOTHING = ("index", "readme", "docs", "src", "content", "markdown")
_NOT_A_NAME = re.compile(
    r"^\W*(?:home|welcome|index|readme|(?:table of )?contents|introduction|about|overview)\W*$"
    r"|^(?:chapter|part) \w|\w{4}[.!?] ",  # a first chapter, or a slogan
    re.IGNORECASE,
)
_LONGEST_NAME = 60


def folder_config(source: Path) -> dict[str, Any]:
    """The configuration as plain data, without `site_dir`."""
    source = source.resolve()
    is_file = source.is_file()
    folder = source.parent if is_file else source
    return {
        "site_name": as_site_name(_site_name(source)),
        # MkDocs watches `docs_dir` and refuses output inside it, which is wrong for the folder around one file.
        "docs_dir": str(FILES if is_file else source),
        "watch": [str(source)] if is_file else [],
        "hooks": [HOOKS],
        "theme": "material",
        "extra": {"rollbook_source": str(source)},
        "plugins": {
            "rollbook/commonmark": {"line_breaks": (folder / ".obsidian").is_dir()},
            "rollbook/navigation": {},
            "rollbook/theme": {},
            "search": {},
        },
    }


def as_site_name(title: str) -> str:
    """Themes print it as HTML."""
    return escape(title, quote=False).replace('"', "&quot;")


def _site_name(source: Path) -> str:
    """The home page's title, where that names the book. Otherwise the name of the folder or file."""
    title = _home_title(source)
    if 0 < len(title) <= _LONGEST_NAME and not _NOT_A_NAME.search(title):
        return title
    name = source.stem if source.is_file() else source.name
    name = source.parent.name if name.lower() in _SAYS_NOTHING else name
    return (capwords(title_from_name(name)) if name.islower() else title_from_name(name)) or "Rulebook"


def _home_title(source: Path) -> str:
    home: Path | None = source
    if source.is_dir():
        indexes = sorted((path for path in source.iterdir() if is_index(path.name)), key=lambda path: path.name.lower())
        home = next((path for path in indexes if is_markdown(path.name) and Selection(source).holds(path)), None)
    if home is None:
        return ""
    text = decoded(home.read_bytes())
    return "" if private_mark(text) else written_title(Document.from_text(text), may_be_volume=True)
