import pytest

from rollbook_site.publish.offline.redirects import MovedPage, Redirects

FILES = ["index.html", "sea/new/index.html", "Crew/index.html", "map.svg", "404.html"]


def redirects(written, uses_folders=True):
    page = MovedPage("sea/new.md", "sea/new/index.html", "sea/new/", written)
    return Redirects([page], FILES, uses_folders)


@pytest.mark.parametrize(
    ("written", "in_folders", "as_files"),
    [
        ("/old/", {"old/index.html"}, {"old.html", "old/index.html"}),
        ("/old", {"old/index.html"}, {"old.html"}),
        ("/old.html", {"old/index.html", "old.html"}, {"old.html"}),
        ("old.md", {"old/index.html", "sea/old/index.html"}, {"old.html", "sea/old.html"}),
        ("sea/old.md", {"sea/old/index.html"}, {"sea/old.html"}),
        ("../land/old.md", {"land/old/index.html"}, {"land/old.html"}),
        ("/old/README.md", {"old/index.html"}, {"old/index.html"}),
        (["/v1.2", "/caf%C3%A9#top"], {"v1.2/index.html", "café/index.html"}, {"v1.2.html", "café.html"}),
        (None, set(), set()),
    ],
)
def test_an_address_is_read_as_an_author_would_write_it(written, in_folders, as_files):
    for uses_folders, files in ((True, in_folders), (False, as_files)):
        found = redirects(written, uses_folders)
        assert (found.targets, found.problems) == (dict.fromkeys(files, "sea/new/"), [])


@pytest.mark.parametrize(
    "written",
    [
        *("/", "/crew/", "/map.svg", "/map.svg/x", "/search/search_index.json", "/assets/rollbook/storage.html"),
        *("../../out.md", "/../out", "/%2e%2e/out", "..\\..\\out", "/.git/x", "https://example.org/x", "/" + "x" * 300),
    ],
)
def test_no_redirect_takes_a_real_address_or_leaves_the_site(written):
    found = redirects(written)
    assert found.targets == {}
    assert [problem.partition(" is left out")[0] for problem in found.problems] == [
        f"sea/new.md: redirect_from {written!r}"
    ]


def test_an_address_that_is_spelled_out_wins_over_one_that_is_guessed():
    guessed = MovedPage("sea/a.md", "sea/a/index.html", "sea/a/", "old.md")
    spelled = MovedPage("b.md", "b/index.html", "b/", "/sea/old/")
    found = Redirects([guessed, spelled], [], True)
    assert found.targets == {"old/index.html": "sea/a/", "sea/old/index.html": "b/"}
