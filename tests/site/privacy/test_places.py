import pytest

from rollbook import RollbookError
from rollbook_site.privacy.places import Places
from tests.support.books import write_book

NAMES = ["GM/Plot.md", "Ref/a.md", "[GM] Notes.md", "#1 Clue.md", "index.md", "sea/Duke.md"]


def left_out(book, names=NAMES):
    places = Places(book)
    return [name for name in names if places.verdict(name)], [problem.message for problem in places.problems]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        *((line, "GM/Plot.md") for line in ("GM\\Plot.md", "GM\\", ".\\GM\\*", "Plot", "[[Plot]]", "- GM/ # mine")),
        *((line, "Ref/a.md") for line in ("./Ref/", "  Ref/", '"Ref"', "C:\\Games\\book\\Ref", "book/Ref/")),
        *((line, "[GM] Notes.md") for line in ("[GM] Notes.md", "\\[GM\\] Notes.md", "[GM] *", "[GM]%20Notes.md")),
        ("#1 Clue.md", "#1 Clue.md"),
    ],
)
def test_a_line_leaves_out_what_it_meant(tmp_path, line, name):
    book = write_book(tmp_path / "book", dict.fromkeys(NAMES, "x"))
    (book / ".rollbookignore").write_text(f"# remark\n{line}\n", encoding="utf-16")
    assert left_out(book) == ([name], [])


def test_a_line_that_names_nothing_is_a_problem(tmp_path):
    book = write_book(tmp_path, dict.fromkeys(NAMES, "x") | {".rollbookignore": "*.psd\nsea/Duek.md"})
    assert left_out(book) == ([], ["'sea/Duek.md' names no file. Did you mean 'sea/duke.md'?"])


def test_a_folder_may_have_its_own_ignore_file(tmp_path):
    book = write_book(tmp_path, dict.fromkeys(NAMES, "x") | {"sea/.rollbookignore": "/duke.md"})
    assert left_out(book) == (["sea/Duke.md"], [])


def test_an_exception_brings_back_only_what_it_names(tmp_path):
    names = ["Drafts/a.md", "Drafts/private/b.md", "Drafts/a.md~", "private/c.md"]
    book = write_book(tmp_path, dict.fromkeys(names, "x") | {".rollbookignore": "!Drafts/\n!*/\n!*.md"})
    assert left_out(book, names) == (names[1:], [])


def test_a_vault_around_the_book_sets_files_apart(tmp_path):
    settings = {
        ".obsidian/app.json": '{"userIgnoreFilters": ["Rules/GM/", "/du.e/", "Other/"]}',
        ".obsidian/plugins/templater-obsidian/data.json": '{"templates_folder": "Rules/Ref"}',
    }
    write_book(tmp_path, {f"Rules/{name}": "x" for name in NAMES} | settings)
    assert left_out(tmp_path / "Rules") == (["GM/Plot.md", "Ref/a.md", "sea/Duke.md"], [])


def test_vault_settings_that_cannot_be_read_stop_the_build(tmp_path):
    with pytest.raises(RollbookError, match=r"app\.json may name private notes"):
        left_out(write_book(tmp_path, {".obsidian/app.json": '{"userIgnoreFilters": ["GM/"'}))
