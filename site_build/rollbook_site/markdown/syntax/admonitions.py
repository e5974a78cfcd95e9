"""Material's admonitions (`!!! note "Title"`) and details (`??? note`), whose look callouts and containers share."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from rollbook_site.markdown.scanning import INTERRUPTS, match_line, parse_indented_body, text_tokens

_OPENING = re.compile(r'(?P<marker>!!!|\?\?\?\+?) ?(?P<kinds>[\w -]*+)(?:"(?P<title>.*)")?[ \t]*$')
_FOLDS = {"!!!": "", "???": "-", "???+": "+"}
_OTHER_NAMES = {
    "note": "",
    "abstract": "summary tldr",
    "info": "todo",
    "tip": "hint important",
    "success": "check done",
    "question": "help faq",
    "warning": "attention caution",
    "failure": "fail missing",
    "danger": "error",
    "bug": "",
    "example": "",
    "quote": "cite",
}
STYLES = {name: style for style, names in _OTHER_NAMES.items() for name in (style, *names.split())}


def install(md: MarkdownIt) -> None:
    md.block.ruler.before("lheading", "admonition", _admonition, INTERRUPTS)


def opening_tokens(kinds: str, title: str | None, fold: str, line: int) -> list[Token]:
    """A box and its title. `fold` is `-` for closed, `+` for open, and empty for a box that does not fold."""
    names = kinds.lower().split() or ["note"]
    title = names[0].capitalize() if title is None else title
    classes = " ".join(STYLES.get(name, name) for name in names)
    box = Token("box_open", "details" if fold else "div", 1, map=[line, line + 1], block=True)
    box.attrs["class"] = classes if fold else f"admonition {classes}"
    if fold == "+":
        box.attrs["open"] = ""
    heading = text_tokens("box_title", "summary" if fold else "p", title, line)
    if not fold:
        heading[0].attrs["class"] = "admonition-title"
    return [box, *heading] if title or fold else [box]


def _admonition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = match_line(_OPENING, state, line)
    if found is None or not (found["kinds"].strip() or found["title"]):
        return False
    has_no_body = state.sCount[min(state.skipEmptyLines(line + 1), end)] < state.sCount[line] + 4
    if has_no_body and found["title"] is None and found["kinds"].strip().lower() not in STYLES:
        return False  # prose such as "??? Nobody knows"
    if not silent:
        opening = opening_tokens(found["kinds"], found["title"], _FOLDS[found["marker"]], line)
        state.tokens += opening
        state.level += 1
        parse_indented_body(state, line, end)
        state.push("box_close", opening[0].tag, -1)
    return True
