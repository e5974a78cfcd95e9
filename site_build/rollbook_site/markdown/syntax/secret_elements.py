"""HTML elements with a class such as `secret`, which is how Foundry and hand-made sites mark the referee's text."""

import re

from rollbook_site.markdown.scanning import Edit, Prose, Report, Source
from rollbook_site.markdown.syntax.secret_boxes import FOLDED
from rollbook_site.markdown.syntax.secret_names import is_secret_class, is_secret_title

_OPENING = r"""(?i:<(?P<tag>\w++)\s[^<>]*?\bclass\s*+=\s*+(?P<classes>"[^"<>]*+"|'[^'<>]*+'|[\w-]++)[^<>]*+>)"""
_SUMMARY = r"(?i:<(?P<folded>details)\b[^<>]*+>(?=\s*+<summary\b[^<>]*+>(?:<\w++>)*+(?P<title>[^<>]*+)))"
_EMPTY = {"img", "hr", "br", "input", "source", "embed"}
_FOLDABLE = {"div", "section", "aside", "blockquote", "details"}


def without_secret_elements(source: Source, referee: bool, report: Report) -> tuple[Source, list[int]]:
    """The source, in which each is cut or for the `referee` folded if it is a box, and the line of each."""
    text = source.text
    if "<" not in text or not re.search("class|<summary", text, re.IGNORECASE):
        return source, []
    edits, lines = [], []
    prose = Prose(source, f"{_OPENING}|{_SUMMARY}", enters_blocks=True)
    for found in prose:
        if not _is_secret(found):
            continue
        tag = (found["tag"] or found["folded"]).lower()
        lines.append(prose.line_of(found))
        close = found.span() if tag in _EMPTY else _closing(text, tag, found.end())
        if close is None:
            report(lines[-1], f"This secret takes in the rest of the page. Close it with </{tag}>.")
            close = len(text), len(text)
        prose.position = close[1]
        if not referee:
            edits.append(Edit(found.start(), close[1]))
        elif tag in _FOLDABLE:
            markdown = ' markdown="1"' * ("markdown" in found[0])
            summary = "<summary>Secret</summary>" * (tag != "details")
            edits += [Edit(*found.span(), f'<details class="{FOLDED}"{markdown}>{summary}'), Edit(*close, "</details>")]
    return source.edited(edits), lines


def _is_secret(opening: re.Match[str]) -> bool:
    if opening["tag"] and is_secret_class(opening["classes"].strip("\"'")):
        return True
    details = re.compile(_SUMMARY).match(opening.string, opening.start())
    return details is not None and is_secret_title(details["title"])


def _closing(text: str, tag: str, position: int) -> tuple[int, int] | None:
    depth = 1
    for found in re.compile(rf"<(/?){tag}(?:\s[^<>]*+)?>", re.IGNORECASE).finditer(text, position):
        depth += -1 if found[1] else 1
        if depth == 0:
            return found.span()
    return None
