"""Pages that join a book from outside it."""

import json

import pytest

from tests.plugins.commands import build, run
from tests.site.generators.guild import GUILD, MAKER
from tests.site.generators.shelf import block
from tests.support.books import assert_refused, contents, write_book

MINE = {
    "maker.md": f"# Maker\n\n{block(MAKER)}%% unsaid %%\n",
    "private/plans.md": "# Plans\n\nunsaid\n",
    "notes.md": "---\nprivate: true\n---\nunsaid\n",
}


@pytest.fixture
def book(tmp_path):
    write_book(tmp_path / "mine", MINE)
    return write_book(tmp_path / "book", GUILD)


def test_play_makes_a_character_with_the_readers_inputs(book):
    inputs = "--set", "calling=sweep", "--set", "name=Jo"
    done = run("play", book, "New hand", "--add", book.parent / "mine/maker.md", *inputs, "--json")
    played = json.loads(done.stdout)
    assert played["text"].startswith("Hand\nName: Jo\nCalling: Sweep\n")
    assert [row["item"] for row in played["character"]["kit"]] == ["Cap", "Brush"]


@pytest.mark.parametrize("config", [None, "site_name: Guild\ndocs_dir: book\nnav: [tables.md]\n"])
def test_a_folder_is_added_without_what_is_private(book, tmp_path_factory, config):
    source = write_book(book.parent, {"mkdocs.yml": config}) if config else book
    before = contents(book)
    site = contents(build(source, tmp_path_factory.mktemp("site"), "--add", book.parent / "mine"))
    assert b"data-new-character" in site["maker/index.html"]
    assert b'maker/"' in site["tables/index.html"]
    assert [name for name, data in site.items() if b"unsaid" in data] == []
    assert contents(book) == before


def test_only_settings_that_the_builder_names_add_pages(book):
    write_book(book.parent, {"mine.yml": "add: [mine/maker.md]"})
    assert (
        "maker.md" in json.loads(run("check", book, "--settings", book.parent / "mine.yml", "--json").stdout)["pages"]
    )
    write_book(book, {"rollbook.yml": "add: ../mine"})
    assert_refused(run("check", book), "cannot add pages")


def test_an_added_page_replaces_none_and_is_not_built_into(book):
    mine = write_book(book.parent / "mine", {"hands.md": "# Mine\n"})
    assert_refused(run("check", book, "--add", mine), "already has a hands.md")
    (mine / "hands.md").unlink()
    assert_refused(run("build", book, "--add", mine, "-o", mine / "site"))
    assert not (mine / "site").exists()


def test_a_plain_list_of_links_is_followed(book):
    jobs = "## Jobs\n\n- [Lamps](callings/lamplighter.md)\n- [Flues](callings/others.md#sweep) (rare)\n\n"
    write_book(book, {"jobs.md": jobs + block("Hire\nJob: [Jobs]\n[Names in @job]")})
    played = [run("play", book, "Hire", "--faces", faces).stdout for faces in ("1,1", "2,1")]
    assert played == ["Hire\nJob: Lamps\nWick\n", "Hire\nJob: Flues (rare)\nSoot\n"]
