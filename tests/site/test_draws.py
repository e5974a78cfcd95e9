"""What a draw gives, from a book's source to its words."""

import lxml.html
import pytest

from rollbook.dice import Dice
from rollbook.errors import RollbookError
from rollbook.tables.draw import draw, follow
from rollbook.tables.store import TableStore
from rollbook_site.publish.annotate import annotate
from tests.site.detect.books import book, table
from tests.site.generators.shelf import Shelf, block, titled

OTHERS = {
    "sea/Deep Things.md": table("Coin", "groat", "noble", "bezant")
    + "^coin\n\n"
    + table("Sky | Water", "comet | red tide", "halo | dry well", "hail | ")
    + "^Omen\n\n"
    + table("Side | Left | Right", "top | a | b", "foot | c | d")
    + "^grid\n",
    "moods.md": titled("Reaction", "Mood", "Hostile", "Cold", "Wary", "Warm")
    + titled("Rare Gems", "Gem", "Opal", "Jet")
    + titled("Halves", "Head | Tail", "Owl | Fox", "Ram | Eel"),
}


def linked(result):
    own = titled("Twists", "Twist", "Fog", "Theft", "Rain", result) + titled("Noun", "Word", "Ash", "d4 Elms")
    return book({"index.md": own + titled("Beasts", "Head | Tail", "Owl | Fox", "Ram | Eel"), **OTHERS})


def store(read):
    return TableStore(found.table for page in read.pages.values() for found in page.tables)


def drawn(result, *faces):
    read, dice = linked(result), Dice(faces=[4, *faces])
    assert not read.problems
    made = draw(store(read), "index#twists", dice)
    dice.finish()
    return made


@pytest.mark.parametrize(
    ("result", "faces", "text"),
    [
        ("A `dice: [[Deep Things^coin]]`!", [2], "A noble!"),
        ("`dice-mod: [[sea/Deep Things#^coin\\|cash]]\\|nodice\\|text(Pay)`", [2], "noble"),
        ("`dice: [](sea/Deep%20Things.md#^coin)`", [2], "noble"),
        ("`dice: [cash](<./sea/Deep Things.md#%5Ecoin>)`", [2], "noble"),
        ("`dice: 2d[[Deep Things^coin]]`", [1, 3], "groat, bezant"),
        ("`dice: 1d2+1[[Deep Things^coin]]`", [1, 1, 3], "groat, bezant"),
        ("Gain `dice: 1d2-1[[Deep Things^coin]]`", [1], "Gain —"),
        ("`dice: [[Deep Things^Omen]]\\|Water\\|noform`", [3, 1], "red tide"),
        ("`dice: [[Deep Things^grid]]\\|xy`", [3, 2], "d"),
        ("`dice: [[moods#Reaction]]\\|lookup=1d2+2`", [2], "Warm"),
        ("Roll on `dice: [[Deep Things^coin]]`", [1], "Roll on Coin (groat)"),
        ("[[1t[rare-gems]]][[ 1t[Noun] ]] ring", [1, 1], "OpalAsh ring"),
        ("[[ [[1d2]]t[Rare_Gems] ]]", [2, 1, 2], "Opal, Jet"),
        ("A box of @UUID[RollTable.x1]{Rare Gems}", [2], "A box of Rare Gems (Jet)"),
        ("Roll twice on @RollTable[Rare Gems]{jewels}", [2, 1], "Roll twice on jewels (Jet; Opal)"),
        ("@Compendium[world.loot-tables.x1]{Rare Gems}", [1], "Opal"),
        ("@UUID[Compendium.world.loot.RollTable.x1]{Rare Gems}", [1], "Opal"),
        ("Roll on @Compendium[world.loot.x1]{Rare Gems}", [1], "Roll on Rare Gems (Opal)"),
        ("@UUID[Item.x1]{Rare Gems} and @Actor[<b>]", [], "Rare Gems and <b>"),
        ("If it opens, see @RollTable[Rare Gems]", [], "If it opens, see Rare Gems"),
    ],
)
def test_other_tools_spans(result, faces, text):
    assert drawn(result, *faces).text == text


