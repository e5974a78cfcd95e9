"""A bare folder of Markdown, or one file, as a MkDocs site."""

from html import escape
from pathlib import Path
from typing import Any

from rollbook_mkdocs.theme import FILES
from rollbook_site.sources.book_title import book_title
from rollbook_site.sources.selection import keeps_line_breaks

HOOKS = str(Path(__file__).with_name("hooks.py"))


def folder_config(source: Path) -> dict[str, Any]:
    """The configuration as plain data, without `site_dir`."""
    source = source.resolve()
    is_file = source.is_file()
    return {
        "site_name": as_site_name(book_title(source)),
        # MkDocs watches `docs_dir` and refuses output inside it, which is wrong for the folder around one file.
        "docs_dir": str(FILES if is_file else source),
        "watch": [str(source)] if is_file else [],
        "hooks": [HOOKS],
        "theme": "material",
        "extra": {"rollbook_source": str(source)},
        "plugins": {
            "rollbook/commonmark": {"line_breaks": keeps_line_breaks(source)},
            "rollbook/navigation": {},
            "rollbook/theme": {},
        },
    }


def as_site_name(title: str) -> str:
    """A title as HTML, which is how themes print the site's name."""
    return escape(title, quote=False).replace('"', "&quot;")
