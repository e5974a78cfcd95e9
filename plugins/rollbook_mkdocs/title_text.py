"""Keeps a title as text where a theme prints it through Jinja's `striptags`, which turns `&lt;` back into `<`."""

import re

from jinja2 import Environment
from markupsafe import Markup, escape

_READS_AS_MARKUP = re.compile(r"<|&#?\w")


def keep_titles_as_text(env: Environment) -> None:
    env.filters["striptags"] = _without_tags


def _without_tags(html: object) -> str:
    text = Markup(str(html)).striptags()
    return escape(text) if _READS_AS_MARKUP.search(text) else text
