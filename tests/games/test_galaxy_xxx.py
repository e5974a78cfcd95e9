"""Galaxy XXX: worked cases, played through the rules that the pages use."""

from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from galaxy_xxx.advance import GalaxyHeroPool, advance_voyeur, choose_consequence, use_consequence
from galaxy_xxx.cast import CastMember, GalaxyCast
from galaxy_xxx.dice import GalaxyBangs, GalaxyRulings
from galaxy_xxx.duel import Duellist, HentaDuel, Stranger, reveal_tactics, start_henta_duel
from galaxy_xxx.henta import change_heat, heat_check, heat_encounter, henta_power, restore_energy
from galaxy_xxx.moments import (
    BIPEDAL_DIE,
    Teammate,
    galaxy_moment,
    galaxy_scene,
    malfunction_check,
    malfunctions,
    quick_bangs,
    repair_gear,
    sabotage_gear,
    second_chance,
    target_number_roll,
    tinker_with_gear,
)
from galaxy_xxx.parts import Gear, Heat, Power, Specialty
from galaxy_xxx.quick import quick_voyeur
from galaxy_xxx.voyeur import TRAITS, Voyeur
from rollbook import Dice, RollbookError, rule_odds
from rollbook_mkdocs.testing import book_tables

TABLES = book_tables(Path(__file__).parents[2] / "docs/galaxy-xxx")
LAST, RULINGS = GalaxyBangs(), GalaxyRulings()
FAILS = "GM's Consequence"


def voyeur(**values):
    """Unless changed, a Human with Tech 4 and 2 in the other Traits."""
    return Voyeur.from_raw({}, TABLES).replace(**values)


def play(rule, faces, *arguments, **options):
    dice = Dice(faces=faces)
    outcome = rule(dice, *arguments, **options)
    dice.finish()
    return outcome


def chance(rule, wanted, **arguments):
    found = rule_odds(rule, **arguments)
    assert found.exact
    return sum(share for result, share in found.chances.items() if result.startswith(wanted))


@pytest.mark.parametrize(
    ("d10s", "d6s", "needed", "made", "result"),
    [
        ([8, 8, 5, 4], [3, 2], 1, 2, "Success, 1 spare"),
        ([8, 2], [], 1, 1, "Success"),
        ([6, 8], [], 1, 1, "Success"),
        ([5], [4], 1, 0, FAILS),
        ([10], [], 1, 1, "Success"),
        ([9, 9, 9], [], 2, 1, FAILS),
        ([9, 9], [1, 1], 2, 2, "Success"),
        ([8, 7, 3], [1, 1], 2, 2, "Success"),
        ([], [], 1, 0, FAILS),
    ],
)
def test_moments(d10s, d6s, needed, made, result):
    hero = voyeur(talk=0, raises=["Talk"] * len(d10s))
    for outcome in (
        play(quick_bangs, d10s + d6s, len(d10s), len(d6s), needed),
        play(galaxy_moment, d10s + d6s, hero, LAST, "Talk", needed, other=len(d6s)),
    ):
        assert (outcome.result, outcome.details["Bangs"].made) == (result, made)


@pytest.mark.parametrize(
    ("target", "faces", "result"),
    [
        (20, [9, 7, 4], "Success"),
        (15, [8, 6], FAILS),
        (15, [9, 6, 5, 5], "Success, 1 spare"),
        (25, [10, 9, 6, 6, 4], "Success, 1 spare"),
        (23, [10, 8, 4], FAILS),
        (20, [9, 9, 2], "Success"),
    ],
)
def test_target_numbers(target, faces, result):
    assert play(target_number_roll, faces, RULINGS, len(faces), 0, target).result == result


def test_the_switch_turns_a_target_into_bangs():
    switched = GalaxyRulings(whole_bangs=True)
    assert play(target_number_roll, [9, 7], switched, 2, 0, 15).result == FAILS
    assert play(target_number_roll, [10, 10], switched, 2, 0, 20).result == "Success"


@pytest.mark.parametrize(
    ("faces", "fails"), [("1,1,5,7", True), ("1 1 5 5", False), ("1 4 7", False), ("1", True), ("1 1 1 6 6", True)]
)
def test_malfunction(faces, fails):
    assert malfunction_check(faces) == ("Malfunction" if fails else "No malfunction")


