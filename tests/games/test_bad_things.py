from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bad_things.moves import (
    UNTRAINED,
    Degree,
    any_move,
    make_move,
    open_session,
    pull_hook,
    recover,
    spend,
    strike_deal,
)
from bad_things.quick import quick_fugitive
from bad_things.sheets import (
    PRISONER_HOOK,
    Fugitive,
    Hook,
    MoveRulings,
    Skill,
    Stat,
    StolenShip,
    Threat,
    be_alien,
    choose_stats,
    extra_skill,
    first_skill,
)
from rollbook import Dice, RollbookError, rule_odds
from rollbook_mkdocs.testing import book_tables

STAT_OF = {50: Stat.BRAWN, 40: Stat.INTELLECT, 30: Stat.SPIRITUALISM}
AS_WRITTEN = MoveRulings()


@pytest.fixture(scope="module")
def tables():
    return book_tables("docs/bad-things")


def pilot(rating):
    return Fugitive(skills=[Skill("Piloting", rating)] if rating else [Skill("Knives")])


def fly(stat, rating, face, rulings=AS_WRITTEN):
    dice, skill = Dice(faces=[face] if face else []), "Piloting" if rating else UNTRAINED
    return make_move(dice, pilot(rating), rulings, STAT_OF[stat], skill, "Piloting", choose_to_fail=not face)


def escaped():
    return first_skill(Fugitive(), "Knives", "Varga").state


@pytest.mark.parametrize(
    ("major", "minor", "stats", "pools"),
    [
        (Stat.BRAWN, Stat.INTELLECT, (50, 40, 30), (5, 4, 3)),
        (Stat.SPIRITUALISM, Stat.BRAWN, (40, 30, 50), (4, 3, 5)),
    ],
)
def test_boosts_give_stats_and_full_pools(major, minor, stats, pools):
    hero = choose_stats(Fugitive(), "Ixa", major, minor).state
    assert (hero.brawn, hero.intellect, hero.spiritualism) == stats
    assert (hero.health, hero.clarity, hero.sanity) == pools


def test_boosts_stack_only_by_house_rule():
    with pytest.raises(RollbookError, match="different stats"):
        choose_stats(Fugitive(), "Ixa", Stat.BRAWN, Stat.BRAWN)
    assert list(escaped().replace(minor=Stat.BRAWN).problems()) == ["Put the two boosts on different stats."]
    assert choose_stats(Fugitive(), "Ixa", Stat.BRAWN, Stat.BRAWN, may_stack=True).state.health == 6


def test_a_fugitive_starts_with_one_to_three_skills():
    assert "at least one skill" in next(Fugitive().problems())
    hero = escaped()
    assert hero.hooks == (Hook(PRISONER_HOOK, "Varga", "Knives"),)
    for skill in ("Surgery", "Lying"):
        hero = extra_skill(hero, skill, "A debt", "Oum").state
    assert ([skill.rating for skill in hero.skills], len(hero.hooks), list(hero.problems())) == ([15] * 3, 3, [])
    with pytest.raises(RollbookError, match="at most 3"):
        extra_skill(hero, "Cooking", "A debt", "Oum")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (("Lying", "", "Oum"), "its hook"),
        (("Lying", "A debt", " "), "its character"),
        (("knives", "A", "B"), "already"),
    ],
)
def test_an_extra_skill_is_new_and_has_a_hook_and_a_character(typed, reason):
    with pytest.raises(RollbookError, match=reason):
        extra_skill(escaped(), *typed)


def test_no_step_overwrites_a_fugitive_who_has_taken_it():
    named = choose_stats(Fugitive(), "Ixa").state
    assert choose_stats(named, "Ixia").state.name == choose_stats(escaped(), "Ixia").state.name == "Ixia"
    for played in (named.replace(health=1), first_skill(named, "Knives", "Varga").state):
        with pytest.raises(RollbookError, match="Ixa has taken step 1"):
            choose_stats(played, "Bob")
    with pytest.raises(RollbookError, match="taken step 4"):
        be_alien(be_alien(named, "A plant", "Live on light", "Run"), "A gas", "Float", "Lift")


def test_a_typed_skill_is_never_ignored():
    with pytest.raises(RollbookError, match="chose Piloting but typed Knives"):
        make_move(Dice(faces=[90]), pilot(15), AS_WRITTEN, skill="Piloting", new_skill="Knives")


def test_an_alien_has_a_gift_and_a_lack():
    assert list(be_alien(escaped(), "A plant", "Live on light", "Run").problems()) == []
    assert "all three" in next(escaped().replace(alien="A plant").problems())


@pytest.mark.parametrize(
    ("stat", "skill", "face", "degree", "after", "new_hooks"),
    [
        (50, 15, 14, Degree.SUCCESS, 15, 0),
        (50, 15, 15, Degree.PARTIAL, 15, 0),
        (50, 15, 49, Degree.PARTIAL, 15, 0),
        (50, 15, 50, Degree.FAILURE, 20, 0),
        (30, 45, 40, Degree.PARTIAL, 45, 0),
        (40, None, 14, Degree.PARTIAL, 15, 1),
        (40, None, 15, Degree.PARTIAL, None, 0),
        (40, None, 77, Degree.FAILURE, 5, 0),
        (40, 5, 10, Degree.PARTIAL, 5, 0),
        (50, 15, None, Degree.FAILURE, 20, 0),
        (50, 100, 100, Degree.FAILURE, 100, 0),
    ],
)
def test_moves(stat, skill, face, degree, after, new_hooks):
    moved = fly(stat, skill, face)
    rating = after and Skill("Piloting", after)
    assert (moved.result, moved.state.skill("Piloting"), len(moved.state.hooks)) == (degree, rating, new_hooks)


