from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from itertools import product
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook import Choices, Dice, Outcome, Range, RollbookError, Sheet, Track, odds, rule, rule_odds
from rollbook.rules.bars import odds_json
from rollbook.rules.library import Library
from rollbook.rules.play import FormError, RuleCall, form_of
from rollbook.rules.rule import Rule
from rollbook.sheets.sheet import layout_of
from rollbook.sheets.view import view


@rule
def haggle(dice: Dice, charm: int = 0) -> str:
    """Haggle with a trader."""
    total = dice.roll("2d6").total + charm
    return "deal" if total >= 10 else "favour" if total >= 7 else "watch"


def call(function, sheets=None, **values):
    return RuleCall(Rule.of(function), values, sheets or {}, None)


def test_one_function_gives_a_replay_a_seeded_roll_and_exact_odds():
    assert haggle(Dice(faces=[3, 4]), charm=3) == "deal"
    assert str(call(haggle, charm="1").play(faces=[3, 3])) == "favour\n2d6: [3, 3] = 6"
    assert str(call(haggle).play(seed=4)) == str(call(haggle).play(seed=4))
    found = rule_odds(haggle, charm=1)
    assert found.exact
    assert found.chances == {"watch": Fraction(5, 18), "favour": Fraction(4, 9), "deal": Fraction(5, 18)}


READINGS = {
    "total": lambda roll: roll.total,
    "first": lambda roll: roll.faces[0],
    "spread": lambda roll: roll.sorted_faces[-1] - roll.sorted_faces[0],
    "verdict": lambda roll: int(roll.verdict is None),
}
DICE = {"2d3": [3, 3], "3d2kh2": [2, 2, 2], "1d4+1d2": [4, 2], "1d3 >= 2": [3]}
steps = st.tuples(st.sampled_from(sorted(DICE)), st.sampled_from(sorted(READINGS)))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(steps, steps, st.integers(0, 4))
def test_odds_equal_playing_every_face(first, second, threshold):
    def procedure(dice: Dice) -> int:
        value = READINGS[first[1]](dice.roll(first[0]))
        return value * 10 + READINGS[second[1]](dice.roll(second[0])) if value > threshold else -value

    hands = list(product(*(range(1, sides + 1) for sides in DICE[first[0]] + DICE[second[0]])))
    results = [procedure(Dice(faces=hand)) for hand in hands]
    assert rule_odds(procedure).chances == {result: Fraction(results.count(result), len(hands)) for result in results}


def test_sorted_faces_stay_exact_for_a_pool_too_large_to_order():
    def best_three(dice: Dice) -> int:
        return sum(dice.roll("10d6").sorted_faces[-3:])

    found, expected = rule_odds(best_three), odds("10d6kh3")
    assert found.exact
    assert found.chances == {total: expected.probability(total) for total in expected.weights}


def test_too_many_branches_or_no_last_one_is_simulated_and_says_so():
    def first_of_many(dice: Dice) -> bool:
        return dice.roll("12d6").faces[0] == 6

    def until_a_six(dice: Dice) -> bool:
        tries = 1
        while dice.roll("1d6").total < 6:
            tries += 1
        return tries == 1

    for function in (first_of_many, until_a_six):
        found = rule_odds(function)
        assert not found.exact
        assert float(found.chances["yes"]) == pytest.approx(1 / 6, abs=0.02)
        assert "Simulated" in odds_json(found)["note"]


def test_an_explosions_tail_is_not_called_exact():
    def explodes(dice: Dice) -> bool:
        return dice.roll("1d6!").total > 6

    found = rule_odds(explodes)
    assert (found.exact, found.chances["no"]) == (False, Fraction(5, 6))
    assert found.chances["yes"] + found.tail == Fraction(1, 6)


def test_a_rule_that_changes_its_arguments_or_catches_errors_still_has_true_odds():
    def drains(dice: Dice, pool: list[int]) -> int:
        try:
            return pool.pop() + dice.roll("2d2").faces[0]
        except Exception:
            return -1

    assert rule_odds(drains, pool=[10, 20]).chances == {21: Fraction(1, 2), 22: Fraction(1, 2)}


class Mood(Enum):
    CALM = 1
    VERY_ANGRY = 2


@dataclass
class Blade:
    edge: Annotated[int, Range(0, 3)] = 1
    runes: list[str] = field(default_factory=list)


def echo(
    blades: list[Blade],
    mood: Mood = Mood.CALM,
    step: Literal[-1, 1] = 1,
    ills: frozenset[Literal["wet", "cold"]] = frozenset(),
    limit: Annotated[int | None, Range(1, 9), "At most"] = None,
    *,
    loud: bool = False,
) -> str:
    return repr((blades, mood, step, sorted(ills), limit, loud))


