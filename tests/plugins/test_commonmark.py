import json

import pytest

from rollbook_mkdocs.commonmark.problems import MOST_SHOWN
from tests.site.markdown.sites import build_folder, build_with, page, texts
from tests.support.books import contents, write_book


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_links_contents_and_search_work_in_an_ordinary_site(tmp_path, theme):
    files = {"index.md": "Armor: 2\n\n[[Épée#Cost]]", "far shore/Épée.md": "### Épée\n#### Cost\nTwo pips"}
    config = {
        "site_name": "B",
        "theme": {"name": theme, "navigation_depth": 6},
        "plugins": ["search", "rollbook/commonmark"],
        "strict": True,
    }
    site = build_with(config, tmp_path / "site", docs_dir=str(write_book(tmp_path / "book", files)))
    assert "Armor: 2" in texts(page(site), "p")
    assert page(site).xpath("//p/a[. = 'Épée › Cost']/@href") == ["far%20shore/%C3%89p%C3%A9e/#cost"]
    assert texts(page(site, "far shore/Épée"), "h1") == ["Épée"]
    assert page(site, "far shore/Épée").xpath("//a[@href='#cost']")
    entries = json.loads((site / "search/search_index.json").read_text())["docs"]
    assert any(entry["location"].endswith("#cost") and "Two pips" in entry["text"] for entry in entries)


def test_many_dead_links_make_few_warnings(tmp_path, caplog):
    links = "[[Common]] " * 3 + "".join(f"[a](gone{number}.md) " for number in range(50))
    build_folder(write_book(tmp_path / "book", {"a.md": links, "b.md": links}))
    first, *others, last = warnings(caplog)
    assert first == "a.md:1: dead-link: 'Common' is not in the book. (6 links)"
    assert len(others) == MOST_SHOWN - 1
    assert "82 more, in 2 of the pages" in last


def test_comments_and_drafts_are_nowhere_in_the_site(tmp_path):
    files = {
        "index.md": "# A %%zqsecret%%\n<!-- zqsecret -->\n\n![[b]] ![[c]] <!-- zqsecret -->",
        "b.md": "%%\nzqsecret",
        "c.md": "---\ndraft: true\n---\nzqsecret",
    }
    site = build_folder(write_book(tmp_path / "book", files))
    assert [name for name, data in contents(site).items() if b"zqsecret" in data] == []


def test_front_matter_is_only_the_authors_data(tmp_path):
    fields = (
        "title: '<img src=x> \"&\"'\ndescription: '\"><img src=x>'\nicon: sword\ntemplate: monster\nsearch: 12\nhide: 3"
    )
    files = {"a/one.md": f"---\n{fields}\nstatus: '\"><img src=x>'\n---\n## \\<img src=x>", "b.md": "B"}
    site = build_folder(write_book(tmp_path / "book", files))
    assert texts(page(site, "a/one"), "h1") == ['<img src=x> "&"']
    assert [name for name, data in contents(site).items() if b"<img src=x" in data] == []


def test_every_chapter_of_a_page_is_in_its_contents(tmp_path):
    site = build_folder(write_book(tmp_path / "book", {"a.md": "# One\n## Half\n# Two"}))
    assert texts(page(site), ".md-sidebar--secondary a") == ["One", "Half", "Two"]
