"""Markdown as GitHub, Obsidian, Jekyll and Material show it."""

from markdown_it import MarkdownIt

from rollbook_site.markdown.document import Document

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def render_html(source: str) -> str:
    """The HTML of one whole file. Blocks carry their source line in `data-line`."""
    tokens = _PARSER.parse(Document.from_text(source).body)
    for token in tokens:
        if token.map and token.type != "inline":
            token.attrs["data-line"] = token.map[0] + 1
    return str(_PARSER.renderer.render(tokens, _PARSER.options, {}))
