"""A book that is published again while it is being read, and hosts that do not serve what was built."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.books import build, contents, write_book
from tests.support.offline import stop, wait_until_offline
from tests.support.server import hosting, on_disk


def table(title, row):
    return f"# {title}\n\n| d4 | {title} |\n|---|---|\n| 1-2 | {row} |\n| 3-4 | {row} |\n"


def leading_to(title, other):
    return table(title, f"Roll on [{other}]({other.lower()}.md#{other.lower()})")


FIRST = {
    "index.md": leading_to("Quay", "Loot") + "\n![Map](map.svg)\n",
    "map.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">\r\n</svg>\n',
    "loot.md": table("Loot", "Tin"),
    "fish.md": table("Fish", "Sprat"),
    "sea/index.md": "# Sea\n",
    "sea/old.md": "# Tides\n",
    "sea/cut.md": "# Cut\n",
}
SECOND = {name: text for name, text in FIRST.items() if name not in ("sea/old.md", "sea/cut.md")} | {
    "loot.md": table("Loot", "Gold"),
    "fish.md": table("Fish", "Shark"),
    "cave.md": leading_to("Cave", "Loot"),
    "pier.md": leading_to("Pier", "Fish"),
    "sea/new.md": "---\nredirect_from: old.md\n---\n# New tides\n",
}


def built(factory, pages, *options):
    return build(write_book(factory.mktemp("edition") / "book", pages), factory.mktemp("site"), *options)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built(tmp_path_factory, FIRST)


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    return built(tmp_path_factory, SECOND)


@pytest.fixture
def keeper(new_reader, host):
    """A reader whose browser keeps an offline copy."""
    return new_reader(host, service_workers="allow")


def roll(reader):
    return reader.roll_with("rb-table", dice="1").split()[-1]


def come_back_to(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_beside_an_old_copy_each_page_rolls_its_own_editions_tables(keeper, host, second):
    wait_until_offline(keeper.open())
    host.folder = second
    assert roll(keeper.open("cave/")) == "Gold"
    for path, found in (("", "Tin"), ("cave/", "Gold"), ("loot/", "Tin")):
        keeper.follow_link(path)
        assert roll(keeper) == found


@pytest.mark.parametrize(("old", "new", "found"), [("", "cave/", "Gold"), ("fish/", "pier/", "Shark")])
def test_a_new_page_does_not_roll_what_python_has_from_an_old_one(reader, host, second, old, new, found):
    roll(reader.open(old))
    host.folder = second
    reader.follow_link(new)
    assert roll(reader) == found


def test_an_old_page_refuses_a_new_table(reader, host, second):
    host.alter = lambda path, body: None if "/tables/" in path else body
    reader.open()
    host.alter = lambda path, body: (second / "assets/rollbook/tables/loot.js").read_bytes()
    reader.button("rb-table").click()
    expect(reader.card.get_by_role("alert")).to_have_text("This book has changed. Reload the page.")


def test_an_open_tab_learns_of_an_edition_and_update_takes_the_latest(keeper, host, second, tmp_path):
    page = wait_until_offline(keeper.open("loot/"))
    shutil.copytree(second, tmp_path / "between")
    listed = tmp_path / "between/assets/rollbook/edition.json"
    # The list of an edition whose files are gone by the time that the reader taps.
    listed.write_text(listed.read_text().replace('"id":"', '"id":"0').replace('.html":["', '.html":["0'))
    host.folder = tmp_path / "between"
    come_back_to(page)
    expect(page.locator(".rb-notices")).to_contain_text("There is a new edition")
    host.folder = second
    page.get_by_role("button", name="Update").click()
    expect(page.locator("rb-table")).to_contain_text("Gold")


def test_update_leads_each_tab_from_a_page_that_is_gone(keeper, host, second):
    page = wait_until_offline(keeper.open("sea/old/", state=None))
    other_tab = page.context.new_page()
    other_tab.goto(f"{host.url}sea/cut/")
    host.folder = second
    page.reload()
    page.get_by_role("button", name="Update").click()
    expect(page.locator("h1")).to_have_text("New tides")
    expect(other_tab.locator(".rb-notices")).to_contain_text("is not in this edition")
    assert other_tab.url == f"{host.url}sea/"


def test_a_first_download_goes_on_by_itself_and_says_why_it_stopped_in_plain_words(keeper, host):
    def cut_off(path, body):
        if "/fish/" in path:
            raise ConnectionError
        return body

    host.alter = cut_off
    page = keeper.open().page
    expect(page.locator(".rb-notices")).to_contain_text("The download stopped: the site cannot be reached.")
    host.alter = lambda path, body: body
    wait_until_offline(keeper)
    stop(host)
    assert roll(keeper.open("fish/")) == "Sprat"


@pytest.mark.parametrize(("on_commit", "on_checkout"), [("true", "true"), ("input", "false")])
def test_a_site_whose_line_ends_git_has_converted_can_be_kept(keeper, host, site, tmp_path, on_commit, on_checkout):
    def git(converts, *arguments):
        options = ["-c", f"core.autocrlf={converts}", "-c", "user.name=A", "-c", "user.email=a@example.org"]
        subprocess.run(["git", *options, *arguments], cwd=tmp_path / "site", check=True, capture_output=True)

    shutil.copytree(site, tmp_path / "site")
    for command in (["init"], ["add", "."], ["commit", "-m", "Publish"]):
        git(on_commit, *command)
    git(on_checkout, "clone", ".", "../served")
    host.folder = tmp_path / "served"
    assert (host.folder / "map.svg").read_bytes() != (site / "map.svg").read_bytes()
    assert (host.folder / ".nojekyll").is_file()
    wait_until_offline(keeper.open())
    stop(host)
    assert roll(keeper.open()) == "Tin"
    assert keeper.page.get_by_alt_text("Map").evaluate("(image) => image.naturalWidth") == 9


def test_a_host_that_strips_html_and_withholds_files_can_be_kept(new_reader, tmp_path):
    config = "site_name: X\ntheme: {name: material, font: false}\nuse_directory_urls: false\n"
    config += "plugins: [rollbook, rollbook/offline]"
    pages = {f"docs/{name}": text for name, text in (FIRST | {"_redirects": "/a /b", "_headers": "/*"}).items()}
    book = write_book(tmp_path / "book", pages | {"mkdocs.yml": config, "docs/room-404.md": "# Room\n"})
    build(book, tmp_path / "site")
    with hosting(build(book, tmp_path / "site")) as host:
        host.strips_html = True
        host.alter = lambda path, body: None if path.endswith(("_redirects", "_headers", "map.svg")) else body
        reader = new_reader(host, service_workers="allow")
        page = wait_until_offline(reader.open())
        page.get_by_role("button", name="Dice tray").click()
        expect(page.locator(".rb-offline")).to_contain_text("Files that the site does not serve: 1.")
        stop(host)
        assert roll(reader.open("fish")) == "Sprat"
        expect(reader.open("room-404", state=None).page.locator("h1")).to_have_text("Room")


def test_a_portable_copy_rolls_on_tables_that_it_has_packed(new_reader, tmp_path_factory):
    copy = built(tmp_path_factory, SECOND, "--portable")
    assert [name for name in contents(copy) if "/lunr/" in name or "/tables/" in name or "/widgets/" in name] == []
    assert roll(new_reader(on_disk(copy)).open("pier.html")) == "Shark"
