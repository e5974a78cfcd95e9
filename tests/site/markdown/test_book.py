import posixpath
from urllib.parse import quote, urljoin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml.html import fragment_fromstring

from rollbook_site.markdown import Document, Renderer
from rollbook_site.markdown.paths import relative_url
from rollbook_site.markdown.renderer import MOST_EMBEDS

FILES = {
    "index.md": "# Home",
    "sea/Far Shore.md": "---\naliases: [Beach]\n---\n"
    "# Shore\n## Épée & Bouclier\n[map](map.png) ^loot\n### Under\n## 2. Next",
    "sea/tides.md": "---\npermalink: /water/\n---\n# Tides",
    "sea/README.md": "# Sea",
    "land/tides.md": "# Land tides",
    "land/cafe\u0301.md": "# Café",
    "sea/map.png": None,
}


def render(source, path="sea/page.md", files=FILES, parts=None):
    texts = {**files, path: source}
    documents = {name: Document.from_text(text) for name, text in texts.items() if text is not None}
    urls = {name: quote(posixpath.splitext(name)[0] + "/" if name in documents else name) for name in texts}
    book = Renderer(urls, documents, {name: Document.from_text(text) for name, text in (parts or {}).items()}.get)
    rendered = book.render(path, documents[path])
    return fragment_fromstring(rendered.html, create_parent=True), [str(problem) for problem in rendered.problems]


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("[a](tides.md)", "../tides/"),
        ("[a](tides)", "../tides/"),
        ("[a](tides.html?x=1)", "../tides/?x=1"),
        ("[a](../tides/)", "../tides/"),
        ("[a](tides.md?id=tides)", "../tides/#tides"),
        ("[a](#/sea/tides?id=tides)", "../tides/#tides"),
        ("[a](map.png?id=3)", "../map.png?id=3"),
        ("[a](/land/tides)", "../../land/tides/"),
        ("[a](/my-repo/land/tides/)", "../../land/tides/"),
        ("[a](/water)", "../tides/"),
        ("[a](/)", "../../index/"),
        ("[a](./)", "../README/"),
        ("[a](../land/Café.md)", "../../land/cafe%CC%81/"),
        ("[a]({{ site.baseurl }}{% link land/tides.md %})", "../../land/tides/"),
        ("[a]({{ 'land/tides' | relative_url }})", "../../land/tides/"),
        ('<a href="tides.md">a</a>', "../tides/"),
        ("[a](Far%20Shore.md#epee-bouclier)", "../Far%20Shore/#%C3%A9p%C3%A9e--bouclier"),
        ("[a](<Far Shore.md#next>)", "../Far%20Shore/#2-next"),
        ("[[far shore#Shore#Under]]", "../Far%20Shore/#under"),
        ("[[Beach#^loot|it]]", "../Far%20Shore/#loot"),
        ("[[tides]]", "../tides/"),
        ("[[land/tides]]", "../../land/tides/"),
        ("# My Own\n[[#My Own]]", "#my-own"),
        ("[a](mailto:a@example.com)", "mailto:a@example.com"),
    ],
)
def test_links(written, address):
    root, problems = render(written)
    assert (root.xpath(".//a/@href"), problems) == ([address], [])


def test_dead_links_are_kept_and_reported_with_a_guess():
    root, problems = render("\n[a](tids.md)\n\n[[Far Shore#Undr]]")
    assert root.xpath(".//a[@class='rb-dead']/@href") == ["tids.md"]
    assert problems == [
        "sea/page.md:2: dead-link: 'tids.md' is not in the book. Did you mean 'sea/tides.md'?",
        "sea/page.md:4: dead-anchor: sea/Far Shore.md has no heading '#Undr'. Did you mean 'under'?",
    ]


def test_a_link_to_a_missing_index_is_not_sent_home():
    assert len(render("[a](nowhere/index.md) [b](/nowhere/) [c](../../outside/README.md)")[1]) == 3


def test_an_embedded_section_keeps_its_links_and_takes_the_embeds_line():
    root, problems = render("text\n\n![[Far Shore#Épée & Bouclier]]", path="land/page.md")
    (box,) = root.find_class("rb-embed")
    assert box.text_content().split() == ["Épée", "&", "Bouclier", "map", "Under"]
    assert box.xpath(".//a/@href") == ["../../sea/map.png"]
    assert (box.xpath(".//@id"), set(box.xpath(".//@data-line")), problems) == ([], {"3"}, [])


def test_an_embedded_block():
    assert render("![[Beach#^loot]]")[0].text_content().split() == ["map"]


def test_embedded_pictures_take_a_size():
    images = render("![[map.png|30x20]] ![Coast|40](map.png)")[0].iter("img")
    assert [dict(image.attrib) for image in images] == [
        {"src": "../map.png", "alt": "map", "width": "30", "height": "20"},
        {"src": "../map.png", "alt": "Coast", "width": "40"},
    ]


def test_a_cycle_of_embeds_ends_in_a_link():
    root, _ = render("one ![[b]]", "a.md", {"b.md": "two ![[a]]"})
    assert root.text_content().split() == ["one", "two", "a"]
    assert root.xpath(".//a/@href") == ["./"]


def test_embeds_that_multiply_stop_at_the_limit():
    files = {f"n{depth}.md": f"![[n{depth + 1}]] " * 5 for depth in range(1, 10)}
    root, problems = render("![[n1]]", "a.md", files)
    assert len(root.find_class("rb-embed")) == MOST_EMBEDS
    assert len(problems) == 1


def test_includes_nest_and_stop_at_a_cycle():
    parts = {"_includes/a.md": "*one* {% include_relative b.md %}", "sea/b.md": "two {% include a.md %}"}
    root, problems = render("\n\n{% include a.md %}", parts=parts)
    assert root.text_content().split() == ["one", "two"]
    assert [problem.split(": ")[0] for problem in problems] == ["sea/page.md:3"]


@pytest.mark.parametrize(("address", "links"), [("https://example.com/a", 1), ("javascript:alert(1)", 0)])
def test_a_redirect_is_a_link(address, links):
    assert render(f"---\nredirect_to: {address}\n---\n")[0].xpath(".//a/@href") == [address] * links


urls = st.builds(
    lambda folders, name: "".join(folders) + name or "./",
    st.lists(st.sampled_from(["a/", "b/", "v1.2/"]), max_size=3),
    st.sampled_from(["", "a", "b.html"]),
)


@settings(derandomize=True, deadline=None)
@given(urls, urls)
def test_a_relative_url_leads_to_its_target(url, page):
    root = "http://host/book/"
    assert urljoin(urljoin(root, page), relative_url(url, page)) == urljoin(root, url)
