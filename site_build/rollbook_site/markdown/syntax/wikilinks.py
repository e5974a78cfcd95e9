"""Obsidian's `[[Note#Heading|label]]` and `![[embeds]]`. The book resolves them once the page is a tree."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from rollbook_site.markdown.scanning import Edit, Prose, Source

_WIKILINK = re.compile(r"(?P<embed>!?)\[\[(?P<inside>[^\[\]\n]++)\]\](?!\()")
_BARE_PIPE = re.compile(r"(?<!\\)\|")


def install(md: MarkdownIt) -> None:
    md.inline.ruler.before("link", "wikilink", _wikilink)


def protect_pipes(source: Source) -> Source:
    """A table would split its cell at the pipe before a label."""
    if "[[" not in source.text:
        return source
    links = (found for found in Prose(source, _WIKILINK.pattern) if "|" in found[0])
    return source.edited([Edit(*found.span(), _BARE_PIPE.sub(r"\\|", found[0])) for found in links])


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    if found is None or state.linkLevel > 0 or silent:
        return False
    target, _, label = (part.strip() for part in found["inside"].replace("\\|", "|").partition("|"))
    if not target:
        return False
    shown = label or " › ".join(part.lstrip("^") for part in target.split("#") if part)
    embed = f' data-embed="{escape(label)}"' if found["embed"] else ""
    state.push("html_inline", "", 0).content = f'<a data-wiki="{escape(target)}"{embed}>{escape(shown)}</a>'
    state.pos = found.end()
    return True
