"""One rule for every kind of book. Whatever holds `zq`, in its name or its text, is private."""

import gzip
import json
import re
import zipfile

import pytest

from rollbook_mkdocs.project import Project
from tests.plugins.commands import mkdocs_build, run
from tests.site.markdown.sites import page
from tests.support import books
from tests.support.books import contents, write_book

TABLE = "\n\n## Loot\n\n| d4 | Loot |\n|---|---|\n| 1-2 | {0} |\n| 3-4 | Tar |\n"
HOME = """
    ---
    title: Harbour %%zqtitle%%
    ---
    # Harbour

    Take exit D%%zqtrap ![](img/zqcomment.png)%% or E. <!-- zqhtml --> ![](img/map.png)

    > [!secret] Under the quay
    > zqcallout ![](gm/map.png)
    >
    > | d4 | Foe |
    > |---|---|
    > | 1-2 | zqrow |
    > | 3-4 | Rat |

    ![[later]] ![[zzmarked]]

    {% include_relative zzmarked.md %}
    {% include_relative later.md %}
"""
FILES = {
    "index.md": HOME,
    "sea.md": "# Sea" + TABLE.format("Rope"),
    "zzmarked.md": "---\nlives in: [[Keep]], [[Town]]\npublish: false\n---\nzqmarked ![](img/zqface.png)",
    "zqtoml.md": "+++\ndraft = true\n+++\n# zqtoml",
    "ZQNOTES.MD": "---\nprivate: true\n---\nzqnotes",
    "OPEN.MD": "Open %%zqraw%%",
    ".rollbookignore": "GM\\zqplot.md",
    ".obsidian/app.json": '{"userIgnoreFilters": ["Archive/"]}',
    "img/map.png": "public",
    **dict.fromkeys(["private/zqa.md", "GM/zqplot.md", "Archive/zqb.md", "sea.md~", "sea.md.bak"], "zqtext"),
    **dict.fromkeys(["gm/map.png", "img/zqcomment.png", "img/zqface.png"], "zqpicture"),
}
OURS = "rollbook/commonmark, rollbook/navigation, rollbook/theme, {rollbook/offline: {offer_zip: true}}, rollbook"
NAV = "nav: [index.md, sea.md, {zqsection: [{zqlabel: private/zqa.md}]}, {zqdraft: later.md}]"
KINDS = {"bare": None, "ours": f"plugins: [search, {OURS}]", "stock": f"plugins: [search, rollbook]\n{NAV}"}


def write(folder, kind):
    docs = write_book(folder / "docs", FILES)
    (docs / "zqwide.md").write_text("---\npublish: false\n---\n", encoding="utf-16")
    (docs / "zqold.md").write_text("---\npublish: “false”\n---\ncafé", encoding="cp1252")
    (docs / "old.md").write_text("# Café", encoding="cp1252")
    (docs / "zqlink.md").symlink_to(write_book(folder, {"outside.md": "zqoutside"}) / "outside.md")
    if KINDS[kind] is None:
        return docs
    config = f"site_name: Book\nsite_url: https://example.org/\ntheme: material\ndraft_docs: later.md\n{KINDS[kind]}"
    return write_book(folder, {"mkdocs.yml": config, "docs/later.md": "zqlater"})


def private_words(site):
    files = contents(site)
    if files.pop("portable.zip", None):
        with zipfile.ZipFile(site / "portable.zip") as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    texts = (gzip.decompress(data) if name.endswith("xml.gz") else data for name, data in files.items())
    small = b" ".join(text for text in texts if len(text) < 100_000 and b"\0" not in text)  # not the runtime
    return {word.decode() for word in re.findall(rb"\bzq[a-z]{2,}|zq[a-z]\b", small + " ".join(files).lower().encode())}


@pytest.fixture(scope="module", params=KINDS)
def built(request, tmp_path_factory):
    book = write(tmp_path_factory.mktemp("book"), request.param)
    site = tmp_path_factory.mktemp("site")
    if request.param == "stock":
        done = books.run("build", "-d", site, module="mkdocs", cwd=book)
    else:
        done = run("build", book, "-o", site)
    assert done.returncode == 0, done.stderr
    return site, done.stderr


def test_nothing_private_is_published(built):
    site, _ = built
    assert private_words(site) == set()
    assert "Take exit D or E." in page(site).text_content()
    assert (site / "img/map.png").read_text() == "public"
    assert page(site, "old").findtext(".//h1") == "Café"


def test_the_build_says_what_it_left_out_and_why(built):
    _, log = built
    for line in (
        "zzmarked.md is left out: it says `publish: false`.",
        "GM/zqplot.md is left out: line 1 of .rollbookignore names it.",
        "private/ is left out: its name says that it is private. To publish it, add the line !private/",
        "Archive/ is left out: it is among Obsidian's excluded files.",
        "sea.md~ is left out: it is a backup",
        "zqlink.md is left out: only links to the book's own files are followed",
        "index.md: The secret at line 8 is left out.",
        "Comments are left out of ",
    ):
        assert log.count(line) == 1, line