@pytest.mark.parametrize(("name", "budget"), [("Pansexual", 12), ("Bisexual", 10), ("Monosexual", 8), ("Asexual", 5)])
def test_budget(name, budget):
    assert voyeur(orientation=name).budget() == budget


def created(points, ranks_bought, **values):
    """Every free choice is made, and the one-point purchases go on the first Specialty."""
    free = {"details": "a, b, c, d, e", "kinks": "f, g, h, i, j", "powers": [Power("Overwhelm"), Power("Lift", 3)]}
    hero = voyeur(**dict(zip(map(str.lower, TRAITS), points, strict=True)), **free, **values)
    slots = enumerate(hero.free_specialties_left)
    return hero.replace(specialties=[Specialty(f"S{n}", trait, 1 + ranks_bought * (n == 0)) for n, trait in slots])


def test_a_jnx_spends_all_twelve_points():
    hero = created([2, 3, 1, 2, 2], 5, species="Jnx", raises=["Action"], benefits=["Agile", "Sensual", "Henta Adept"])
    assert list(hero.problems()) == ["Step 6: spend 3 more points on Powers."]
    hero = hero.replace(powers=[*hero.powers, Power("Nova", 3)])
    assert [hero.trait(trait) for trait in TRAITS] == [3, 5, 1, 2, 2]
    assert (sum(map(hero.specialty_slots, TRAITS)), hero.energy, list(hero.problems())) == (6, 5, [])
    assert hero.bonus_points == "12 of 12 bonus points spent: Trait 3, Benefit 4, Specialty 5"


def test_characters_that_break_a_limit():
    choices = {"species_bonus": "Split", "orientation": "Monosexual", "benefits": ["Adaptable", "Bipedal"]}
    human = created([3, 1, 0, 3, 3], 5, raises=["Sex"], **choices)
    assert list(human.problems()) == ["Step 8: you have spent 10 bonus points, and have only 8."]
    with pytest.raises(RollbookError, match=r"Action must be at most 3"):
        created([4, 2, 2, 1, 1], 5, species="Nomessa", orientation="Asexual")
    choices = {"species": "Habasha", "orientation": "Bisexual", "benefits": ["Flexible"]}
    habasha = created([2, 2, 1, 2, 3], 7, raises=["Tech"], **choices)
    assert list(habasha.problems()) == ["Tech is 6, but Traits stop at 5."]


def test_what_bonus_points_pay_for():
    assert voyeur(powers=[Power("Overwhelm", 4)]).purchases() == {"Power": 1}
    kit = [*voyeur().gear, Gear("Ship"), Gear("Medpac", improvements=("Speed",)), Gear("Rope"), Gear("Hat")]
    assert voyeur(gear=kit, heat=[Heat("Io", 3, 3, 1)]).purchases() == {"Gear": 2, "Heat": 2}


def test_each_species_offers_benefits_that_the_book_lists():
    benefits = TABLES.rows("Benefits")
    assert len(benefits) == 39
    assert all(TABLES.look_up("Benefits", name).text for name in benefits)
    offered = {name for species in TABLES.rows("Species bonuses") for name in voyeur(species=species).own_benefits()}
    assert len(offered & set(benefits)) == len(offered) == 17


@pytest.mark.parametrize(("points", "players", "each", "banked"), [(3, 3, 1, 0), (4, 5, 0, 4), (11, 4, 2, 3)])
def test_splitting_the_pool(points, players, each, banked):
    outcome = GalaxyHeroPool(points=points, players=players).split_the_pool()
    assert (outcome.result.split()[0], outcome.state[0].points) == (str(each), banked)


def test_the_pool_grows_with_consequences_and_spare_bangs():
    with pytest.raises(RollbookError, match="empty"):
        GalaxyHeroPool().unheroic_act()
    hero, pool = choose_consequence(voyeur(), GalaxyHeroPool(), "Limp").state
    pool = use_consequence(hero, pool, "Limp").state
    last, pool = GalaxyBangs(spare=3).add_a_detail().state.give_the_rest(pool).state
    assert (last.spare, pool.points, pool.unheroic_act().state.points) == (0, 4, 3)
    assert use_consequence(hero, pool, "Limp", drop=True).state.consequences == ()


