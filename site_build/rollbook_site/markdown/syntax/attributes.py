"""Attributes as kramdown (`{: .wide #id}`) and Material (`{ width="300" }`) write them, and Obsidian's `^block-ids`.

The parser leaves a marker, and `apply_attributes` moves its attributes to the element that they describe. That
element may be raw HTML, which only the tree can tell apart.
"""

import re
from html import escape

from lxml.html import HtmlElement
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from rollbook_site.markdown.scanning import INTERRUPTS, match_line

_NAME = r"[^\W\d][\w-]*+"
_PAIR = r"""([A-Za-z][A-Za-z0-9_-]*+)=(?:"([^"\n]*+)"|'([^'\n]*+)'|([^\s"'{}]++))"""
_ATTRIBUTE = re.compile(rf"([.#])([\w-]++)|{_PAIR}|(\w++)")
_KRAMDOWN = r"\{:(?:[ \t]*+(?:[.#][\w-]++|" + _PAIR + r"|toc\b|no_toc\b))++[ \t]*+\}"
_PLAIN = rf"\{{(?:[ \t]*+(?:[.#]{_NAME}|{_PAIR}))++[ \t]*+\}}"
_BLOCK_ID = r"\^(?=\d{6}|[\d-]*+[A-Za-z])[A-Za-z0-9-]++"  # so that a power such as `x ^2` stays
_OPTIONS = r"\{::options[^{}]*\}"
_LINE = re.compile(rf"(?:{_KRAMDOWN}|{_BLOCK_ID}|{_OPTIONS})[ \t]*$")
_INLINE = re.compile(rf"{_KRAMDOWN}|{_PLAIN}|{_BLOCK_ID}$")
_BLOCKS = {"p", "ul", "ol", "dl", "table", "blockquote", "pre", "div", "details", "summary", "figure", "hr"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}


def install(md: MarkdownIt) -> None:
    md.block.ruler.before("lheading", "attributes", _own_line, INTERRUPTS)
    md.inline.ruler.push("attributes", _in_text)


def _own_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = match_line(_LINE, state, line)
    if found and not silent:
        leads = found[0][0] == "{" and (line == 0 or state.isEmpty(line - 1)) and not state.isEmpty(line + 1)
        written = "" if found[0].startswith("{::") else found[0]
        state.push("html_block", "", 0).content = _marker(written, "next" if leads else "previous")
        state.line = line + 1
    return found is not None


def _in_text(state: StateInline, silent: bool) -> bool:
    found = _INLINE.match(state.src, state.pos, state.posMax)
    if found is None or silent:
        return False
    before = state.src[state.pos - 1 : state.pos]
    is_kramdown = found[0].startswith("{:")
    if found[0][0] != "^" and before and not state.pending and before in ")]>*_`":
        target = "span"
    elif is_kramdown or (before.isspace() and found.end() == len(state.src) and found[0].lstrip("{ ")[0] in "^#."):
        target, state.pending = "parent", state.pending.rstrip() if found.end() == len(state.src) else state.pending
    else:
        return False
    state.push("html_inline", "", 0).content = _marker(found[0], target)
    state.pos = found.end()
    return True


def _marker(written: str, target: str) -> str:
    attributes = f"#{written[1:]}" if written.startswith("^") else written
    return f'<span data-attributes="{escape(attributes)}" data-for="{target}"></span>'


def apply_attributes(root: HtmlElement) -> None:
    for marker in root.findall(".//span[@data-attributes]"):
        target = _target(marker)
        if target is not None and target is not root:
            _set(target, marker.attrib["data-attributes"])
        marker.drop_tree()


def _target(marker: HtmlElement) -> HtmlElement | None:
    relation = marker.get("data-for")
    if relation == "parent":
        return marker.getparent()
    siblings = marker.itersiblings("*", preceding=relation != "next")
    sibling = next((element for element in siblings if "data-attributes" not in element.attrib), None)
    is_wanted = sibling is not None and (relation == "span" or sibling.tag in _BLOCKS)
    return sibling if is_wanted else marker.getparent()  # a tight list item has no paragraph


def _set(element: HtmlElement, written: str) -> None:
    for sign, name, key, *values, word in _ATTRIBUTE.findall(written):
        if sign == "#":
            element.set("id", name)
        elif key and key != "class":
            element.set(key, "".join(values))
        elif element.tag != "table":  # Material styles only tables that have no class
            element.classes.update((name or word or "".join(values)).split())