@pytest.mark.parametrize("kind", ["bare", "stock"])
def test_the_referees_edition_keeps_secrets_and_nothing_else(tmp_path, kind):
    book, site = write(tmp_path / "book", kind), tmp_path / "site"
    assert run("build", book, "-o", site, "--referee").returncode == 0
    assert private_words(site) == {"zqcallout", "zqrow", "zqpicture"}
    (box,) = page(site).xpath("//article//details[not(@open)]")
    assert box.findtext("summary") == "Under the quay"
    assert box.find(".//rb-table") is not None


def test_check_notes_what_is_left_out(tmp_path):
    book = write_book(tmp_path, {"a.md": "A\n\n:::gm\n2d6\n:::", "b.md": "---\ndraft: true\n---"})
    found = json.loads(run("check", book, "--json").stdout)
    assert [(note["file"], note["line"]) for note in found["notes"]] == [("b.md", 1), ("a.md", 3)]
    assert found["pages"]["a.md"]["rolls"] == []


@pytest.mark.parametrize("renderer", ["", "rollbook/commonmark, rollbook/navigation, rollbook/theme, "])
def test_an_encrypted_page_is_in_no_data_file_and_no_other_page(tmp_path, renderer):
    files = {
        "mkdocs.yml": f"site_name: B\ntheme: material\nplugins: [search, {renderer}rollbook, encryptcontent]",
        "docs/index.md": "![[vault]] {% include_relative vault.md %}" + TABLE.format("Roll on [it](vault.md#loot)"),
        "docs/vault.md": "---\npassword: zqpassword\n---\n# Vault" + TABLE.format("zqgold") + "\n## zqheading",
    }
    book = write_book(tmp_path, files)
    mkdocs_build(book)
    assert private_words(book / "site") == {"zqheading"}  # the plugin itself leaves a page's contents list open
    assert [name for name, data in contents(book / "site").items() if b"zqheading" in data] == ["vault/index.html"]
    assert list(json.loads(run("check", "--json", cwd=book).stdout)["pages"]) == ["index.md"]


def test_a_snippet_loses_its_secrets(tmp_path):
    files = {
        "mkdocs.yml": "site_name: B\nmarkdown_extensions: [{pymdownx.snippets: {base_path: !relative $config_dir}}]",
        "docs/index.md": '--8<-- "part.md"',
        "part.md": "Open %%zqcomment%%\n\n!!! gm\n    zqsecret",
    }
    book, _ = Project(write_book(tmp_path, files)).check()
    assert book.pages["index"].tree.text_content().strip() == "Open"


def test_a_project_may_ask_for_a_link_out_of_its_folder_but_a_bare_folder_may_not(tmp_path):
    write_book(tmp_path, {"mkdocs.yml": "site_name: B", "README.md": "R", "docs/a.md": "A"})
    write_book(tmp_path, {"docs/.rollbookignore": "!index.md"})
    (tmp_path / "docs/index.md").symlink_to("../README.md")
    assert sorted(Project(tmp_path).check()[0].pages) == ["a", "index"]
    assert sorted(Project(tmp_path / "docs").check()[0].pages) == ["a"]


def test_a_projects_code_is_named_as_it_runs(tmp_path):
    files = {
        "mkdocs.yml": "INHERIT: base.yml\nsite_name: !!python/object/apply:str [B]",
        "base.yml": "hooks: [hook.py]\nplugins: [rollbook: {rules: [r.py]}]",
        "hook.py": "import helper",
        "helper.py": "",
        "r.py": "",
        "docs/index.md": "A",
    }
    done = books.run("check", write_book(tmp_path, files))
    named = [line.removeprefix(f"Running the book's code in {tmp_path}/") for line in done.stderr.splitlines()]
    assert named == ["mkdocs.yml (!!python/object/apply:str)", "hook.py", "helper.py", "r.py"]


@pytest.mark.parametrize("kind", ["bare", "ours"])
def test_a_link_to_a_private_note_does_not_give_its_name_away(kind, tmp_path):
    links = "[[zqtoml|A stranger]] [[zqa|waits]] [at](zqtoml.md) [the](private/zqa.md#x) [door](typo.md)"
    book = write(tmp_path / "book", kind)
    write_book(tmp_path / "book/docs", {"hall.md": links})
    assert run("build", book, "-o", tmp_path / "site").returncode == 0
    assert private_words(tmp_path / "site") == set()
    assert page(tmp_path / "site", "hall").xpath(".//a[@class='rb-dead']/@href") == ["typo.md"]
