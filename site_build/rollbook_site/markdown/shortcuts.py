"""Spares markdown-it from trying every block rule on every line, when most need a certain first character."""

from collections.abc import Callable
from functools import cache, lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

_Rule = Callable[[StateBlock, int, int, bool], bool]
# A rule that is not listed is tried on every line.
_FIRST_CHARACTERS = {
    "admonition": "!?",
    "attributes": "{^",
    "blockquote": ">",
    "container": ":",
    "fence": "`~",
    "footnote_def": "[",
    "heading": "#",
    "hr": "*-_",
    "html_block": "<",
    "list": "*-+0123456789",
    "loose_table": "|",
    "reference": "[",
    "tab": "=",
    "unspaced_heading": "#",
}


def try_only_likely_rules(md: MarkdownIt) -> None:
    """Call it once every rule is installed."""
    ruler = md.block.ruler
    rules_of = ruler.getRules
    names = dict(zip(rules_of(""), ruler.get_active_rules(), strict=True))

    @lru_cache(maxsize=2000)
    def likely(chain: str, first: str) -> list[_Rule]:
        return [rule for rule in rules_of(chain) if first in _FIRST_CHARACTERS.get(names[rule], first)]

    @cache
    def as_one_rule(chain: str = "") -> list[_Rule]:
        def try_each(state: StateBlock, line: int, end: int, silent: bool) -> bool:
            start = state.bMarks[line] + state.tShift[line]
            for rule in likely(chain, state.src[start : start + 1]):  # noqa: SIM110  (`any` is slower)
                if rule(state, line, end, silent):
                    return True
            return False

        return [try_each]

    ruler.getRules = as_one_rule  # type: ignore[method-assign]
