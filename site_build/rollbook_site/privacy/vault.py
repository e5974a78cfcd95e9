"""The files that an Obsidian vault's own settings set apart from its notes."""

import json
import re
from pathlib import Path

from rollbook import RollbookError
from rollbook_site.model.decoding import decoded
from rollbook_site.privacy.ignore_file import folded

_TEMPLATES = {"templates.json": "folder", "plugins/templater-obsidian/data.json": "templates_folder"}


class Vault:
    def __init__(self, folder: Path) -> None:
        """`folder` holds `.obsidian`."""
        self._rules: list[tuple[re.Pattern[str], str]] = []
        for file, setting in _TEMPLATES.items():
            for name in _setting(folder / ".obsidian" / file, setting):
                self._rules.append((_starting(name.strip("/") + "/"), "Obsidian keeps its templates there"))
        app = folder / ".obsidian/app.json"
        for written in _setting(app, "userIgnoreFilters"):
            self._rules.append((_filter(written, app), "it is among Obsidian's excluded files"))

    def reason(self, name: str) -> str | None:
        """Why this path from the vault's folder is set apart, if it is."""
        return next((reason for pattern, reason in self._rules if pattern.search(folded(name))), None)


def _setting(file: Path, name: str) -> list[str]:
    try:
        settings = json.loads(decoded(file.read_bytes()).strip() or "{}") if file.is_file() else {}
    except (OSError, ValueError, RecursionError) as error:
        raise RollbookError(f"{file} may name private notes, but cannot be read: {error}. Mend or delete it.") from None
    value = settings.get(name) if isinstance(settings, dict) else None
    values = value if isinstance(value, list) else [value]
    return [each.strip() for each in values if isinstance(each, str) and each.strip("/ ")]


def _filter(written: str, file: Path) -> re.Pattern[str]:
    """Obsidian takes a filter as the start of a path, or between slashes as a regular expression."""
    if not (written.startswith("/") and written.endswith("/")):
        return _starting(written.lstrip("/"))
    try:
        return re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", written[1:-1]), re.IGNORECASE)
    except re.error as error:
        raise RollbookError(f"{file}: the filter {written} cannot be read: {error}. Write it more simply.") from None


def _starting(path: str) -> re.Pattern[str]:
    return re.compile("^" + re.escape(folded(path)))
