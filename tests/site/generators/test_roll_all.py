import pytest

from tests.site.generators.shelf import Shelf, block, titled

CHECK = "### Haggle\n\nRoll 2d6.\n\n- **10+:** Yes.\n- **7-9:** Perhaps.\n- **6-:** No.\n\n"


def tables(names, level=3):
    return "".join(titled(name, "Thing", "Salt", "Wool", level=level) for name in names)


def offered(source):
    widgets = Shelf(source).widgets.values()
    return {
        widget.title: "".join(line.label for line in widget.model.templates[widget.id].lines)
        for widget in widgets
        if not widget.replaces_anchor
    }


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# Book\n\n## One\n\n" + tables("AB") + "## Two\n\n" + tables("C"), {"One": "AB"}),
        ("# Book\n\n## One\n\n" + tables("AB") + "## Two\n\n" + tables("CD"), {"One": "AB", "Two": "CD"}),
        ("# Book\n\n## One\n\n" + tables("AB") + tables("CDE", 2), {"Book": "ABCDE", "One": "AB"}),
        ("## One\n\n" + tables("A") + CHECK, {}),
        ("## One\n\n" + tables(f"T{n}" for n in range(21)), {}),
        ("## One\n\n" + "Long rules. " * 60 + "\n\n" + tables("AB"), {}),
        ("## One\n\n" + titled("A", "Find", "[B](#b)", "Roll twice", level=3) + tables("BC"), {"One": "AC"}),
        (block("Mine\n[A] [B]") + "## One\n\n" + tables("ABC") + "## Two\n\n" + tables("DE"), {"Two": "DE"}),
    ],
    ids=["smallest", "siblings", "around", "check", "huge", "prose", "led to", "authored"],
)
def test_roll_all_is_offered_where_tables_belong_together(source, expected):
    assert offered(source) == expected


def test_it_rolls_each_table_from_beneath_the_heading_and_adds_no_text_or_data_file():
    made = Shelf("Intro.\n\n## Cargo\n\n" + tables("AB"))
    widget = made.widgets["index#all-cargo"]
    assert made.lines(faces=[2, 1]) == ["A: Wool", "B: Salt"]
    assert (widget.anchor.tag, widget.line, widget.tables) == ("h2", 3, set())
    assert widget.element.text_content() == ""