@pytest.mark.parametrize(
    ("purchase", "cost", "field", "last"),
    [
        ("Trait: Sex", 6, "raises", "Sex"),
        ("Benefit: Bipedal", 4, "benefits", "Bipedal"),
        ("Specialty: new, in Talk", 2, "specialties", Specialty("New", "Talk")),
        ("Specialty: Lie", 2, "specialties", Specialty("Lie", "Talk", 2)),
        ("Power: Overwhelm", 2, "powers", Power("Overwhelm", 2)),
        ("Power: Nova", 2, "powers", Power("Nova")),
        ("Gear: new", 2, "gear", Gear("New")),
        ("Gear: Team interface + Speed", 2, "gear", Gear("Team interface", improvements=("Speed",))),
    ],
)
def test_advancement(purchase, cost, field, last):
    hero = voyeur(finished=True, hero_points=cost, specialties=[Specialty("Lie", "Talk")])
    after = advance_voyeur(hero, purchase, "New").state
    assert (after.hero_points, getattr(after, field)[-1]) == (0, last)
    with pytest.raises(RollbookError, match=f"costs {cost}"):
        advance_voyeur(hero.replace(hero_points=cost - 1), purchase, "New")


def test_a_late_adept_still_gains_three_ranks():
    hero = advance_voyeur(voyeur(species="Jnx", finished=True, hero_points=4), "Benefit: Henta Adept").state
    for _ in range(3):
        hero = advance_voyeur(hero, "Power: Nova").state
    with pytest.raises(RollbookError, match="costs 2"):
        advance_voyeur(hero, "Power: Nova")


@pytest.mark.parametrize(
    ("current", "minimum", "their_sex", "change", "after"),
    [(3, 3, 4, 0, 3), (1, 1, 4, 2, 3), (3, 1, 4, 2, 4), (2, 2, 4, -1, 2), (3, 3, 1, 1, 3)],
)
def test_heat(current, minimum, their_sex, change, after):
    hero = voyeur(heat=[Heat("Io", their_sex, current, minimum)])
    assert change_heat(hero, "Io", change).state.heat[0].current == after


def test_a_heat_check_counts_matches_and_an_eighth_person_takes_a_place():
    hero = voyeur(kinks="Blue hair, green eyes, blue skin, tall, shy", heat=[Heat(name) for name in "ABCDEFG"])
    details = "blue hair,Green  eyes, blue skin, short"
    with pytest.raises(RollbookError, match="whose place"):
        heat_check(hero, "Io", 4, details)
    assert heat_check(hero, "Io", 4, details, "A").state.heat == (*hero.heat[1:], Heat("Io", 4, 3, 3))


def test_in_an_encounter_their_roll_moves_your_heat():
    hero = voyeur(heat=[Heat("Io", 3, 2, 1)])
    outcome = play(heat_encounter, [9, 9, 2, 5, 5, 5, 4], hero, RULINGS, "Io", matched=1)
    assert (outcome.result, outcome.state.heat[0].current) == ("Only you succeed", 1)


def test_recovery():
    outcome = play(restore_energy, [10, 7, 3, 2], voyeur(heat=[Heat("Io", 3, 2, 1)]), LAST, "Io", missing=1)
    assert (outcome.result, outcome.details["Bangs"].made) == ("Partner regains 1", 2)
    assert outcome.state[0].heat == (Heat("Io", 3, 2, 2, been_together=True),)
    hero = voyeur(heat=[Heat("Io", 3, 0, 0, been_together=True)])
    outcome = play(restore_energy, [4, 5], hero, LAST, "Io", missing=3)
    assert (outcome.result, outcome.state[0].heat) == (FAILS, hero.heat)
    assert play(restore_energy, [10, 10], hero, LAST, hurried=True).result == "Partner regains 1"


def test_a_saved_teammate_is_read_and_marked():
    hero, io = voyeur(kinks="tall, shy"), voyeur(name="Io", species="Jnx", details="shy, calm", energy=1)
    hero = heat_check(hero, teammate=io).state
    assert hero.heat == (Heat("Io", 4, 1, 1),)
    hero, _, io = play(restore_energy, [10, 7, 3], hero, LAST, teammate=io).state
    assert (io.energy, hero.heat[0].been_together) == (3, True)


