"""Links, search, Back and old addresses, in each kind of site."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.books import build, write_book
from tests.support.offline import stop, wait_until_offline
from tests.support.server import hosting, on_disk

FILLER = "Words and more words.\n\n" * 80
LAST_SCREEN = "Words and more words.\n\n" * 25
PAGES = {
    "index.md": f"# Quay\n\nRoll 2d6. Meet [the crew](sea/crew.md).\n\n{FILLER}## Narwhals\n\n{LAST_SCREEN}",
    "sea/crew.md": f"---\nredirect_from: [/hands/, mates.html]\n---\n# Crew\n\n{FILLER}## Mutiny\n\n{LAST_SCREEN}",
    "lab.md": '# Lab\n\n<div><rb-lab data-dice="3d6"></rb-lab></div>\n',
    "rollbook.css": ":root { --book-accent: rgb(1, 2, 3) }",
}
SITEMAP = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{}</urlset>'
IS_NEAR_THE_TOP = "(id) => Math.abs(document.getElementById(id)?.getBoundingClientRect().top - 100) < 100"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return write_book(tmp_path_factory.mktemp("book"), PAGES)


@pytest.fixture(scope="module")
def site(book, tmp_path_factory):
    return build(book, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def portable(book, tmp_path_factory):
    return build(book, tmp_path_factory.mktemp("portable"), "--portable")


@pytest.fixture(params=["no site_url", "site_url", "on disk"])
def page(request, new_reader, host, portable):
    if request.param == "on disk":
        return new_reader(on_disk(portable), is_mobile=True).open("index.html").page
    if request.param == "site_url":
        # It names the host's port, which is not known when the site is built.
        listed = "".join(f"<url><loc>{host.url}{path}</loc></url>" for path in ("", "sea/crew/", "lab/"))
        host.alter = lambda path, body: SITEMAP.format(listed).encode() if path.endswith("sitemap.xml") else body
    return new_reader(host, is_mobile=True).open().page


def title(page):
    return page.locator("article.md-content__inner h1")


def search_for(page, heading):
    page.click("rb-find input")
    page.fill("rb-find input", heading)
    page.click(f"[data-entry][href$='#{heading}']")
    page.get_by_role("link", name="Go to the page").click()
    page.wait_for_function(IS_NEAR_THE_TOP, arg=heading)


def test_on_a_phone_a_search_result_leads_to_its_heading_and_back_returns(page):
    page.evaluate("scrollTo(0, 300)")
    search_for(page, "narwhals")
    search_for(page, "mutiny")
    page.go_back()
    expect(title(page)).to_have_text("Quay")
    page.wait_for_function(IS_NEAR_THE_TOP, arg="narwhals")
    page.go_back()
    page.wait_for_function("scrollY === 300")


def test_back_and_forward_show_the_page_at_the_address(page):
    page.get_by_role("link", name="the crew").click()
    expect(title(page)).to_have_text("Crew")
    for move, expected in ((page.go_back, "Quay"), (page.go_forward, "Crew"), (page.go_back, "Quay")):
        move()
        expect(title(page)).to_have_text(expected)


def test_a_lab_link_keeps_its_view(reader, new_reader, host):
    page = reader.open("lab/").page
    page.locator(".rb-segments").get_by_text("At least").click()
    friend = new_reader(host).open(page.url.removeprefix(host.url)).page
    expect(friend.get_by_role("radio", name="At least")).to_be_checked()
    expect(friend.locator(".rb-marks small")).to_have_text("100%")
    friend.locator(".rb-segments").get_by_text("Exactly").click()
    assert friend.url == f"{host.url}lab/?dice=3d6"


@pytest.mark.parametrize("where", ["online", "offline", "on disk"])
def test_an_old_address_leads_to_the_page_with_its_query_and_fragment(where, new_reader, host, portable):
    reader = new_reader(on_disk(portable) if where == "on disk" else host, service_workers="allow")
    if where == "offline":
        wait_until_offline(reader.open())
        stop(host)
    folder, crew = ("hands/index.html", "sea/crew.html") if where == "on disk" else ("hands/", "sea/crew/")
    for old in (folder, "mates.html", "sea/mates.html"):
        reader.page.goto(f"{reader.host.url}{old}?x=1#mutiny", wait_until="commit")
        expect(reader.page).to_have_url(f"{reader.host.url}{crew}?x=1#mutiny")
        expect(title(reader.page)).to_have_text("Crew")


def test_a_link_to_an_old_address_is_followed_from_inside_the_book(reader, host):
    page = reader.open().page
    link = page.get_by_role("link", name="the crew")
    link.evaluate("(link, href) => link.href = href", f"{host.url}hands/#mutiny")
    link.click()
    expect(page).to_have_url(f"{host.url}sea/crew/#mutiny")
    expect(title(page)).to_have_text("Crew")


@pytest.mark.parametrize("where", ["online", "offline", "with a copy, on a host that has its own"])
def test_an_unknown_address_gets_the_books_own_page(where, new_reader, site, tmp_path):
    shutil.copytree(site, tmp_path / "deep/er")
    shutil.copy(site / "404.html", tmp_path)
    with hosting(tmp_path) as host:
        host.shows_404_page = where == "online"
        host.url += "deep/er/"
        reader = new_reader(host, service_workers="allow")
        page = reader.page
        if where != "online":
            wait_until_offline(reader.open())
        if where == "offline":
            stop(host)
        assert page.goto(f"{host.url}no/such/100%/page.html").status == 404
        expect(page.locator("#home")).to_have_css("color", "rgb(1, 2, 3)")
        expect(page.locator("#home")).to_have_attribute("href", host.url)
        page.get_by_role("link", name="Lab").click()
        expect(title(page)).to_have_text("Lab")
