"""Starfaring d20: checks, the sheet, training and the opt-in rules."""

from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollbook import Dice, RollbookError, rule_odds
from rollbook_mkdocs.testing import book_tables
from starfaring.adult import EnduranceContest, Partner, starfaring_fertility
from starfaring.character import Build, Starfarer, Weapon
from starfaring.feats import (
    ask_quartermaster,
    break_limit,
    finish_starfaring_mission,
    starfarer_check,
    starfarer_fall,
    starfarer_meditate,
    starfarer_sneak,
    train_starfarer,
)
from starfaring.recruit import create_starfarer
from starfaring.rolls import Check, charm_someone, check_a_score, oppose_scores

TABLES = book_tables(Path(__file__).parents[2] / "docs/starfaring")
CAPPED = {"role": "Commando", "coiled_muscle": True, "genes": "Enhanced", "trained": 40}
FIT = {"coiled_muscle": True, "genes": "Enhanced", "health": "Healthy", "exercise": "Strict regimen"}


def hero(**values):
    build = Build(**{name: values.pop(name) for name in Build._fields if name in values})
    return Starfarer.from_raw({}, TABLES).replace(build=build, **values)


def faces(*shown):
    return Dice(faces=shown)


def chance_of_success(function, **arguments):
    found = rule_odds(function, **arguments)
    assert found.exact
    return sum(chance for result, chance in found.chances.items() if result.startswith("Success"))


@pytest.mark.parametrize(
    ("shown", "options", "result"),
    [
        ([11], {}, Check.SUCCESS),
        ([12], {}, Check.FAILURE),
        ([20], {}, Check.TRIUMPH),
        ([1], {}, Check.DISASTER),
        ([20], {"swap_naturals": True}, Check.DISASTER),
        ([1], {"swap_naturals": True}, Check.TRIUMPH),
        ([], {"score": 10, "take_ten": True}, Check.FAILURE),
        ([], {"score": 11, "take_ten": True}, Check.SUCCESS),
        ([15, 4], {"edge": "advantage"}, Check.SUCCESS),
        ([15, 4], {"edge": "disadvantage"}, Check.FAILURE),
        ([1, 15], {"edge": "advantage"}, Check.FAILURE),
    ],
)
def test_skill_checks_against_12(shown, options, result):
    assert check_a_score(faces(*shown), **options).result is result


def test_exact_odds_of_checks_and_contests():
    assert chance_of_success(check_a_score, score=12) == Fraction(11, 20)
    assert chance_of_success(check_a_score, score=12, swap_naturals=True) == Fraction(11, 20)
    assert chance_of_success(check_a_score, score=12, edge="advantage") == Fraction(319, 400)
    assert chance_of_success(oppose_scores) == Fraction(19, 40)


def test_armour_hinders_stealth_with_or_without_a_searcher():
    sneak = hero(tech=14, armour="heavy")
    assert starfarer_sneak(faces(9), TABLES, sneak)[:2] == (Check.FAILURE, {"Needed under": 9})
    assert starfarer_sneak(faces(10, 10), TABLES, sneak, searcher=8).details == {"Totals": "19 against 18"}


def test_climbing_counts_whole_hundreds_of_force_and_load():
    climber = hero(luck=9, racial_force=35, load=120)
    assert starfarer_check(faces(10), climber, "Climbing")[:2] == (Check.SUCCESS, {"Needed under": 11})


def test_only_the_military_requisition():
    assert ask_quartermaster(faces(9), hero(service="military")).result is Check.SUCCESS
    assert ask_quartermaster(faces(), hero()).result == "Military only"


@pytest.mark.parametrize(
    ("shown", "scores", "result", "totals"),
    [
        ((1, 10), (23, 10), "Success, BUT a snag", "24 against 20"),
        ((20, 12), (3, 14), "Failure, BUT a boon", "23 against 26"),
        ((10, 8), (5, 7), "Failure", "15 against 15"),
        ((20, 8), (5, 7), "Success, AND a boon", "25 against 15"),
        ((1, 8), (5, 7), "Failure, AND worse", "6 against 15"),
    ],
)
def test_opposed_rolls(shown, scores, result, totals):
    assert oppose_scores(faces(*shown), *scores)[:2] == (result, {"Totals": totals})


def test_libido_lowers_resistance_to_charm_no_further_than_zero():
    outcome = charm_someone(faces(2), persona=4, their_resistance=8, their_libido=12)
    assert outcome[:2] == ("Success", {"Totals": "6 against 0"})


