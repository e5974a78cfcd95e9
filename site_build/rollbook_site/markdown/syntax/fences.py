"""Fenced code, coloured by Pygments in the classes that Material styles."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererProtocol
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

_LANGUAGE = re.compile(r"[\s{.]*([\w+#-]*)")
_LONGEST_COLOURED = 20_000


def install(md: MarkdownIt) -> None:
    md.add_render_rule("fence", _render)


def is_code(info: str) -> bool:
    """Whether a fence shows code as typed. Any other is some plugin's block, and holds prose or data."""
    language = _LANGUAGE.findall(info)[0]
    return language in ("", "mermaid", "plain", "plaintext", "txt") or _lexer(language) is not None


def _render(renderer: RendererProtocol, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    token = tokens[index]
    language = _LANGUAGE.findall(token.info)[0]
    lexer = _lexer(language) if language and len(token.content) <= _LONGEST_COLOURED else None
    code = highlight(token.content, lexer, HtmlFormatter(nowrap=True)) if lexer else escape(token.content, quote=False)
    named = f' class="language-{language}"' if language else ""
    return f'<pre class="highlight" data-line="{token.attrs["data-line"]}"><code{named}>{code}</code></pre>\n'


@lru_cache(maxsize=256)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        return None