@pytest.mark.parametrize("face", [1, 99])
def test_a_move_before_there_is_a_fugitive_changes_nothing(face):
    assert make_move(Dice(faces=[face]), Fugitive(), AS_WRITTEN, skill=UNTRAINED).state == Fugitive()


@settings(derandomize=True, deadline=None)
@given(st.integers(0), st.integers(1, 3), st.sampled_from(["", " ", "Varga"]))
def test_every_quick_fugitive_is_legal(tables, seed, skills, commander):
    hero = quick_fugitive(Dice(seed), tables, commander, skills)
    assert (list(hero.problems()), sorted(map(hero.stat, Stat)), bool(hero.name)) == ([], [30, 40, 50], True)
    assert [(skill.name, skill.rating) for skill in hero.skills] == [(hook.skill, 15) for hook in hero.hooks]
    assert [hook.trouble == PRISONER_HOOK for hook in hero.hooks] == [True] + [False] * (skills - 1)
    assert hero.health + hero.clarity + hero.sanity == 12


def test_house_rules():
    assert fly(50, 15, 15, MoveRulings(ties_count=True)).result is Degree.SUCCESS
    assert fly(40, None, 14, MoveRulings(learn_at_once=True)).result is Degree.SUCCESS
    strict = MoveRulings(only_chosen_failures=True)
    assert [fly(50, 15, face, strict).state.skills[0].rating for face in (90, None)] == [15, 20]


def test_typing_a_known_skill_uses_it_and_typing_none_still_teaches():
    typed = make_move(Dice(faces=[90]), pilot(15), AS_WRITTEN, skill=UNTRAINED, new_skill=" piloting")
    assert typed.state.skills == pilot(20).skills
    blank = make_move(Dice(faces=[90]), pilot(15), AS_WRITTEN, skill=UNTRAINED)
    assert blank.state.skills[1] == Skill("Unnamed skill 2", 5)


@pytest.mark.parametrize(
    ("stat", "skill", "chances"),
    [
        (50, 15, "7/50 7/20 51/100"),
        (40, 15, "7/50 1/4 61/100"),
        (30, 15, "7/50 3/20 71/100"),
        (30, 45, "29/100 3/20 14/25"),
        (40, 0, "0 39/100 61/100"),
    ],
)
def test_exact_odds(stat, skill, chances):
    for found in (
        rule_odds(any_move, rulings=AS_WRITTEN, stat=stat, skill=skill),
        rule_odds(
            make_move,
            hero=pilot(skill),
            rulings=AS_WRITTEN,
            stat=STAT_OF[stat],
            skill="Piloting" if skill else UNTRAINED,
        ),
    ):
        assert [found.chances.get(degree.value, 0) for degree in reversed(Degree)] == [*map(Fraction, chances.split())]


def test_the_chance_of_learning():
    assert Fraction(sum(len(fly(40, None, face).state.hooks) for face in range(1, 101)), 100) == Fraction(7, 50)


def test_spending():
    assert spend(Fugitive(), "sanity").state.sanity == 2
    with pytest.raises(RollbookError, match="0 Sanity"):
        spend(Fugitive(sanity=0), "sanity")


@pytest.mark.parametrize(("before", "face", "after"), [(4, 1, 4), (1, 1, 3), (1, 20, 2), (1, 90, 1)])
def test_recovering(before, face, after):
    hero = pilot(15).replace(clarity=before)
    assert recover(Dice(faces=[face]), hero, AS_WRITTEN, "clarity", 2, skill="Piloting").state.clarity == after


def test_a_patient_recovers_and_the_healer_learns_from_failure():
    healer, patient = pilot(15).replace(health=1), Fugitive(health=2)
    treated, failed = (recover(Dice(faces=[n]), healer, AS_WRITTEN, skill="Piloting", patient=patient) for n in (1, 90))
    assert treated.state == (healer, patient.replace(health=3))
    assert failed.state == (healer.replace(skills=pilot(20).skills), patient)


def test_only_unresolved_hooks_are_pulled():
    hero = Fugitive(hooks=[Hook("Paid", "Oum", resolved=True), Hook("Owed", "Tal")])
    assert rule_odds(pull_hook, hero=hero).chances == {"Owed": 1}


def test_openers(tables):
    ship = StolenShip(threats=[Threat("Pirates"), Threat("The widow")])
    assert open_session(Dice(faces=[2]), tables, ship).result == "The food is running out"
    assert open_session(Dice(faces=[2]), tables, ship, "an old Threat").result == "The widow"


@pytest.mark.parametrize(
    ("goods", "price"), [("A month's food", 1), ("Diamond necklace", 1), ("Special weapon", 2), ("Spaceship", 10)]
)
def test_trade_never_goes_into_debt(tables, goods, price):
    ship = strike_deal(tables, StolenShip(), "sell", goods).state
    assert (ship.trade, strike_deal(tables, ship, "buy", goods).state.trade) == (price, 0)
    with pytest.raises(RollbookError, match="the crew has"):
        strike_deal(tables, ship, "buy", goods, price + 1)
