"""Obsidian's `[[Note#Heading|label]]` and `![[embeds]]`. The book resolves them once the page is a tree.

Foundry and Roll20 write rolls in the same brackets: `[[/r 1d6]]{label}`, and `[[1d6]]` if no note has that name.
"""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from rollbook_site.markdown.scanning import Edit, Prose, Source

_WIKILINK = re.compile(r"(?P<embed>!?)\[\[(?P<inside>[^\[\]\n]++)\]\](?!\()")
_INLINE_ROLL = re.compile(
    r"\[\[ ?(?P<command>/(?:r|roll|gmr|gmroll|br|broll|blindroll|sr|selfroll|pr|publicroll|damage|heal|healing) +)?"
    r"(?P<formula>(?=[-+*({ \d]{0,20}[dD][\d%F])(?:[^\[\]\n]|\[[\w ,]{1,30}\]){1,200})\]\]"
    r"(?:\{(?P<label>[^{}\n]{1,80})\})?"
)
# A comment, the kind of damage in `2d6[fire]`, and options such as `type=fire`.
_FLAVOUR = re.compile(r"#.*|\[[^\]]*\]| [a-z]+=\S*")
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
    if not silent and (roll := _INLINE_ROLL.match(state.src, state.pos, state.posMax)) and _push_roll(state, roll):
        return True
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


def _push_roll(state: StateInline, roll: re.Match[str]) -> bool:
    """Leaves what a player would see, with the formula beside it for the reader of dice."""
    formula = _FLAVOUR.sub("", roll["formula"]).strip()
    may_be_note = not (roll["command"] or roll["label"] or "[" in roll["formula"])
    if may_be_note and re.search(r"[#|^]| [^\W\d]{3}", re.sub(r"@\{.*?\}", "", roll["formula"])):
        return False  # It is a title, as in `[[2d6 Reactions]]`.
    tag, target = ("a", f' data-wiki="{escape(formula)}"') if may_be_note else ("span", "")
    html = f'<{tag}{target} data-formula="{escape(formula)}">{escape(roll["label"] or formula)}</{tag}>'
    state.push("html_inline", "", 0).content = html
    state.pos = roll.end()
    return True