@pytest.mark.parametrize(
    ("values", "force", "bonus", "spaces"),
    [
        ({**FIT, "racial_force": 25}, 400, "+4", 7),
        ({"role": "Vanguard", "past": "Military training", "health": "Healthy"}, 200, "+2", 5),
        ({"racial_force": 14, "android": True, "exercise": "Normal regimen", "genes": "Enhanced"}, 240, "+2", 5),
        (CAPPED, 600, "+6", 9),
        ({**CAPPED, "steroids": True, "armour": "heavy"}, 750, "+7", 9),  # armour does not help a throw
        ({"racial_force": 75}, 750, "+7", 10),
        ({**CAPPED, "racial_force": 26, "trained": 80}, 1200, "+12", 15),
        ({"racial_force": 1, "past": "Service injury"}, 0, "+0", 3),
    ],
)
def test_physical_force(values, force, bonus, spaces):
    built = hero(**values)
    assert (built.melee_and_lifting, built.melee_damage, built.throw) == (force, bonus, f"{spaces} spaces")


def test_caps_and_perks():
    assert [hero(racial_force=base).force_cap for base in (10, 11, 14, 15, 25, 26)] == [600, 700, 700, 1000, 1000, None]
    assert hero(racial_force=29).perks == "None yet"
    assert hero(racial_force=80).perks == "Two-handed pair at −3\nHeavy pair at −8\nIgnores blast knockback"
    assert hero(racial_force=50, traits={"Zax"}).perks == "Two-handed pair at −3\nHeavy pair at −3"


@pytest.mark.parametrize(
    ("rank", "force", "spaces"), [("Novice", 110, 4), ("Average", 320, 6), ("Master", 830, 11), ("Omega", 1550, 18)]
)
def test_psionic_force(rank, force, spaces):
    psychic = hero(psionic_class=rank, psionic=10)
    assert (psychic.psionic_force, psychic.psionic_throw) == (force, f"{spaces} spaces")


@pytest.mark.parametrize(
    ("spaces", "band", "damage", "checks_luck"),
    [
        (1, "Melee", 0, False),
        (3, "Short", 6, False),
        (4, "Medium", 9, False),
        (6, "Medium", 15, False),
        (7, "Long", 18, True),
        (9, "Long", 24, True),
        (10, "Extreme", 27, True),
    ],
)
def test_range_and_falling(spaces, band, damage, checks_luck):
    assert TABLES.look_up("Range bands", spaces).text == band
    fall = starfarer_fall(faces(15), TABLES, hero(), spaces, record=True)
    assert (fall.state.wounds, "broken bones" in fall.result) == (damage, checks_luck)
    assert "broken" not in starfarer_fall(faces(15), TABLES, hero(carbonite_bones=True), spaces).result


def test_iq():
    rolled = hero(role="Support", racial_iq=60).roll_iq(faces(6, 5, 2, 3, 20, 18, 17, 16, 9, 4)).state
    assert (rolled.iq, rolled.extra_skills, rolled.replace(studied=50).extra_skills) == (160, 1, 1)
    assert hero(racial_iq=60, other_iq=85).roll_iq(faces(*[1] * 7)).state.starting_iq == 72 + 7


def test_limit_breaker():
    outcome = break_limit(faces(10), hero(racial_force=25), record=True)
    assert (outcome.result, outcome.state.wounds) == ("Force 350", 5)
    assert break_limit(faces(10), hero()).state == ()


def test_heavy_armour_lengthens_no_throw():
    armoured = hero(racial_force=25, armour="heavy")
    details = break_limit(faces(1), armoured).details
    assert (details["Throw"], details["Damage bonus"]) == (armoured.throw, "+3")


@given(st.integers(0), st.none() | st.sampled_from(TABLES.rows("Classes")))
def test_every_recruit_is_legal(seed, role):
    made, example = create_starfarer(Dice(seed), TABLES, role=role).state, hero()
    raised = [getattr(made, stat) - getattr(example, stat) for stat in ("accuracy", "persona", "tech", "luck")]
    assert (sum(raised), min(raised) >= 0, list(made.problems())) == (6, True, [])
    assert (made.role, bool(made.name), made.hp) == (role or made.role, True, 20)
    class_dice = int(TABLES.look_up("Classes", made.role, "IQ dice").text[0])
    assert 66 + class_dice <= made.starting_iq <= 180 + 6 * class_dice
    assert 0 < made.physical_force <= made.force_cap


