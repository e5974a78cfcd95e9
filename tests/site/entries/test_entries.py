"""The things that a reader may look up, and what is kept from them."""

import pytest

from rollbook_site import Settings, load_rules_files, read_book
from rollbook_site.sources.folder import read_folder
from rollbook_site.sources.screening import Screening
from tests.support.books import write_book


def spell(name, level):
    return (
        f"### {name}\n\n*Level {level} charm*\n\n**Range:** {level}0 feet\n\nIt glows.\n\n***Overcast***. It burns on."
    )


@pytest.fixture
def entries_of(tmp_path):
    def read(files):
        pages, _ = read_folder(write_book(tmp_path, files), "Book", Screening())
        return read_book(pages, Settings(), load_rules_files([])).entries

    return read


def named(entries, title):
    return next(entry for entry in entries if entry.title == title)


def test_pages_in_a_folder_take_its_word_and_print_fields(entries_of):
    entries = entries_of({f"Spells/{name}.md": spell(name, at) for at, name in enumerate(["Gleam", "Hush", "Mend"], 1)})
    hush = named(entries, "Hush")
    assert (hush.form, hush.kind, hush.group, hush.folders) == ("page", "Spell", "Spells", ("Spells",))
    assert (hush.subtitle, hush.fields) == ("Level 2 charm", [("Range", "20 feet")])
    assert [entry.title for entry in entries if entry.parent is hush] == ["Overcast"]


def test_a_section_holds_its_subsections_and_only_its_own_text(entries_of):
    text = "# Conditions\n\n## Dazed\n\nSlow.\n\n### Ending it\n\nRest.\n\n## Prone\n\nFlat.\n\n## Soaked\n\nWet."
    dazed = named(entries_of({"a.md": text}), "Dazed")
    assert (dazed.kind, dazed.anchor, dazed.passages) == ("Condition", "dazed", ["Slow."])
    assert [element.tag for element in dazed.elements] == ["h2", "p", "h3", "p"]


@pytest.mark.parametrize(
    ("group", "titles", "kind"),
    [
        ("MORE ABILITIES", "Leap Glide Burrow", "Ability"),
        ("Bonuses", "Cover Height Haste", "Bonus"),
        ("Abilities", "Scores Checks Leap", "Section"),
        ("Combat", "Surprise Initiative Morale", "Section"),
    ],
)
def test_a_heading_names_a_kind_only_for_like_things(entries_of, group, titles, kind):
    entries = entries_of({"a.md": f"# {group}\n\n" + "".join(f"## {title}\n\nText.\n\n" for title in titles.split())})
    assert {entry.kind for entry in entries[1:]} == {kind}


def test_terms_rows_and_widgets_are_entries(entries_of):
    text = """# Gear

**Bulky.** It fills two slots.

**Never** leave a lamp burning in the hold when you go ashore.

<dl><dt>Petty</dt><dd>It fills none.</dd></dl>

| Item | Cost | Weight |
|---|---|---|
| Rope (50 ft) | 5 | 2 |
| Lamp, hooded | 9 | 1 |

## Flotsam

| d4 | Find |
|---|---|
| 1-2 | Tar |
| 3-4 | Cork |
"""
    entries = entries_of({"a.md": text})
    forms = [(entry.form, entry.title) for entry in entries]
    assert forms[1:5] == [("term", "Bulky"), ("term", "Petty"), ("row", "Rope (50 ft)"), ("row", "Lamp, hooded")]
    assert forms[5:] == [("section", "Flotsam"), ("widget", "Flotsam")]
    assert (entries[3].aliases, entries[3].fields) == (["Rope"], [("Cost", "5"), ("Weight", "2")])
    assert (entries[4].aliases, entries[4].kind, entries[6].kind) == (["hooded Lamp"], "Item", "Table")


def test_front_matter_gives_aliases_and_only_the_fields_that_are_for_readers(entries_of):
    (entry,) = entries_of({"Abbot.md": "---\naliases: [Old Tam]\nlevel: 3\nreally: a ghoul\n---\nKind."})
    assert (entry.aliases, entry.fields) == (["Old Tam"], [("Level", "3")])


@pytest.mark.parametrize(
    "text",
    [
        "---\nsearch:\n  exclude: true\n---\n# Ghoul",
        "---\nprivate: true\n---\n# Ghoul",
        "> [!secret]\n> **Ghoul.** He is one.",
        "<div hidden><h1>Ghoul</h1></div>",
        "<div data-search-exclude><p>Ghoul</p></div>",
        "<h2 data-search-exclude>Him</h2>\n\nGhoul\n\n### Ghoul\n\n## Her",
        "<table><tr><td>Abbot</td><td hidden>Ghoul</td></tr><tr hidden><td>Ghoul</td><td>1</td></tr></table>",
        "He is <span data-search-exclude>a Ghoul</span> at night. <script>Ghoul</script>",
    ],
)
def test_nothing_unseen_is_in_an_entry(entries_of, text):
    entries = entries_of({"a.md": text, "b.md": "# Open"})
    assert "Ghoul" not in repr([(entry, entry.passages) for entry in entries])
    assert named(entries, "Open")
