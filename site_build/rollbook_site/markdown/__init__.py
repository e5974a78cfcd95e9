"""Markdown as GitHub, Obsidian, Jekyll and Material show it."""

from rollbook_site.markdown.document import Document
from rollbook_site.markdown.renderer import Renderer

__all__ = ["Document", "Renderer", "render_html"]


def render_html(source: str) -> str:
    """The HTML of one whole file, on its own. Blocks carry their source line in `data-line`."""
    document = Document.from_text(source)
    return Renderer({"": "./"}, {"": document}).render("", document).html
