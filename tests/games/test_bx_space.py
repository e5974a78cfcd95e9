from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bx_space.checks import (
    ELSEWHERE,
    Check,
    endure,
    make_test,
    meet_virus,
    saving_throw,
    ship_save,
    suit_save,
    system_save,
    work_on_system,
)
from bx_space.combat import attack, blast, fire_cannon, reload_weapon, stun, weapon_damage
from bx_space.quick import quick_spacer
from bx_space.sheets import TEST_NUMBERS, Carried, RocketShip, SpaceOptions, Spacer
from rollbook import Dice, RollbookError, odds, rule_odds
from rollbook_mkdocs.testing import book_tables

D100, D20 = SpaceOptions(), SpaceOptions(die="d20")


@pytest.fixture(scope="module")
def tables():
    return book_tables("docs/bx-space")


def faces(*shown):
    return Dice(faces=[face for face in shown if face])


def chance(result, function, tables, options=D100, **arguments):
    return rule_odds(function, tables=tables, options=options, **arguments).chances.get(result, 0)


@pytest.mark.parametrize(
    ("level", "number", "needs", "needs_on_d20", "face", "modifier", "result", "exact"),
    [
        (1, 4, 71, 15, 71, 0, "Success", "3/10"),
        (3, 4, 71, 15, 70, 0, "Failure", "3/10"),
        (0, 9, 51, 11, 51, 0, "Success", "1/2"),
        (4, 3, 66, 14, 66, 0, "Success", "7/20"),
        (4, 2, 76, 16, 75, 0, "Failure", "1/4"),
        (9, -3, 96, 20, 96, 0, "Success", "1/20"),
        (0, 0, 96, 20, 100, -5, "Failure", "0"),
    ],
)
def test_tests(tables, level, number, needs, needs_on_d20, face, modifier, result, exact):
    made = make_test(faces(face), tables, D100, level, number, modifier)
    assert (made.result, made.details["Total"]) == (result, f"{face + modifier}, needing {needs} on d100")
    assert make_test(faces(1), tables, D20, level, number).details["Total"] == f"1, needing {needs_on_d20} on d20"
    for options in (D100, D20):
        found = chance("Success", make_test, tables, options, level=level, number=number, modifier=modifier)
        assert found == Fraction(exact)


def test_smoothing_changes_only_high_levels(tables):
    smooth = SpaceOptions(smoothed=True)
    assert [make_test(faces(71), tables, smooth, level, 2).result for level in (3, 4)] == ["Failure", "Success"]


def test_both_dice_give_the_same_odds_everywhere(tables):
    cases = [(make_test, {"level": level, "number": n}) for level, n in product((0, 1, 4), TEST_NUMBERS)]
    saves = product(tables.rows("Character saves"), tables.rows("Save columns"))
    cases += [(saving_throw, {"character_class": kind, "save": save}) for kind, save in saves]
    for function, arguments in cases:
        on_d100, on_d20 = (rule_odds(function, tables=tables, options=die, **arguments) for die in (D100, D20))
        assert on_d100 == on_d20


def test_conversion(tables):
    assert [Check.of(tables, D20, needs).needs for needs in (1, 5, 6, 71, 96, 100)] == [1, 1, 2, 15, 20, 20]
    with pytest.raises(RollbookError, match="steps of 5"):
        Check.of(tables, D20, 71, 3)


@pytest.mark.parametrize(
    ("kind", "save", "how", "face", "result", "exact"),
    [
        ("Dwarf", "Suit puncture", "needing 46", 46, "Saved", "11/20"),
        ("Fighter", "Blast", "needing 61", 60, "Failed", "2/5"),
        ("Magic User", "Repair", "needing 61", 61, "Saved", "2/5"),
        ("Cleric", "No air", "needing 81", 80, "Failed", "1/5"),
        ("Elf", "Window", "needing 71", 71, "Saved", "3/10"),
        ("Robot", "Vacuum", "immune", None, "Saved", "1"),
        ("Robot", "Repair", "needing 56", 55, "Failed", "9/20"),
    ],
)
def test_saves(tables, kind, save, how, face, result, exact):
    made = saving_throw(faces(face), tables, D100, kind, save)
    assert made.result == result
    assert how in made.details["Save"]
    assert chance("Saved", saving_throw, tables, character_class=kind, save=save) == Fraction(exact)


