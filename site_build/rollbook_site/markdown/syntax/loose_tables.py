"""Tables that kramdown shows and GitHub does not: no header, `+` or `=` in the rule, or a rule of the wrong width."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import MAX_AUTOCOMPLETED_CELLS, escapedSplit

from rollbook_site.markdown.scanning import line_text, match_line, text_tokens

_ROW = re.compile(r"\|.*\|")
_RULE = re.compile(r"(?=.*[-=–—])[|+:\s=–—-]++$")


def install(md: MarkdownIt) -> None:
    md.block.ruler.before("lheading", "loose_table", _table, {"alt": ["paragraph"]})


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not (match_line(_ROW, state, start) and start + 1 < end and match_line(_ROW, state, start + 1)):
        return False
    has_header = _RULE.match(line_text(state, start + 1)) is not None
    if silent:
        return has_header
    last = start + 2
    while last < end and state.sCount[last] >= state.blkIndent and match_line(_ROW, state, last):
        last += 1
    texts = {line: line_text(state, line) for line in range(start, last)}
    rows = {line: _cells(text) for line, text in texts.items() if not _RULE.match(text)}
    width = max(map(len, rows.values()), default=0)
    if not rows or sum(width - len(cells) for cells in rows.values()) > MAX_AUTOCOMPLETED_CELLS:
        return False
    state.push("table_open", "table", 1).map = [start, last]
    if has_header and start in rows:
        _push_rows(state, "thead", "th", {start: rows.pop(start)}, width)
    _push_rows(state, "tbody", "td", rows, width)
    state.push("table_close", "table", -1)
    state.line = last
    return True


def _cells(row: str) -> list[str]:
    cells = escapedSplit(row.strip())[1:]
    return cells if cells[-1] else cells[:-1]


def _push_rows(state: StateBlock, group: str, tag: str, rows: dict[int, list[str]], width: int) -> None:
    state.push(f"{group}_open", group, 1)
    for line, cells in rows.items():
        state.push("tr_open", "tr", 1).map = [line, line + 1]
        for cell in cells + [""] * (width - len(cells)):
            state.tokens += text_tokens(tag, tag, cell, line)
        state.push("tr_close", "tr", -1)
    state.push(f"{group}_close", group, -1)
