"""Characters, actions, vehicles and combat in the Hyperspace Sea."""

from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hyperspace_sea.actions import SeaNpc, sea_action, sea_confrontation, sea_rivalry
from hyperspace_sea.characters import (
    ATTRIBUTES,
    Possession,
    Training,
    Voyager,
    advance_voyager,
    create_voyager,
    skill_step,
    skills_taught,
)
from hyperspace_sea.combat import Combatant, SeaBattle, sea_fight, sea_join_as_pilot, sea_join_on_foot, sea_leave
from hyperspace_sea.vehicles import SeaVehicle, sea_piloting
from rollbook import Dice, RollbookError, roll, rule_odds
from rollbook_mkdocs.testing import book_tables


@pytest.fixture(scope="module")
def tables():
    return book_tables(Path(__file__).parents[2] / "docs/hyperspace-sea")


def pc(score, health=13, **more):
    return Combatant("Ione", "PC", score, health=health, **more)


def npc(score, name="Guard", **more):
    return Combatant(name, "NPC", score, **more)


def fight(tables, faces, side_a, side_b, **more):
    dice, battle = Dice(faces=faces), SeaBattle(side_a=side_a, side_b=side_b, **more)
    outcome = sea_fight(dice, tables, battle)
    dice.finish()
    return outcome


def healths(outcome):
    return [[one.health for one in outcome.state.roster(side)] for side in "AB"]


@pytest.mark.parametrize(
    ("face", "proficiency", "ds", "pool", "before", "result", "after"),
    [
        (12, 4, 16, "Health", 13, "Success", 13),
        (7, 4, 16, "Health", 13, "Failure", 8),
        (1, 12, 12, "Health", 13, "Failure", 12),
        (20, 1, 25, "Reputation", 8, "Success", 8),
        (18, 4, 16, "Reputation", 9, "Success", 12),
        (2, 1, 20, "Finances", 11, "Failure", -6),
        (4, 3, 20, "Health", 13, "Fatal failure", 0),
        (18, 4, 16, "Health", 5, "Success", 5),
        (15, 4, 16, "Finances", -6, "Success", -3),
        (2, 1, 20, "Reputation", 12, "Failure", 0),
    ],
)
def test_an_action_costs_or_restores_the_pool_at_risk(tables, face, proficiency, ds, pool, before, result, after):
    hero = Voyager(**{pool.lower(): before})
    outcome = sea_action(Dice(faces=[face]), tables, hero, "None", modifier=proficiency, ds=ds, risk=pool)
    assert (outcome.result, outcome.state.score(pool)) == (result, after)


@pytest.mark.parametrize(
    ("proficiency", "task", "twentieths"),
    [
        (3, {"difficulty": "Easy"}, 12),
        (3, {"difficulty": "Average"}, 8),
        (3, {"difficulty": "Tough"}, 4),
        (0, {"ds": 25}, 1),
        (15, {"ds": 12}, 19),
    ],
)
def test_the_odds_of_an_action(tables, proficiency, task, twentieths):
    found = rule_odds(sea_action, tables=tables, hero=Voyager(), attribute="None", modifier=proficiency, **task)
    assert found.chances["Success"] == Fraction(twentieths, 20)


def test_proficiency_takes_one_of_each_source():
    hero = Voyager(skills=[Training("Civics", 2), Training("Survival")], possessions=[Possession("Cube")] * 2)
    assert hero.proficiency("Willpower", "Civics", "Cube", -1).total == 3


def test_sleep_and_chits_restore_up_to_the_maximum_but_the_dead_stay_dead():
    hero = Voyager(health=2, finances=-4)
    assert (list(hero.problems()), hero.sleep().state.health) == (["Hounded by debt collectors"], 13)
    assert [hero.spend_chits(value).state.finances for value in (5, 50)] == [1, 11]
    with pytest.raises(RollbookError, match="is dead"):
        Voyager(health=0).sleep()


@pytest.mark.parametrize(
    ("face", "loser", "health"), [(15, SeaNpc, 5), (10, SeaNpc, 10), (5, Voyager, 8), (20, SeaNpc, 0)]
)
def test_the_loser_of_a_confrontation_takes_the_difference(face, loser, health):
    outcome = sea_confrontation(Dice(faces=[face]), Voyager(), SeaNpc(willpower=14), modifier=3)
    assert (type(outcome.state), outcome.state.health) == (loser, health)


