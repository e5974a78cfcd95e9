"""The commands that work on one expression."""

import json
from fractions import Fraction

import click

import rollbook
from rollbook.probability.chart import Chart, percent
from rollbook.text.numbers import whole_number
from rollbook_cli import shared

_BAR_WIDTH = 36
_MOST_BARS = 100

# An expression may start with a minus, and need not be quoted to hold spaces.
_TAKES_DICE = {"ignore_unknown_options": True}
_expression = click.argument("words", metavar="EXPR", nargs=-1, required=True)
_set = click.option("--set", "values", multiple=True, metavar="NAME=NUMBER", help="The value of @NAME.")


@click.command(context_settings=_TAKES_DICE)
@_expression
@shared.seed
@shared.faces
@_set
@shared.as_json
def roll(
    words: tuple[str, ...], seed: int | None, faces: list[int] | None, values: tuple[str, ...], as_json: bool
) -> None:
    """Roll dice and show the working."""
    result = rollbook.roll(" ".join(words), variables=_variables(values), seed=seed, faces=faces)
    if as_json:
        click.echo(json.dumps({**result.to_json(), "total": _json_number(result.total)}))
    else:
        click.echo(f"{result}\n{click.style(result.reading, dim=True)}")


@click.command(context_settings=_TAKES_DICE)
@_expression
@_set
@shared.as_json
def odds(words: tuple[str, ...], values: tuple[str, ...], as_json: bool) -> None:
    """Chart the chance of each result."""
    expression = " ".join(words)
    distribution = rollbook.odds(expression, variables=_variables(values))
    if as_json:
        click.echo(json.dumps(_odds_json(distribution)))
        return
    chart = Chart([distribution], _MOST_BARS)
    (series,) = chart.series
    width = max(len("result"), *map(len, chart.labels))
    click.echo(f"{expression}: {series.summary}\n{'result':>{width}}  exactly at least  at most")
    tallest = max(series.exactly)
    for label, *chances in zip(chart.labels, series.exactly, series.at_least, series.at_most, strict=True):
        figures = "".join(f"{percent(chance):>9}" for chance in chances)
        click.echo(f"{label:>{width}}{figures}  {'█' * round(chances[0] / tallest * _BAR_WIDTH)}".rstrip())


def _variables(values: tuple[str, ...]) -> dict[str, int]:
    pairs = (value.partition("=") for value in values)
    return {name.removeprefix("@"): whole_number(number, f"The value of {name}") for name, _, number in pairs}


def _json_number(value: int | Fraction | None) -> int | str | None:
    """A fraction is written as "7/2", which keeps it exact."""
    if value is None:
        return None
    return int(value) if value.denominator == 1 else str(value)


def _odds_json(distribution: rollbook.Distribution) -> dict[str, object]:
    return {
        "exact": distribution.exact,
        "samples": distribution.samples,
        "min": _json_number(distribution.min),
        "max": _json_number(distribution.max),
        "mean": _json_number(distribution.mean),
        "tail": str(distribution.tail),
        "odds": {str(outcome): str(distribution.probability(outcome)) for outcome in distribution.weights},
    }
