"""GitHub's emoji names, such as `:game_die:`, as the characters themselves."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_NAME = re.compile(r"(?<![^\W_]):[a-z][a-z0-9_+-]*+:(?![^\W_])")


def install(md: MarkdownIt) -> None:
    md.inline.ruler.push("emoji", _emoji)


def _emoji(state: StateInline, silent: bool) -> bool:
    found = _NAME.match(state.src, state.pos, state.posMax)
    if found is None or silent:
        return False
    from pymdownx.gemoji_db import aliases, emoji  # type: ignore[import-untyped]  # large, and few books need it

    entry = emoji.get(aliases.get(found[0], found[0]), {})
    if "unicode" not in entry:
        return False
    codes = entry.get("unicode_alt", entry["unicode"]).split("-")
    state.push("text", "", 0).content = "".join(chr(int(code, 16)) for code in codes)
    state.pos = found.end()
    return True