@pytest.mark.parametrize(
    ("result", "expression"),
    [
        ("Roll 1d2 on this table", "1d2"),
        ("1d2 on this table", "1d2"),
        ("Roll again with a d2", "1d2"),
        ("Reroll using 1d2", "1d2"),
        ("Roll again (d2)", "1d2"),
        ("Roll d2 again", "1d2"),
        ("Roll 1d2 twice", "1d2 1d2"),
        ("Roll twice on this table with 1d2", "1d2 1d2"),
        ("Weiter mit 1d2 auf dieser Tabelle", "1d2"),
        ("2 x würfeln", "1d4 1d4"),
        ("Roll again at -1", "1d4-1"),
        ("Roll again and add 1", "1d4+1"),
        ("Roll twice, adding the results", "1d4 1d4"),
        ("Roll 1d2 on the Reaction table", "1d2"),
        ("Roll 1d4+2 on [Reaction](moods.md#reaction)", "1d4+2"),
        ("Roll on Reaction +1", "1d4+1"),
        ("Roll on the Reaction −1 table", "1d4-1"),
        ("Roll on the Reaction table (+2).", "1d4+2"),
        ("Roll on the Reaction table with a -2 penalty", "1d4-2"),
        ("Roll on the Reaction table, adding 2 to the roll", "1d4+2"),
        ("Roll at +1 on the Reaction table", "1d4+1"),
        ("[Reaction -1](moods.md#reaction)", "1d4-1"),
        ("Roll on [Reaction](moods.md#reaction) +1", "1d4+1"),
        ("Roll on Reaction, +1 to hit", "1d4"),
        ("Roll on Reaction with +1 to hit", "1d4"),
        ("Roll on Reaction and take 1d6 damage", "1d4"),
        ("A [Reaction](moods.md#reaction) +1", "1d4"),
        ("Roll on the Reaction table + your level", ""),
        ("Roll on the Reaction table, adding your Charisma", ""),
        ("Roll again and subtract 1d4", ""),
        ("Roll 3d4 on the Reaction table", ""),
        ("Roll on the reaction table", ""),
        ("Alternatively, roll on the Reaction table", ""),
        ("[Reaction (cold)](moods.md#reaction)", ""),
        ("[Reaction](moods.md#reaction) (Wary)", ""),
        ("[Reaction](moods.md#reaction) (at once)", "1d4"),
        ("Roll again, +1", "1d4+1"),
        ("Reroll, but subtract 1", "1d4-1"),
        ("Roll again tomorrow", ""),
        ("Roll on the Reaction table with disadvantage", ""),
        ("Roll on the Reaction table, ignoring 1s", ""),
        ("Roll 1d2 [Reactions](moods.md#reaction)", ""),
        ("Roll on the Reaction table or the Rare Gems table", ""),
        ("[Reaction](moods.md#reaction) or [Rare Gems](moods.md#rare-gems)", ""),
        ("A 1-in-6 chance of [Rare Gems](moods.md#rare-gems)", ""),
        ("No [Rare Gems](moods.md#rare-gems)", ""),
        ("Choose from [Rare Gems](moods.md#rare-gems)", ""),
        ("On a failed save, roll on Reaction", ""),
        ("Wolves. (See [Reaction](moods.md#reaction).)", ""),
    ],
)
def test_an_order_may_change_the_roll_and_is_not_followed_if_that_cannot_be_read(result, expression):
    (row,) = draw(store(linked(result)), "index#twists", Dice(faces=[4, 1, 1, 1])).rows
    rolled = [inner.roll.expression.replace(" ", "") for further in row.draws for inner in further.rows]
    assert " ".join(rolled) == expression


@pytest.mark.parametrize(
    ("prose", "words", "is_drawn"),
    [
        ("", "A rock", True),
        ("Roll for its use.", "Stone", True),
        ("Roll for its use.", "Rod", False),
        ("Old.", "Stone", False),
    ],
)
def test_a_link_to_a_page_with_a_story_draws_only_if_it_names_a_table_to_roll(prose, words, is_drawn):
    stone = titled("Stone", "Use", "Ward", "Sight") + (prose and "It is grey. " * 20 + prose)
    read = book({"index.md": titled("Loot", "Find", f"[{words}](stone.md)", "Mud"), "stone.md": stone})
    assert bool(read.pages["index"].tables[0].table.links()) == is_drawn


def test_a_reroll_refuses_a_face_that_its_own_die_lacks():
    assert drawn("Roll 1d2 on this table", 2).text == "Theft"
    with pytest.raises(RollbookError):
        drawn("Roll 1d2 on this table", 3)


def test_leave_to_ignore_a_result_bars_no_row():
    assert drawn("Roll again. You can ignore the result.", 4, 1).rows[0].draws[0].rows[0].row == 3


