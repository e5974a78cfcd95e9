"""The things in a book that a reader may look up. Entries point into a page's tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lxml.html import HtmlElement

from rollbook_site.model.findings import FoundTable, FoundWidget, Page

Form = Literal["page", "section", "term", "row", "widget"]


class Field(NamedTuple):
    label: str
    value: str


@dataclass(eq=False, slots=True)
class Entry:
    """A page, a headed section, a defined term, a named row of a table, or a widget. All of its text is plain."""

    form: Form
    title: str
    page: Page = field(repr=False)
    anchor: str = ""
    """The id of its heading or, for a term, row or widget, of the heading above it. Empty at the top of a page."""
    elements: list[HtmlElement] = field(default_factory=list, repr=False)
    """Siblings, in order, with those of the entries inside it. For a page, its tree. A widget's is not yet in it."""
    parent: "Entry | None" = field(default=None, repr=False)
    """The entry that it is inside. A page has none."""
    kind: str = ""
    """For readers: the book's own word, such as "Spell", or else ours, such as "Section"."""
    group: str = ""
    """The folder or heading that gave it its kind, such as "Spells". Empty if the kind is our word."""
    folders: tuple[str, ...] = ()
    """The titles of the folders that its page is in, from the top."""
    aliases: list[str] = field(default_factory=list)
    subtitle: str = ""
    """The line in italics under its heading, such as "3rd-level evocation"."""
    fields: list[Field] = field(default_factory=list)
    """As printed, then from front matter. A label comes once."""
    passages: list[str] = field(default_factory=list, repr=False)
    """Its own text, block by block, without its title or the text of the entries inside it."""
    found: FoundTable | FoundWidget | None = field(default=None, repr=False)
    """What a widget was made from."""

    @property
    def url(self) -> str:
        """From the site's root."""
        return f"{self.page.url}#{self.anchor}" if self.anchor else self.page.url

    @property
    def lacks_anchor(self) -> bool:
        """Whether its address is that of its section, within which a card finds it by its title."""
        return self.form in ("term", "row")

    def ancestors(self) -> Iterator["Entry"]:
        """From the nearest out to its page."""
        entry = self
        while entry.parent is not None:
            yield (entry := entry.parent)