def test_two_players_compare_totals_and_the_loser_takes_the_difference():
    hero, rival = Voyager(name="Ione"), Voyager(name="Brakka")
    assert sea_rivalry(Dice(faces=[10, 9]), hero, 2, 3) == ("Stalemate", {}, ())
    assert sea_rivalry(Dice(faces=[4, 9]), hero, -1, 3, rival=rival) == ("You lose", {}, hero.replace(health=4))
    assert sea_rivalry(Dice(faces=[9, 4]), hero) == ("You win", {"They lose": "5 Health"}, ())
    assert sea_rivalry(Dice(faces=[9, 4]), hero, risk="Finances", rival=rival).state == rival.replace(finances=6)


def create(tables, **choices):
    return create_voyager(Dice(seed=1), tables, **choices).state


def test_creation_sets_pools_and_the_background_skill(tables):
    hero = create(tables, name="Ione", background="Sage", best="Strength", second="Willpower")
    assert (hero.dexterity, hero.health, hero.reputation, hero.finances) == (1, 13, 11, 12)
    assert (hero.skills, hero.civilisation) == ((Training("Philosophy", 2),), "Pantheonic Planetary States")


@given(st.integers(0), st.data())
def test_every_new_voyager_is_legal_and_has_what_was_chosen(tables, seed, data):
    best, second = data.draw(st.permutations([*ATTRIBUTES, None, None]))[:2]
    skill = data.draw(st.none() | st.sampled_from(tables.rows("Skill list")))
    hero = create_voyager(Dice(seed), tables, skill=skill, best=best, second=second).state
    assert (list(hero.problems()), hero.level, bool(hero.name), len(hero.possessions)) == ([], 1, True, 1)
    assert [hero.health, hero.reputation, hero.finances] == [10 + hero.score(name) for name in ATTRIBUTES]
    assert [hero.score(name) for name in (best, second) if name] == [3] * bool(best) + [2] * bool(second)
    (known,) = hero.skills
    assert known == Training(skill or known.skill, skill_step(tables, known.skill))
    assert known.skill in skills_taught(tables, hero.background)
    assert skill or hero.civilisation


def test_choices_that_do_not_fit_together_are_refused(tables):
    assert list(Voyager(strength=3, dexterity=3, willpower=1).problems())
    with pytest.raises(RollbookError, match="different attributes"):
        create(tables, best="Strength", second="Strength")
    with pytest.raises(RollbookError, match="teaches Melee fighting or Ranged fighting"):
        create(tables, background="Hunter", skill="Civics")


def test_every_skill_has_a_bonus_and_every_background_a_skill(tables):
    assert sorted(skill_step(tables, skill) for skill in tables.rows("Skill list")) == [1] * 12 + [2] * 12
    assert all(create(tables, background=calling).skills[0].bonus for calling in tables.rows("Backgrounds"))
    own = create(tables, background="Your own", skill="Civics")
    assert (own.skills, own.civilisation) == ((Training("Civics", 2),), "")


def test_the_variant_background_keeps_the_better_die(tables):
    hero = create(tables, background="Sage", best="Strength", advantage=True)
    assert sea_action(Dice(faces=[2, 13]), tables, hero, skill="Philosophy").details["Total"] == "16 against DS 16"


@pytest.mark.parametrize(("skill", "before", "after"), [("Civics", 6, 8), ("Civics", 7, 8), ("Survival", 1, 2)])
def test_a_level_raises_a_skill_and_a_pool(tables, skill, before, after):
    hero = advance_voyager(tables, Voyager(skills=[Training(skill, before)]), skill, "Finances").state
    assert (hero.level, hero.skills[0].bonus, hero.finances, hero.max_finances) == (2, after, 12, 12)


def test_raising_an_attribute_leaves_its_pool_alone(tables):
    hero = advance_voyager(tables, Voyager(), "Dexterity", "Health").state
    assert (hero.dexterity, hero.max_reputation, hero.health, hero.max_health) == (3, 12, 14, 14)


