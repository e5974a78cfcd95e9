import pytest

from rollbook import RollbookError
from rollbook_site.model.labels import labels_to_translate
from rollbook_site.model.settings import Override, Settings, load_settings

TEXT = """title: 1984
die_letters: [d, W]
cue_words: cast, würfle
added_dice: Highest
default_sides: off
to_hit: no
overrides:
  - file: sea\\loot.md
    line: 12
    kind: off
"""


@pytest.fixture
def load(tmp_path):
    def load(data):
        (tmp_path / "rollbook.yml").write_bytes(data)
        return load_settings(tmp_path / "rollbook.yml")

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_as_people_save_it(load, encoding, newline):
    got = load(TEXT.replace("\n", newline).encode(encoding))
    assert (got.title, got.die_letters, got.cue_words) == ("1984", ("d", "w"), ("cast", "würfle"))
    assert (got.added_dice, got.default_sides, got.to_hit, got.chances) == ("highest", 0, False, True)
    (placed,) = got.overrides
    assert (placed.file, placed.line, placed.override) == ("sea/loot.md", 12, Override(kind="off"))


def test_an_empty_file_gives_the_defaults(load):
    assert load(b"# nothing yet\n") == Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("die_leters: [d]", r"no setting 'die_leters'. Did you mean 'die_letters'\?"),
        ("added_dice: higest", r"Did you mean 'highest'\?"),
        ("die_letters: [dw]", "single letters"),
        ("default_sides: many", "whole number from 2 to 100"),
        ("to_hit: perhaps", "true or false"),
        ("title: [a]", "must be text"),
        ("title:Book", "space after the colon"),
        ("title: a\ntitle: b", "yml:2: .*title is set twice"),
        ("title: a\n\tchances: no", "yml:2: not valid YAML"),
        ("title: a\x01", "not a text file"),
        ("overrides: {file: a.md}", "must be a list"),
        ("overrides: [{die: d6}]", "override 1: name the page"),
        ("overrides: [{file: a.md}]", "changes nothing"),
        ("overrides: [{file: a.md, line: 1, heading: A, die: d6}]", "not both"),
        ("title: " + "[" * 2000, "nested too deeply|not valid YAML"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_name_the_file_and_the_fix(load, text, message):
    with pytest.raises(RollbookError, match=f"rollbook.*(?:{message})"):
        load(text.encode("latin-1"))


def test_a_missing_file(tmp_path):
    with pytest.raises(RollbookError, match=r"gone\.yml: cannot read"):
        load_settings(tmp_path / "gone.yml")


def test_options_as_mkdocs_parses_them():
    got = Settings.from_mapping({"chances": False, "title": None, "overrides": [{"file": "a.md", "kind": False}]}, "x")
    assert (got.chances, got.title, got.overrides[0].override.kind) == (False, None, "off")


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"Lock {name}": "{nom} sperren"}, "has the blank {nom}"),
        ({True: "Ja"}, "each side in quotes"),
        ("Nochmal", "each side in quotes"),
    ],
)
def test_a_mistaken_label_is_named(labels, message):
    with pytest.raises(RollbookError) as refusal:
        Settings.from_mapping({"labels": labels}, "rollbook.yml")
    assert message in str(refusal.value)


def test_a_label_that_rollbook_lacks_is_named_and_the_book_still_builds(caplog):
    labels = {"Roll agian": "Nochmal", "Updated the kept result.": "Aktualisiert.", "Yes": "Ja"}
    assert Settings.from_mapping({"labels": labels}, "rollbook.yml").labels["Yes"] == "Ja"
    assert "Did you mean 'Roll again'" in caplog.text
    assert "no label 'Updated the kept result.'" in caplog.text


def test_the_printed_labels_load_as_settings_and_keep_what_is_translated(tmp_path):
    (tmp_path / "rollbook.yml").write_text(labels_to_translate({"Yes": 'Ja: "gewiß"'}), encoding="utf-8")
    assert load_settings(tmp_path / "rollbook.yml").labels == {"Yes": 'Ja: "gewiß"'}