@pytest.mark.parametrize(
    ("kind", "face", "result", "exact"), [("Warship", 46, "It survives", "11/20"), ("Pirate", 60, "Damaged", "2/5")]
)
def test_ship_saves(tables, kind, face, result, exact):
    assert ship_save(faces(face), tables, D100, kind).result == result
    assert chance("It survives", ship_save, tables, ship_class=kind) == Fraction(exact)


@pytest.mark.parametrize(
    ("feet", "fire", "ammo", "face", "total", "damage", "exact", "left"),
    [
        (10, "Spray", 20, 51, 66, 8, "1/2", 10),
        (11, "Single", 20, 65, 65, None, "7/20", 19),
        (50, "Burst", 5, 66, 66, 3, "7/20", 0),
    ],
)
def test_shots(tables, feet, fire, ammo, face, total, damage, exact, left):
    hero = Spacer(weapons=[Carried(ammo=ammo)])
    shot = attack(faces(face, damage), tables, hero, D100, "1. Blaster", fire, feet, 5)
    assert (shot.result, shot.details.get("Damage")) == ("Hit" if damage else "Miss", damage)
    assert (shot.details["Total"], shot.state.weapons[0].ammo) == (f"{total}, needing 66 on d100", left)
    for options in (D100, D20):
        assert chance("Hit", attack, tables, options, hero=hero, fire=fire, feet=feet, target=5) == Fraction(exact)


@pytest.mark.parametrize(
    ("carried", "feet", "fire", "reason"),
    [
        (Carried(), 51, "Single", "Out of range"),
        (Carried(), 4, "Single", "Too close"),
        (Carried(form="Extended", ammo=4), 80, "Burst", "ammunition"),
        (Carried(), 20, "Two arrows", "a burst or a spray"),
        (Carried("Bow"), 20, "Two arrows", "options"),
        (Carried("Bow"), 20, "Burst", "shoots arrows"),
        (Carried("Crossbow"), 20, "Two arrows", "one bolt"),
    ],
)
def test_refused_shots(tables, carried, feet, fire, reason):
    with pytest.raises(RollbookError, match=reason):
        attack(Dice(1), tables, Spacer(weapons=[carried]), D100, f"1. {carried.weapon}", fire, feet, 5)


def test_bows_claws_and_reloading(tables):
    hero = Spacer(weapons=[Carried("Bow"), Carried("Robot claw", ammo=0), Carried("Firearm", ammo=0, bullets=30)])
    volley = attack(faces(56, 2), tables, hero, SpaceOptions(rapid_bows=True), "1. Bow", "Three arrows", 20, 5)
    assert (volley.result, volley.state.weapons[0].ammo) == ("Hit", 17)
    swipe = attack(faces(66, 6), tables, hero, D100, "2. Robot claw", "Spray", 0, 5)
    assert (swipe.details["Damage"], swipe.state) == (6, hero)
    assert reload_weapon(tables, hero, "3. Firearm").state.weapons[2].ammo == 30


@pytest.mark.parametrize(
    ("source", "shown", "damage"),
    [("Grenade", (3, 4, 60), 7), ("Grenade", (3, 4, 61), 3), ("Mine", (6, 6, 6, 5, 61), 11)],
)
def test_blasts(tables, source, shown, damage):
    assert blast(faces(*shown), tables, D100, source).result == f"{damage} damage"


def test_the_odds_of_a_grenade(tables):
    chances = rule_odds(blast, tables=tables, options=D100).chances
    assert sum(chances[f"{damage} damage"] for damage in range(7, 13)) == Fraction(7, 20)


def test_plain_damage_is_a_d6_and_half_is_at_least_one(tables):
    plain = SpaceOptions(variable_damage=False)
    assert blast(faces(1, 99), tables, plain, "Bomb").result == "1 damage"
    assert [chance("1 damage", weapon_damage, tables, each) for each in (D100, plain)] == [
        odds(die).probability(1) for die in ("d8", "d6")
    ]


def test_stunners(tables):
    assert stun(faces(75, 1, 3), tables, D100).details["Turns"] == 4
    assert stun(faces(13), tables, D100, paralysis_save=13).result == "Saved"
    turns = [stun(faces(1, *shown), tables, D100).details["Turns"] for shown in product(range(1, 5), repeat=2)]
    assert Fraction(turns.count(5), len(turns)) == Fraction(1, 4)
    for target in ({"saves_as": "Elf"}, {"saves_as": "Robot"}, {"large": True}):
        assert chance("Immune", stun, tables, **target) == 1