@pytest.mark.parametrize("name", ["Strength", "Civics"])
def test_nothing_rises_past_eight(tables, name):
    with pytest.raises(RollbookError, match="limit of 8"):
        advance_voyager(tables, Voyager(strength=8, skills=[Training("Civics", 8)]), name)


@pytest.mark.parametrize(("level", "is_offered"), [(2, False), (3, True), (4, False), (6, True)])
def test_every_third_level_may_teach_a_skill_instead(tables, level, is_offered):
    hero = Voyager(level=level - 1)
    if is_offered:
        learnt = advance_voyager(tables, hero, "Strength", new_skill="Civics").state
        assert learnt == hero.replace(level=level, skills=[Training("Civics", 2)])
    else:
        with pytest.raises(RollbookError, match="no new skill"):
            advance_voyager(tables, hero, "Strength", new_skill="Civics")


def test_the_vehicle_bonus_rounds_down():
    bonuses = [SeaVehicle(comms=score).bonus("Comms") for score in (8, 10, 12, 13, 15, 16, 20)]
    assert bonuses == [-1, 0, 0, 1, 1, 2, 3]


def test_a_failed_piloting_roll_costs_hull_and_then_every_life_aboard(tables):
    assert sea_piloting(Dice(faces=[7]), tables, Voyager(), SeaVehicle()).state.hull == 6
    hero, craft = sea_piloting(Dice(faces=[7]), tables, Voyager(), SeaVehicle(hull=4)).state
    assert (hero.health, craft.hull) == (0, 0)


@pytest.mark.parametrize(("one_way", "loss"), [(False, "21"), (True, "13")])
def test_scale_applies_to_a_pilots_confrontation(tables, one_way, loss):
    outcome = sea_piloting(Dice(faces=[9]), tables, Voyager(), SeaVehicle(), opponent="Terra", ds=15, one_way=one_way)
    assert outcome.details["Opponent loses"] == loss


def test_outnumbered(tables):
    outcome = fight(tables, [15, 3, 1], [pc(5)], [npc(12), npc(12)])
    assert (outcome.result, outcome.details["Totals"]) == ("Side B wins", "A 20, B 28")
    assert healths(outcome) == [[5], [10, 10]]


def test_damage_beyond_the_targets_is_wasted(tables):
    outcome = fight(tables, [18, 5, 2, 1], [pc(6), npc(14)], [npc(12), npc(12, "Boss")], targets_a=" boss,")
    assert outcome.details == {"Totals": "A 43, B 27", "Damage": "Boss takes 10: dead. 6 wasted."}
    assert healths(outcome) == [[13, 10], [10, 0]]


def test_targets_fall_in_the_order_named(tables):
    outcome = fight(tables, [18, 5, 2, 1], [pc(6), npc(14)], [npc(12), npc(12, "Boss")], targets_a="Boss, Guard")
    assert healths(outcome)[1] == [4, 0]


def test_a_tie_goes_to_the_only_side_with_a_player(tables):
    outcome = fight(tables, [13, 3], [pc(4)], [npc(14)])
    assert (outcome.result, healths(outcome)) == ("Side A wins", [[13], [10]])
    assert fight(tables, [3, 3], [npc(14)], [npc(14)]).result == "Stalemate"
    assert fight(tables, [3, 3], [pc(4)], [pc(4)]).result == "Stalemate"


def test_scale_in_combat(tables):
    sides = [pc(4, scale="Space")], [npc(16, scale="Terra")]
    scale = "Ione: 15 × 2 counts as 30. Guard: 19 × 1/2 counts as 9."
    damage = "Guard takes 10: destroyed with all aboard. 11 wasted."
    assert fight(tables, [11, 3], *sides).details == {"Totals": "A 30, B 9", "Scale": scale, "Damage": damage}
    assert fight(tables, [11, 3], *sides, one_way=True).details["Totals"] == "A 30, B 19"


def test_each_combatant_is_scaled_alone_by_its_own_target(tables):
    mixed = [npc(12, number=2), npc(12, aim="On foot")], [npc(10, scale="Terra"), npc(10)]
    assert fight(tables, [1, 1, 1, 1, 1], *mixed).details["Totals"] == "A 25, B 33"