def test_a_form_is_read_into_the_parameters_types():
    typed = {"blades": [{"edge": "2", "runes": ["x"]}], "mood": "very angry", "step": "-1", "ills": ["cold"]}
    played = call(echo, **typed, limit="", loud="yes").play()
    assert played.result == repr(([Blade(2, ["x"])], Mood.VERY_ANGRY, -1, ["cold"], None, True))


def test_each_empty_or_invalid_field_is_named_and_none_is_read_as_zero():
    with pytest.raises(FormError) as caught:
        call(echo, blades=[{}, {"edge": ""}], mood="sad", limit="10", ills="wet")
    assert caught.value.errors == {
        "blades.1.edge": "Edge is empty.",
        "mood": "Mood is 'sad', but must be one of Calm, Very angry.",
        "ills": "Ills must be a list.",
        "limit": "At most must be at most 9.",
    }


class Hero(Sheet):
    grit: Annotated[int, Track(5)]
    coins: Annotated[int, Range(0, None)] = 1


def trade_blows(dice: Dice, first: Hero, second: Hero) -> Outcome:
    harm = dice.roll("1d8").total
    return Outcome(
        "ouch", {"Harm": harm}, (first.replace(coins=first.coins + 1), second.replace(grit=second.grit - harm))
    )


def test_a_rule_returns_the_new_state_and_only_changes_come_back():
    played = call(trade_blows, sheets={"first": {"old field": 7}, "second": {"grit": "3"}}).play(faces=[8])
    assert played.changes == {"first": {"coins": 2}, "second": {"grit": 0}}
    assert played.details == [("Harm", "8"), ("Coins", "1 → 2"), ("Grit (Second)", "3 → 0")]
    assert trade_blows(Dice(faces=[2]), Hero(), Hero(grit=4)).state == (Hero(coins=2), Hero(grit=2))


def test_a_returned_sheet_goes_to_the_character_that_it_was_made_from():
    def rob(thief: Hero, victim: Annotated[Hero | None, "Mark"] = None) -> Hero:
        return victim.replace(coins=0) if victim else thief.replace(grit=1)

    assert [(picker.label, picker.is_optional) for picker in Rule.of(rob).pickers] == [("Mark", True)]
    assert call(rob, {"victim": {}}).play().changes == {"victim": {"coins": 0}}
    assert call(rob).play().changes == {"thief": {"grit": 1}}
    with pytest.raises(FormError, match="another saved character"):
        call(trade_blows, {"second": None})


def test_odds_come_in_the_order_of_the_enum_or_literal():
    def mood(dice: Dice) -> Outcome:
        return Outcome(Mood.VERY_ANGRY if dice.roll("1d4").total == 1 else Mood.CALM)

    def deal(dice: Dice) -> Literal["deal", "favour", "never", "watch"]:
        return haggle(dice)

    assert list(rule_odds(mood).chances) == ["Calm", "Very angry"]
    assert list(rule_odds(deal).chances) == ["deal", "favour", "watch"]


def test_many_results_share_bars():
    def total(dice: Dice) -> int:
        return dice.roll("1d21").total

    def text(dice: Dice) -> str:
        return f"Room {total(dice)}"

    numbers, texts = (odds_json(rule_odds(function)) for function in (total, text))
    assert (numbers["bars"][0][0], numbers["bars"][-1][0], numbers["note"]) == ("1 to 2", "21", "Mean 11.")
    assert (texts["bars"][-1], texts["note"]) == (("2 others", "9.5%", 1), "")


def test_a_property_has_a_label_and_its_docstring_is_its_working():
    class Miser(Hero):
        @property
        def worth(self) -> Annotated[int, "Worth in GP"]:
            """Twice your coins"""
            return 2 * self.coins

        @property
        def mood(self) -> str:
            return "glad" if self.coins else "glum"

    assert layout_of(Miser).derived["worth"].label == "Worth in GP"
    assert view(Miser())["derived"] == {"worth": ("2", "Twice your coins"), "mood": ("glad", "")}


def test_a_sheet_refuses_assignment_and_values_out_of_bounds():
    with pytest.raises(RollbookError, match="never changes"):
        Hero().coins = 3
    with pytest.raises(RollbookError, match="Coins must be at least 0"):
        Hero().replace(coins=-1)


