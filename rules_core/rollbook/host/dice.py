"""Answers requests about one expression."""

from fractions import Fraction

from rollbook.dice import Dice, adjust, parse
from rollbook.dice.in_words import read
from rollbook.messages import ChartJson, OddsRequest, ReadingJson, RollJson, RollOptions, RollRequest
from rollbook.probability import odds
from rollbook.probability.chart import Chart
from rollbook.text.numbers import whole_number, whole_numbers

_MOST_COLUMNS = 120


def reading(request: RollRequest) -> ReadingJson:
    return {"reading": read(parse(request["expression"]))}


def roll(request: RollRequest) -> RollJson:
    dice = Dice(seed=request.get("seed"), faces=whole_numbers(request.get("faces", ""), "Each face") or None)
    result = dice.roll(adjust(request["expression"], *adjustments(request)), _variables(request))
    dice.finish()
    return result.to_json()


def chart(request: OddsRequest) -> ChartJson:
    expressions = [
        adjust(text, *adjustments(request)) for text in request.get("expressions") or [request["expression"]]
    ]
    distributions = [odds(expression, _variables(request)) for expression in expressions]
    return Chart(distributions, _MOST_COLUMNS).to_json(expressions, request.get("rolled"))


def adjustments(options: RollOptions) -> tuple[int, int]:
    """Reads the modifier and the advantage."""
    return typed_number(options.get("modifier"), "modifier"), typed_number(options.get("advantage"), "advantage")


def typed_number(typed: str | None, name: str, blank: int = 0) -> int:
    text = "" if typed is None else str(typed).strip()
    return whole_number(text, f"The {name}") if text else blank


def _variables(options: RollOptions) -> dict[str, Fraction]:
    return {name: Fraction(value) for name, value in (options.get("variables") or {}).items()}
