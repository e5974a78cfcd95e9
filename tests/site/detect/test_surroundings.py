"""A roll accounts for what touches it. `<label>` is a field, and `!words` are not included."""

import json

import lxml.html
import pytest

from rollbook_mkdocs.project import Project
from rollbook_site.publish.annotate import annotate
from tests.site.detect.books import book, table
from tests.support.books import write_book


def rolls_in(text):
    return book(text).pages["index"].rolls


def described(found):
    fields = [f"<{field.label}>" for field in found.fields]
    return " ".join([found.dice or found.expression, *fields, *([f"!{found.omits}"] if found.omits else [])])


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("SV D12 W13 P14; Saves: D10, W11; **D**8 **W**9; D12/W13/P14; d12 w13 p14", ""),
        (table("A | B | C", "D12 | W13 | P14"), ""),
        ("Rettungswürfe: T12 S13 L14. Er hat W6 Zähne.", "1d6"),
        ("Rooms C3 and D4 use a d20-based, 2D6-based game. Sword D8, then D6 D10.", "1d8 | 1d6 | 1d10"),
        ("`dice: 1d4` + 1 foes, `dice: 1d6`x 10 gp, 2 + `dice: 1d4`, -`dice: 1d8`", "1d4+1 | 1d6*10 | 2+1d4 | -1d8"),
        ("`dice: 1d6` + `dice: 1d4`, `dice: 3d6!` + 2, `dice: 6d10`psychic", "1d6+1d4 | 3d6!+2 | 6d10"),
        ("[[1d10]] in, [[/r 1d6+2]], [[/roll 2d6 # Fire]]{Burn}, /roll 2d8+1", "1d10 | 1d6+2 | 2d6 | 2d8+1"),
        ("[[ 1d4 + 1 ]], [[2d6[fire]]], [[/damage 1d8 type=cold]], [[d6]] + 2", "1d4+1 | 2d6 | 1d8 | 1d6+2"),
        ("[[1d20+@{str}]], [[3d6>4]], [[/r 1d20+@mod]]{Attack}", "1d20+@str <@{str}> | 3d6 !>4"),
        ("**Frenzy:** +2 to hit while wounded. **Rage:** +2 to hit. Bless: +1 to hit, +1d4 damage.", "1d4"),
        ("- +2 to hit\n\n" + table("Position | Effect", "Flanking | +2 to hit"), ""),
        ("Attack: +3 to hit. **Claw:** +4 to hit for 1d6 damage.", "1d20+3 | 1d20+4 | 1d6"),
        ("Bite +7 vs. AC—5 damage. Gaze +4 vs Will.", "1d20+7 | 1d20+4"),
        ("Sword +3 vs. Dragons. He gets +2 vs. AC. Attack: Strength +2 vs. AC", ""),
        ("Roll 1d6 and add 2 to the result. Roll 2d6, then subtract one. Roll 1d8. Add 2.", "1d6+2 | 2d6-1 | 1d8+2"),
        ("Roll 1d6, adding 3, and multiply the total by 5. Add 2 to 1d4.", "(1d6+3)*5 | 1d4+2"),
        ("Roll 1d20 and add 1d4. Roll 2d6 and add them together.", "1d20+1d4 | 2d6"),
        ("Roll a d4 and add the number rolled to your save.", "1d4"),
        ("Roll 1d6 and add 1 for each ally. Roll 1d8 and double it.", "1d6 !add 1 for each ally | 1d8 !double it"),
        ("Würfle 1W6 und addiere 2. Lancez 1d6 et ajoutez 3 au résultat. Tira 1d6 y resta 1.", "1d6+2 | 1d6+3 | 1d6-1"),
        ("Rzuć 1k6 i dodaj 2 do wyniku. Бросьте 1d6 и прибавьте 3. Role 1d6 e some 4.", "1d6+2 | 1d6+3 | 1d6+4"),
        ("Tira 4d6, descartando el dado más bajo. Tira 4d6 y suma los tres dados más altos.", "4d6dl1 | 4d6kh3"),
        ("Lancez 4d6 en retirant le dé le plus faible. Role 4d6 e descarte o menor.", "4d6dl1 | 4d6dl1"),
        ("Würfle 4W6, wobei der niedrigste Würfel gestrichen wird. 4W6, beste drei Würfel.", "4d6dl1 | 4d6kh3"),
        ("Бросьте 4d6, отбросив наименьший результат. Tira 4d6 scartando il dado più basso.", "4d6dl1 | 4d6dl1"),
        (
            "4d6を振り、最も低い出目を除く。掷4d6，去掉最低的一个。Slå 4T6 och stryk den lägsta.",
            "4d6dl1 | 4d6dl1 | 4d6dl1",
        ),
        ("4d6 (best 3), 4d6 drop lowest + 2, 2d20 + STR, keep the highest.", "4d6kh3 | 4d6dl1+2 | 2d20kh1+@str <STR>"),
        ("In order, roll **3d6**.\n\nKeep the **two highest dice** results for a value.", "3d6kh2"),
        ("Roll 4d6 for each score (Might, Wits and Grace).\n\nDrop the low die in each roll.", "4d6dl1"),
        ("Roll 3d6.\n\n## Luck\n\nKeep the two highest dice.", "3d6"),
        ("Roll 2d6. If you have help, keep the highest. Roll 1d20. Use the higher roll.", "2d6 | 1d20"),
        ("Roll 2d6 for each side, and take the highest.", "2d6 !take the highest"),
        ("Foes roll two d20 when they flee. Roll 2d20 for the toll.", "2d20"),
        (
            "2d6+−1, 2d6 + (-2), 2d6 - -1, 20-1d6, 100 − 2d10, (−1d4)",
            "2d6-1 | 2d6-2 | 2d6+1 | 20-1d6 | 100-2d10 | -1d4",
        ),
        ("Acid - d4 targets, and Recovery +1d8 hp.", "1d4 | 1d8"),
        ("2d6\u200b + 1, 2\u200bd6, 2d\u20606+3, 1d8&shy;+2", "2d6+1 | 2d6 | 2d6+3 | 1d8+2"),
        ("1d6<!-- x --> + 2, 1d4<span hidden>+9</span>, 3d6 $\\cdot$ 10", "1d6+2 | 1d4 | 3d6*10"),
        ("It deals caster level × d6 damage, or d6 × level.", "(@caster_level)d6 <caster level> | 1d6*@level <level>"),
        ("2d6 fire damage per level (max 10d6)", "(2*@level)d6 <level> !max 10d6 | 10d6"),
        ("1d6 turns + 2 per level", "1d6+2*@level <level>"),
        ("(1d10 x Level) + Con mod", "1d10*@level+@con_mod <Level> <Con mod>"),
        ("1d6 + [Strength](#), 1d6 - your level", "1d6+@strength <Strength> | 1d6-@level <your level>"),
        ("Roll 2d6 on the table, adding your Rank.", "2d6+@rank <your Rank>"),
        ("2d6 + 1d4/round, and 7 (2d6) damage plus 3 (1d6) acid", "2d6 !+ 1d4/round | 1d4 | 2d6 | 1d6"),
        ("It weighs 20+(2D6×2), 3 × (1d4+1) or (1d6+1)/2.", "20+2d6*2 | 3*(1d4+1) | 1d6+1 !/2"),
        ("Claws (1d2+1) + 1 bite, 5D6×50, plus 4D6 rads", "1d2+1 | 5d6*50 | 4d6"),
        ("Take d6 damage to WIL for each six.", "1d6 !for each six"),
        ("Roll an extra d20 and count only the lower result.", "1d20 !count only the lower result"),
        ("Roll 1d6 and subtract ٣.", "1d6-3"),
        ("Roll 1d4 (or 1d8) plus your Might. Ajoutez 1 à votre d20.", "1d4+@might <your Might> | 1d20+1"),
        ("Deal d8 magic damage using your Proficiency.", "1d8 !using your Proficiency"),
        ("Rzuć dwiema kośćmi k20 i wybierz niższy wynik.", "2d20kl1"),
        ("1d8 damage per round. Roll 1d20 for each column.", "1d8 | 1d20"),
        (
            "Get Fate dice. Roll four dice and add your skill. She got -+0+, ---- or 1000.",
            "4dF+@skill <your skill> | 4dF",
        ),
        ("Roll four dice. <!-- Fate dice -->", ""),
    ],
)
def test_what_touches_a_roll(text, rolls):
    assert " | ".join(map(described, rolls_in(text))) == rolls


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("***Bite.*** *Attack:* +5 to hit. *Hit:* 7 (2d6) acid damage.", ["Bite: to hit", "Bite: acid damage"]),
        ("**Hit Points** 22 (4d8+4)\n**Morale:** 2d6", ["Hit Points", "Morale"]),
        ("4 HP, long claws (d8) or sling (d6)", ["long claws", "sling"]),
        (table("Weapon | Cost | Damage", "Halberd | 1d4 gp | 1d10"), ["Halberd: gp", "Halberd: Damage"]),
        (table(" | | Spells", "Level | XP | HD", "1 | 0 | 1d6"), [""]),
        ("## Luck\n\nRoll 3d6.", ["Luck"]),
        ("**Note:** Now and then the referee rolls a d20 secretly. Use d8s. Er hat 2W6 gewürfelt.", ["", "", ""]),
    ],
)
def test_names(text, names):
    assert [found.find_name() for found in rolls_in(text)] == names


