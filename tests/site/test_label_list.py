from babel.messages.extract import extract_from_file

from rollbook_site.model.labels import english_labels, label_sources

# Babel takes a template string in a later argument for the label, and `str.translate` for ours.
MISSED_BY_BABEL = {"{name} was saved as {value}, but the sheet no longer has that field."}


def test_the_labels_are_those_that_babel_finds():
    found = set()
    for path in label_sources():
        if "translate" in path.read_text(encoding="utf-8"):
            language = "python" if path.suffix == ".py" else "javascript"
            options = {"parse_template_string": True}
            found |= {label for _, label, _, _ in extract_from_file(language, path, {"translate": None}, (), options)}
    labels = {label for label in found if any(map(str.isalpha, label)) and not label.startswith("${")}
    assert set(english_labels()) == labels | MISSED_BY_BABEL
