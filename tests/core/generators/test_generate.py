from collections import Counter

import lxml.html
import pytest

from rollbook.errors import RollbookError
from rollbook.generators import Generator, generate, operations
from rollbook.tables.store import NotLoaded, TableStore
from rollbook_site.markdown import render_html
from tests.site.generators.shelf import shelf, titled


@pytest.mark.parametrize(
    ("body", "faces", "expected"),
    [
        ("A [Colours] door, [2d6 + 1] feet high", [2, 3, 4], "A Green door, 8 feet high"),
        ("[Trades]", [1, 3], "Trade: Smith; Wage: 5; Tools: 3 hammers"),
        ("[Trades: Wage] and [Trades: 1]", [1, 2], "5 and Judge"),
        ("X: [Loot]", [4, 2, 1, 1, 3, 3], "X: 2 kegs; Blue"),
        ("X: [d4 x Colours]", [2, 1, 1], "X|  Red|  Red"),
        ("X: [d4 - 1 x Colours]", [1], "X: —"),
        ("It is [2 different Colours].", [1, 1, 1, 3], "It is Red, Blue."),
        ("A: [Colours]\nB: [different Colours]", [1, 1, 2], "A: Red|B: Green"),
        ("X: [2 different Streets]", [1, 2, 3], "X|  Empty|  A dog"),
        ("X: [2 different Loot]", [1, 4, 1, 2, 1, 1, 2, 4, 4], "X|  Mud|  8 kegs"),
        ("[3 different Trades: Trade]", [2, 1], "(No different results are left.)|  Judge|  Smith"),
        ("N (hidden): [d6]\n[Colours with d2 + @n]", [6, 1], "Dark grey"),
        ("T (hidden): [Trades: Trade with d3 / 2]\n@t.tools", [3, 2], "2 hammers"),
        ("A (hidden): [Trades]\nB (hidden): @a [Colours]\n@b.roll", [2, 3], "3"),
        ("L: [Loot]\n(if @l is 2d4 kegs): Cheers", [2, 1, 1], "L: 2 kegs|Cheers"),
        ("Hit dice: [d6]\n@hit_dice, or [@{hit dice} * 2].", [4], "Hit dice: 4|4, or 8."),
        ("T (hidden): [Trades: Trade]\n@t [@t.wage + 1] @t.roll", [2], "Judge 1201 2"),
        ("T (hidden): [Trades: Trade]\n@t.tools, @t.tools", [1, 3], "3 hammers, 3 hammers"),
        ("L (hidden): [d4 x Colours]\n[@l.count / 4] days", [1, 1], "1/4 days"),
        ("Rain: [d6 <= 2]\n(if @rain): Wet\n(otherwise): Dry", [5], "Rain: no|Dry"),
        ("Price (gp): \\[5\\] \\@home, a@b.c", [], "Price (gp): [5] @home, a@b.c"),
        ("Later (on demand): [Colours]\nNow: [Colours]\nList: [more Colours]", [3], "Now: Blue"),
    ],
)
def test_lines_give_what_the_dice_show(body, faces, expected):
    assert shelf(f"Test\n{body}").lines(faces=faces) == expected.split("|")


@pytest.mark.parametrize(
    ("test", "passing"),
    [
        ("@c is red or BLUE", [1, 3]),
        ('@c is not Red, Green, or "Dark grey"', [3]),
        ("@c has grey", [4]),
        ("@c has no grey", [1, 2, 3]),
        ("@c.roll is 1-2 or 4", [1, 2, 4]),
        ("@c.roll >= 3", [3, 4]),
    ],
)
def test_a_branch_follows_an_earlier_result(test, passing):
    made = shelf(f"Test\nC (hidden): [Colours]\nX (if {test}): yes\nX (otherwise): no")
    assert [made.lines(faces=[face]) for face in (1, 2, 3, 4)] == [
        ["X: yes" if face in passing else "X: no"] for face in (1, 2, 3, 4)
    ]


def test_only_the_first_alternative_that_holds_is_used():
    made = shelf("Test\nN (hidden): [d6]\nX (if @n > 4): big\nX (if @n > 2): fair\nSo [d2] @x")
    assert [made.lines(faces=[face, 1]) for face in (6, 3, 1)] == [
        ["X: big", "So 1 big"],
        ["X: fair", "So 1 fair"],
        ["So 1"],
    ]


def test_a_sentence_nests_in_line_and_a_card_beneath():
    made = shelf(
        "Town\nMayor: [Person]\nHomes: [2 x Home]\n@mayor.job rules at the [Sign].",
        "Person\nJob: [Trades: Trade]",
        "Home\nDoor: [Colours]",
        "Sign\n[Colours] Lion",
    )
    assert made.lines(faces=[2, 1, 2, 3]) == [
        *("Mayor", "  Job: Judge"),
        *("Homes", "  Home 1", "    Door: Red", "  Home 2", "    Door: Green"),
        "Judge rules at the Blue Lion.",
    ]
    assert Generator.from_json(made.first.to_json()) == made.first


