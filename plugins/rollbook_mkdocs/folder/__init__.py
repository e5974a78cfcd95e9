"""A bare folder of Markdown, or one file, as a MkDocs site."""

from html import escape
from pathlib import Path
from string import capwords
from typing import Any

from rollbook_mkdocs.theme import FILES
from rollbook_site.markdown.titles import title_from_name

_HERE = Path(__file__).parent
_SAYS_NOTHING = ("index", "readme", "docs", "src", "content", "markdown")


def folder_config(source: Path, title: str | None = None) -> dict[str, Any]:
    """The configuration as plain data, without `site_dir`."""
    source = source.resolve()
    is_file = source.is_file()
    folder = source.parent if is_file else source
    name = title or _site_name(source)
    return {
        "site_name": escape(name, quote=False).replace('"', "&quot;"),  # themes print it as HTML
        # MkDocs watches `docs_dir` and refuses output inside it, which is wrong for the folder around one file.
        "docs_dir": str(FILES if is_file else source),
        "watch": [str(source)] if is_file else [],
        "hooks": [str(_HERE / "hooks.py")],
        "theme": "material",
        "extra": {"rollbook_source": str(source)},
        "plugins": {
            "rollbook/commonmark": {"line_breaks": (folder / ".obsidian").is_dir()},
            "rollbook/navigation": {},
            "rollbook/theme": {},
            "search": {},
        },
    }


def _site_name(source: Path) -> str:
    name = source.stem if source.is_file() else source.name
    name = source.parent.name if name.lower() in _SAYS_NOTHING else name
    return (capwords(title_from_name(name)) if name.islower() else title_from_name(name)) or "Rulebook"