def test_the_pool_is_built_from_the_sheet():
    hero = voyeur(
        benefits=["Warlike", "Quick", "Adorable"],
        specialties=[Specialty("Pistols", "Action", 2)],
        gear=[Gear("Gun", improvements=("Accuracy", "Speed"))],
        heat=[Heat("Io", 3, 1)],
    )
    outcome = galaxy_moment(Dice(1), hero, LAST, "Action", 1, "Pistols", "Gun", "Io", boost=True)
    assert (outcome.details["Pool"].notation, outcome.details["Speed"]) == ("2d10 + 10d6", 2)
    assert outcome.state[0].energy == 1
    with pytest.raises(RollbookError, match="no Energy"):
        galaxy_moment(Dice(1), hero.replace(energy=0), LAST, boost=True)


def test_gear_breaks_unless_a_reroll_saves_it():
    hero, last = play(
        galaxy_moment, [1, 7, 1], voyeur(gear=[Gear("Gun", improvements=("Reliability",))]), LAST, tool="Gun"
    ).state
    with pytest.raises(RollbookError, match="broken"):
        galaxy_moment(Dice(1), hero, last, tool="Gun")
    outcome = play(second_chance, [9], hero, last, "Reroll a 1 on a d10")
    assert (outcome.result, outcome.state[0].gear[0].marks) == ("Success", 0)
    with pytest.raises(RollbookError, match=r"no Bipedal die or reroll"):
        second_chance(Dice(1), *outcome.state, "Reroll a 1 on a d6")


def test_repair_tinkering_and_sabotage():
    hero = voyeur(gear=[Gear("Gun", "Coil, Coil", 1, ("Speed",)), Gear("Radio")])
    assert [item.marks for item in play(repair_gear, [2] * 5, hero, LAST, "Gun", "Radio").state[0].gear] == [0, 1]
    assert play(tinker_with_gear, [8, 4, 1, 1], hero, LAST, RULINGS, "Gun").result == FAILS
    improved = play(tinker_with_gear, [9, 6, 5, 5, 2], hero, LAST, RULINGS, "Gun").state[0].gear[0]
    assert (improved.rank, improved.bonus_dice, improved.components) == (3, 2, "Coil, Coil, Supercharger")
    with pytest.raises(RollbookError, match="any further"):
        tinker_with_gear(Dice(1), hero.replace(tech=0, gear=[improved]), LAST, RULINGS, "Gun")
    assert play(sabotage_gear, [9, 6, 5, 5], hero).result == "2 Components disabled"


def test_a_scene_merges_dice_and_leaves_what_it_cannot_clear():
    faces, helpers = [9, 9, 1, 2, 3, 1], (Teammate(1, 1),)
    outcome = play(galaxy_scene, faces, voyeur(), LAST, traits={"Action", "Talk"}, teammates=helpers)
    assert (outcome.result, outcome.details["Consequences from"]) == ("2 of 3 cleared", ["Fleeing villain"])


@pytest.mark.parametrize("power", TABLES.rows("Powers"))
def test_each_power_with_one_spare_bang(power):
    takes_heat = power in ("Arouse", "Come Hither", "Inspire", "Lift", "Overwhelm", "Repel", "Telepathy")
    hero = voyeur(species="Jnx", powers=[Power(power, 2)], energy=3)
    faces = [8, 8, 5, 4, 3, 1] + [1] * takes_heat
    outcome = play(henta_power, faces, hero, LAST, RULINGS, power, their_heat=1)
    assert outcome.result == "Success, 1 spare"
    assert outcome.state[0].energy == {"Absorb": 4, "Arouse": 2, "Quickness": 2}.get(power, 3)
    most = {"Come Hither": 20, "Nova": 20, "Repel": 20, "Arouse": None}.get(power, 2)
    assert outcome.details.get("With every spare Bang") == most
    assert outcome.details.get("Added to TNs against you") == (29 if power == "Resist" else None)


