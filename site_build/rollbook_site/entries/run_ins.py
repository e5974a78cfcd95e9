"""Reads the names that open blocks and table rows, such as "**Range:** 30 feet" and "**Prone.** You lie flat"."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement

from rollbook_site.html.text import is_hidden, text_of
from rollbook_site.model.entries import Field

_BOLD = ("strong", "b", "dfn")
_WRAPPERS = ("em", "i", "a", "span", "p")
_MARKS = " .:：。–—-"
_NAME = re.compile(r"[^\w+]{0,2}(?:\+?\d+\w{0,2}[ -])?[^\W\d_](?![\d%])[^.!?]{0,58}[.!?]?")
_NEXT_FIELD = re.compile(r"(?:\n|[,;|•·]\s)\s*$")
_EXCLUDED = etree.XPath(".//*[@data-search-exclude]")
_MOST_WORDS = 7
_LONGEST_VALUE = 300


class RunIn(NamedTuple):
    name: str
    value: str
    elements: list[HtmlElement]
    may_be_field: bool
    """It reads as a label and its value, and not as a term and its definition."""
    columns: tuple[Field, ...] = ()
    """The other cells of a row, under their headers."""
    header: str = ""
    """That of the column which names a row."""


def is_name(text: str) -> bool:
    """Whether it is short, starts with a word and is not a sentence, a number or a roll."""
    return bool(_NAME.fullmatch(text)) and text.count(" ") < _MOST_WORDS


def run_ins(block: HtmlElement, text: str) -> list[RunIn]:
    """The bold name that opens a paragraph or item, and any that open its later lines. `text` is the block's."""
    if (first := _opening_bold(block)) is None:
        return []
    later = (bold for bold in first.itersiblings(*_BOLD) if _opens_line(bold) and is_shown(bold))
    marks, start = [], 0
    for label in map(shown_text, (first, *later)):
        if label and (at := text.find(label, start)) >= 0:
            marks.append((label, at, start := at + len(label)))
    ends = [*(at for _, at, _ in marks[1:]), len(text)]
    found = (_run_in(label, text[after:end], block) for (label, _, after), end in zip(marks, ends, strict=False))
    return [each for each in found if each]


def defined(term: HtmlElement) -> RunIn | None:
    """A term of a definition list."""
    elements = [term]
    while (following := elements[-1].getnext()) is not None and following.tag == "dd" and is_shown(following):
        elements.append(following)
    name, value = shown_text(term).strip(_MARKS), " ".join(map(shown_text, elements[1:]))
    return RunIn(name, value, elements, _is_value(value)) if name else None


def table_rows(table: HtmlElement) -> Iterator[RunIn | Field | str]:
    """A table's rows: named, or as plain text. A single row under its headers is a set of fields."""
    rows = [row for row in table.iter("tr") if is_shown(row) and is_shown(row.getparent())]
    texts = [[shown_text(cell) if is_shown(cell) else "" for cell in row.iterchildren("td", "th")] for row in rows]
    headers = texts[0] if rows and rows[0].find("td") is None else []
    if len(texts) == 2 and len(headers) == len(texts[1]) > 2 and not is_name(texts[1][0]):
        yield from map(Field, headers, texts[1])
        yield " ".join(map(" ".join, zip(*texts, strict=True)))
        return
    for row, cells in zip(rows, texts, strict=True):
        is_header = cells is headers and not (len(cells) == 2 and any(map(str.isdigit, cells[1])))
        yield (None if is_header else _named_row(row, cells, headers)) or " · ".join(filter(None, cells))


def is_shown(element: HtmlElement | None) -> bool:
    return element is not None and not is_hidden(element) and element.get("data-search-exclude") is None


def shown_text(element: HtmlElement) -> str:
    """Its text, without any part that is kept out of search."""
    if len(element) and _EXCLUDED(element):
        for part in (element := deepcopy(element)).iterfind(".//*[@data-search-exclude]"):
            part.set("hidden", "")
    return text_of(element)


def _named_row(row: HtmlElement, cells: list[str], headers: list[str]) -> RunIn | None:
    """Its name is in its first cell or, after a number, is in bold or comes before a description."""
    if len(cells) < 2 or len(row) != len(cells):
        return None
    at = 0 if is_name(cells[0]) else 1
    bold = _opening_bold(row[at])
    if at and bold is not None and len(cells) == 2:
        return _run_in(label := shown_text(bold), cells[1].removeprefix(label), row)
    is_described = len(cells) > 2 and cells[2].count(" ") > cells[1].count(" ") + 4
    name = cells[at].strip(_MARKS + "*†")
    if (at and bold is None and not is_described) or not is_name(name) or not any(cells[at + 1 :]):
        return None
    value = " · ".join(filter(None, cells[at + 1 :]))
    columns = zip(headers[at + 1 :], cells[at + 1 :], strict=False)
    fields = tuple(Field(label, cell) for label, cell in columns if label and cell and len(cell) <= _LONGEST_VALUE)
    return RunIn(
        name, value, [row], len(cells) == 2 and not at and _is_value(value), fields, "".join(headers[at : at + 1])
    )


def _run_in(label: str, rest: str, block: HtmlElement) -> RunIn | None:
    name, value = label.strip(_MARKS), rest.lstrip(" .:：。").removeprefix("- ").lstrip("–— ").rstrip(" ,;|•·")
    if not is_name(name) or not value:
        return None
    is_marked = label[-1] in _MARKS or rest.lstrip()[0] in _MARKS + "("
    is_field = not (label.endswith(".") or rest.startswith(".")) and _is_value(value)
    # Bold words that merely start a sentence name nothing.
    is_sentence = not is_marked and not is_field and (value[0].islower() or value[0] in ",;'’")
    return None if is_sentence else RunIn(name, value, [block], is_field)


def _is_value(text: str) -> bool:
    is_sentence = text.endswith((".", "!", "?", "。", ":")) and text.count(" ") >= 6
    return 0 < len(text) <= _LONGEST_VALUE and (not is_sentence or (text[0].isdigit() and len(text) < 90))


def _opening_bold(block: HtmlElement) -> HtmlElement | None:
    while len(block) and not (block.text or "").strip():
        block = block[0]
        if block.tag in _BOLD or block.tag not in _WRAPPERS:
            return block if block.tag in _BOLD and is_shown(block) else None
    return None


def _opens_line(bold: HtmlElement) -> bool:
    before = bold.getprevious()
    tail = "" if before is None else before.tail or ""
    return before is not None and ((before.tag == "br" and not tail.strip()) or bool(_NEXT_FIELD.search(tail[-20:])))