def test_a_card_in_a_sentence_goes_by_its_first_line():
    made = shelf("Town\nRuled by a [Person].", "Person\nJob: [Trades: Trade]\nHat: [Colours]")
    assert made.lines(faces=[2, 1]) == ["Ruled by a Judge.", "  Person", "    Job: Judge", "    Hat: Red"]


def test_another_column_is_read_whatever_the_die():
    assert shelf("Test\nT (hidden): [Trades: Trade with 1000d1000]\n@t.wage").lines(seed=1) == ["1,200"]


def test_unused_faces_are_an_error():
    with pytest.raises(RollbookError, match="Too many faces"):
        shelf("Test\n[Colours]").lines(faces=[1, 2])


def test_every_pair_of_different_results_is_as_likely_as_any_other():
    made = shelf("Test\nX: [2 different Colours]")
    counts = Counter(tuple(made.lines(seed=seed)) for seed in range(2400))
    assert len(counts) == 12
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 31.3  # chi-squared, 11 degrees, p = 0.001


def test_neighbouring_parts_roll_independently():
    made = shelf("Test\nA: [d4]\nB: [d4]")
    counts = Counter(tuple(made.lines(seed=seed)) for seed in range(3200))
    assert len(counts) == 16
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 37.7  # 15 degrees


@pytest.mark.parametrize(
    ("blocks", "message"),
    [
        (["Test\nC: [Colours]\nN: [@c + 1]"], "Test, N: @c must hold a number"),
        (["Outer\n[Test]", "Test\nN: [100 + d2 x Colours]"], "^Test, N: A list holds at most 100"),
        (["A\n[100 x B]", "B\n[100 x C]", "C\n[100 x Colours]"], "10,000 parts"),
        (["A\n[100 x B]", "B\n[9000d6]"], "200,000 dice"),
        (["A\n[100 x B]", "B\n[repeat(9000, 1 + 1)]"], "20,000 rolls"),
        (["A\n[100 x B]", "B\n[40 x C]", "C\nX (if 0): x\n" + "@{x}" * 400], "20,000 rolls"),
        (["A\nL0: words\n" + "\n".join(f"L{n + 1}: @l{n} @l{n}" for n in range(60))], "1,000,000 characters"),
    ],
)
def test_a_result_that_cannot_be_made_says_why(blocks, message):
    with pytest.raises(RollbookError, match=message):
        shelf(*blocks).lines(seed=1)


def test_nesting_stops_at_the_limit_and_says_so():
    lines = shelf("Cave\nDeeper (if 1): [Cave]").lines(seed=1)
    assert len(lines) == 12
    assert "nest at most 12 deep" in lines[-1]


def test_markdown_renders_as_the_same_words():
    words = [
        "&lt;b&gt;x&lt;/b&gt;",
        r"\*a\* \_b\_ \[c\](d)",
        r"1\. e",
        r"\- f",
        r"\# g \`h\` &amp;amp; \~\~i\~\~ \=\=j\=\=",
    ]
    made = shelf("A *title*\nThe _label_: [5 different Odd]", tables=titled("Odd", "Text", *words))
    result = generate(made.first, made.book, seed=1)
    page = lxml.html.fragment_fromstring(render_html(result.markdown()), create_parent="div")
    assert page.text_content().split() == str(result).split()
    assert {element.tag for element in page.iter()} == {"div", "p", "strong", "ul", "li"}


def test_all_missing_tables_are_asked_for_at_once():
    request = {"generator": shelf("Test\n[Colours] [Trades]").first.to_json(), "seed": "1"}
    with pytest.raises(NotLoaded) as missing:
        operations(TableStore())["generate"](request)
    assert missing.value.ids == ["tables#colours", "tables#trades"]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("Roll twice and combine", "Fog; Rain"),
        ("Roll twice on this table and use both", "Fog; Rain"),
        ("Roll twice and reverse them", "Roll twice and reverse them → Fog; Rain"),
    ],
)
def test_one_column_is_a_line_of_words_without_the_order_to_roll_again(order, words):
    weather = titled("Weather", "Sky | Note", "Fog | Slow", "Rain | Wet", "Sun | Hot", f"{order} | Both")
    made = shelf("Day\nSky: [Weather: Sky]\nAll: [Weather]", tables="<!-- rollbook: mode=row -->\n\n" + weather)
    sky, whole = generate(made.first, made.book, faces=[4, 1, 2, 1]).parts
    assert (sky.text(), sky.draw) == (words, None)
    assert whole.draw