def test_powers_with_a_target_number_or_a_free_bang():
    hero = voyeur(species="Jnx", powers=[Power("Shield"), Power("Telepathy")])
    shield = play(henta_power, [10, 9, 6, 6, 4], hero, LAST, RULINGS, "Shield", covered=3, paid=1)
    assert (shield.result, shield.details["TN"], shield.state[0].energy) == ("Success, 1 spare", 25, 3)
    assert play(henta_power, [1] * 5, hero, LAST, RULINGS, "Telepathy", touching=True).result == "Success"
    assert play(henta_power, [4] * 5, hero, LAST, RULINGS, "Telepathy", harder=13, touching=True).result == FAILS


def test_the_cast_falls_at_its_rank():
    cast = GalaxyCast(members=[CastMember("Guard", "Nobody"), CastMember("Baron", "Villain", 3)])
    assert cast.deliver("Guard").result == "Guard: out of the Scene"
    assert cast.promote("Guard").state.deliver("Guard").result == "Guard: 1 Bang to go"
    assert cast.deliver("Baron", 2).state.deliver("Baron", 2).result == "Baron: Helpless"


def phase(a, b, tactics, faces, **boosts):
    duel = HentaDuel(sides=[a._replace(previous="Protect"), b], **boosts)
    for tactic in tactics.split():
        duel = duel.choose(tactic).state
    return play(reveal_tactics, faces, TABLES, duel)


@pytest.mark.parametrize(
    ("a", "b", "tactics", "faces", "energy", "carries", "result"),
    [
        ((4, 3), (2, 2), "Attack Feint", [5, 4, 3, 2, 9, 4], [4, 1], "A", "A wins the phase"),
        ((3, 2, 1), (3, 2, 0, 0, True), "Feint Protect", [6, 5, 3, 2, 7, 4, 4], [2, 0], "A", "A wins the duel"),
        ((2, 2), (2, 2), "Counterattack Attack", [6, 4, 7, 3], [1, 2], "", "A tied phase"),
        ((3, 2, 0, 0, True), (3, 1), "Counterattack Feint", [8, 2, 1, 10], [1, 1], "A", "A wins the phase"),
        ((3, 1), (2, 2), "Protect Attack", [3, 2, 4, 4], [0, 2], "B", "B wins the duel"),
    ],
)
def test_duel_phases(a, b, tactics, faces, energy, carries, result):
    outcome = phase(Duellist("A", *a), Duellist("B", *b), tactics, faces)
    sides = outcome.state.sides
    assert (outcome.result, [side.energy for side in sides]) == (result, energy)
    assert "".join(side.name for side in sides if side.won_last) == carries
    assert [side.must_protect for side in sides] == [False, tactics == "Counterattack Feint"]


def test_a_duel_enforces_its_limits():
    duel = start_henta_duel(HentaDuel(), voyeur(name="A"), stranger=Stranger("B"), your_heat=2).state
    assert [side.heat_dice for side in duel.sides] == [0, 2]
    with pytest.raises(RollbookError, match="after you Protect"):
        duel.counterattack()
    with pytest.raises(RollbookError, match="B has not chosen"):
        reveal_tactics(Dice(1), TABLES, duel.attack().state)
    with pytest.raises(RollbookError, match="Start a duel"):
        duel.replace(sides=duel.sides[:1]).attack()
    a, b = Duellist("A", 2, 2), Duellist("B", 1, 1)
    with pytest.raises(RollbookError, match="must Protect"):
        phase(a, b._replace(must_protect=True), "Attack Feint", [])
    with pytest.raises(RollbookError, match="last Energy"):
        phase(a, b, "Attack Attack", [], second_boosts=True)
    assert phase(a, b, "Protect Protect", [1] * 5 + [9], first_boosts=True).state.sides[0].energy == 1


@pytest.mark.parametrize(
    ("d10s", "d6s", "chances"),
    [
        (1, 0, "1/10 0 0"),
        (2, 0, "16/25 1/100 0"),
        (3, 0, "229/250 163/1000 1/1000"),
        (2, 1, "517/600 2/25 0"),
        (4, 2, "29993/30000 336431/360000 72047/180000"),
        (1, 4, "713/720 311/648 5/1296"),
    ],
)
def test_exact_odds(d10s, d6s, chances):
    found = [chance(quick_bangs, "Success", d10s=d10s, d6s=d6s, needed=needed) for needed in (1, 2, 3)]
    assert found == [Fraction(each) for each in chances.split()]


