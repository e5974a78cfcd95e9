from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook_site.contents.order import DEEPEST, arrange
from rollbook_site.contents.summary import arrange_by_summary
from rollbook_site.markdown import Document


def documents(files):
    return {path: Document("", meta) for path, meta in files.items()}


def shape(section):
    return [(child.title, shape(child)) if child.children else child.title for child in section.children]


def test_numbered_pages_come_first_then_names_in_natural_order():
    files = {
        "10 x.md": {},
        "2 x.md": {},
        "Zoo.md": {},
        "élan.md": {},
        "y.md": {"order": 10},
        "z.md": {"nav_order": "9"},
    }
    assert shape(arrange(documents(files))) == ["Z", "Y", "2 x", "10 x", "Élan", "Zoo"]


def test_a_folder_is_opened_by_its_index_or_a_page_of_its_name():
    paths = ["a/README.md", "a/1.md", "b.md", "b/1.md", "c/c.md", "c/1.md", "d/1.md", "index.md"]
    book = arrange(documents({path: {} for path in paths}))
    assert [entry.path for entry in (book, *book.children)] == ["index.md", "a/README.md", "b.md", "c/c.md", None]
    assert shape(book) == [(name, ["1"]) for name in "ABCD"]


def test_parents_of_one_name_are_told_apart_by_their_own():
    files = {
        "old.md": {},
        "new.md": {},
        "p/1.md": {"title": "Tools", "parent": "Old"},
        "p/2.md": {"title": "Tools", "parent": "New"},
        "p/axe.md": {"parent": "Tools", "grand_parent": "Old"},
        "p/hidden.md": {"nav_exclude": True},
    }
    assert shape(arrange(documents(files))) == [("New", ["Tools"]), ("Old", [("Tools", ["Axe"])])]


def test_a_summary_gives_order_titles_and_parts():
    pages = documents({path: {} for path in ("README.md", "a.md", "b c.md", "d/e.md", "d/extra.md")})
    summary = "# Summary\n[Intro](README.md)\n\n- [Bee](b%20c.md)\n  - [Ay](./a.md)\n- [Draft]()\n## Part\n- [[e]]"
    book = arrange_by_summary(Document(summary), pages)
    assert shape(book) == [("Bee", ["Ay"]), ("Part", ["e"]), ("D", ["Extra"])]


def test_a_summary_of_the_rules_is_only_a_page():
    assert arrange_by_summary(Document("# Summary\n- Roll high"), documents({"a.md": {}})) is None


def depth(section):
    return max((1 + depth(child) for child in section.children), default=0)


def test_pages_nested_past_the_limit_are_still_listed():
    chain = documents({f"{number}.md": {"parent": number - 1} for number in range(1100)})
    summary = "".join(f'<ul><li><a href="{number}.md">a</a>' for number in range(900))
    for book in (arrange(chain), arrange_by_summary(Document(summary), chain)):
        assert depth(book) == DEEPEST
        assert sum(entry.path is not None for entry in book.walk()) == 1100


names = st.sampled_from(["a", "b", "index", "README"])
paths = st.lists(names, min_size=1, max_size=3).map(lambda parts: "/".join(parts) + ".md")
fields = st.dictionaries(st.sampled_from(["title", "parent", "grand_parent", "order"]), st.sampled_from(["A", "B", 1]))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.dictionaries(paths, fields, max_size=8))
def test_every_page_is_listed_once_whatever_its_parents(files):
    assert sorted(entry.path for entry in arrange(documents(files)).walk() if entry.path) == sorted(files)