def test_a_group_falls_one_by_one(tables):
    outcome = fight(tables, [6, 1, 1, 1], [npc(47)], [npc(12, number=3)])
    assert outcome.details["Damage"] == "Guard takes 14: 1 dead, 1 down to 6, 1 unhurt."
    assert [(one.number, one.health) for one in outcome.state.side_b] == [(1, 6), (1, 10)]


def test_each_front_has_its_own_result(tables):
    outcome = fight(tables, [19, 1, 1, 6], [pc(4), npc(12, front="Magical")], [npc(14, front="Magical"), npc(14)])
    assert (outcome.result, healths(outcome)) == ("Main: Side A wins. Magical: Side B wins", [[13, 3], [10, 2]])


def test_natural_rolls_add_a_twist_but_totals_decide(tables):
    lost, won = fight(tables, [20, 1], [pc(0)], [npc(25)]), fight(tables, [1, 1], [pc(20)], [npc(12)])
    assert (lost.result, won.result) == ("Side B wins", "Side A wins")
    assert ("rolled a 20" in lost.details["Twist"], "rolled a 1," in won.details["Twist"]) == (True, True)
    assert "Twist" not in fight(tables, [20, 1], [pc(4)], [npc(12)]).details


def test_the_odds_of_a_duel(tables):
    battle = SeaBattle.from_raw({}, tables).replace(side_a=[pc(4)], side_b=[npc(14)])
    found = rule_odds(sea_fight, tables=tables, battle=battle)
    assert (found.chances["Side A wins"], battle.chances) == (Fraction(3, 8), "A wins 37.5%, B wins 62.5%")


def test_those_who_join_take_the_damage_on_their_own_sheets(tables):
    first, second = Voyager(health=2), Voyager()
    battle = SeaBattle(side_b=[npc(14)])
    for hero, side in ((first, "B"), (first, "A"), (second, "A")):
        battle = sea_join_on_foot(hero, battle, side=side).state
    battle = sea_fight(Dice(faces=[2, 2, 1]), tables, battle).state
    assert [one.hero.health for one in battle.members] == [0, 10]
    assert sea_fight(Dice(faces=[12, 1]), tables, battle).details["Totals"] == "A 15, B 15"
    assert [one.hero.is_same_as(second) for one in sea_leave(first, battle).state.members] == [True]


@pytest.mark.parametrize(("face", "hull", "health"), [(10, 6, 13), (2, 0, 0)])
def test_a_pilot_dies_only_with_their_vehicle(tables, face, hull, health):
    battle = sea_join_as_pilot(Voyager(), SeaVehicle(), SeaBattle(side_b=[npc(14, scale="Space")])).state
    (member,) = sea_fight(Dice(faces=[face, 3]), tables, battle).state.members
    assert (member.craft.hull, member.hero.health) == (hull, health)


def test_a_name_with_a_comma_can_be_targeted(tables):
    enemies = [npc(1, "Vex"), npc(1, "Vex, the Red"), npc(1, "Guard")]
    assert healths(fight(tables, [17, 1, 1, 1], [pc(4)], enemies, targets_a="guard,vex ,the red, Vex"))[1] == [10, 5, 0]


@given(st.lists(st.integers(1, 6), min_size=1, max_size=4), st.sampled_from([1, 3, Fraction(1, 2), Fraction(1, 4)]))
def test_a_fight_scales_as_its_odds_do(shown, times):
    group = npc(13, number=len(shown))
    assert group.scaled(roll(group.dice(), faces=shown), times) == roll(group.dice(times), faces=shown).total


@pytest.mark.parametrize(
    ("side_a", "more", "message"),
    [
        ([], {}, "nobody to fight"),
        ([pc(4)], {"targets_a": "Gaurd"}, "nobody of that name"),
        ([pc(4, front="Ranged")], {}, "no target on the Ranged front"),
        ([pc(4, number=2)], {}, "entry of their own"),
    ],
)
def test_a_battle_that_cannot_be_fought_says_why(tables, side_a, more, message):
    with pytest.raises(RollbookError, match=message):
        fight(tables, [], side_a, [npc(14)], **more)
