"""A very long file becomes several pages."""

import json
from urllib.parse import unquote, urldefrag, urljoin

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook.text.names import ids_in_files
from rollbook_site.markdown.parser import parse
from rollbook_site.markdown.scanning import Source
from rollbook_site.markdown.splitting import LONGEST_FILE, cut, find_parts
from tests.plugins.commands import build, run
from tests.site.markdown.sites import build_folder, build_with, page, texts
from tests.support.books import write_book

PROSE = "The tide comes in, and the tide goes out again. " * 10
GEMS = "### Gems\n\n| d2 | Gem |\n|---|---|\n| 1 | {} |\n| 2 | Jet |\n"
RULES = f"""---
split: true
---
# Rules

[TOC]

Start with [the end](#last-word).

## Sea

Salt.[^salt] See [the port][port] and ![a map](map.png). %%Plot%%

{GEMS.format("Pearl")}
<a name="old-land"></a>

## Land

Mud.[^mud] More salt.[^salt]

{GEMS.format("Ruby")}
> [!secret]
> ## Traitor

## Index

### Last word

```generator
Hoard
[land-gems] and [rules#Sea: Gems]
```

[port]: port.md
[^salt]: White.
[^mud]: Brown.
"""
BOOK = {
    "index.md": "# Home",
    "rules.md": RULES,
    "rules/sea.md": "# Another sea",
    "port.md": "[[rules#Land]] [old](rules.md#old-land)\n\n![[rules#Last word]]\n\n"
    "```generator\nG\n[rules#land-gems]\n```",
    "map.png": "",
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return write_book(tmp_path_factory.mktemp("long"), BOOK)


@pytest.fixture(scope="module")
def site(book, tmp_path_factory):
    return build(book, tmp_path_factory.mktemp("site"), "--strict")


def planned(source, is_asked_for=False):
    return [(part.depth, part.title) for part in find_parts(parse(Source.of(source)), is_asked_for)]


def test_each_chapter_is_a_page_under_its_file(site):
    assert texts(page(site, "rules"), "h1, .rb-contents a") == ["Rules", "Sea", "Land", "Index", "Another sea"]
    assert texts(page(site, "rules/sea-2"), "h1, h2") == ["Sea", "Gems"]
    assert texts(page(site, "rules/sea"), "h1") == ["Another sea"]


def test_every_link_leads_straight_to_its_anchor(site):
    for path in site.rglob("index.html"):
        here = f"/{path.relative_to(site).as_posix()}"
        for address in lxml.html.parse(path).xpath("//article//a/@href | //article//img/@src"):
            target, anchor = map(unquote, urldefrag(urljoin(here, address)))
            file = site / (target[1:] + "index.html" * target.endswith("/"))
            assert file.is_file(), (here, address)
            found = "//*[@id=$name or @name=$name][not(parent::rb-moved)]"
            assert not anchor or lxml.html.parse(file).xpath(found, name=anchor), (here, address)


def test_every_old_anchor_is_still_at_the_files_address(site, book, tmp_path):
    whole = build_folder(write_book(tmp_path / "book", BOOK | {"rules.md": RULES.replace("true", "false")}))
    old = set(page(whole, "rules").xpath("//article//@id | //article//a/@name"))
    assert {"gems-1", "old-land"} < old <= set(page(site, "rules").xpath("//@id"))


def test_a_footnote_is_on_the_first_page_that_cites_it(site):
    notes = [page(site, f"rules/{name}").cssselect(".footnotes li") for name in ("sea-2", "land")]
    assert [[(li.get("value"), li.text_content().split()[0]) for li in on] for on in notes] == [
        [("1", "White.")],
        [("2", "Brown.")],
    ]


def test_what_is_private_stays_out(site):
    for path in (
        path for path in site.rglob("*") if path.suffix in (".html", ".json", ".xml") or "tables" in path.parts
    ):
        assert path.is_dir() or not any(word in path.read_text() for word in ("Plot", "Traitor", "traitor")), path


def test_check_goes_by_file_and_line_and_agrees_with_the_build(book, site):
    report = json.loads(run("check", book, "--json").stdout)
    tables = report["pages"]["rules.md"]["tables"]
    assert ([table["line"] for table in tables], report["problems"]) == ([16, 29], [])
    assert [table["id"] for table in tables][:1] == page(site, "rules/sea-2").xpath("//rb-table/@data-id")


def test_the_setting_keeps_files_whole(tmp_path):
    book = write_book(tmp_path / "book", BOOK | {"rollbook.yml": "split: false"})
    assert "Land" in texts(page(build(book, tmp_path / "site"), "rules"), "h2")
    assert '"rules#land-gems"' in run("check", book, "--json").stdout


def test_a_written_nav_gains_the_parts(tmp_path):
    plugins = ["rollbook/commonmark", "rollbook/navigation"]
    files = {"index.md": "# Home", "a.md": "---\nsplit: true\n---\n# One\n\n1\n\n# Two\n\n2"}
    config = {"site_name": "A", "docs_dir": str(write_book(tmp_path / "docs", files)), "theme": "material"}
    site = build_with(config, tmp_path / "site", plugins=plugins, nav=["index.md", {"Book": "a.md"}])
    assert texts(page(site, "a"), ".rb-contents a") == ["One", "Two"]


def test_only_a_file_with_very_much_text_is_split():
    chapters = "# One\n\n{0}\n\n# Two\n\n{0}"
    assert planned(chapters.format("a" * (LONGEST_FILE // 2 - 10))) == []
    assert planned(chapters.format(f"![](data:image/png;base64,{'a' * LONGEST_FILE})")) == []
    assert planned(chapters.format("a" * (LONGEST_FILE // 2))) == [(0, "One"), (0, "Two")]
    assert planned("# One\n\n" + "a" * 2 * LONGEST_FILE) == []


def test_a_long_chapter_is_split_again_and_a_bare_heading_joins_the_next():
    source = f"# Book\n\n## Part 1\n\n## A\n\n{PROSE}\n\n## B\n\n### C\n\n{PROSE * 120}\n\n### D\n\n{PROSE * 120}"
    assert planned(source) == [(0, "A"), (0, "B"), (1, "C"), (1, "D")]


def test_chapters_in_boxes_are_split_but_not_a_page_with_a_script():
    source = "".join(f"<div>\n\n## {title}\n\n{PROSE * 120}\n\n</div>\n\n" for title in "AB")
    assert planned(source) == [(0, "A"), (0, "B")]
    assert planned(source + "<script>go()</script>") == []


def test_every_page_keeps_the_files_styles():
    source = Source.of("# A\n\n<style>p { color: red }</style>\n\na\n\n# B\n\nb")
    trees = [root := parse(source), *cut(root, find_parts(parse(source), True))]
    assert [len(tree.findall("style")) for tree in trees] == [1, 1, 1]


def test_a_glossary_is_gathered_into_runs():
    parts = planned("".join(f"## Word {number}\n\n{'a' * 100}\n\n" for number in range(1200)))
    assert (len(parts), parts[0]) == (12, (0, "Word 0 – Word 99"))


@given(
    st.lists(
        st.sampled_from(
            ["# A", "## A", "## B", "### C", "Text", "<!-- a -->", "> ## D", "---", "<div><h2>E</h2></div>"]
        )
    )
)
def test_cutting_loses_nothing(blocks):
    source = Source.of("\n\n".join(blocks))
    root = parse(source)
    trees = [root, *cut(root, find_parts(parse(source), True))]
    assert [each.tag for tree in trees for each in tree] == [each.tag for each in parse(source)]


def test_ids_are_numbered_down_the_file():
    ids = ["a#x", "a/b.part#x", "a/b.part#x-2", "a/b.part#x-7", "a/c.part#x", "a/d#x"]
    assert list(ids_in_files(ids).values()) == ["a#x", "a#x-2", "a#x-3", "a#x-7", "a#x-4", "a/d#x"]