@pytest.mark.parametrize(
    ("result", "faces", "text"),
    [
        ("2d4 kegs", [1, 2], "3 (2d4) kegs"),
        ("Wolves (1d6)", [5], "Wolves (1d6 = 5)"),
        ("A purse of d6p.", [5], "A purse of 5p (d6)."),
        ("Roll a d8 for the direction", [8], "Roll a d8 [8] for the direction"),
        ("It opens on a 1 on 1d6", [3], "It opens on a 1 on 1d6 [3]"),
        ("A limb, d4: 1 arm, 2 leg", [2], "A limb, d4 [2]: 1 arm, 2 leg"),
        ("Fall and roll, taking 1d6 damage", [2], "Fall and roll, taking 2 (1d6) damage"),
        ("A bag with 1d6 eels", [2], "A bag with 2 (1d6) eels"),
        ("It deals +`dice: 1d4` damage", [2], "It deals +1d4 [2] damage"),
        ("The [Noun] of [Noun]", [1, 2, 3], "The Ash of 3 (d4) Elms"),
        ("[Tail] with an [Head]'s head", [1], "Fox with an Owl's head"),
    ],
)
def test_results_read_as_true_sentences(result, faces, text):
    assert drawn(result, *faces).text == text


def test_the_rolls_behind_a_sentence_stay_at_hand():
    made = drawn("The [Noun]", 1)
    assert str(made) == "Twists [4]: The Ash\n  Noun [1]: Ash"
    assert made.to_json()["rows"][0]["draws"][0]["is_working"]


def test_a_span_in_prose_is_a_button_that_draws():
    read = book({"index.md": "Pay a `dice: 2[[Deep Things^coin]]` or [[1t[rare-gems]]] now.", **OTHERS})
    page = read.pages["index"]
    assert follow(store(read), page.spans[0].part, Dice(faces=[1, 3])).text == "groat; bezant"
    tree = lxml.html.fromstring(annotate(page, "", ""))
    assert tree.xpath("//rb-draw/button[@data-roll]/text()") == ["2 × Coin", "rare-gems"]
    assert tree.text_content().strip() == "Pay a 2 × Coin or rare-gems now."


@pytest.mark.parametrize(
    ("span", "shown", "fault"),
    [
        ("`dice: [[Lost^coin]]`", "Lost", "there is no page Lost"),
        ("`dice: [[Deep Things^coins]]`", "Deep Things", "has no #coins"),
        ("`dice: [[Deep Things^Omen]]\\|Wafer`", "Deep Things", "has no column 'Wafer'"),
        ("`dice: many[[Deep Things^coin]]`", "Deep Things", "'many' is not a number or a roll"),
        ("`dice: #loot`", "#loot", "not a tag's notes"),
        ("[[1t[lost]]]", "lost", "no table is called 'lost'"),
        ("@UUID[RollTable.x1]{<i>Lost}", "<i>Lost", "no table is called"),
    ],
)
def test_a_span_that_leads_nowhere_is_reported_and_shown_as_its_name(span, shown, fault):
    read = linked(span)
    (problem,) = read.problems
    assert (problem.kind, problem.line) == ("dead-link", 8)
    assert fault in problem.message
    assert draw(store(read), "index#twists", Dice(faces=[4])).text == shown
    cells = lxml.html.fromstring(annotate(read.pages["index"], "", "")).xpath("//td")
    assert cells[7].text_content() == shown


def test_spans_in_code_or_under_an_override_do_not_draw():
    source = "`[[1t[lost]]]`\n\n```\ndice: [[Lost^a]]\n```\n\n<!-- rollbook: off -->\n\nA [[1t[rare-gems]]].\n"
    read = book({"index.md": source, **OTHERS})
    assert not read.problems
    assert [(span.part.text, span.table) for span in read.pages["index"].spans] == [("rare-gems", None)]


def test_a_link_made_by_the_first_release_opens_in_todays_words():
    tables = titled("Signs", "Sign", "The [Noun]; roll a d4", "The [Noun]; roll a d6") + titled(
        "Noun", "Word", "Ash", "Elm"
    )
    answer = Shelf(block("Inn\n[Signs]") + tables).ask("generator_reopen", state="1~_-3a30cddf04f8~~~ac7aa653~65bdf8ad")
    assert answer["text"] == "Inn\nThe Elm; roll a d6 [6]"
