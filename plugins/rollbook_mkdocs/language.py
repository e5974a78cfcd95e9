"""Finds the book's language among the theme's, which it uses for its own words, for search and for screen readers."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from rollbook import RollbookError


def theme_language(language: str, theme_folders: Iterable[str] | None = None) -> str:
    """The theme's name for a language. The theme is Material unless its folders are given."""
    folders = theme_folders or [str(files("material") / "templates")]
    paths = (path for folder in folders for path in Path(folder, "partials/languages").glob("*.html"))
    known = {path.stem.lower(): path.stem for path in paths}
    if not known:
        raise RollbookError("The language setting needs the Material theme. Remove it, and set your theme's own.")
    wanted = language.lower().replace("_", "-")
    if not (found := known.get(wanted) or known.get(wanted.partition("-")[0])):
        raise RollbookError(f"The theme has no language {language!r}. Use one of {', '.join(sorted(known.values()))}.")
    return found