def test_the_weakest_recruit_can_still_lift_something():
    made = create_starfarer(faces(3, 1, 4, 3, *[1] * 13), TABLES, "Ada", "Outlaw").state
    assert made.physical_force == 40


def test_hit_points_and_spending_luck():
    states = [hero(wounds=wounds).hit_points for wounds in (19, 20, 39, 40)]
    assert states == ["1 of 20", "0 of 20, Unconscious", "-19 of 20, Unconscious", "-20 of 20, Flatline"]
    saved = hero(wounds=45).avert_flatline(2).state
    assert (saved.hp, saved.luck) == (-19, 8)
    with pytest.raises(RollbookError, match="avert a Flatline"):
        saved.avert_flatline()


def test_the_sheet_names_its_problems():
    assert list(hero().problems()) == []
    assert len(list(hero(load=101, weapons=(Weapon(), Weapon())).problems())) == 2
    with pytest.raises(RollbookError, match="damage dice of Pistol"):
        list(hero(weapons=(Weapon(damage="lots"),)).problems())


def test_training_spends_the_missions_points():
    veteran = finish_starfaring_mission(faces(5), hero()).state
    with pytest.raises(RollbookError, match="Spend what is left"):
        finish_starfaring_mission(faces(5), veteran)
    for training in ("Mental Resistance", "IQ", "Force"):
        veteran = train_starfarer(veteran, training).state
    assert (veteran.mental_resistance, veteran.iq, veteran.physical_force, veteran.points) == (13, 1, 110, 2)
    failed, passed = (starfarer_meditate(faces(face), veteran, 2, 15) for face in (13, 14))
    assert (failed.result, failed.state.points, passed.result) == ("No breakthrough", 0, "A new psionic ability")


@pytest.mark.parametrize(
    ("values", "training", "reason"),
    [
        ({"points": 1}, "Tech", "1 to spend"),
        ({"points": 6, "starting_iq": 299}, "IQ", "stops at IQ 300"),
        ({"points": 6, "trained": 49}, "Force", "capped at 600"),
    ],
)
def test_training_stops_at_its_limits(values, training, reason):
    assert train_starfarer(hero(**values), training, 1).state.points == values["points"] - 1
    with pytest.raises(RollbookError, match=reason):
        train_starfarer(hero(**values), training, 2)


@pytest.mark.parametrize(
    ("shown", "prowess", "before", "after", "result"),
    [
        ((5, 14), 19, Partner(), Partner(), "No change"),
        ((6, 14, 6), 19, Partner(), Partner(lost=6), "The second partner loses 6 Endurance"),
        ((9, 12, 8), 20, Partner(lost=6, depletions=2), Partner(depletions=3), "The first partner wins"),
    ],
)
def test_endurance_contest(shown, prowess, before, after, result):
    outcome = EnduranceContest(first=Partner(prowess), second=before, agreed=True).play_round(faces(*shown))
    assert (outcome.result, outcome.state.second, outcome.state.active) == (result, after, "second")


def test_the_contest_needs_agreement_and_stopping_withdraws_it():
    stopped = EnduranceContest(agreed=True).stop().state
    with pytest.raises(RollbookError, match="both agree"):
        stopped.play_round(faces(10, 10))


@pytest.mark.parametrize(
    ("luck", "fertility", "factors", "target", "shown", "result", "chance"),
    [
        (8, 2, set(), 10, [9], "No conception", Fraction(10, 19)),
        (8, 2, set(), 10, [10, 11], "Conception", Fraction(10, 19)),
        (10, 3, {"Barrier", "Birth control"}, 20, [20], "Conception", Fraction(1, 20)),
        (10, 3, {"Barrier", "Birth control"}, 20, [19], "No conception", Fraction(1, 20)),
        (4, 2, {"Heat or cycle", "Fertility pills"}, -4, [1], "Conception", 1),
    ],
)
def test_fertility(luck, fertility, factors, target, shown, result, chance):
    arguments = {"tables": TABLES, "luck": luck, "fertility": fertility, "factors": factors}
    assert starfaring_fertility(faces(*shown), **arguments)[:2] == (result, {"Target": target})
    assert rule_odds(starfaring_fertility, **arguments).chances["Conception"] == chance


@pytest.mark.parametrize(
    ("species", "special", "result"),
    [
        ("Incompatible", "None", "No conception"),
        ("Same species", "Cannot conceive", "No conception"),
        ("Enabling augment", "Cannot conceive", "Conception"),
    ],
)
def test_species_decide_whether_there_is_a_check(species, special, result):
    assert starfaring_fertility(faces(20), TABLES, species=species, special=special).result == result
