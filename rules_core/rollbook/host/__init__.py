"""The one entry for hosts such as the browser: JSON in, JSON out.

A request names an `op`. Its options are form fields, as typed. The answer is the result, or `error` with a
message, or `need` with the ids of tables that must be loaded before the request is made again with its `seed`.
"""

import json
from collections.abc import Callable
from fractions import Fraction
from os import urandom
from typing import Any

from rollbook import generators
from rollbook.dice import Dice, adjust, parse
from rollbook.dice.in_words import read
from rollbook.errors import RollbookError
from rollbook.generators.model import Line, Piece, Template
from rollbook.probability import odds
from rollbook.probability.chart import Chart, percent
from rollbook.rules.library import Library
from rollbook.rules.operations import RuleOperations
from rollbook.tables.by_name import Shelf
from rollbook.tables.draw import draw
from rollbook.tables.model import CellPart, Row, Table
from rollbook.tables.store import NotLoaded, TableStore
from rollbook.text.labels import use_labels
from rollbook.text.numbers import whole_number, whole_numbers

Json = dict[str, Any]
_MOST_COLUMNS = 120
_PREFETCH_DEPTH = 3


class Host:
    """Holds a book's rules, and those of its tables that have been loaded."""

    def __init__(self, library: Library | None = None, shelf: Shelf | None = None) -> None:
        self._shelf = shelf or Shelf()
        self._book = self._shelf.book
        self._operations: dict[str, Callable[[Json], Json]] = {
            "ping": lambda _: {},
            "warm up": _warm_up,
            "labels": _labels,
            "read": _read,
            "roll": _roll,
            "odds": _odds,
            "load": self._load,
            "reach": self._reach,
            "draw": self._draw,
            "chances": self._chances,
            **generators.operations(self._book),
            **RuleOperations(library or Library({}), self._shelf).by_name(),
        }

    def handle(self, text: str) -> str:
        try:
            request = json.loads(text)
            request.setdefault("seed", urandom(16).hex())
            return json.dumps(self._operations[request["op"]](request))
        except NotLoaded as missing:
            # With a new seed, the second try would reroll just the results that needed a table, and skew the odds.
            return json.dumps({"need": missing.ids, "seed": request["seed"]})
        except RollbookError as error:
            # A snapshot has no files, so a module that is first needed late is a reason to start Python in full.
            return json.dumps({"error": str(error), "lacks_module": _lacks_module(error.__cause__)})
        except Exception as error:  # one failed request must not cost the page its interpreter
            return json.dumps({"error": f"Rollbook could not answer: {type(error).__name__}: {error}"})

    def _load(self, request: Json) -> Json:
        for data in request["tables"]:
            self._shelf.load(data)
        return {}

    def _reach(self, request: Json) -> Json:
        self._book.require(request["tables"], _PREFETCH_DEPTH)
        return {}

    def _draw(self, request: Json) -> Json:
        column = request.get("column", "")
        result = draw(
            self._book,
            request["table"],
            Dice(seed=request["seed"]),
            count=_number(request, "count", 1),
            repeats=not request.get("unique"),
            modifier=_number(request, "modifier"),
            advantage=_number(request, "advantage"),
            mode=column if column in ("row", "each") else None,
            column=int(column) if column.isdecimal() else None,
            numbers=whole_numbers(request.get("faces", ""), "Your dice's total"),
        )
        return {**result.to_json(), "text": str(result), "summary": result.summary()}

    def _chances(self, request: Json) -> Json:
        lookup = self._book.lookup(request["table"], _number(request, "modifier"), _number(request, "advantage"))
        return {"chances": [percent(chance) for chance in lookup.chances()]}


def _lacks_module(cause: BaseException | None) -> bool:
    """A bare LookupError is a codec that was not found."""
    return isinstance(cause, ImportError) or type(cause) is LookupError


def _labels(request: Json) -> Json:
    use_labels(request["labels"])
    return {}


def _warm_up(_: Json) -> Json:
    """Goes once through what a first tap may need, since a browser compiles the interpreter's code as it is run."""
    cell = CellPart("2d6", "roll", "2d6"), CellPart(" coins")
    book = TableStore([Table("Purse", "Purse", "1d6", (Row(((1, 6),), (cell,)),))])
    lines = (Line("Purse", (Piece("table", "Purse", "2", different=True),)), Line("Key", (Piece("roll", "d6"),)))
    generator = generators.Generator("Pocket", {"Pocket": Template("Pocket", lines)})
    return {
        "roll": _roll({"expression": "2d6kh1 + 1", "modifier": "1", "seed": "1"}),
        "draw": draw(book, "Purse", Dice(seed=1)).to_json(),
        "generate": generators.operations(book)["generate"]({"generator": generator.to_json(), "seed": "1"}),
    }


def _read(request: Json) -> Json:
    return {"reading": read(parse(request["expression"]))}


def _roll(request: Json) -> Json:
    dice = Dice(seed=request["seed"], faces=whole_numbers(request.get("faces", ""), "Each face") or None)
    result = dice.roll(_adjusted(request["expression"], request), _variables(request))
    dice.finish()
    return result.to_json()


def _odds(request: Json) -> Json:
    expressions = [_adjusted(text, request) for text in request.get("expressions") or [request["expression"]]]
    chart = Chart([odds(expression, _variables(request)) for expression in expressions], _MOST_COLUMNS)
    return chart.to_json(expressions, request.get("rolled"))


def _variables(request: Json) -> dict[str, Fraction]:
    return {name: Fraction(value) for name, value in (request.get("variables") or {}).items()}


def _adjusted(expression: str, request: Json) -> str:
    return adjust(expression, _number(request, "modifier"), _number(request, "advantage"))


def _number(request: Json, field: str, blank: int = 0) -> int:
    text = str(request.get(field, "")).strip()
    return whole_number(text, f"The {field}") if text else blank
