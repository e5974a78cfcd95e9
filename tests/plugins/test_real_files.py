"""Files as people save them: other encodings, settings in several places, and titles that look like markup."""

import json

import pytest

from rollbook import RollbookError
from rollbook_cli.report import as_json
from rollbook_mkdocs.project import Project
from rollbook_site.model.decoding import decoded
from rollbook_site.model.settings import load_settings
from rollbook_site.publish.join_scripts import data_in_script
from tests.site.markdown.sites import page, texts
from tests.support.books import contents, write_book

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["", "é", "£5", "½", "1–3", "“hi”", "Maître/\n", "2×d6", "a" * 300_000 + "é"], ids=len)
def test_text_is_read_the_same_however_short_or_long(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-16-le", "utf-16-be"])
def test_pages_and_settings_are_read_in_any_encoding(tmp_path, encoding):
    (tmp_path / "a.md").write_text("| d4 | Épée |\n|-|-|\n| 1–2 | £5 |\n| 3–4 | “Œuf” |", encoding, newline="\r\n")
    (tmp_path / "rollbook.yml").write_text("title: Würfel", encoding)
    found = as_json(Project(tmp_path).check()[0])
    assert found["pages"]["a.md"]["tables"][0]["rows"] == [[1, 2, "£5"], [3, 4, "“Œuf”"]]
    assert found["problems"] == []
    assert load_settings(tmp_path / "rollbook.yml").title == "Würfel"


def project(folder, files):
    config = "site_name: B\nplugins: [rollbook: {default_sides: 6}]"
    return Project(write_book(folder, {"mkdocs.yml": config, "docs/index.md": "2D, 2-in-6 chance, 3z8"} | files))


@pytest.mark.parametrize("name", ["rollbook.yml", "rollbook.yaml", "docs/rollbook.yaml"])
def test_settings_in_several_places_are_merged(tmp_path, name):
    book, _ = project(tmp_path, {name: "chances: false", "docs/rollbook.yml": "die_letters: [d, z]"}).check()
    assert [roll.expression for roll in book.pages["index"].rolls] == ["2d6", "3d8"]


def test_a_name_that_is_set_twice_is_refused(tmp_path):
    with pytest.raises(RollbookError, match=r"default_sides is set in both mkdocs\.yml and .*rollbook\.yml"):
        project(tmp_path, {"rollbook.yml": "default_sides: 8"}).check()


@pytest.mark.parametrize("plugins", ["", "rollbook/commonmark", "rollbook/commonmark, rollbook/navigation"])
def test_a_title_stays_text(tmp_path, plugins):
    title = "</title><img src=x> &lt;"
    theme = "{name: material, features: [navigation.tabs]}"
    files = {
        "mkdocs.yml": f"site_name: B\ntheme: {theme}\nplugins: [search, {plugins}]",
        "docs/index.md": "# Home",
        "docs/a.md": f"# `{title}`\n\n## `{title}`\n\n### Under",
    }
    site = Project(write_book(tmp_path / "book", files)).build(tmp_path / "site", strict=True)
    assert texts(page(site, "a"), "head > title") == [f"{title} - B"]
    assert title in texts(page(site), ".md-tabs__link")
    assert title in texts(page(site), ".md-nav__link")
    # A data file holds the title as a string, which the page sets as text.
    assert [name for name, data in contents(site).items() if b"<img src=x" in data and not data_in_script(data)] == []
    entries = json.loads((site / "search/search_index.json").read_text(encoding="utf-8"))["docs"]
    assert any("&lt;/title&gt;" in entry["title"] for entry in entries)
