"""A bare folder of Markdown, or one file, as a MkDocs site."""

from html import escape
from pathlib import Path
from string import capwords
from typing import Any

from rollbook_site.markdown.titles import title_from_name

_HERE = Path(__file__).parent
_THEME = _HERE / "theme"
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
        "docs_dir": str(_THEME if is_file else source),
        "watch": [str(source)] if is_file else [],
        "hooks": [str(_HERE / "hooks.py")],
        "theme": _theme(),
        "extra_css": ["assets/book.css"],
        "extra": {"generator": False, "rollbook_source": str(source)},
        "plugins": {
            "rollbook/commonmark": {"line_breaks": (folder / ".obsidian").is_dir()},
            "rollbook/navigation": {},
            "search": {},
        },
    }


def _site_name(source: Path) -> str:
    name = source.stem if source.is_file() else source.name
    name = source.parent.name if name.lower() in _SAYS_NOTHING else name
    return (capwords(title_from_name(name)) if name.islower() else title_from_name(name)) or "Rulebook"


def _theme() -> dict[str, Any]:
    return {
        "name": "material",
        "custom_dir": str(_THEME),
        "font": False,
        "logo": "assets/favicon.svg",
        "favicon": "assets/favicon.svg",
        "features": ["navigation.instant", "navigation.indexes", "navigation.path", "navigation.footer", "toc.follow"],
        "palette": [
            _palette("(prefers-color-scheme)", "default", "brightness-auto", "Switch to light mode"),
            _palette("(prefers-color-scheme: light)", "default", "white-balance-sunny", "Switch to dark mode"),
            _palette("(prefers-color-scheme: dark)", "slate", "weather-night", "Follow the system's mode"),
        ],
    }


def _palette(media: str, scheme: str, icon: str, name: str) -> dict[str, Any]:
    toggle = {"icon": f"material/{icon}", "name": name}
    return {"media": media, "scheme": scheme, "primary": "custom", "accent": "custom", "toggle": toggle}