HEADER = "from rollbook import *\n"
TYPING = "from typing import Annotated\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ny = 1 / 0", "game.py:3: ZeroDivisionError"),
        ("def broken(:\n    pass", "game.py:2: SyntaxError"),
        ("@rule\ndef go(dice: Dice, n): pass", "game.py:3: in go: n has no type"),
        (f"{TYPING}@rule\ndef go(n: Annotated[int, Choices('A')]): pass", "Choices is for a str"),
        (f"{TYPING}@rule\ndef go(n: Annotated[int, Range(step=0)]): pass", "step of n"),
        (f"{TYPING}class A(Sheet):\n    n: Annotated[bool, Once]", "Once is for a rule's parameter"),
        ("class A(Sheet):\n    shared = True\n@rule\ndef go(a: A, b: A): pass", "there is only one"),
        ("@rule\ndef go(n: float): pass", "game.py:3: in go: n is a float"),
        ("@rule\ndef go(n: int = 'x'): pass", "The default of n is not allowed"),
        (f"{TYPING}class A(Sheet):\n    hp: Annotated[int, Track('top')]", "runs to top"),
    ],
)
def test_a_mistake_in_a_rules_file_names_its_line(source, message):
    with pytest.raises(RollbookError, match=message):
        Library({"game": HEADER + source})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return helper.halve(0)", r"helper.py:2: ZeroDivisionError"),
        ("raise SystemExit", r"game.py:5: SystemExit"),
        ("return None", "returned NoneType"),
        ("while True: dice.roll('d1')", "never ends"),
    ],
)
def test_a_rule_that_fails_says_where(body, message):
    game = f"{HEADER}import helper\n@rule\ndef go(dice: Dice):\n    {body}"
    library = Library({"game": game, "helper": "def halve(n):\n    return 1 // n"})
    for run in (RuleCall.play, RuleCall.odds):
        with pytest.raises(RollbookError, match=message):
            run(RuleCall(library.rules["game.go"], {}, {}, None))


def test_deferred_details_are_rolled_once_in_play_and_never_for_odds():
    def strike(dice: Dice) -> Outcome:
        hit = dice.roll("1d4").total == 4
        return Outcome.deferred(hit, lambda: Outcome(hit, {"First die": dice.roll("30d6").faces[0]}))

    assert rule_odds(strike)[:3] == ({"no": Fraction(3, 4), "yes": Fraction(1, 4)}, 0, 0)
    assert call(strike).play(faces=[4, *[2] * 30]).details == [("First die", "2")]
    assert strike(Dice(faces=[4, *[2] * 30]))._replace(result="hit") == ("hit", {"First die": 2}, ())


def test_own_dice_are_asked_for_in_turn_and_may_be_left_over():
    def strike(dice: Dice) -> int:
        return int(dice.roll("3d6").total) if dice.roll("1d20").total > 10 else 0

    with pytest.raises(RollbookError, match=r"^Too few faces\. Now roll 2d6, and type it after 15 4\.$"):
        call(strike).play(faces=[15, 4])
    with pytest.raises(RollbookError, match="cannot show 9"):
        call(strike).play(faces=[15, 9])
    with pytest.raises(RollbookError, match="Too many faces"):
        call(strike).play(faces=[2, 4, 5])
    assert call(strike).play(faces=[2, 4, 5], spare=True).details == [("Dice not needed", "4, 5")]


class Recruit(Sheet):
    name: str = ""
    might: int = 1


def test_choices_may_be_labelled_and_may_narrow_a_literal():
    def lift(
        hero: Recruit, dice: Annotated[Literal[1, 2, 3], Choices(lambda hero: [(2, f"Two + {hero.might}"), 3])] = 2
    ) -> int:
        return dice + hero.might

    (dice,) = form_of(Rule.of(lift), {"hero": Recruit(might=4)})
    assert dice.to_json()["options"] == [("2", "Two + 4"), ("3", "3")]
    assert call(lift, dice="3").play().result == 4


def test_a_character_being_named_has_no_earlier_values():
    def enlist(hero: Recruit) -> Recruit:
        return hero.replace(name="Ixa", might=3)

    assert call(enlist).play().details == [("Name", "Ixa"), ("Might", "3")]
    assert call(enlist, {"hero": {"name": "Ixa"}}).play().details == [("Might", "1 → 3")]


def test_odds_say_how_many_bars_other_values_could_need():
    def parley(dice: Dice, charm: int = 0) -> Literal["no", "maybe", "yes"]:
        return "yes" if charm else "maybe" if dice.roll("1d2").total == 1 else "no"

    found = odds_json(rule_odds(parley, charm=1))
    assert (len(found["bars"]), found["most"]) == (1, 3)