def test_paralysis_stops_attacks_until_it_ends(tables):
    hero = Spacer(paralysis=2)
    with pytest.raises(RollbookError, match="paralysed"):
        attack(Dice(1), tables, hero, D100, "1. Blaster")
    assert (hero.paralysed_turn_passes().state.paralysis, hero.end_paralysis().state.paralysis) == (1, 0)


def test_hazards(tables):
    hero = Spacer(most_hit_points=12)
    hurt = endure(faces(65, 1, 30, 2, 6, 1), tables, hero, D100, "Vacuum", 3)
    assert (hurt.result, hurt.state.hit_points, hurt.state.rounds_exposed) == ("9 damage", 3, 3)
    glowing = endure(faces(15, 14, 5), tables, hero, D20, "Radiation", 2)
    assert (glowing.result, glowing.details["Time"], glowing.state.turns_exposed) == ("5 damage", "20 minutes", 2)
    assert endure(faces(4), tables, hero, D100, "No air", may_save=False).result == "4 damage"
    assert [suit_save(faces(face), tables, hero, D100).state.punctured for face in (55, 56)] == [True, False]


@pytest.mark.parametrize(
    ("hero", "ignored"),
    [(Spacer(), []), (Spacer(breathes=False), ["No air"]), (Spacer(character_class="Robot"), ["Vacuum", "No air"])],
)
def test_who_ignores_a_hazard(tables, hero, ignored):
    hazards = ("Vacuum", "No air", "Radiation")
    assert [each for each in hazards if endure(Dice(1), tables, hero, D100, each).result == "Immune"] == ignored


def test_viruses(tables):
    assert meet_virus(faces(75, 3), tables, D100, harm="1d4").details["Damage"] == 3
    cases = product(("Fighter", "Robot"), ("biological", "software"))
    results = [meet_virus(faces(1), tables, D100, *case).result for case in cases]
    assert results == ["Infected", "Immune", "Immune", "Infected"]


def test_a_system_is_damaged_and_repaired(tables):
    ship = system_save(faces(55), tables, RocketShip(), D100, "Computer").state
    assert ship.named(damaged=True) == ["Computer"]
    mended = work_on_system(faces(66), tables, ship, D100, "Fighter", "Repair", "Computer", 5)
    assert (mended.details["Hours"], mended.state.named(damaged=True)) == (Fraction(5, 2), [])
    assert work_on_system(faces(55), tables, ship, D100, "Fighter", "Salvage", ELSEWHERE, 5).details["Hours"] == 5


def test_a_cannon_holds_one_shot(tables):
    shot = fire_cannon(faces(56, 8), tables, RocketShip(), D100)
    assert shot.details["Damage"] == 8
    with pytest.raises(RollbookError, match="empty"):
        fire_cannon(Dice(1), tables, shot.state, D100)


def test_the_sheet_reads_the_tables(tables):
    elf = Spacer.from_raw({"character_class": "Elf", "level": 4}, tables)
    saves = elf.puncture_or_salvage, elf.gadget_or_blast, elf.vacuum_or_repair, elf.radiation_or_window
    assert (*saves, elf.virus_or_no_air, elf.level_band) == (56, 61, 61, 71, 71, "Level 4+")
    assert elf.test_row.splitlines()[0] == "9, roll 36 or more"
    assert list(elf.replace(weapons=[Carried(ammo=21)]).problems()) == ["The Blaster holds only 20."]


@pytest.mark.parametrize(("save", "needs"), [("Blast", 56), ("Repair", 61), ("No air", 71), ("Vacuum", 66)])
def test_the_shifted_columns_move_only_the_second_row_of_saves(tables, save, needs):
    saved = saving_throw(faces(50), tables, SpaceOptions(shifted_saves=True), "Fighter", save)
    assert f"needing {needs} " in saved.details["Save"]


def test_a_cannon_may_blast_ships(tables):
    options = SpaceOptions(cannon_blasts_ships=True)
    assert fire_cannon(faces(99, 6, 6, 6, 5), tables, RocketShip(), options).details["Damage"] == 23


@settings(derandomize=True, deadline=None)
@given(st.integers(0))
def test_every_quick_spacer_is_legal(tables, seed):
    hero = quick_spacer(Dice(seed), tables)
    most = {"Dwarf": 8, "Fighter": 8, "Cleric": 6, "Elf": 6, "Halfling": 6, "Magic User": 4, "Thief": 4}
    assert (list(hero.problems()), hero.level, bool(hero.name)) == ([], 1, True)
    assert 1 <= hero.hit_points == hero.most_hit_points <= most[hero.character_class]
    assert hero.weapons[0].ammo == hero.weapons[0].load(tables)