def test_a_moment_with_gear_keeps_exact_odds():
    def fire(dice: Dice):
        return galaxy_moment(dice, voyeur(), LAST, "Tech", tool="Stun pistol", other=1)

    assert chance(fire, "Success") == Fraction(29993, 30000)


def test_odds_of_a_malfunction_and_of_a_target_number():
    hands = list(product(range(1, 11), range(1, 11), range(1, 7)))
    assert Fraction(sum(map(malfunctions, hands)), len(hands)) == Fraction(1, 25)
    assert chance(target_number_roll, "Success", rulings=RULINGS, d10s=3, d6s=0, target=15) == Fraction(81, 125)


def test_odds_with_bipedal():
    hero, made = voyeur(benefits=["Bipedal"]), []
    for *d10s, d6 in product(range(1, 11), range(1, 11), range(1, 7)):
        outcome = play(galaxy_moment, d10s, hero, LAST)
        if "Still to take" in outcome.details:
            outcome = play(second_chance, [d6], *outcome.state, BIPEDAL_DIE)
        made.append(outcome.details["Bangs"].made)
    at_least = [Fraction(sum(bangs >= wanted for bangs in made), len(made)) for wanted in (1, 2)]
    assert at_least == [Fraction(16, 25), Fraction(2, 25)]


def test_odds_of_a_duel_phase():
    duel = HentaDuel(sides=[Duellist("A", 2, 2, tactic="Attack"), Duellist("B", 2, 2, tactic="Feint")])
    assert chance(reveal_tactics, "A wins", tables=TABLES, duel=duel) == Fraction(6863, 10000)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0))
def test_every_quick_voyeur_is_legal_with_every_point_spent(seed):
    hero = quick_voyeur(Dice(seed), TABLES)
    assert list(hero.problems()) == []
    assert (sum(hero.purchases().values()), hero.energy) == (hero.budget(), hero.trait("Sex"))
    assert hero.roll_missing_components(Dice(seed)).result == "None is missing"


def test_creation_does_not_finish_overspent_and_later_growth_is_not_charged_to_it():
    hero = quick_voyeur(Dice(1), TABLES).replace(finished=True, hero_points=2)
    for overspent in (hero.replace(gear=(*hero.gear, Gear("Yacht"))), hero.replace(action=3, sneak=3, talk=3)):
        assert "cannot finish overspent" in list(overspent.problems())[-1]
        with pytest.raises(RollbookError, match="no budget overspent"):
            advance_voyeur(overspent, "Gear: new", "Kite")
    assert list(advance_voyeur(hero, "Gear: new", "Yacht").state.problems()) == []


def test_a_duel_reads_heat_and_marks_energy_on_both_sheets():
    vex, io = voyeur(name="Vex", energy=1, heat=[Heat("Io", current=1)]), voyeur(name="Io")
    duel = start_henta_duel(HentaDuel(), vex, io).state.attack().state.protect().state
    after = play(reveal_tactics, [10, 1, 1, 1, 1], TABLES, duel).state
    assert [side.hero.energy for side in after.sides] == [2, 1]


def test_a_teammates_sheet_takes_their_share_their_heat_and_the_energy_that_fits():
    pool, paid = GalaxyHeroPool(points=11).split_the_pool((voyeur(hero_points=1),)).state
    assert (pool.points, paid.hero_points) == (3, 3)
    vex = voyeur(name="Vex", heat=[Heat("Io")], powers=[Power("Arouse")])
    io = voyeur(name="Io", heat=[Heat("Vex")], energy=1)
    met = play(heat_encounter, [10, 10, 1, 1], vex, RULINGS, "Io", teammate=io).state
    assert [hero.heat[0].current for hero in met] == [0, 1]
    giver, _, taker = henta_power(Dice(faces=[10, 10, 1]), vex, LAST, RULINGS, "Arouse", paid=2, teammate=io).state
    assert (giver.energy, taker.energy) == (1, 2)