def test_each_roll_records_its_rule():
    text = "1d6, `dice: 1d8`, 4d6 drop lowest, −1d4, 1d6 plus 2, d6 + STR, Xd6. Bite +1 to hit. A 1-in-6 chance."
    assert [found.rule for found in rolls_in(text)] == [
        *("dice", "marked dice", "qualified dice", "signed dice", "modifier in words"),
        *("named modifier", "named count", "attack", "chance"),
    ]


def test_the_button_carries_all_that_was_read():
    text = "**Burn:** −\u200b1d6 + your level + poison. `dice: 1d4` + 1 [[/r 2d6]]{<b>Hurt}"
    text += "\n\nWith advantage, keep the lower."
    page = lxml.html.fromstring(annotate(book(text).pages["index"], "", ""))
    burn, span, inline = page.iter("rb-roll")
    assert [burn.get(f"data-{name}") for name in ("dice", "name", "omits")] == ["-1d6+@level", "Burn", "+ poison"]
    assert json.loads(burn.get("data-fields")) == {"level": {"label": "your level", "start": "0"}}
    assert [roll.text_content() for roll in (burn, span, inline)] == ["−\u200b1d6", "1d4", "<b>Hurt"]
    assert page.find(".//rb-page").get("data-advantage") == "low"


def test_a_note_named_like_dice_is_still_linked(tmp_path):
    found = Project(write_book(tmp_path, {"index.md": "[[d66]] and [[d6]]", "d66.md": "Digits"})).check()[0]
    assert ([roll.expression for roll in found.pages["index"].rolls], found.problems) == (["1d6"], ())
