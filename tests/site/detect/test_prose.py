import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import roll
from rollbook_site.link.book import link_pages
from rollbook_site.model.findings import Page
from rollbook_site.model.settings import Settings
from tests.site.detect.books import book, page, table


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("Gain (2D6+6) × 5 luck, or 2d6+6 x 5.", "(2d6+6)*5 (2d6+6)*5"),
        ("It holds 1d4 × 1.000 Taler, 2d4 x 10 000 sous and 1d6*10gp.", "1d4*1000 2d4*10000 1d6*10"),
        ("Age is 12 + 2d6, and the purse 10 × d6.", "12+2d6 10*1d6"),
        ("Claws 2 x 1d4 or 2x1d6, at level 1 + 1d2 spells.", "1d4 1d6 1d2"),
        ("Roll 4d6kh3, 2d20kl1 or 4d6dl1.", "4d6kh3 2d20kl1 4d6dl1"),
        ("A wand, 1d8+2 - 3 uses, worth 2d6 × £10.", "1d8+2 2d6*10"),
        ("Just roll 1d6! Then 2d8.", "1d6 2d8"),
        ("Dice run d4-d12, and luck is d6-d6.", "1d4 1d12 1d6-1d6"),
        ("Heal 1d8 + 1 per level, 1d8+1/level, 1d6+2 per day or 1d6 + 1/2 level.", "1d8 1d8 1d6+2 1d6"),
        ("Roll 1d6 - 1-3: rain. Roll 1d6+1: then rest.", "1d6 1d6+1"),
        ("There are 2d6—3 of them asleep.", "2d6"),
        ("Roll d00, d666, d1000 and d88.", "1d100 d666 1d1000 1d8*10+1d8"),
        ("1d4/1d6 sanity, 1d6+1/1d8+1 damage, [2d6] or “d8”.", "1d4 1d6 1d6+1 1d8+1 2d6 1d8"),
        ("Wait...1d6 days.Then 1d4+1d4+1d4.", "1d6 1d4+1d4+1d4"),
        ("ダメージは２ｄ６＋１点、または1D100を振る。", "2d6+1 1d100"),
        ("造成2d6点伤害。 피해는 1d8이다.", "2d6 1d8"),
        ("Бросьте 2к6 или д20.", "2d6 1d20"),
        ("Slå 2T6 och sedan T20.", "2d6 1d20"),
        ("ارمِ 2d6 ثم ٣d٨", "2d6 3d8"),
        ("Lancez 1D100 puis 1d6PV.", "1d100 1d6"),
        ("The key to K12 is with the guard in W4, and you keep 5k3.", ""),
        ("Room D4 has vitamin D3, R2-D2, a Nikon D750 and the d20 System.", ""),
        ("See maps/2d6.png, 1d6@example.org, www.example.org/d20 and 550e8400-1d42-41d4-a716.", ""),
        ("Version 1.2d6, id_1d6, add6, 3d6e, 2d6_old and a PDF.", ""),
        ("Roll 999999999d6, 1d99999999, 0d6, 1d0 or 5000d6.", ""),
        ("The ring grants +1 to hit, and the axe +2 to hit and damage.", ""),
        ("Bite −1 to hit. *Melee Attack Roll:* +7, reach 5 ft.", "1d20-1 1d20+7"),
        ("A chance of 3 in 8, but not a 7-in-6 chance.", "1d8<=3"),
        ("Throw 2D+1 on the 3D map, with +1D for cover.", "2d6+1"),
        ("Roll six-sided dice: take 2d, or +1d.", ""),
        ("`dice: 1d20 + 2|nodice` `dice: 3d6!` `dice: nonsense` `dice: [[Loot^gems]]`", "1d20+2 3d6!"),
        ("<button>1d6</button><label>1d6</label><svg><text>1d6</text></svg><rb-roll>1d6</rb-roll> d4", "1d4"),
        ('<span class="arithmatex">2d6</span> <kbd>d6</kbd>', ""),
        ("1d6<br>+2 armour", "1d6"),
    ],
)
def test_rolls_in_prose(text, rolls):
    assert page(text)["rolls"] == rolls.split()


@pytest.mark.parametrize(
    ("options", "text", "rolls"),
    [
        ({"added_dice": "highest"}, "Claws (d8+d8), d6+d8+1 or 1d8+1d8", "{1d8,1d8}kh1 {1d6,1d8}kh1+1 1d8+1d8"),
        ({"die_letters": ["n"]}, "Heitä 2n6, ei 2d6.", "2d6"),
        ({"default_sides": 10}, "Swing for 2d+1 or 3D.", "2d10+1 3d10"),
        ({"default_sides": False}, "Throw 2D on six-sided dice.", ""),
        ({"to_hit": False, "chances": False}, "Bite +5 to hit, with a 1-in-6 chance.", ""),
    ],
)
def test_settings_change_the_reading(options, text, rolls):
    assert page(text, **options)["rolls"] == rolls.split()


def printed(found):
    return (found.element.tail if found.in_tail else found.element.text)[found.start : found.end]


def test_a_roll_across_markup_is_whole_and_sits_on_its_die():
    rolls = book("Take **2d6**+1, then 5 + *d4* and a 3d6 × 10 fine.").pages["index"].rolls
    assert [(found.expression, printed(found)) for found in rolls] == [
        ("2d6+1", "2d6"),
        ("5+1d4", "d4"),
        ("3d6*10", "3d6 × 10"),
    ]


def test_a_header_die_is_no_roll_even_in_a_body_row():
    got = page(table(" | ", "d4 | Find", "1-2 | 2d6 eels", "3-4 | Mud"))
    assert (got["rolls"], got["cell_rolls"]) == ([], ["2d6"])


PIECES = [
    *"dDWk0126%F+-–x×*/(),. \n",
    "d6",
    "2d",
    "10",
    "kh",
    "00",
    " to hit",
    " level",
    " per ",
    " and add ",
    " Wits",
    " keep the highest",
    "\u200b",
    "-in-",
    " chance",
    "<b>",
    "</b>",
    "ｄ",
    "٣",
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from(["sum", "highest"]))
def test_whatever_is_found_can_be_rolled(text, added_dice):
    linked = link_pages([Page("a.md", "a/", text, f"<p>{text}</p>")], Settings(added_dice=added_dice, default_sides=6))
    assert not linked.problems
    for found in linked.pages["a"].rolls:
        assert printed(found)
        for expression in (found.expression, found.dice or found.expression):
            roll(expression, variables={field.name: 2 for field in found.fields}, seed=1)
