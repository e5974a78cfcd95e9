"""The labels that a book can translate, read from the source so that the list cannot fall behind it."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import rollbook
from rollbook.text.labels import BLANK

_CALL = re.compile(r'(?<![.\w])translate\(\s*"([^"\\\n]+)"')


def label_sources() -> list[Path]:
    packages = (Path(rollbook.__file__).parent, Path(__file__).parent.parent)
    return [path for package in packages for pattern in ("*.py", "*.js") for path in package.rglob(pattern)]


@cache
def english_labels() -> list[str]:
    """Every label, in order. Babel's extractors are several times slower, so they only check this list in a test."""
    found = {label for path in label_sources() for label in _CALL.findall(path.read_text(encoding="utf-8"))}
    return sorted(found, key=lambda label: (label.lower(), label))


def label_fault(english: str, translation: str) -> str | None:
    blanks = BLANK.findall(english)
    if strangers := [name for name in BLANK.findall(translation) if name not in blanks]:
        known = ", ".join(f"{{{name}}}" for name in blanks) or "none"
        return f"the translation of {english!r} has the blank {{{strangers[0]}}}. That label's blanks are: {known}."
    return None


def labels_to_translate(translations: Mapping[str, str]) -> str:
    """Every label as YAML, with the translations so far. JSON's strings are YAML's too."""
    pairs = ((label, translations.get(label, "")) for label in english_labels())
    lines = (": ".join(json.dumps(text, ensure_ascii=False) for text in pair) for pair in pairs)
    return "\n  ".join(["labels:", *lines])
